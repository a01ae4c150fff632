"""Strategies and small tools for the tests of engines and estimators. See also `strategies.py`."""

import json
import math
import os
import re
import subprocess
import sys
from contextlib import redirect_stderr, redirect_stdout
from fractions import Fraction
from functools import partial
from io import BytesIO, StringIO
from pathlib import Path

import pytest
from hypothesis import strategies as st
from strategies import blobs as blobs
from strategies import categories, small_ints, tenths, vectors
from strategies import close as close

import pyclf
from pyclf import chapters, export_python
from pyclf.chapters import tree as plain_tree
from pyclf.cli.main import main
from pyclf.engines import splitting, tree
from pyclf.engines.baseline import class_counts
from pyclf.maths.matrix import add
from pyclf.models.families import FAMILIES, family_of

ROOT = Path(__file__).resolve().parent.parent
SHARED = ROOT.parent / "shared" / "data"
needs_shared = pytest.mark.skipif(not SHARED.is_dir(), reason="../shared is not here")
NAMES = list(FAMILIES)
USUAL = [name for name in NAMES if family_of(name).usual]  # those that compare runs unasked

CHAPTERS = re.findall(r"(?m)^    (\w+)  ", chapters.__doc__)  # in reading order


@st.composite
def labelled_rows(draw, values=tenths, classes=3, least=4, most=14, width=None):
    """Rows, and labels from 0 of which at least two differ."""
    width = width or draw(st.integers(1, 3))
    X = draw(st.lists(vectors(width, values), min_size=least, max_size=most))
    y = [0, 1, *draw(vectors(len(X) - 2, st.integers(0, classes - 1)))]
    return X, draw(st.permutations(y))


mixed_row = st.tuples(st.none() | small_ints, st.none() | categories, tenths).map(list)


@st.composite
def mixed_rows(draw, classes=3):
    """A number column and a category column with gaps, and a number column without."""
    X = [[0, "red", 0.5], *draw(st.lists(mixed_row, min_size=5, max_size=14))]
    return X, [0, 1, *draw(vectors(len(X) - 2, st.integers(0, classes - 1)))]


def dataset(name):
    return pyclf.load_dataset(name).split_target()


def read(text, **options):
    return pyclf.read_csv(BytesIO(text.encode()), **options)


def python(*arguments, env=None, **options):
    """Run this Python on some arguments, with pyclf importable."""
    env = {**os.environ, "PYTHONPATH": str(ROOT), **(env or {})}
    command = [sys.executable, *map(str, arguments)]
    return subprocess.run(command, env=env, capture_output=True, encoding="utf-8", **options)


MESSAGES = [
    "WIN a prize now, call now",
    "see you at the café at noon",
    "free prize: win win",
    "Straße closed, see you at home",
    "call now for a FREE phone",
    "are you home now?",
]
MESSAGE_LABELS = ["spam", "ham"] * 3


def holds(condition, row):
    """Read one condition of a rule as a person would."""
    name = re.search(r"column\d", condition)[0]
    value = row[int(name[-1]) - 1]
    if value is None:
        return condition.endswith((" is missing", " or missing)"))
    condition = condition.removeprefix("(").removesuffix(" or missing)")
    if " is " in condition:
        return " not " in condition
    if " in " in condition:
        return value in condition.partition("{")[2][:-1].split(", ")
    return eval(condition, {name: value})


def slopes(function, w, h=1e-5):
    """For each weight, the slopes of the values that a function gives, by finite differences."""
    for j in range(len(w)):
        unit = [float(i == j) for i in range(len(w))]
        yield [d / (2 * h) for d in add(function(add(w, unit, h)), function(add(w, unit, -h)), -1)]


def posterior(y, likelihood):
    """Bayes' rule in exact arithmetic. If every class is impossible, the priors."""
    priors = {c: Fraction(y.count(c), len(y)) for c in sorted(set(y))}
    products = [prior * likelihood(c) for c, prior in priors.items()]
    return [p / sum(products) for p in products] if any(products) else list(priors.values())


def cells_of(X, y, j, c):
    return [row[j] for row, label in zip(X, y) if label == c and row[j] is not None]


