"""Saving and loading change nothing, and a bad file gets a clear error."""

import json
import os
import re

import pytest
from fitted import ALL, MIXED, MODELS, NEW_MESSAGES, NEW_ROWS, TEXT, example
from hypothesis import given, settings
from hypothesis import strategies as st
from support import CASES, ROOT, blobs, close, exported, mixed_row, mixed_rows, read, vectors

import pyclf
from pyclf import PyclfError, load, save
from pyclf.storage.encoding import ESTIMATORS, result_types
from pyclf.storage.model_file import checksum

FORMAT_1 = ROOT / "tests/format1"


@pytest.fixture(scope="module")
def path(tmp_path_factory):
    return tmp_path_factory.mktemp("models") / "model.json"


def everything(model, rows):
    return repr(model.predict(rows)), [(e.scores, str(e)) for e in map(model.explain, rows)]


@pytest.mark.parametrize("name", MIXED)
@settings(max_examples=settings().max_examples // 6)
@given(
    mixed_rows(),
    vectors(3, mixed_row),
    st.sampled_from([[0, 1, 2], ["0", "", "é"], [True, False, False]]),
)
def test_save_then_load_changes_no_prediction(path, name, rows, new, labels):
    model = pyclf.clone(MIXED[name]).fit(rows[0], [labels[c] for c in rows[1]])
    save(model, path)
    assert everything(load(path), new) == everything(model, new)


@pytest.mark.parametrize("name", ALL)
def test_a_loaded_model_is_whole(path, name):
    model, rows = example(name)
    save(model, path)
    first, loaded = path.read_bytes(), load(path)
    assert everything(loaded, rows) == everything(model, rows) and repr(loaded) == repr(model)
    save(loaded, path)
    assert path.read_bytes() == first
    json.loads(first, parse_constant=pytest.fail)


def test_the_files_of_format_1_still_load_and_predict_the_same():
    """Never make these files again: they stand for the ones that users have."""
    expected, texts = json.loads((FORMAT_1 / "expected.json").read_bytes()), ""
    for name, (labels, scores) in expected.items():
        model, rows = load(FORMAT_1 / f"{name}.json"), NEW_MESSAGES if name in TEXT else NEW_ROWS
        assert repr(model.predict(rows)) == repr(labels)
        assert close(list(model.explain(rows[0]).scores.values()), scores)
        texts += (FORMAT_1 / f"{name}.json").read_text()
    assert len(set(re.findall(r'"type":"(\w+)"', texts)) & set(ESTIMATORS)) == 17  # all it had


@pytest.mark.parametrize("version, estimators", [(2, 26), (3, 27)])
def test_the_files_of_later_formats_still_load_and_predict_the_same(version, estimators):
    """Never make these files again either. They hold every estimator that their release had."""
    folder, texts = ROOT / f"tests/format{version}", ""
    for name, then in json.loads((folder / "expected.json").read_bytes()).items():
        model, rows = load(folder / f"{name}.json"), then["rows"]
        assert repr(model.predict(rows)) == repr(then["labels"])
        assert close([list(model.explain(row).scores.values()) for row in rows], then["scores"])
        assert list(map(exported(model), rows)) == then["labels"]
        texts += (folder / f"{name}.json").read_text()
    assert len(set(re.findall(r'"type":"(\w+)"', texts)) & set(ESTIMATORS)) == estimators


def test_a_search_is_saved_as_its_best_model(path):
    X, y = blobs(20)
    search = pyclf.GridSearchCV(pyclf.SVC(), {"C": [0.1, 1]}).fit(X, y)
    save(search, path)
    assert load(path).decision_function(X) == search.decision_function(X)


@pytest.mark.parametrize(
    "change, message",
    [
        (lambda text: text[: len(text) // 2], "damaged"),
        (lambda text: text.replace("0.", "1.", 1), "checksum"),
        (lambda text: text.replace('"version":4', '"version":5'), "newer.*Upgrade"),
        (lambda text: text.replace('"version":4', '"version":"2"'), "version"),
        (lambda text: '{"weights": [1]}', "not a pyclf model"),
        (lambda text: "[" * 100_000, "not a model file"),
    ],
)
def test_a_damaged_foreign_or_newer_file_gets_a_clear_error(path, change, message):
    save(example("logistic")[0], path)
    path.write_text(change(path.read_text()))
    with pytest.raises(PyclfError, match=message):
        load(path)


scalars = (
    st.none()
    | st.booleans()
    | st.integers(-2, 9)
    | st.floats(-9, 9)
    | st.sampled_from(["", "os", *ESTIMATORS])
)
any_json = st.recursive(
    scalars,
    lambda inner: (
        st.lists(inner, max_size=3)
        | st.dictionaries(st.sampled_from(["type", "format", "model"]), inner)
    ),
    max_leaves=5,
)


def places(value):
    for key in value if isinstance(value, dict) else range(len(value)):
        yield value, key
        if isinstance(value[key], (dict, list)):
            yield from places(value[key])


@settings(max_examples=settings().max_examples * 10)
@given(st.sampled_from(sorted(FORMAT_1.glob("*.json"))), any_json, st.integers(0, 10**6))
def test_any_json_gives_a_model_or_our_own_error(path, original, value, where):
    """Any value, in any place of a real file, behind a checksum that matches."""
    holder = [json.loads(original.read_bytes())]
    spots = list(places(holder))
    parent, key = spots[where % len(spots)]
    parent[key] = value
    [document] = holder
    if isinstance(document, dict) and "model" in document:
        document["checksum"] = checksum(document["model"])
    path.write_text(json.dumps(document))
    try:
        assert load(path).classes_
    except PyclfError as error:
        assert path.name in str(error)


def test_a_failed_save_leaves_the_old_file_and_nothing_else(tmp_path, monkeypatch):
    path = tmp_path / "model.json"
    path.write_text("old")
    with pytest.raises(PyclfError, match="holds no code"):
        save(pyclf.SVC(kernel=lambda x, z: x[0] * z[0]).fit(*blobs(6)), path)
    with pytest.raises(PyclfError, match="not fitted"):
        save(pyclf.SVC(), path)

    def full_disk(_):
        raise OSError(28, "No space left on device")

    monkeypatch.setattr(os, "fsync", full_disk)
    with pytest.raises(PyclfError, match="No space"):
        save(example("tree")[0], path)
    assert (path.read_text(), os.listdir(tmp_path)) == ("old", ["model.json"])


def resaved(path, change):
    document = json.loads(path.read_bytes())
    change(document["model"])
    path.write_text(json.dumps({**document, "checksum": checksum(document["model"])}))
    return load(path)


def test_a_setting_that_a_file_lacks_takes_the_value_that_it_had_then(path, monkeypatch):
    save(pyclf.KNeighborsClassifier(3, "distance").fit(*blobs(9)), path)
    loaded = resaved(path, lambda model: model.pop("weights"))
    assert (loaded.n_neighbors, loaded.weights) == (3, "uniform")
    monkeypatch.setattr(
        pyclf.KNeighborsClassifier, "formerly", {"weights": "distance", "n_neighbors": 1}
    )
    assert (load(path).n_neighbors, load(path).weights) == (3, "distance")


def test_a_setting_that_only_a_newer_version_has_is_not_passed_over(path):
    save(pyclf.SVC().fit(*blobs(9)), path)
    with pytest.raises(PyclfError, match="'shrinking'.*newer"):
        resaved(path, lambda model: model.update(shrinking=True))


def test_every_result_of_a_fit_is_declared_and_so_is_saved():
    X, y = [[0, 1], [1, 0], [2, 2]] * 2, [0, 1, 2] * 2
    for model in MODELS:
        if type(model).__name__ in ESTIMATORS:
            found = {name for name in vars(pyclf.clone(model).fit(X, y)) if name.endswith("_")}
            assert found == set(result_types(type(model)))


def test_a_model_of_format_1_keeps_its_rule_for_words_and_reads_files_as_it_did():
    assert load(FORMAT_1 / "text-bayes.json")[0].transform(["prize字 win👍"]) == [{"win": 1}]
    model = load(FORMAT_1 / "tree.json")
    assert read('n,colour,x\n"1,234",red,NA\n', like=model).rows == [[1234, "red", None]]


def test_a_marker_of_format_1_counts_only_as_its_own_text():
    """0.1.0 trained this with --missing=-999, on cells of both -999 and -999.0, and gave these."""
    model, data = pyclf.load(CASES / "format1-marker.json"), CASES / "format1-marker.csv"
    for table in (pyclf.read_csv(data, like=model), pyclf.read_csv(data)):
        assert "".join(model.predict(table)) == "qqpqpppqpqqqpqpppqpqqqpqpppqpqqqpqpppqpqqqpqpppqpq"
