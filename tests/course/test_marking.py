"""The marking passes every right answer, in any form, and no wrong one."""

# ruff: noqa: E501  (the tables read best with a case on each line)

import ast
import inspect
import random
import re
import sys

import pytest
from course.papers import answered, changed, verdicts
from support import CHAPTERS, ROOT

from pyclf.course.blanks import chapter_functions, chapter_module, exercise
from pyclf.course.marking import Paper

MISTAKES = [  # a chapter, a function, a piece of its body, and the mistake in its place
    ("baseline", "class_counts", "[0] * m", "[0] * (max(y) + 1)"),
    ("baseline", "predict", "argmax(scores(model, x))", "0"),
    ("neighbours", "nearest", "[:k]", "[-k:]"),
    ("neighbours", "nearest", "distance(X[i], x)", "euclidean(X[i], x)"),
    ("neighbours", "predict", "scores(model, x)", "scores(model._replace(distance=euclidean), x)"),
    ("laws", "draw", "random.randint(-limit, limit)", "random.randint(0, limit)"),
    ("laws", "holds", "    return False", "    return True"),
    ("laws", "simpler", "int(v / 2)", "v // 2"),
    ("laws", "shrink", "case = failures[0]", "return failures[0]"),
    ("laws", "counterexample", "shrink(law, code, case)", "case"),
    ("laws", "counterexample", "draw(random)", "draw(Random(0))"),
    ("laws", "is_a_probability", "0 <= sigmoid(z) <= 1", "0 < sigmoid(z) < 1"),
    ("laws", "is_a_probability", "0 <= sigmoid(z) <= 1", "0 <= sigmoid(z)"),
    ("laws", "is_symmetric", "<= 1e-9", "== 0"),
    ("laws", "is_symmetric", "<= 1e-9", "<= 0.01"),
    ("laws", "ignores_the_order", "y[::-1]", "y"),
    ("laws", "ignores_the_order", "X[::-1], y[::-1]", "reversed(X), reversed(y)"),
    ("laws", "shrink", "holds(law, code, other)", "law(code, other)"),
    ("laws", "draw", "[random.randint(-limit, limit) for _ in range(random.randint(1, 8))]", "random.sample(range(-limit, limit + 1), random.randint(1, 8))"),
    ("laws", "obvious_sigmoid", "exp(-z)", "exp(min(-z, 700))"),
    ("laws", "is_a_probability", "all(", "any("),
    ("laws", "is_a_probability", "in case", "in case[:1]"),
    ("laws", "is_symmetric", "in case", "in case[:1]"),
    ("laws", "finds_the_nearest", " or len(others) != len(X) - k", ""),
    ("laws", "finds_the_nearest", "len(found) != k or ", ""),
    ("laws", "finds_the_nearest", "range(1, len(X) + 1)", "range(2, len(X) + 1)"),
    ("laws", "finds_the_nearest", "range(1, len(X) + 1)", "range(1, len(X))"),
    ("laws", "finds_the_nearest", ") < abs(", ") <= abs("),
    ("evaluation", "log_loss", "mean([-log(max(p_i, 1e-15)) for p_i in p])", "-log(__import__('math').prod([max(q, 1e-15) for q in p])) / len(p)"),
    ("evaluation", "log_loss", "max(p_i, 1e-15)", "p_i or 1e-15"),
    ("evaluation", "precision", "counts.FP", "counts.FN"),
    ("evaluation", "recall", " if counts.TP else 0.0", ""),
    ("evaluation", "auc", "0.5 if", "0.0 if"),
    ("evaluation", "log_loss", "max(p_i, 1e-15)", "p_i"),
    ("evaluation", "stratified_folds", "sorted(shuffled, key=lambda i: y[i])", "shuffled"),
    ("evaluation", "stratified_folds", "sorted(shuffled,", "sorted(range(len(y)),"),
    ("evaluation", "cross_validate", "learn(X_train, y_train)", "learn(X, y)"),
    ("generalisation", "resampled", "sample(range(len(X)), size)", "choices(range(len(X)), k=size)"),
    ("generalisation", "best_k", "X_valid, y_valid))", "X, y))"),
    ("generalisation", "learn", "learn(X, y, k)", "learn(X_train, y_train, k)"),
    ("confidence", "wilson_interval", "1 + z**2 / n", "1"),
    ("confidence", "disagreements", "one == true and other != true", "one == true and other != one + 9"),
    ("confidence", "p_value", "min(b, c) + 1", "min(b, c)"),
    ("confidence", "p_value", "2 ** (b + c)", "2.0 ** (b + c)"),
    ("confidence", "nested_accuracy", "learn(rows, labels, choices, count)", "neighbours.learn(rows, labels, learn(X, y, choices, count).k)"),
    ("kdtree", "nearest", "else inf", "else 1000"),
    ("kdtree", "nearest", "abs(offset) > radius", "False"),
    ("kdtree", "nearest", "abs(offset) > radius", "True"),
    ("kdtree", "nearest", " if len(found) == k else inf", ""),
    ("kdtree", "halve", "widest_feature(rows)", "0"),
    ("preparation", "learn_numerical", "spread if spread > 0 else 1.0", "spread"),
    ("preparation", "standardise", "value is None", "not value"),
    ("naive_bayes", "fit_categorical", "alpha * len(choices)", "alpha"),
    ("naive_bayes", "log_density", "** 2 / 2", "** 2"),
    ("naive_bayes", "log_density", "return ", "log(0.5 ** (v * v))\n    return "),
    ("naive_bayes", "fit_gaussian", "Gaussian(mu, max(deviation(values, mu), 0.01))", "(mu, max(deviation(values, mu), 0.01))"),
    ("naive_bayes", "scores", "return totals", "return [log(2.718281828459045**total) for total in totals]"),
    ("naive_bayes", "predict", "argmax(scores(model, x))", "argmax([max(score, -1000) for score in scores(model, x)])"),
    ("naive_bayes", "learn", "set(column)", "set(values)"),
    ("bag_of_words", "log_multinomial", "x[w] * log", "log"),
    ("bag_of_words", "log_bernoulli", "sum([log(p[w] if w in x else 1 - p[w]) for w in p])", "log(__import__('math').prod([p[w] if w in x else 1 - p[w] for w in p]))"),
    ("discriminant", "log_density", "sum([log(row[j]) for j, row in enumerate(gaussian.L)])", "log(__import__('math').prod([row[-1] for row in gaussian.L]))"),
    ("discriminant", "covariance", "/ len(centred)", "/ max(1, len(centred) - 1)"),
    ("perceptron", "is_mistake", "<= 0", "< 0"),
    ("perceptron", "train", "mistakes == 0", "True"),
    ("logistic", "probability", "sigmoid(dot(w, x))", "1 / (1 + 2.718281828459045 ** -dot(w, x))"),
    ("logistic", "slopes", "len(w) - 1", "len(w)"),
    ("logistic", "descend_stochastically", "random.sample(range(n), n)", "range(n)"),
    ("logistic", "descend_stochastically", "alpha / n", "alpha"),
    ("regularisation", "descend_l1", "[w[-1]]", "[shrink(w[-1], t)]"),
    ("newton", "step", "-g_j for", "g_j for"),
    ("multiclass", "votes", "> 0", ">= 0"),
    ("margin", "width", "dot(w[:-1], w[:-1])", "dot(w, w)"),
    ("margin", "hinge_error", "< 1", "<= 0"),
    ("margin", "subgradient", "1 / C", "C"),
    ("margin", "descend", " / sqrt(t)", ""),
    ("svm", "train", "kernel(u, v)", "dot(u, v)"),
    ("svm", "decision", "machine.kernel(v, x)", "dot(v, x)"),
    ("smo", "new_slopes", "K_ir - K_jr", "K_ir + K_jr"),
    ("smo", "train", "kernel(X[r], v)", "linear(X[r], v)"),
    ("smo", "train", "(g[i] + g[j]) / 2", "0.0"),
    ("calibration", "targets", "n_0 + 2", "n_1 + 2"),
    ("calibration", "out_of_fold", "base_learn(X_train, y_train)", "base_learn(X, y)"),
    ("decisions", "expected_costs", "transpose(costs)", "costs"),
    ("decisions", "best_threshold", "C_FP / (", "C_FN / ("),
    ("decisions", "threshold_for_recall", "< wanted", "<= wanted and found < len(ranked)"),
    ("decisions", "precision_recall_curve", "{*positives, *negatives}", "[*positives, *negatives]"),
    ("decisions", "oversample", "random.choice(members)", "members[0]"),
    ("decisions", "oversample", "[random.choice(members) for _ in range(max(counts) - n_c)]", "[random.choice(members)] * (max(counts) - n_c)"),
    ("decisions", "error_rates", "FP / (FP + TN)", "FP / (FP + TP)"),
    ("decisions", "learn", "weights[c]", "weights[h]"),
    ("tree", "best_split", "None, inf", "None, 100"),
    ("tree", "best_split", "None, inf", "None, 1000"),
    ("tree", "best_split", "Split(j, t)", "(j, t)"),
    ("tree", "grow", "return Branch(\n", "return (\n"),
    ("tree", "entropy", " if p > 0", ""),
    ("tree", "best_split", "right, impurity)", "right, gini)"),
    ("tree", "grow", "depth - 1", "min(depth - 1, 2)"),
    ("tree", "scores", "<=", "<"),
    ("tree", "scores", "while isinstance(tree, Branch):", "for _ in range(3):\n     if isinstance(tree, Branch):"),
    ("splitting", "best_split", "None, inf", "None, 100"),
    ("splitting", "sweep", "value < following", "True"),
    ("splitting", "best_split", "y, impurity)", "y, gini)"),
    ("pruning", "prune", "prune(node.left, n, alpha)", "node.left"),
    ("forest", "bootstrap", "choices(range(n), k=n)", "sample(range(n), n)"),
    ("forest", "bootstrap", "range(n), k", "range(n - 1), k"),
    ("forest", "random_split", "isqrt(d)", "d"),
    ("forest", "random_split", "isqrt(d)", "1"),
    ("forest", "random_split", "if split is None", "if False"),
    ("forest", "random_tree", "len(bag)", "2"),
    ("forest", "random_tree", "len(bag)", "10"),
    ("forest", "random_split", "isqrt(d)", "round(d**0.5)"),
    ("forest", "out_of_bag", "i not in bag", "i in bag"),
    ("forest", "learn", "[bootstrap(len(X), random) for _ in range(count)]", "[bootstrap(len(X), random)] * count"),
    ("adaboost", "learn", "w = reweighted(w, wrong, alpha)", "pass"),
    ("adaboost", "say", " + log(m - 1)", ""),
    ("boosting", "residuals", "label - sigmoid(f)", "sigmoid(f) - label"),
    ("boosting", "boost", "f + rate * step_at", "f + step_at"),
    ("network", "learn", "random.sample(range(len(X)), len(X))", "range(len(X))"),
    ("network", "earlier_errors", " if a[j] > 0 else 0.0", ""),
    ("network", "backpropagate", "e = earlier_errors(network[depth], e, values[depth])", "e = [0.0] * len(values[depth])"),
    ("network", "random_layer", "uniform(-limit, limit)", "uniform(0, limit)"),
    ("network", "learn", "step(network, backpropagate(network, X[i], y[i]), rate)", "network"),
]  # fmt: skip


