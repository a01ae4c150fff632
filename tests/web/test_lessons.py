"""What Play says of each model is true of its data. These need no browser."""

import json
from itertools import islice

import pytest
from bridge import playground
from bridge.datasets import DATA, EDGE, training_and_test
from bridge.lessons import LESSONS, network_stages

from pyclf import PyclfError
from pyclf.chapters import network


def setup_of(chapter, data=None, placed=(), **settings):
    lesson = LESSONS[chapter]
    settings = {**{it.name: it.default for it in lesson.settings[1:]}, **settings}
    facts = {"data": data or lesson.data, "placed": placed, "chapter": chapter}
    return json.dumps({**facts, "settings": settings, "source": None})


def stops(chapter):
    return range(len(LESSONS[chapter].settings[0].values) if LESSONS[chapter].settings else 1)


def curves(chapter, figure="accuracy", **setup):
    """The figure at every stop of the slider: on the training set, and on the test set."""
    measured = [playground.measure(setup_of(chapter, **setup), stop) for stop in stops(chapter)]
    return [[figures[part][figure] for figures in measured] for part in ("training", "test")]


def test_on_the_first_screen_a_small_k_overfits_and_a_large_k_underfits():
    training, test = curves("neighbours")
    assert len(training_and_test("moons")[1]) > 500
    assert training[0] == 1 and test[0] < max(test) - 0.05
    assert training[-1] < 0.6 and test[-2] < max(test) - 0.03
    assert all(ours > theirs - 0.015 for ours, theirs in zip(training, test))


@pytest.mark.parametrize("chapter", ["tree", "svm"])
def test_the_most_flexible_setting_overfits(chapter):
    training, test = curves(chapter)
    assert training[-1] >= 0.99 and test[-1] < max(test) - 0.04


@pytest.mark.parametrize("chapter, rate", [("logistic", 100), ("network", 1), ("boosting", 3)])
def test_too_high_a_learning_rate_is_seen_to_fail(chapter, rate):
    usual, _ = curves(chapter, "loss")
    training, test = curves(chapter, "loss", rate=rate)
    assert max(usual) == usual[0] > 2 * usual[-1]
    assert max(training) > training[0] and test[-1] > test[0]


def test_the_perceptron_settles_only_if_the_classes_are_separable():
    mistakes, _ = curves("perceptron", "loss")
    assert mistakes[0] == 1 and mistakes[5] > 0 and mistakes[-1] == 0
    assert min(curves("perceptron", "loss", data="clouds")[0]) > 0


def test_boosting_overfits_with_more_trees_and_a_forest_does_not():
    _, boosted = curves("boosting", "loss")
    _, averaged = curves("forest", "loss")
    assert boosted[-1] > 1.3 * min(boosted) and averaged[-1] < 1.05 * min(averaged)


def test_l1_drops_one_feature_and_then_the_other():
    board = playground.board_of(setup_of("regularisation"))
    found = [board.models[board.train_towards(stop)].weights[0] for stop in stops("regularisation")]
    kept = [(bool(first), bool(second)) for first, second, _ in found]
    assert list(dict.fromkeys(kept)) == [(True, True), (True, False), (False, False)]


@pytest.mark.parametrize("quick, plain", [("kdtree", "neighbours"), ("splitting", "tree")])
def test_a_quicker_chapter_gives_the_same_training_accuracy(quick, plain):
    assert curves(quick)[0] == pytest.approx(curves(plain)[0], abs=0.011)


def test_the_networks_stages_are_those_of_the_chapters_learn():
    X, y = [[0, 0], [0, 1], [1, 0], [1, 1]], [0, 1, 2, 0]
    stages = network_stages(vars(network), X, y, rate=0.1, units=3)
    assert list(islice(stages, 4)) == [network.learn(X, y, [3], 0.1, epochs) for epochs in range(4)]


@pytest.mark.parametrize("chapter", LESSONS)
def test_a_spot_is_explained_as_it_is_painted(chapter):
    """With two classes and three, and with a class that has no point."""
    two_of_three = [(-1, 0, 0), (-1.5, 1, 0), (-2, 0, 0), (1, 0, 2), (1.5, 1, 2), (2, -1, 2)]
    for setup in (
        setup_of(chapter),
        setup_of(chapter, "three"),
        setup_of(chapter, "empty", two_of_three),
    ):
        for stop in {0, min(1, stops(chapter)[-1])}:
            for spot in ([0.0, 0.05], [EDGE, -EDGE]):
                [(label, _)] = playground.paint(setup, stop, [spot])
                explanation = json.loads(json.dumps(playground.explain(setup, stop, spot)))
                assert explanation["label"] == label and label in (0, 1, 2)
                assert bool(explanation["drawn"]) == (chapter != "baseline")


def test_one_class_is_not_enough_and_every_point_is_in_the_picture():
    with pytest.raises(PyclfError, match="two classes"):
        playground.train(setup_of("tree", "empty", [(0, 0, 1)]), 0)
    points = [point for name in DATA for part in training_and_test(name) for point in part]
    assert max(abs(value) for point in points for value in point[:2]) <= EDGE
