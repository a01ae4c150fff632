"""Pictures are well-formed and say what the numbers say; the report works in a browser."""

import re
import shutil
from xml.etree import ElementTree

import pytest
from hypothesis import given
from hypothesis import strategies as st
from support import blobs, close, dataset

import pyclf
from pyclf import PyclfError, Table, default_pipeline
from pyclf.cli.main import main
from pyclf.plots.regions import contour
from pyclf.plots.svg import colour, ticks

NASTY = "</text><script>&\x01"


def elements(picture, tag):
    return list(
        ElementTree.fromstring(picture._repr_svg_()).iter(f"{{http://www.w3.org/2000/svg}}{tag}")
    )


def texts(picture):
    return [element.text for element in elements(picture, "text")]


def test_names_and_labels_stay_text_in_every_picture():
    rows, y = blobs(30)
    X, y = Table([NASTY, "b"], rows), [NASTY if c else "'\"" for c in y]
    tree, logistic = (default_pipeline(name).fit(X, y) for name in ("tree", "logistic"))
    shares = {NASTY: [p[1] for p in logistic.predict_proba(X)]}
    for picture in (
        pyclf.plot_decision_regions(tree, X, y),
        pyclf.plot_decision_regions(None, X, y),
        pyclf.plot_tree(tree),
        pyclf.plot_importances(tree),
        pyclf.plot_loss({NASTY: logistic}),
        pyclf.plot_confusion_matrix(y, tree.predict(X)),
        pyclf.plot_roc(y, shares),
        pyclf.plot_calibration(y, shares),
    ):
        assert any("</text><script>&" in text for text in texts(picture))
        assert not elements(picture, "script") and "nan" not in picture.svg


def test_each_support_vector_is_ringed_where_its_row_is_drawn():
    X, y = blobs(20)
    model = default_pipeline("svm").fit(X, y)
    picture = pyclf.plot_decision_regions(model, X, y)
    *rings, _ = [f"M{ring.get('cx')} {ring.get('cy')}m" for ring in elements(picture, "circle")]
    assert len(rings) == len(model[-1].support_) and all(ring in picture.svg for ring in rings)
    assert {"boundary", "margin", "column1", "column2"} <= set(texts(picture))


def test_a_contour_lies_where_the_values_cross_its_level():
    xs = ys = [0.0, 1.0, 2.0, 3.0]
    lines = list(contour(xs, ys, [[x + 2 * y for x in xs] for y in ys], 4.5))
    assert len(lines) > 3 and all(abs(x + 2 * y - 4.5) < 1e-12 for line in lines for x, y in line)


def test_the_numbers_in_the_pictures():
    assert [
        t
        for t in texts(pyclf.plot_confusion_matrix(["aab"] * 2 + ["b"], ["aab", "b", "b"]))
        if t.isdigit()
    ] == list("1101")
    assert "model (area 0.875)" in texts(pyclf.plot_roc([0, 1, 0, 1], [0.1, 0.4, 0.4, 0.8]))
    tree = pyclf.DecisionTreeClassifier().fit(*dataset("iris"))
    assert {"petal_length <= 2.45?", "setosa", "50 of 50", "50 of 100, splits on"} <= set(
        texts(pyclf.plot_tree(tree, max_depth=1))
    )
    with pytest.raises(PyclfError, match="two columns"):
        pyclf.plot_decision_regions(tree, *dataset("iris"))


@given(st.floats(-1e6, 1e6), st.floats(1e-3, 1e6))
def test_ticks_are_few_round_and_within_the_range(low, length):
    found = ticks(low, low + length)
    assert (
        2 <= len(found) <= 8
        and low - length * 1e-6 <= found[0] < found[-1] <= low + length * 1.000001
    )
    assert re.match(r"[125]\.000e", f"{found[1] - found[0]:.3e}")


@pytest.mark.skipif(not shutil.which("chromium"), reason="no chromium")
@pytest.mark.parametrize("data", ["penguins", "nasty"])
def test_the_report_in_a_browser_at_phone_width(data, tmp_path):
    api = pytest.importorskip("playwright.sync_api")
    if data == "nasty":
        attack, data = "<img src=x onerror=alert(1)>" + "W" * 90, str(tmp_path / "<b>.csv")
        rows = [
            f"{a},{b},{attack if a > 0 else 'x'},{attack if c else 'y'}\n"
            for (a, b), c in zip(*blobs(30))
        ]
        (tmp_path / "<b>.csv").write_text(f"{attack}1,b,{attack}2,k\n" + "".join(rows))
    report, events = tmp_path / "report.html", []
    assert main(["report", data, "-o", str(report)]) == 0
    with api.sync_playwright() as playwright:
        page = playwright.chromium.launch(executable_path=shutil.which("chromium")).new_page()
        page.set_viewport_size({"width": 360, "height": 740})
        for event in ("console", "pageerror", "dialog", "request"):
            page.on(event, lambda what: events.append(getattr(what, "url", what)))
        page.goto(report.as_uri())
        assert events == [report.as_uri()]
        assert page.evaluate("document.documentElement.scrollWidth") <= 360
        assert page.locator("svg").count() >= 7 and page.locator("img, script").count() == 0