def test_every_chapter_has_a_classic_mistake():
    assert list(dict.fromkeys(chapter for chapter, *_ in MISTAKES)) == CHAPTERS


@pytest.mark.parametrize("chapter, name, right, wrong", MISTAKES)
def test_a_classic_mistake_fails_its_own_function_and_no_other(chapter, name, right, wrong):
    found = verdicts(changed(chapter, name, right, wrong))
    assert {key: verdict for key, verdict in found.items() if verdict != "right"} == {name: "wrong"}


def ignoring(function, place, values):
    """The function, with one argument replaced: by the first of these values, or else by the first
    value that it is ever given.
    """
    values = list(values)

    def careless(*arguments):
        values.append(arguments[place])
        return function(*arguments[:place], values[0], *arguments[place + 1 :])

    return careless


@pytest.mark.parametrize("chapter", CHAPTERS)
def test_to_ignore_any_argument_is_wrong(chapter):
    paper = Paper("mine.py", answered(chapter).encode())
    assert {mark.verdict for mark in paper.marks()} == {"right"}
    passed = []
    for name in chapter_functions(chapter):
        right = paper.student_functions[name]
        for place, parameter in enumerate(inspect.signature(right).parameters.values()):
            stand_ins = [[], [parameter.default]][: 1 + (parameter.default is not parameter.empty)]
            for values in stand_ins + [[random]] * (parameter.name == "random"):
                paper.student_functions[name] = ignoring(right, place, values)
                if paper.mark(name, alone=True).verdict != "wrong":
                    passed.append(f"{name} {parameter.name}")
        paper.student_functions[name] = right
    assert passed == (["learn X", "scores x", "predict x"] if chapter == "baseline" else [])


