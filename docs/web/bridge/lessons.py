"""The models of Play. Each is a chapter's own `learn`, with a slider for one of its arguments."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import partial
from random import Random
from typing import Any, NamedTuple, Optional

from pyclf.chapters import forest, logistic, smo
from pyclf.course.trial import Functions
from pyclf.maths.functions import softmax
from pyclf.maths.kernels import linear, rbf
from pyclf.maths.matrix import Matrix, Vector

from . import losses, reasons
from .losses import Loss, one_vs_rest_probabilities
from .reasons import Reason, Spot


class Setting(NamedTuple):
    """An argument of `learn`, under the name that it has there and in the page's address."""

    name: str
    words: str
    values: Sequence[object]
    default: object


def with_fixed(**fixed: object) -> Callable[..., Mapping[str, object]]:
    return lambda m, **settings: {**settings, **fixed}


def cost_matrix(m: int, cost: float) -> Mapping[str, object]:
    """Every mistake costs 1, unless the row is of the last class."""
    return {"costs": [[(h != c) * (cost if c == m - 1 else 1) for h in range(m)] for c in range(m)]}


class Lesson(NamedTuple):
    """How Play shows a chapter. The first of its `settings` is the slider."""

    data: str  # on which the `advice` is true
    advice: str
    settings: Sequence[Setting] = ()
    reason: Callable[[Any, Spot], Reason] = reasons.nothing
    probabilities: Optional[Callable[[Vector], Vector]] = None  # from the scores, if they give any
    loss: Optional[Loss] = None
    # The arguments of `learn`, from the number of classes and the settings.
    arguments: Callable[..., Mapping[str, object]] = with_fixed()
    # The model after 0, 1, 2, ... steps, where to learn each afresh would take too long.
    stages: Optional[Callable[..., Iterator[object]]] = None


def forest_stages(chapter: Functions, X: Matrix, y: Sequence[int]) -> Iterator[object]:
    """A forest as it grows, by one `random_tree` at a time."""
    model, random = forest.Model([], []), Random(0)
    while True:
        yield model
        bag = chapter["bootstrap"](len(X), random)
        tree = chapter["random_tree"](X, y, bag, random)
        model = forest.Model([*model.trees, tree], [*model.bags, bag])


def network_stages(
    chapter: Functions, X: Matrix, y: Sequence[int], rate: float, units: int
) -> Iterator[object]:
    """The network after each epoch. A test holds this equal to the chapter's `learn`."""
    random, sizes = Random(0), [len(X[0]), units, max(y) + 1]
    layers = [chapter["random_layer"](d, m, random) for d, m in zip(sizes, sizes[1:])]
    while True:
        yield layers
        for i in random.sample(range(len(X)), len(X)):
            layers = chapter["step"](layers, chapter["backpropagate"](layers, X[i], y[i]), rate)


def up_to(last: int, first: int = 0) -> list[int]:
    """Every number as far as 20, and then fewer, since a late step changes little."""
    return [n for n in range(first, last + 1) if n <= 20 or n % (2 if n <= 40 else 5) == 0]


def learning_rate(values: Sequence[float], default: float) -> Setting:
    return Setting("rate", "Learning rate", values, default)


K = Setting("k", "Neighbours, k", [1, 3, 5, 7, 9, 13, 17, 25, 35, 45, 55, 65, 75, 85, 95], 1)
DEPTH = Setting("depth", "Depth", range(13), 1)
C = Setting("C", "C", [0.01, 0.1, 1, 10, 100], 1)
KERNELS = {"linear": linear, "RBF": rbf}

