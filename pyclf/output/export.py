"""A fitted model, with its preparation, as one Python file that imports only `math`.

The file has the user's `predict(row)` first, then the functions that it uses, from
`export_parts.py`, and last the model's numbers. Whatever came from the data enters the file
through `literal` and nowhere else, so it stays data.
"""

from collections import Counter

from ..core.base import Estimator, Predictor, ShareClassifier
from ..core.errors import PyclfError, brief
from ..core.schema import Schema
from ..core.values import BLANKS, MARKERS, fold, plain
from ..evaluate.validation import fitted_model, last_model
from ..models.bag_of_words import Multinomial
from ..models.baseline import DummyClassifier
from ..models.logistic import LogisticRegression
from ..models.multiclass import OneVsRestClassifier, Wrapper
from ..models.naive_bayes import Frequencies, Gaussians, Likelihood, NaiveBayes
from ..models.neighbors import KNeighborsClassifier
from ..models.nodes import Node
from ..models.svm import SVC
from ..models.tree import DecisionTreeClassifier
from ..prepare.pipeline import Pipeline
from ..prepare.steps import (
    CountVectorizer,
    OneHotEncoder,
    SimpleImputer,
    StandardScaler,
    Transformer,
)
from .export_parts import foldings, letter_runs, needed
from .model_file import RESULTS

HEADER = '''"""A {kind}, exported by pyclf.

predict(row) takes a dict from the names in COLUMNS to raw values, or a list in that order,
and returns one of CLASSES. None is a missing value.
"""

import math'''


def literal(value: object) -> str:
    if isinstance(value, dict):
        items, brackets = [f"{key!r}: {item!r}" for key, item in value.items()], "{}"
    elif isinstance(value, (list, set)):
        ordered = sorted(value) if isinstance(value, set) else value
        items, brackets = (
            list(map(repr, ordered)),
            "{}" if value and isinstance(value, set) else "[]",
        )
    else:
        return repr(plain(value))
    if sum(len(item) + 2 for item in items) < 75:
        return brackets[0] + ", ".join(items) + brackets[1]
    lines = ["   "]
    for item in items:
        if len(lines[-1]) + len(item) > 97 and lines[-1].strip():
            lines.append("   ")
        lines[-1] += f" {item},"
    return "\n".join([brackets[0], *lines, brackets[1]])


