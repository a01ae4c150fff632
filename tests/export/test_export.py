"""An exported file agrees with its model, on CPython and on MicroPython."""

import ast
import csv
import shutil
import subprocess
import sys
from ctypes import c_float
from functools import partial
from inspect import getsource
from types import ModuleType

import pytest
from fitted import ALL, MIXED, TEXT, example
from hypothesis import given, settings
from hypothesis import strategies as st
from support import (
    MESSAGE_LABELS,
    MESSAGES,
    NAMES,
    ROOT,
    SHARED,
    blobs,
    close,
    dataset,
    exported,
    mixed_row,
    mixed_rows,
    needs_shared,
    on_micropython,
    small_pipeline,
    vectors,
)

import pyclf
from pyclf import PyclfError, Table, default_pipeline, export_python
from pyclf.chapters.baseline import shares
from pyclf.engines import tree
from pyclf.export.script import Script
from pyclf.maths.distances import DISTANCES

needs_micropython = pytest.mark.skipif(not shutil.which("micropython"), reason="no micropython")


@pytest.mark.parametrize("name", MIXED)
@settings(max_examples=settings().max_examples // 12)
@given(mixed_rows() | mixed_rows(classes=2), vectors(12, mixed_row))
def test_it_agrees_on_rows_full_of_ties_gaps_and_new_categories(name, rows, new):
    model = pyclf.clone(MIXED[name]).fit(*rows)
    assert list(map(exported(model), rows[0] + new)) == model.predict(rows[0] + new)


@pytest.mark.parametrize("name", TEXT)
@settings(max_examples=settings().max_examples // 20)
@given(
    st.lists(
        st.lists(
            st.sampled_from(["WIN", "ſee", "CAFÉ", "STRAẞE", " ", " "]) | st.text(max_size=2)
        ).map("".join),
        min_size=30,
        max_size=30,
    )
)
def test_it_agrees_on_any_text(name, messages):
    model, rows = example(name)
    assert list(map(exported(model), rows + messages)) == model.predict(rows + messages)


@needs_micropython
@pytest.mark.parametrize("name", ALL)
def test_every_model_agrees_on_micropython(name, tmp_path):
    model, rows = example(name)
    assert on_micropython(model, rows, tmp_path) == model.predict(rows)
    if hasattr(model, "predict_proba"):
        found = on_micropython(model, rows, tmp_path, "[predict_proba(r)[c] for c in CLASSES]")
        assert close(found, model.predict_proba(rows))


@needs_micropython
@pytest.mark.parametrize("name", NAMES[1:])
@pytest.mark.parametrize("data", ["penguins", "wisconsin"])
def test_real_rows_agree_on_micropython(name, data, tmp_path):
    X, y = dataset(data)
    model = small_pipeline(name).fit(X[::4], y[::4])
    assert on_micropython(
        model, [dict(zip(X.columns, row)) for row in X], tmp_path
    ) == model.predict(X)


@needs_shared
@needs_micropython
def test_a_real_spam_filter_agrees_on_micropython(tmp_path):
    X, y = pyclf.read_csv(SHARED / "real/sms.tsv").split_target(1)
    model = default_pipeline("bayes").fit(X[:1500], y[:1500])
    assert on_micropython(model, X.rows[-500:], tmp_path) == model.predict(X[-500:])


@pytest.mark.parametrize("name", NAMES)
def test_it_takes_the_text_that_the_csv_module_gives(name):
    X, y = dataset("penguins")
    model = small_pipeline(name).fit(X[::3], y[::3])
    with open(ROOT / "pyclf/data/sets/penguins.csv") as file:
        assert list(map(exported(model), csv.DictReader(file))) == model.predict(X)


@pytest.mark.parametrize("name", NAMES)
def test_names_and_labels_stay_literals_and_only_math_is_imported(name):
    nasty = ['"""\nimport os\n"""', "'); raise SystemExit #\\", "{kind}\u2028\x00"]
    X = Table(nasty[:2], [[nasty[i % 3], i] for i in range(9)])
    model = small_pipeline(name).fit(X, nasty * 3)
    imports = [
        n
        for n in ast.walk(ast.parse(export_python(model)))
        if isinstance(n, (ast.Import, ast.ImportFrom))
    ]
    assert [alias.name for node in imports for alias in node.names] == ["math"]
    assert [exported(model)(dict(zip(X.columns, row))) for row in X] == model.predict(X)


def test_words_beside_other_columns_and_bare_mappings():
    X = Table(["note", "n"], [[message, i] for i, message in enumerate(MESSAGES)])
    for model in (
        default_pipeline("logistic"),
        default_pipeline("bayes"),
        pyclf.clone(TEXT["multinomial"]),
    ):
        assert list(map(exported(model.fit(X, MESSAGE_LABELS)), X)) == model.predict(X)
    bags = pyclf.CountVectorizer().fit_transform(MESSAGES)
    assert (
        list(map(exported(pyclf.MultinomialNB().fit(bags, MESSAGE_LABELS)), bags)) == MESSAGE_LABELS
    )


def test_a_very_deep_tree_is_exported():
    X, y = [[i] for i in range(1500)], [i % 2 for i in range(1500)]
    assert list(map(exported(pyclf.DecisionTreeClassifier().fit(X, y)), X)) == y


def test_a_bad_row_is_a_clear_error():
    predict = exported(pyclf.SVC().fit(Table(["a", "b"], blobs(8)[0]), blobs(8)[1]))
    for row, message in [
        ({"a": 1}, "lacks.*'b'"),
        ([1], "2 values"),
        ([1, "3.O"], "'b' holds '3.O'"),
        ([1, None], "missing"),
    ]:
        with pytest.raises(ValueError, match=message):
            predict(row)
    with pytest.raises(PyclfError, match="code of your own"):
        export_python(pyclf.SVC(kernel=lambda x, z: 1).fit(*blobs(8)))


def test_the_functions_are_the_chapters_own():
    source = export_python(example("tree")[0])
    for function in (tree.goes_left, tree.leaf_value, shares):
        body = getsource(function).partition('"""')[2].rpartition('"""')[2]
        assert body.strip() and body in source


RECORDS = """
from math import sqrt
from typing import NamedTuple

class Point(NamedTuple):
    index: int  # which is a method of tuples too
    label: str

class Activation(NamedTuple):
    f: object

class Model(NamedTuple):
    points: list
    activation: Activation

def by_name(model, x):
    points, _ = model
    index, _ = points[0]
    return [model.activation.f(x), model.points[1].index, points[1].label, index, len(model)]

MODEL = Model([Point(3, "a"), Point(5, "\\ue000")], Activation(sqrt))
"""


@pytest.mark.parametrize(
    "runtime", [sys.executable, pytest.param("micropython", marks=needs_micropython)]
)
def test_named_tuples_are_read_by_name_and_unpacked_at_any_depth(runtime, tmp_path, monkeypatch):
    module = ModuleType("pyclf.records")
    module.__file__ = str(tmp_path / "records.py")
    (tmp_path / "records.py").write_text(RECORDS)
    monkeypatch.setitem(sys.modules, module.__name__, module)
    exec(RECORDS, vars(module))
    source = Script({"F": partial(module.by_name, module.MODEL)}).source("", [])
    (tmp_path / "m.py").write_text(source + "print(F(4) == [2, 5, chr(0xE000), 3, 2])")
    done = subprocess.run([runtime, tmp_path / "m.py"], capture_output=True, text=True)
    assert (done.stdout + done.stderr).strip() == "True"


@pytest.mark.parametrize("name", ["tree", "forest", "boosting", "text-forest"])
def test_the_many_nodes_of_trees_stay_plain_tuples(name):
    source = export_python(example(name)[0])
    assert f"{tree.Node.__name__}(" not in source and f"{tree.Split.__name__}(" not in source


def single(value):
    return c_float(value).value if isinstance(value, float) else value


class SinglePrecision(ast.NodeTransformer):
    """Round every number, sum and result as a board with 32-bit floats would."""

    def visit(self, node):
        self.generic_visit(node)
        number = isinstance(node, ast.Constant) and isinstance(node.value, float)
        if number or isinstance(node, (ast.BinOp, ast.Call)):
            return ast.Call(ast.Name("single", ast.Load()), [node], [])
        return node


@pytest.mark.parametrize("metric", DISTANCES)
def test_distance_weights_survive_32_bit_floats(metric):
    X, y = [[1, 0.1], [0.3, 2], [5, 7], [-1, 3], [1e-44, 0]], [0, 1, 2, 1, 2]
    model = pyclf.KNeighborsClassifier(3, "distance", metric).fit(
        X[:4] if metric == "cosine" else X, y[: 4 + (metric != "cosine")]
    )
    code = ast.fix_missing_locations(SinglePrecision().visit(ast.parse(export_python(model))))
    names, rows = {"single": single}, [*X[:4], [0.9, 0.2], *[[0, 0]] * (metric != "cosine")]
    exec(compile(code, "model.py", "exec"), names)
    assert single(1e-300) == 0 and list(map(names["predict"], rows)) == model.predict(rows)


@pytest.mark.parametrize("name", ALL)
def test_it_has_the_models_probabilities_if_there_are_any(name):
    (model, rows), names = example(name), {}
    exec(export_python(model), names)
    assert ("predict_proba" in names) == hasattr(model, "predict_proba")
    for row in rows if "predict_proba" in names else ():
        found = names["predict_proba"](row)
        assert list(found) == model.classes_ and close(
            [*found.values()], model.predict_proba([row])[0]
        )