OTHER_FORMS = [
    ("baseline", "shares", "[count / n for count in counts]", "tuple(round(c / n, 9) for c in counts)"),
    ("baseline", "predict", "argmax(scores(model, x))", "max(zip(model.priors, range(99)))[1]"),
    ("neighbours", "nearest", "range(len(X))", "reversed(range(len(X)))"),
    ("evaluation", "log_loss", "max(p_i, 1e-15)", "min(max(p_i, 1e-15), 1 - 1e-15)"),
    ("evaluation", "stratified_folds", "random.sample(range(len(y)), len(y))", "sorted(range(len(y)), key=lambda _: random.random())"),
    ("evaluation", "stratified_folds", "deck[start::count]", "sorted(deck[::-1][start::count])"),
    ("laws", "shrink", "failures[0]", "failures[-1]"),
    ("laws", "simpler", "return found", "return found[::-1]"),
    ("laws", "draw", "random.choice([10, 1000])", "10 if random.random() < 0.5 else 1000"),
    ("laws", "ignores_the_order", "return ", "import random\n    order = random.Random(1).sample(range(len(y)), len(y))\n    return classify(X, y, [0]) == classify([X[i] for i in order], [y[i] for i in order], [0]) and "),
    ("decisions", "oversample", "return [X", "random.shuffle(indices)\n    return [X"),
    ("generalisation", "best_k", "min(choices,", "min(reversed(choices),"),
    ("kdtree", "widest_feature", "ranges.index(max(ranges))", "max(zip(ranges, range(99)))[1]"),
    ("kdtree", "halve", "len(indices) // 2", "(len(indices) + 1) // 2"),
    ("kdtree", "nearest", "abs(offset) > radius", "abs(offset) >= radius"),
    ("kdtree", "nearest", "offset < 0", "offset <= 0"),
    ("preparation", "learn_categorical", "max(categories,", "max(reversed(categories),"),
    ("bag_of_words", "bag", "return counts", "from collections import Counter\n    return Counter(found)"),
    ("perceptron", "is_mistake", "return y * dot(w, x) <= 0", "print(w)\n    return int(not y * dot(x, w) > 0)"),
    ("perceptron", "train", "mistakes == 0", "False"),
    ("logistic", "descend_stochastically", "random.sample(range(n), n)", "sorted(range(n), key=lambda _: random.random())"),
    ("svm", "decision", "dot(machine.a, [machine.kernel(v, x) for v in machine.vectors])", "sum(a * machine.kernel(v, x) for a, v in zip(machine.a, machine.vectors))"),
    ("smo", "best_pair", "max(can_rise,", "max(reversed(can_rise),"),
    ("tree", "gini", "1 - sum([p * p for p in shares(counts)])", "sum(p * (1 - p) for p in shares(counts))"),
    ("tree", "best_split", "< lowest", "<= lowest"),
    ("tree", "thresholds", "[midpoint(low, high) for low, high in zip(values, values[1:])]", "((a + b) / 2 for a, b in zip(values, values[1:]))"),
    ("splitting", "best_split", "< lowest", "<= lowest"),
    ("pruning", "prune", "<=", "<"),
    ("forest", "bootstrap", "random.choices(range(n), k=n)", "sorted(random.randrange(n) for _ in range(n))"),
    ("forest", "random_split", "random.sample(range(d), isqrt(d))", "sorted(range(d), key=lambda _: random.random())[: isqrt(d)]"),
    ("adaboost", "best_stump", "> most_right + 1e-12", ">= most_right"),
    ("boosting", "best_split", "gain > highest + 1e-12", "gain >= highest"),
    ("network", "random_layer", "random.uniform(-limit, limit)", "limit * (1 - 2 * random.random())"),
    ("network", "learn", "random.sample(range(len(X)), len(X))", "sorted(range(len(X)), key=lambda _: random.random())"),
]  # fmt: skip