class Writer:
    def __init__(self) -> None:
        self.functions: list[str] = []
        self.constants: list[str] = []
        self.used: Counter[str] = Counter()
        self.words: set[str] = set()
        self.spellings: set[str] = set()

    def fresh(self, name: str) -> str:
        self.used[name] += 1
        return name if self.used[name] == 1 else f"{name}_{self.used[name]}"

    def put(self, **values: object) -> str:
        """Store values as constants, and give their names as a list of arguments."""
        names = [self.fresh(name) for name in values]
        self.constants += [f"{n} = {literal(v)}" for n, v in zip(names, values.values())]
        return ", ".join(names)

    def reading(self, schema: Schema) -> list[str]:
        columns = self.put(COLUMNS=schema.columns)
        if schema.kinds == ["counts"]:
            return ["row = [row]  # a dict from words to their counts"]
        lines = [
            "if isinstance(row, str):",
            "    row = [row]",
            'elif hasattr(row, "keys"):',
            f"    absent = [name for name in {columns} if name not in row]",
            "    if absent:",
            '        raise ValueError("The row lacks the column(s) %r." % absent)',
            f"    row = [row[name] for name in {columns}]",
            f"if len(row) != len({columns}):",
            f'    raise ValueError("The row needs %d values." % len({columns}))',
            "row = list(row)",
        ]
        numbers = [j for j, kind in enumerate(schema.kinds) if kind == "number"]
        if numbers:
            self.put(GAPS=[*BLANKS, *MARKERS])
            lines += [
                f"for j in {self.put(NUMBERS=numbers)}:",
                f"    row[j] = number({columns}[j], row[j])",
            ]
        if schema.spellings:
            categories = {
                j: (schema.known[j], meanings) for j, meanings in schema.spellings.items()
            }
            self.spellings.update(key for _, meanings in categories.values() for key in meanings)
            lines += [
                f"for j, (known, spellings) in {self.put(CATEGORIES=categories)}.items():",
                "    row[j] = category(row[j], known, spellings)",
            ]
        return lines

    def preparing(self, step: Transformer) -> list[str]:
        check_exportable(step)
        if isinstance(step, CountVectorizer) and step.text_columns():
            self.words.update(step.vocabulary_)
            vocabulary = self.put(VOCABULARY=set(step.vocabulary_))
            return [f"row[{j}] = count_words(row[{j}], {vocabulary})" for j in step.text_columns()]
        if isinstance(step, SimpleImputer) and step.schema_.kinds != ["counts"]:
            return [f"row = impute(row, {self.put(FILLINGS=step.statistics_)})"]
        if isinstance(step, StandardScaler) and step.columns_:
            by_column = {j: (centre, scale) for j, centre, scale in step.scalings()}
            scalings = [by_column.get(j) for j in range(len(step.schema_.columns))]
            return [f"row = scale(row, {self.put(SCALINGS=scalings)})"]
        if isinstance(step, OneHotEncoder) and step.categories_:
            return [f"row = one_hot(row, {self.put(ENCODED=list(step.encoded()))})"]
        return []

    def shaping(self, schema: Schema) -> list[str]:
        lines = []
        if schema.spreads:
            words = [
                own if kind == "counts" else None for kind, own in zip(schema.kinds, schema.known)
            ]
            lines.append(f"row = spread(row, {self.put(WORDS=words)})")
        if schema.gathers:
            lines.append(f"row = gather(row, {self.put(NAMES=schema.columns)})")
        return lines if schema.reads.gaps else [*lines, "complete(row)"]

    def scoring(self, model: Predictor) -> list[str]:
        """The lines that lead from a checked `row` to its `scores`."""
        check_exportable(model)
        if isinstance(model, Pipeline):
            lines = [line for step in model.preparation for line in self.preparing(step)]
            return lines + self.scoring(fitted_model(model.model))
        lines = self.shaping(model.schema_)
        if isinstance(model, KNeighborsClassifier):
            data = self.put(ROWS=model.rows_, LABELS=model.y_, K=model.n_neighbors)
            weighted = model.weights == "distance"
            return [*lines, f"scores, sums = neighbours(row, {data}, {model.metric}, {weighted})"]
        if isinstance(model, NaiveBayes):
            lines += [
                "likelihoods = [",
                *(f"    {self.likelihood(p)}," for p in model.likelihoods_),
                "]",
            ]
            return [
                *lines,
                f"scores = bayes({self.put(CLASS_COUNTS=model.class_count_)}, likelihoods)",
            ]
        return [*lines, f"scores = {self.scores(model)}"]

    def scores(self, model: Predictor) -> str:
        m = len(model.classes_)
        if isinstance(model, DummyClassifier):
            return f"shares({self.put(CLASS_COUNTS=model.class_count_)})"
        if isinstance(model, LogisticRegression):
            call = f"logistic(row, {self.put(WEIGHTS=model.coef_, INTERCEPTS=model.intercept_)})"
            return f"[0.0] + {call}" if m == 2 else call
        if isinstance(model, DecisionTreeClassifier):
            return f"tree(row, {self.put(NODES=list(map(node_as_data, model.nodes_)))})"
        if isinstance(model, SVC):
            data = self.put(
                KERNEL_SETTINGS=[model.gamma_, float(model.coef0), int(model.degree)],
                CENTRE=model.centre_,
                VECTORS=list(model.centred_support),
                COEFFICIENTS=model.dual_coef_,
                BIASES=model.bias_,
            )
            call = f"svm(row, {model.kernel}, {data})"
            return f"[0.0] + {call}" if m == 2 else f"tally({call}, {m})"
        assert isinstance(model, Wrapper)
        against_rest = isinstance(model, OneVsRestClassifier)
        calls = [self.inner(part, against_rest) for part in model.estimators_]
        if against_rest and m == 2:
            return f"either({calls[0]})"
        listed = f"[{', '.join(calls)}]"
        return (listed if calls else "[0.0]") if against_rest else f"tally({listed}, {m})"

    def inner(self, model: Predictor, as_odds: bool) -> str:
        """A two-class model as a function of its own, and a call for its preference."""
        model, name = fitted_model(model), self.fresh("part")
        self.functions.append(
            function(name, ["row = list(row)", *self.scoring(model), "return scores"])
        )
        if hasattr(model, "decision_function"):
            return f"{name}(row)[1]"
        if isinstance(last_model(model), ShareClassifier):
            return f"{'log_odds' if as_odds else 'difference'}({name}(row))"
        return f"{'difference' if as_odds else 'lead'}({name}(row))"

    def likelihood(self, part: Likelihood) -> str:
        if isinstance(part, Gaussians):
            data = self.put(VARYING=part.columns, MEANS=part.means, DEVIATIONS=part.deviations)
            return f"gaussian(row, {data})"
        value, alpha = f"row[{int(part.column)}]", float(part.alpha)
        counts = {
            key: tuple(int(n) if n % 1 == 0 else n for n in own) for key, own in part.counts.items()
        }
        if isinstance(part, (Frequencies, Multinomial)):
            name = "frequency" if isinstance(part, Frequencies) else "multinomial"
            return f"{name}({value}, {self.put(COUNTS=counts, TOTALS=part.totals)}, {alpha})"
        totals = [max(own) for own in zip(*part.totals.values())] or [0] * part.classes
        fewer = {word: own for word, own in part.totals.items() if own != totals}
        return f"bernoulli({value}, {self.put(COUNTS=counts, TOTALS=totals, FEWER=fewer)}, {alpha})"


