"""What holds for every chapter: it classifies real data, and it keeps the house rules."""

import ast
import re
from functools import cache
from importlib import import_module

import pytest
from support import CHAPTERS, MESSAGES, ROOT, dataset, python

from pyclf.chapters import bag_of_words, baseline, evaluation, preparation

ON_NUMBERS = [
    name
    for name in CHAPTERS
    if name not in ("baseline", "laws", "evaluation", "preparation", "bag_of_words")
]


@cache
def halves(name, most):
    """A training set of up to `most` rows, and a test set that is standardised by its figures."""
    table, labels = dataset(name)
    classes = sorted(set(labels))
    X, y = [list(row) for row in table], [classes.index(label) for label in labels]
    step = 2 * -(-len(X) // (2 * most))
    scaling = preparation.learn(X[::step])
    X = [preparation.prepare(scaling, x) for x in X]
    return X[::step], y[::step], X[1::2], y[1::2]


@pytest.mark.parametrize("data", ["wine", "breast_cancer"])
@pytest.mark.parametrize("name", ON_NUMBERS)
def test_with_its_defaults_a_chapter_is_well_above_the_baseline(name, data):
    chapter, (X, y, X_test, y_test) = import_module(f"pyclf.chapters.{name}"), halves(data, 100)
    model, majority = chapter.learn(X, y), baseline.predict(baseline.learn(X, y), X[0])
    predictions = [chapter.predict(model, x) for x in X_test]
    assert evaluation.accuracy(y_test, predictions) > max(
        0.8, y_test.count(majority) / len(y_test) + 0.2
    )
    for x, c in zip(X_test, predictions):
        scores = chapter.scores(model, x)
        assert len(scores) == max(y) + 1 and scores[c] == pytest.approx(max(scores))


def test_with_its_defaults_the_bag_of_words_classifies_new_messages():
    model = bag_of_words.learn(MESSAGES, [1, 0] * 3)
    new = ["Call to win a free car!", "See you at the station"]
    assert [bag_of_words.predict(model, message) for message in new] == [1, 0]


def source_of(name):
    return (ROOT / "pyclf/chapters" / f"{name}.py").read_text(encoding="utf-8")


def imported(tree):
    """Every part of every name that a file imports."""
    statements = [node for node in ast.walk(tree) if isinstance(node, (ast.Import, ast.ImportFrom))]
    names = [
        f"{getattr(node, 'module', '')}.{item.name}" for node in statements for item in node.names
    ]
    return {part for name in names for part in name.split(".")}


@pytest.mark.parametrize("name", CHAPTERS)
def test_a_chapter_uses_only_what_a_student_has_met(name):
    tree = ast.parse(source_of(name))
    assert not imported(tree) & {"partial", "itertools", "Any", "engines"}
    for node in ast.walk(tree):
        assert not isinstance(node, (ast.Yield, ast.YieldFrom, ast.GeneratorExp)), node.lineno
        assert getattr(node, "attr", None) not in ("partial", "Any"), node.lineno


@pytest.mark.parametrize("name", CHAPTERS)
def test_a_chapter_has_at_most_70_lines_of_code(name):
    source = source_of(name)
    lines = dict(enumerate(source.splitlines(), 1))
    for node in ast.walk(ast.parse(source)):
        is_docstring = isinstance(node, ast.Expr) and isinstance(node.value, ast.Constant)
        if is_docstring or isinstance(node, (ast.Import, ast.ImportFrom)):
            lines.update(dict.fromkeys(range(node.lineno, node.end_lineno + 1), ""))
    assert 0 < sum(line.strip()[:1] not in ("", "#") for line in lines.values()) <= 70


@pytest.mark.parametrize("name", CHAPTERS)
def test_a_chapter_ends_by_naming_its_engine_or_saying_that_it_has_none(name):
    last = ast.get_docstring(ast.parse(source_of(name))).split("\n\n")[-1]
    has_one = (ROOT / "pyclf/engines" / f"{name}.py").exists()
    assert last.startswith(f"Engine: `engines/{name}.py`" if has_one else "It has no engine")


def test_every_chapter_and_every_engine_has_its_laws():
    for folder in ("chapters", "engines"):
        files = {f"test_{path.name}" for path in (ROOT / "pyclf" / folder).glob("[a-z]*.py")}
        assert {path.name for path in (ROOT / "tests" / folder).glob("*.py")} == files


@pytest.mark.parametrize("name", CHAPTERS)
def test_a_chapters_laws_import_no_later_chapter(name):
    source = (ROOT / "tests/chapters" / f"test_{name}.py").read_text(encoding="utf-8")
    used = imported(ast.parse(source)) & set(CHAPTERS)
    assert max(used, key=CHAPTERS.index) == name


LOAD_THE_LAWS = """
import pathlib, runpy, sys
sys.path.append("tests")
for path in pathlib.Path("tests/chapters").glob("*.py"):
    runpy.run_path(str(path))
print(*sys.modules)
"""


def test_the_chapters_laws_load_no_estimator_and_no_engine():
    done = python("-c", LOAD_THE_LAWS, cwd=ROOT)
    assert set(re.findall(r"\bpyclf\.(\w+)", done.stdout)) == {"chapters", "maths"}, done.stderr