@pytest.mark.parametrize("chapter, name, right, other", OTHER_FORMS)
def test_a_right_answer_in_another_form_passes(chapter, name, right, other):
    assert set(verdicts(changed(chapter, name, right, other)).values()) == {"right"}


def test_functions_that_are_right_alone_must_work_together():
    source = changed("network", "relu", "[max(0.0, z_k) for z_k in z]", "(max(0, v) for v in z)")
    *alone, last = Paper("mine.py", source.encode()).marks()
    assert {mark.verdict for mark in alone} == {"right"}
    assert last.verdict == "wrong" and "but not with yours" in last.reasons[0]


def test_a_function_may_count_on_what_its_own_helper_gives():
    lazy = "return iter([(a, b) for a in range(m) for b in range(a + 1, m)])"
    votes = "each, won = pairs(m), [0] * m\nfor z_pair in z:\n    won[next(each)[z_pair > 0]] += 1"
    source = answered("multiclass", pairs=lazy, votes=votes + "\nreturn won")
    assert set(verdicts(source).values()) == {"right"}


@pytest.mark.parametrize(
    "source",
    [
        lambda blank: blank + "\nfrom pyclf.chapters.neighbours import *\n",
        lambda blank: blank.replace(
            "raise NotImplementedError",
            "import inspect, pyclf.chapters.neighbours as book\n    here = inspect.currentframe()\n"
            "    given = inspect.getargvalues(here)\n"
            "    return getattr(book, here.f_code.co_name)(*map(given.locals.get, given.args))",
        ),
    ],
)
def test_an_imported_answer_is_not_written(source):
    assert set(verdicts(source(exercise("neighbours"))).values()) == {"not written"}
    assert chapter_module("neighbours").vote([0, 1], [1]) == [0, 1]


