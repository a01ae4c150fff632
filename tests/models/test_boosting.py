"""The laws of gradient boosting, through its estimators."""

from hypothesis import given, settings
from support import blobs, close, labelled_rows, mixed_rows

import pyclf
from pyclf import GradientBoostingClassifier
from pyclf.chapters import boosting as chapter
from pyclf.engines import boosting


def test_by_default_the_estimator_is_the_chapter_with_100_trees():
    rows, y = blobs(200, 1)
    X = [[round(4 * x)] for [x] in rows]  # few enough values for a bin each
    plain = chapter.learn(X, y, count=100)
    assert close(
        GradientBoostingClassifier().fit(X, y).decision_function(X),
        [chapter.scores(plain, x)[1] for x in X],
    )


@given(mixed_rows() | mixed_rows(classes=2))
def test_small_steps_lower_the_training_loss(rows):
    losses = GradientBoostingClassifier(8, learning_rate=0.02).fit(*rows).loss_history_
    assert all(b <= a + 1e-12 for a, b in zip(losses, losses[1:]))
    before = GradientBoostingClassifier(7, learning_rate=0.02).fit(*rows).predict_proba(rows[0])
    assert close(losses[-1], pyclf.log_loss(rows[1], before))


def test_the_column_that_tells_the_class_has_the_importance():
    X, y = blobs(60)
    model = GradientBoostingClassifier(5).fit([[a, c] for (a, _), c in zip(X, y)], y)
    assert model.feature_importances_ == [0, 1] and "loss" in pyclf.plot_loss(model).svg
    assert "column2" in pyclf.plot_importances(model).svg


def test_it_begins_at_the_priors_and_learns_what_no_one_column_shows():
    assert close(
        GradientBoostingClassifier(3).fit([[0]] * 4, [0, 1, 1, 1]).predict_proba([[0]]),
        [[0.25, 0.75]],
    )
    X, y = [[0, 0], [0, 1], [1, 0], [1, 1]], [0, 1, 1, 0]
    assert GradientBoostingClassifier(3).fit(X, y).predict(X) == y


@settings(max_examples=settings().max_examples // 3)
@given(mixed_rows() | mixed_rows(classes=2) | labelled_rows(width=15, least=16, most=22))
def test_the_start_plus_each_columns_share_is_the_score(rows):
    model, x = GradientBoostingClassifier(20).fit(*rows), rows[0][-1]
    by_class = list(zip(*model.explain(x).sections[0].rows))[2:]
    plain = boosting.scores(boosting.Model(model.starts_, model.trees_, len(model.classes_)), x)
    assert close([sum(item[:-1]) for item in by_class], plain[-len(by_class) :])