LESSONS = {
    "baseline": Lesson(
        "penguins",
        "Every spot gets the majority class. Any other model must beat this accuracy.",
        probabilities=list,
    ),
    "neighbours": Lesson(
        "moons",
        "At k = 1 every training row is right, and the test accuracy is far lower: kNN overfits. "
        "Raise k, and the test accuracy rises. With too large a k both fall: it underfits.",
        [K],
        reasons.neighbours,
        list,
    ),
    "kdtree": Lesson(
        "moons",
        "The kd-tree finds the same neighbours as kNN, and so draws the same regions.",
        [K],
        reasons.neighbours_in_kdtree,
        list,
    ),
    "naive_bayes": Lesson(
        "circles",
        "Both classes have nearly the same mean, but one Gaussian is wider, so the boundary is "
        "round. Then try the chessboard, where neither feature says anything alone.",
        reason=reasons.likelihoods,
        probabilities=softmax,
    ),
    "discriminant": Lesson(
        "penguins",
        "LDA's boundaries are straight, since the classes share one covariance. QDA's curve.",
        [Setting("form", "Form", ["LDA", "QDA"], "LDA")],
        reasons.gaussians,
        softmax,
        arguments=lambda m, form: {"quadratic": form == "QDA"},
    ),
    "perceptron": Lesson(
        "separable",
        "Play, and the line moves until no training row is a mistake. Then try the clouds that "
        "overlap, where it never settles.",
        [Setting("epochs", "Epochs", up_to(30), 1)],
        reasons.weights,
        loss=losses.MISTAKES,
    ),
    "logistic": Lesson(
        "clouds",
        "Play, and the loss falls. At the learning rate 0.03 it falls slowly. At 30 the steps "
        "overshoot, and the loss jumps about. At 100 it ends far above where it began.",
        [Setting("steps", "Steps", up_to(60), 1), learning_rate([0.03, 0.3, 1, 3, 10, 30, 100], 1)],
        reasons.weights,
        softmax,
        losses.CROSS_ENTROPY,
    ),
    "regularisation": Lesson(
        "clouds",
        "As alpha grows, L1 sets the weight of feature 2 to exactly 0, and the boundary stands "
        "upright. Then the other weight goes too.",
        [Setting("alpha", "Penalty, alpha", [0, 1, 2, 4, 7, 10, 15, 20, 25, 30, 40, 50], 0)],
        reasons.weights,
        one_vs_rest_probabilities,
        arguments=with_fixed(rate=1, steps=100),
    ),
    "newton": Lesson(
        "clouds",
        "A few of Newton's steps do what gradient descent needs dozens for.",
        [Setting("steps", "Steps", range(9), 1)],
        reasons.weights,
        one_vs_rest_probabilities,
        losses.ONE_VS_REST,
    ),
    "multiclass": Lesson(
        "three",
        "Each pair of classes has a line of its own, and they vote. Click to see the three.",
        reason=reasons.contests,
        arguments=with_fixed(binary_learn=partial(logistic.learn, rate=1, steps=100)),
    ),
    "margin": Lesson(
        "separable",
        "Click to see the margin. A small C makes it wide, and a large C narrow.",
        [Setting("steps", "Steps", up_to(100), 100), C],
        reasons.weights_and_margin,
        loss=losses.HINGE,
    ),
    "svm": Lesson(
        "moons",
        "With the RBF kernel, a small gamma gives an almost straight boundary. A large one puts an "
        "island around every row, and overfits. Click to see the support vectors.",
        [Setting("gamma", "Kernel's gamma", [0.01, 0.03, 0.1, 0.3, 1, 3, 10, 30, 100], 1), C],
        reasons.support_vectors,
        arguments=lambda m, gamma, C: {"kernel": partial(rbf, gamma=gamma), "C": C},
    ),
    "smo": Lesson(
        "circles",
        "Each step changes two rows' coefficients. Click, and play, to see the support vectors "
        "arrive.",
        [
            Setting("steps", "Steps", up_to(100, 1), 1),
            Setting("kernel", "Kernel", [*KERNELS], "RBF"),
        ],
        reasons.support_vectors,
        arguments=lambda m, steps, kernel: {"steps": steps, "kernel": KERNELS[kernel]},
    ),
    "calibration": Lesson(
        "clouds",
        "An SVM gives only a score. A sigmoid turns that into the probability that is shaded here.",
        reason=reasons.calibrated_support_vectors,
        probabilities=list,
        arguments=with_fixed(base_learn=smo.learn, count=3),
    ),
    "decisions": Lesson(
        "clouds",
        "The more it costs to miss a row of the last class, the more of the picture it is given. "
        "The accuracy falls, for it is no longer the aim.",
        [Setting("cost", "Cost of missing the last class", [0.1, 0.3, 1, 3, 9, 30], 1)],
        reasons.costs,
        arguments=cost_matrix,
    ),
    "tree": Lesson(
        "moons",
        "Play, and the tree grows by a level at a time. The training accuracy reaches 1, but the "
        "test accuracy gains nothing from the last levels.",
        [DEPTH],
        reasons.leaf,
        list,
        losses.GINI,
    ),
    "splitting": Lesson(
        "moons",
        "The sweep finds the same splits as the decision tree, with less work.",
        [DEPTH],
        reasons.leaf,
        list,
        losses.GINI,
    ),
    "pruning": Lesson(
        "clouds",
        "As alpha grows, the small boxes around single rows go first, and the test accuracy rises.",
        [
            Setting(
                "alpha", "Penalty, alpha", [0, 0.005, 0.01, 0.015, 0.02, 0.03, 0.05, 0.1, 0.3], 0
            )
        ],
        reasons.leaf,
        list,
    ),
    "forest": Lesson(
        "moons",
        "Play, and each new tree smooths the probabilities. The test loss falls and levels off: "
        "more trees do not overfit.",
        [Setting("count", "Trees", up_to(40, 1), 1)],
        reasons.leaves,
        list,
        losses.SQUARED_ERROR,
        stages=forest_stages,
    ),
    "adaboost": Lesson(
        "circles",
        "Play, and stumps, each of them one straight cut, close in on the middle.",
        [Setting("count", "Rounds", up_to(60, 1), 1)],
        reasons.stumps,
        loss=losses.EXPONENTIAL,
    ),
    "boosting": Lesson(
        "moons",
        "Play, and the training loss keeps falling, while the test loss turns up: that is where to "
        "stop early. At the learning rate 3 the steps overshoot.",
        [Setting("count", "Trees", up_to(60), 1), learning_rate([0.03, 0.1, 0.3, 1, 3], 0.3)],
        reasons.steps,
        one_vs_rest_probabilities,
        losses.ONE_VS_REST,
    ),
    "network": Lesson(
        "chessboard",
        "Play, and the hidden units bend the boundary into four squares. One or two units cannot. "
        "At the learning rate 1 the network fails.",
        [
            Setting("epochs", "Epochs", up_to(60), 1),
            learning_rate([0.001, 0.005, 0.02, 0.1, 0.3, 1, 3], 0.02),
            Setting("units", "Hidden units", [1, 2, 4, 8, 16], 8),
        ],
        reasons.hidden_units,
        softmax,
        losses.CROSS_ENTROPY,
        stages=network_stages,
    ),
}
# Chapters that have no model of their own, and the lesson that shows their idea.
BORROWED = {"evaluation": "neighbours", "generalisation": "neighbours"}