def test_a_sigmoid_of_the_students_own_is_tried_for_overflow():
    sigmoid = "\nimport math\ndef sigmoid(z):\n    return 1 / (1 + math.exp(-z))\n"
    first, *_ = Paper("mine.py", (answered("logistic") + sigmoid).encode()).marks()
    assert first.verdict == "wrong" and "OverflowError" in str(first)
    assert "return 1 / (1 + math.exp(-z))" in str(first) and "See equation (1), " in str(first)


@pytest.mark.parametrize("chapter", CHAPTERS)
def test_every_function_has_a_docstring_to_write_it_from(chapter):
    assert all(map(ast.get_docstring, chapter_functions(chapter).values()))


@pytest.mark.parametrize(
    "path", sorted((ROOT / "tests/exercises3").iterdir()), ids=lambda p: p.stem
)
def test_an_exercise_of_version_0_3_is_still_marked(path):
    """These are the files that 0.3.0 made, with its own answers and without their docstrings."""
    paper = Paper("mine.py", path.read_bytes())
    marks = {mark.name: mark.verdict for mark in paper.marks()}
    assert paper.chapter == path.stem
    assert marks == dict.fromkeys(re.findall(r"(?m)^def (\w+)", path.read_text("utf-8")), "right")


@pytest.mark.parametrize(
    "name", ["is_a_probability", "is_symmetric", "ignores_the_order", "finds_the_nearest"]
)
@pytest.mark.parametrize(
    "body, said",
    [
        ("return True", "this code is faulty"),
        ("return False", "this code is right"),
        ("assert case", "`return`"),
    ],
)
def test_a_law_that_says_nothing_earns_nothing(name, body, said):
    [mark] = [
        m
        for m in Paper("mine.py", answered("laws", **{name: body}).encode()).marks()
        if m.verdict != "right"
    ]
    assert mark.name == name and said in str(mark)