def check_exportable(estimator: Estimator) -> None:
    if type(estimator) not in RESULTS or callable(getattr(estimator, "kernel", None)):
        raise PyclfError(
            f"{brief(estimator)} runs code of your own, which cannot be exported. "
            "Use the kernels and estimators of pyclf itself."
        )


def node_as_data(node: Node) -> object:
    split = node.split
    if split is None:
        return node.counts
    unusual = split.right if split.others_left else split.left
    return (split.column, split.threshold, unusual, split.others_left, node.left, node.right)


def function(name: str, lines: list[str]) -> str:
    return "\n    ".join([f"def {name}(row):", *lines])


def export_python(model: Predictor) -> str:
    """The source of a module whose `predict(row)` gives the labels that this model gives."""
    model, writer = fitted_model(model), Writer()
    writer.put(CLASSES=model.classes_)
    lines = writer.reading(model.schema_) + writer.scoring(model)
    nearest = isinstance(last_model(model), KNeighborsClassifier)
    lines.append(f"return CLASSES[{'nearest_leader(scores, sums)' if nearest else 'best(scores)'}]")
    if writer.spellings:
        writer.put(CATEGORY_FOLDS=foldings(fold, writer.spellings))
    if writer.words:
        folds = foldings(str.casefold, writer.words)
        # An accent that folding splits off is in no word, but it does end one.
        folds.update(
            (c, c.casefold())
            for c in map(chr, range(256, 8192))
            if c.isalpha() > c.casefold().isalpha()
        )
        writer.put(WORD_FOLDS=folds, LETTERS=letter_runs())
    own = [function("predict", lines), *writer.functions]
    header = HEADER.format(kind=type(last_model(model)).__name__)
    parts = [header, *own, *needed("\n".join(own)), "\n".join(writer.constants)]
    return "\n\n\n".join(parts) + "\n"