def drawn_curve(picture):
    """The points of the first curve, read off the picture by its own tick labels."""
    labels = [t for t in elements(picture, "text") if re.fullmatch(r"[\d.]+", t.text)]
    across = [
        (float(t.get("x")), float(t.text)) for t in labels if t.get("text-anchor") == "middle"
    ]
    up = [(float(t.get("y")) - 4, float(t.text)) for t in labels if t.get("text-anchor") == "end"]
    assert across == sorted(across) and up == sorted(up, reverse=True)  # rightwards, and upwards

    def value(pixel, ticks):
        (first, low), (last, high) = ticks[0], ticks[-1]
        return low + (high - low) * (float(pixel) - first) / (last - first)

    [path] = [p for p in elements(picture, "path") if p.get("stroke") == colour(0)]
    points = [point.split() for point in path.get("d").split("M")[1].split("L")]
    return [[value(x, across), value(y, up)] for x, y in points]


def axis_names(picture):
    """The name under the picture, and the one that is turned along its side."""
    named = [t for t in elements(picture, "text") if t.get("text-anchor") == "middle"]
    [side] = [t.text for t in named if t.get("transform")]
    return max(named, key=lambda t: float(t.get("y"))).text, side


def test_the_roc_curve_has_false_alarms_across_and_recall_up():
    picture = pyclf.plot_roc([0, 1, 0, 1], [0.1, 0.4, 0.4, 0.8])
    assert close(drawn_curve(picture), [[0, 0], [0, 0.5], [0.5, 1], [1, 1]], 0.002)
    assert axis_names(picture) == ("false positive rate", "true positive rate")


def test_calibration_has_the_prediction_across_and_the_outcome_up():
    picture = pyclf.plot_calibration([0, 0, 1, 0], [0.25, 0.25, 0.9, 0.9], n_bins=2)
    assert close(drawn_curve(picture), [[0.25, 0], [0.9, 0.5]], 0.002)
    assert axis_names(picture) == ("predicted probability", "share that came true")
    line, marks = (p.get("d") for p in elements(picture, "path")[-2:])
    assert re.findall(r"M([\d. ]+)", marks) == line.split("M")[1].split("L")


def test_the_loss_is_drawn_step_by_step():
    model = pyclf.LogisticRegression(solver="gd", max_iter=9, tol=0).fit(*blobs(20))
    picture = pyclf.plot_loss(model)
    assert close(drawn_curve(picture), list(enumerate(model.loss_history_)), 0.005)
    assert axis_names(picture) == ("step", "mean loss")


def test_each_bar_is_as_long_as_its_column_is_important_and_the_longest_is_on_top():
    X, y = dataset("iris")
    tree = pyclf.DecisionTreeClassifier().fit(X, y)
    picture = pyclf.plot_importances(tree)
    bars = [float(r.get("width")) for r in elements(picture, "rect") if r.get("fill") == colour(0)]
    shares = dict(zip(X.columns, tree.feature_importances_))
    names = [text for text in texts(picture) if text in shares]
    assert bars == sorted(bars, reverse=True) and len(set(bars)) > 2
    assert close([bar / sum(bars) for bar in bars], [shares[name] for name in names], 0.001)


def test_the_precision_recall_curve_has_recall_across_and_goes_in_steps():
    picture = pyclf.plot_precision_recall([0, 1, 0, 1], [0.1, 0.4, 0.4, 0.8])
    expected = [[1, 0.5], [1, 0.5], [1, 2 / 3], [0.5, 2 / 3], [0.5, 1], [0, 1]]
    assert close(drawn_curve(picture), expected, 0.002) and axis_names(picture) == (
        "recall",
        "precision",
    )


def test_curves_break_at_none_and_pictures_stand_side_by_side():
    name = "<b>&"
    picture = pyclf.plot_curves(
        {name: [(0, 0), (1, 1), None, (2, 0), (3, 1)]}, dots={"d": [[1, 0]]}
    )
    both = ElementTree.fromstring(pyclf.side_by_side(picture, picture).svg)
    assert int(both.get("width")) == 2 * picture.width and list(both.itertext()).count(name) == 2
    [line] = [
        path for path in ElementTree.fromstring(picture.svg) if path.get("stroke-width") == "2"
    ]
    assert line.get("d").count("M") == 3  # two runs, and the legend
    for curves, said in [
        ({}, "nothing"),
        ({"a": [(1, 2, 3)]}, "pair"),
        ({"a": [(1, "b")]}, "number"),
    ]:
        with pytest.raises(pyclf.PyclfError, match=said):
            pyclf.plot_curves(curves)