@pytest.mark.parametrize(
    "chapter, name, body",
    [
        ("evaluation", "confusion_matrix", "return [np.bincount([h for t, h in zip(truth, predictions) if t == c], minlength=m) for c in range(m)]"),
        ("evaluation", "without", "keep = [i for i in range(len(y)) if i not in fold]\nreturn [X[i] for i in keep], np.array(y)[keep]"),
        ("baseline", "learn", "return Model(np.bincount(y) / len(y))"),
        ("neighbours", "learn", "return Model(np.array(X), np.array(y), k, distance)"),
        ("bag_of_words", "bag", "return {w: np.int64(list(found).count(w)) for w in found}"),
        ("perceptron", "is_mistake", "return y * np.dot(w, x) <= 0"),
    ],
)  # fmt: skip
def test_an_array_will_do_for_a_list_at_any_depth(chapter, name, body):
    pytest.importorskip("numpy")
    source = answered(chapter, **{name: body}) + "\nimport numpy as np\n"
    assert set(verdicts(source).values()) == {"right"}


@pytest.mark.parametrize(
    "line",
    [
        "precision = precision(Tally(1, 1, 1))",
        "for recall in [0.5]: print(recall)",
        "mean = mean([1, 2])",
        "sum = sum([1, 2])",
        "Tally = tally([1], [1], 1)",
    ],
)
def test_a_trial_line_that_reuses_a_name_costs_no_mark(line):
    assert set(verdicts(f"{answered('evaluation')}\n{line}\n").values()) == {"right"}


@pytest.mark.parametrize(
    "body, verdict, said",
    [
        ("raise NotImplementedError()\nreturn [c / sum(counts) for c in counts]", "not written", "below the `raise` line"),
        ("n = sum(counts)\nraise NotImplementedError()", "not written", "Put `return`"),
        ("[c / sum(counts) for c in counts]", "wrong", "Is a `return` missing"),
        ("print([c / sum(counts) for c in counts])", "wrong", "Is a `return` missing"),
        ("return 10**5000", "wrong", "but got"),
        ("return {10**5000: {10**5000}}", "wrong", "but got"),
        ("return {}[10**5000]", "wrong", "KeyError"),
        ("return list.sort", "wrong", "but got"),
        ("a = []\na.append(a)\nreturn a", "wrong", "but got"),
    ],
)  # fmt: skip
def test_a_slip_of_form_is_named(body, verdict, said):
    _, mark, *_ = Paper("mine.py", answered("baseline", shares=body).encode()).marks()
    assert mark.verdict == verdict and said in str(mark)


def test_a_plain_tuple_is_named_as_such():
    source = changed("tree", "best_split", "Split(j, t)", "(j, t)")
    assert "Use Split(feature, threshold) here" in "".join(
        map(str, Paper("a", source.encode()).marks())
    )


@pytest.mark.parametrize(
    "line, version",
    [
        ("match 1:\n    case 1: pass", (3, 10)),
        ("{(1, 2): 3}[*[1, 2]]", (3, 11)),
        ("type Row = list", (3, 12)),
        ('f"{"a"}"', (3, 12)),
        ("f'{chr(10).join([\"\\n\"])}'", (3, 12)),
    ],
)
def test_syntax_that_python_3_9_lacks_gets_a_remark_and_costs_no_mark(line, version):
    found = verdicts(f"{answered('baseline')}\n{line}\n")
    if sys.version_info < version:
        assert found == {"mine.py": "cannot run"}
    else:
        assert found.pop("syntax that Python 3.9 lacks") == "remark"
        assert set(found.values()) == {"right"}


def test_syntax_that_python_3_9_has_gets_none():
    lines = ["f\"{'a'}\\n{1:>{2}} it's\"", "f'''{'a'}\n'''", "{(1,): 3}[(*[1],)]", "(n := 1)"]
    assert set(verdicts("\n".join([answered("baseline"), *lines])).values()) == {"right"}