def laplace(count, total, alpha, choices):
    below = total + alpha * choices
    return Fraction(count + alpha, below) if below else Fraction(1, choices)


criteria = st.sampled_from(["gini", "entropy"])


def recipe_for(X, y, depth=math.inf, sweep=False):
    """The engine's recipe for a Gini tree. It tries every split, or else sweeps."""
    text = {j for x in X for j, cell in enumerate(x) if isinstance(cell, str)}
    search = partial(tree.best_split, tree.try_every_split)
    search = splitting.search_by_sweeps(splitting.sweep_gini) if sweep else search
    leaf = partial(class_counts, max(y) + 1)
    return tree.Recipe(tree.gini, leaf, lambda: range(len(X[0])), search, text, depth)


def grown(X, y, depth=math.inf, sweep=False):
    """The engine's tree by that recipe, with every weight 1."""
    return tree.grow(X, y, [1] * len(y), recipe_for(X, y, depth, sweep))


def nested(nodes, place=0):
    """An engine's tree on complete numbers, in the chapter's form."""
    node = nodes[place]
    if node.split is None:
        return plain_tree.Leaf(node.value)
    split = plain_tree.Split(node.split.column, node.split.threshold)
    return plain_tree.Branch(split, nested(nodes, node.left), nested(nodes, node.right))


def exact_gini(counts):
    """The chapter's impurity with no rounding, so that of equal splits it takes the first."""
    return plain_tree.gini(list(map(Fraction, counts)))


# No branch is worth just one of these, so rounding cannot decide whether it is pruned.
pruning_alphas = st.integers(1, 300).map(lambda n: n / 1000 + math.pi * 1e-6)


def cost_of_leaves(model, X, y):
    """The cost of a fitted tree's leaves, from the training rows that reach each."""
    groups = {}
    for row, c in zip(model.read(X), y):
        groups.setdefault(id(tree.path_to_leaf(model.nodes_, row)[-1]), []).append(c)
    assert min(map(len, groups.values())) >= model.min_samples_leaf
    return sum(getattr(tree, model.criterion)(item, [1] * len(item)) for item in groups.values())


def on_micropython(model, rows, folder, call="predict(r)"):
    source = f"{export_python(model)}\nimport json\nprint(json.dumps([{call} for r in {rows!r}]))"
    (folder / "model.py").write_bytes(source.encode())
    done = subprocess.run(["micropython", folder / "model.py"], capture_output=True)
    assert done.returncode == 0, done.stdout + done.stderr
    return json.loads(done.stdout)


def command(*arguments):
    """The exit code, and what was printed on standard output and on standard error."""
    out, err = StringIO(), StringIO()
    with redirect_stdout(out), redirect_stderr(err):
        return main(list(map(str, arguments))), out.getvalue(), err.getvalue()


CASES = ROOT / "tests/cases"  # made-up, model-labelled files


SMALL = {"n_estimators": 8, "hidden_layer_sizes": (6,), "learning_rate_init": 0.05}


def small(model):
    """The model with few trees or units, for tests that fit it many times."""
    last = model.model if isinstance(model, pyclf.Pipeline) else model
    settings = {name: value for name, value in SMALL.items() if name in last.get_params()}
    if isinstance(last, (pyclf.MLPClassifier, pyclf.Perceptron)):
        settings["max_iter"] = 30
    return model.set_params(**settings)


def small_pipeline(name):
    return small(pyclf.default_pipeline(name))


def exported(model):
    names = {}
    exec(export_python(model), names)
    return names["predict"]


def prepared_rows(pipeline, X):
    """The rows of X as the pipeline's model sees them."""
    return list(map(list, pipeline.prepare_rows(X)))


one_column = st.sampled_from([small_ints, st.sampled_from("abcdef")]).flatmap(
    lambda values: labelled_rows(st.none() | values, classes=4, width=1, most=25)
)
any_rows = mixed_rows() | mixed_rows(classes=2) | one_column


def compared(name, *options):
    code, out, err = command("compare", name, "--json", *options)
    assert code == 0, err
    return json.loads(out)


def table_file(folder, header, rows):
    (folder / "data.csv").write_text("\n".join([header, *(",".join(map(str, r)) for r in rows)]))
    return folder / "data.csv"
