"""Laws, for the functions that have more than one right answer: by ties, or by chance.

A law is given the student's function, as `student`, and arguments for it. It calls that as often as
it needs, and raises `WrongAnswer` unless the answers are as it `expect`s. It returns nothing. The
laws of the trees are in `tree_laws.py`.
"""

from collections.abc import Callable, Sequence
from itertools import permutations, product
from math import dist, sqrt
from typing import Any

from ..chapters import evaluation, generalisation, kdtree, logistic, neighbours, network, smo, svm
from ..chapters.baseline import Classes
from ..chapters.multiclass import one_vs_one
from ..maths.distances import Distance
from ..maths.kernels import Kernel
from ..maths.matrix import Matrix, Vector, add, dot, transpose
from .answers import nearly_equal, safe_text, value_text
from .cases import SeededRandom

AnyFunction = Callable[..., Any]  # a student's may return anything
Law = Callable[..., None]

SPARE_DISTANCES = 12  # that a search of a kd-tree may measure, beyond those that the book's does
LEAST_ROOM = 1e-12  # for a coefficient of SMO to move. Less is only rounding
SMO_TOLERANCE = 0.002  # twice the difference of gradients at which the chapter stops


class WrongAnswer(Exception):
    """An answer is not what was expected. The message says what that was."""


def expect(holds: object, expectation: str) -> None:
    """Raise `WrongAnswer` unless a condition holds. The student reads "expected <expectation>"."""
    if not holds:
        raise WrongAnswer(expectation)


def expect_equal(expected: object, actual: object, preface: str = "") -> None:
    """Raise `WrongAnswer` unless two values are nearly equal. It shows the `expected` one."""
    if not nearly_equal(expected, actual):
        raise WrongAnswer(preface + value_text(expected))


def answers_by_seed(
    student: AnyFunction, *arguments: object, seeds: int = 8, least_different: int = 2
) -> list[Any]:
    """The student's answers when a generator with each of so many seeds follows these arguments.

    It expects one seed to give one answer, and all the seeds to give enough different ones.
    """
    answers = [student(*arguments, SeededRandom(seed)) for seed in range(seeds)]
    repeated = student(*arguments, SeededRandom(seeds - 1))
    expect(nearly_equal(answers[-1], repeated), "one answer for one seed: draw only from `random`")
    expect(
        len(set(map(safe_text, answers))) >= least_different,
        f"{least_different} or more different answers from {seeds} different seeds",
    )
    return answers


def predict_law_for(scores: AnyFunction) -> Law:
    """The law that a chapter's `predict` gives any class that is highest by these `scores`."""

    def law(student: AnyFunction, model: object, x: object) -> None:
        """Expect any class whose score for x is the highest, but for rounding."""
        class_scores = scores(model, x)
        highest = max(class_scores)
        best = [c for c, score in enumerate(class_scores) if nearly_equal(highest, score)]
        expect(
            student(model, x) in best,
            f"{' or '.join(map(str, best))}, from the scores {value_text(class_scores)}",
        )

    return law


def nearest_law(student: AnyFunction, X: Matrix, x: Vector, k: int, distance: Distance) -> None:
    """Expect the indices of k different rows that are as near to x as the book's, in its order."""
    indices = student(X, x, k, distance)
    book_indices = neighbours.nearest(X, x, k, distance)
    distances = [distance(X[i], x) for i in indices]
    book_distances = [distance(X[i], x) for i in book_indices]
    expect(
        len(set(indices)) == len(indices) and nearly_equal(book_distances, distances),
        f"{book_indices}, or rows just as near",
    )


def expect_stratified(folds: Sequence[Sequence[int]], y: Classes, count: int) -> None:
    """Expect `count` folds, none empty, that hold each row once and share out each class evenly."""
    expect(len(folds) == count, f"{count} folds")
    expect(sorted(i for fold in folds for i in fold) == list(range(len(y))), "each row in one fold")
    for c in set(y):
        sizes = [[y[i] for i in fold].count(c) for fold in folds]
        expect(max(sizes) - min(sizes) <= 1, f"the rows of class {c} spread evenly over the folds")
    expect(all(folds), "no empty fold")


def stratified_folds_law(
    student: AnyFunction, y: Classes, count: int, random: SeededRandom
) -> None:
    """Expect stratified folds, and if there are rows enough, other folds for other seeds."""
    expect_stratified(student(y, count, random), y, count)
    if len(y) >= 4 * count:
        answers = answers_by_seed(student, y, count)
        partitions = {frozenset(map(frozenset, folds)) for folds in answers}
        expect(len(partitions) > 1, "other rows together in a fold, for other seeds")


def cross_validate_law(
    student: AnyFunction,
    learn: AnyFunction,
    predict: AnyFunction,
    X: Matrix,
    y: Classes,
    count: int,
) -> None:
    """Expect the accuracy on each of `count` stratified folds, of a model learnt without that fold.

    Any such folds will do, so they are read off from what `learn` gets. No two rows may be alike.
    """
    folds, accuracies = [], []

    def recording_learn(rows: Matrix, labels: Classes) -> object:
        """The model that `learn` gives. The rows left out, and their accuracy, are recorded."""
        rows, labels = list(rows), list(labels)
        expect([y[X.index(x)] for x in rows] == labels, "each training row with its own class")
        model = learn(rows, labels)
        fold = [i for i, x in enumerate(X) if x not in rows]
        folds.append(fold)
        accuracies.append(sum(predict(model, X[i]) == y[i] for i in fold) / max(1, len(fold)))
        return model

    recording_learn.__name__ = learn.__name__  # the name that the student is shown
    answer = student(recording_learn, predict, X, y, count)
    expect_stratified(folds, y, count)
    expect_equal(accuracies, answer, "for the folds that it left out of `learn`, ")


def resampled_law(
    student: AnyFunction, X: Matrix, y: Classes, k: int, size: int, count: int, random: SeededRandom
) -> None:
    """Expect `count` kNN models, each of a new draw of `size` different rows with their classes."""
    models = student(X, y, k, size, count, random)
    expect(
        len(models) == count and all(model.k == k for model in models), f"{count} models, with k"
    )
    for model in models:
        drawn = [X.index(x) for x in model.X]
        expect(len(drawn) == len(set(drawn)) == size, f"{size} different rows in each model")
        expect_equal([y[i] for i in drawn], model.y, "the classes of a model's own rows, ")
    if size < len(X):
        many = 12  # so many models will not all get the same rows by chance
        models, _ = answers_by_seed(student, X, y, k, size, many, seeds=2)
        samples = {frozenset(map(tuple, model.X)) for model in models}
        expect(len(samples) > 1, "a new draw for each model")


def expect_best_k(
    answer: int, X: Matrix, y: Classes, X_valid: Matrix, y_valid: Classes, choices: Sequence[int]
) -> None:
    """Expect any of the choices of k that has the lowest error on the validation set."""
    errors = {k: generalisation.error(neighbours.learn(X, y, k), X_valid, y_valid) for k in choices}
    best = [k for k in choices if nearly_equal(min(errors.values()), errors[k])]
    expect(
        answer in best, f"k = {' or '.join(map(str, best))}, from the errors {value_text(errors)}"
    )


def best_k_law(
    student: AnyFunction,
    X: Matrix,
    y: Classes,
    X_valid: Matrix,
    y_valid: Classes,
    choices: Sequence[int],
) -> None:
    """Expect the student's `best_k` to give any k that has the lowest validation error."""
    expect_best_k(student(X, y, X_valid, y_valid, choices), X, y, X_valid, y_valid, choices)


def tuned_knn_law(student: AnyFunction, X: Matrix, y: Classes, choices: Sequence[int]) -> None:
    """Expect a kNN model of all the rows, with a k that does best on the first of three folds."""
    model = student(X, y, choices)
    expect(nearly_equal([X, y], [model.X, model.y]), "a model of all the rows")
    fold = evaluation.stratified_folds(y, 3, SeededRandom(0))[0]
    X_train, y_train = evaluation.without(fold, X, y)
    X_valid, y_valid = [X[i] for i in fold], [y[i] for i in fold]
    expect_best_k(model.k, X_train, y_train, X_valid, y_valid, choices)


def expect_widest(j: int, rows: Matrix) -> None:
    """Expect no feature of these rows to have a larger range than feature j."""
    ranges = [max(column) - min(column) for column in transpose(rows)]
    expect(
        j >= 0 and nearly_equal(max(ranges), ranges[j]),
        f"the widest feature, of ranges {value_text(ranges)}",
    )


def widest_feature_law(student: AnyFunction, rows: Matrix) -> None:
    """Expect the student's `widest_feature` to give any feature that has the largest range."""
    expect_widest(student(rows), rows)


def checked_indices(tree: kdtree.Tree, X: Matrix, box_size: int) -> list[int]:
    """The indices of the rows in a kd-tree. On the way, it expects right boxes and cuts."""
    if isinstance(tree, kdtree.Box):
        expect(len(tree.places) <= box_size, f"no box of more than {box_size} rows")
        rows = [X[i] for i in tree.places]
        expect(nearly_equal(rows, tree.rows), "in each box, the rows whose indices it lists")
        return list(tree.places)
    below = checked_indices(tree.below, X, box_size)
    above = checked_indices(tree.above, X, box_size)
    expect(len(below + above) > box_size, f"no cut through {box_size} rows or fewer")
    expect(abs(len(below) - len(above)) <= 1, "each cut to leave two halves")
    expect_widest(tree.feature, [X[i] for i in below + above])
    low = [X[i][tree.feature] for i in below]
    high = [X[i][tree.feature] for i in above]
    expect(max(low) <= tree.value <= min(high), "each cut's value to lie between its halves")
    return below + above


def expect_kdtree(tree: kdtree.Tree, X: Matrix, indices: Sequence[int], box_size: int) -> None:
    """Expect a rightly built kd-tree that holds each of the rows at these indices once."""
    expect(sorted(checked_indices(tree, X, box_size)) == sorted(indices), "each row in one box")


def halve_law(student: AnyFunction, X: Matrix, indices: list[int], box_size: int) -> None:
    """Expect the student's `halve` to give any right kd-tree of the rows at these indices."""
    expect_kdtree(student(X, indices, box_size), X, indices, box_size)


def build_law(student: AnyFunction, X: Matrix, box_size: int) -> None:
    """Expect the student's `build` to give any right kd-tree of all the rows."""
    expect_kdtree(student(X, box_size), X, range(len(X)), box_size)


def kdtree_learn_law(
    student: AnyFunction, X: Matrix, y: Classes, k: int, distance: Distance, box_size: int
) -> None:
    """Expect a model that holds a right kd-tree of all the rows, and then y, k and the distance."""
    model = student(X, y, k, distance, box_size)
    expect_kdtree(model.tree, X, range(len(X)), box_size)
    expect_equal((y, k, distance), model[1:], "after the tree, ")


def kdtree_nearest_law(
    student: AnyFunction,
    tree: kdtree.Tree,
    x: Vector,
    k: int,
    distance: Distance,
    nearest_so_far: kdtree.Found,
) -> None:
    """Expect (distance, index) pairs for rows as near as the book's k, from a search that measures
    hardly more rows than the book's does.
    """
    measured: list[Vector] = []

    def recording_distance(u: Vector, v: Vector) -> float:
        measured.append(v)
        return distance(u, v)

    recording_distance.__name__ = distance.__name__  # the name that the student is shown
    every_row = kdtree.nearest(tree, x, 10**6, distance, nearest_so_far)
    distance_of_row = {i: row_distance for row_distance, i in every_row}
    book_answer = kdtree.nearest(tree, x, k, recording_distance, nearest_so_far)
    book_distances = [row_distance for row_distance, _ in book_answer]
    needed = len(measured)

    measured.clear()
    answer = student(tree, x, k, recording_distance, nearest_so_far)
    different_rows = dict.fromkeys(i for _, i in answer)
    true_distances = [distance_of_row.get(i) for i in different_rows]
    stated_distances = [row_distance for row_distance, _ in answer]
    expect(
        nearly_equal(true_distances, stated_distances)
        and nearly_equal(book_distances, true_distances),
        f"{value_text(book_answer)}, or rows as near",
    )
    expect(
        len(measured) <= needed + SPARE_DISTANCES,
        f"about {needed} rows to be measured, not {len(measured)}: skip what (1) rules out",
    )


def learn_categorical_law(student: AnyFunction, column: Sequence[str]) -> None:
    """Expect any most frequent value of the column, and then its categories in sorted order."""
    answer = student(column)
    values = [value for value in column if value is not None]
    expect_equal(sorted(set(values)), answer.categories, "the categories ")
    expect(values.count(answer.mode) == max(map(values.count, values)), "a most frequent value")


def oversample_law(student: AnyFunction, X: Matrix, y: Classes, random: SeededRandom) -> None:
    """Expect all the rows, with copies drawn at random that make every class as large as the
    largest. No two rows may be alike.
    """
    rows, labels = student(X, y, random)
    indices = [X.index(x) for x in rows]
    expect(set(indices) == set(range(len(X))), "every row at least once")
    expect([y[i] for i in indices] == list(labels), "each row with its own class")
    largest = max(map(y.count, set(y)))
    expect(all(labels.count(c) == largest for c in set(y)), f"{largest} rows of each class")
    if len(rows) > len(X):
        answers = answers_by_seed(student, X, y, seeds=12)
        copies = {tuple(sorted(map(tuple, rows))) for rows, _ in answers}
        expect(len(copies) > 1, "a random row for each copy, so other seeds give other copies")
    for c in set(y):
        if largest - y.count(c) >= 20:  # so many copies are not all of one row by chance
            copied = {i for i in indices if y[i] == c and indices.count(i) > 1}
            expect(len(copied) > 1, f"a new draw for each copy in class {c}")


def visiting_orders(n: int, epochs: int) -> list[list[int]]:
    """Every order in which so many epochs can each visit n rows, as one list of row indices.

    >>> visiting_orders(2, 2)
    [[0, 1, 0, 1], [0, 1, 1, 0], [1, 0, 0, 1], [1, 0, 1, 0]]
    """
    orders = product(permutations(range(n)), repeat=epochs)
    return [[i for epoch in order for i in epoch] for order in orders]


def stochastic_descent_law(
    student: AnyFunction,
    X: Matrix,
    y: Vector,
    alpha: float,
    rate: float,
    epochs: int,
    random: SeededRandom,
) -> None:
    """Expect the weights that stochastic gradient descent reaches for some order of the rows, and
    that the order is drawn anew for each epoch.
    """
    possible = []
    for order in visiting_orders(len(X), epochs):
        w = [0.0] * len(X[0])
        for i in order:
            w = add(w, logistic.gradient([X[i]], [y[i]], alpha / len(X), w), -rate)
        possible.append(w)
    answer = student(X, y, alpha, rate, epochs, random)
    expect(
        any(nearly_equal(w, answer) for w in possible),
        f"{value_text(possible[-1])}, or that of another order",
    )
    if len(X) == 2:  # two orders, or with a new one for the second epoch, four
        answers_by_seed(student, X, y, alpha, rate, epochs, seeds=24, least_different=1 + epochs)


def best_pair_law(student: AnyFunction, a: Vector, g: Vector, y: Classes, C: float) -> None:
    """Expect a pair (i, j) with the same gradients as the book's, where a_i has room to rise and
    a_j has room to fall.
    """
    i, j = student(a, g, y, C)
    book_i, book_j = smo.best_pair(a, g, y, C)
    room = min(smo.room_to_rise(a[i], y[i], C), smo.room_to_fall(a[j], y[j], C))
    expect(
        nearly_equal([g[book_i], g[book_j]], [g[i], g[j]]) and room > LEAST_ROOM,
        f"{(book_i, book_j)}, or another pair with room and the same g",
    )


def expect_trained_machine(
    machine: svm.Machine, X: Matrix, y: Classes, kernel: Kernel, C: float, steps: int
) -> None:
    """Expect a machine that keeps SMO's constraints. After one step it has moved one pair, and
    after more it is at the optimum, with the right intercept.

    Ties lead SMO by different paths to that optimum. No two rows may be alike.
    """
    expect(machine.kernel is kernel and all(machine.a), "the kernel, and no a_i of 0")
    a_by_index = {X.index(x): a_i for x, a_i in zip(machine.vectors, machine.a)}
    a = [a_by_index.get(i, 0.0) for i in range(len(X))]
    in_bounds = nearly_equal(a, [svm.clip(a_i, y_i, C) for a_i, y_i in zip(a, y)])
    expect(in_bounds and nearly_equal(0, sum(a)), "each a_i between 0 and y_i C, and their sum 0")
    if steps == 1:
        expect(len(a_by_index) == 2, "one step to move one pair")
        return
    g = [y_i - dot(a, [kernel(x, v) for v in X]) for x, y_i in zip(X, y)]
    i, j = smo.best_pair(a, g, y, C)
    difference = g[i] - g[j]
    expect(
        difference < SMO_TOLERANCE, f"(3) to hold, but its left side is {value_text(difference)}"
    )
    b = (g[i] + g[j]) / 2
    expect(abs(machine.b - b) < SMO_TOLERANCE, f"b = {value_text(b)}")


def smo_train_law(
    student: AnyFunction, X: Matrix, y: Classes, kernel: Kernel, C: float, steps: int
) -> None:
    """Expect the student's `train` to give any machine that SMO may reach in so many steps."""
    expect_trained_machine(student(X, y, kernel, C, steps), X, y, kernel, C, steps)


def smo_learn_law(
    student: AnyFunction, X: Matrix, y: Classes, kernel: Kernel, C: float, steps: int
) -> None:
    """Expect a model with a rightly trained machine for each pair of classes."""
    model = student(X, y, kernel, C, steps)
    training_sets = one_vs_one(X, y)
    expect(
        len(model.machines) == len(training_sets) and model.m == max(y) + 1,
        "a machine a pair, and m",
    )
    for machine, (rows, labels) in zip(model.machines, training_sets):
        signs = [2 * label - 1 for label in labels]
        expect_trained_machine(machine, rows, signs, kernel, C, steps)


def checked_weights(layer: Matrix, inputs: int, units: int) -> list[float]:
    """All the weights of a new random layer, each divided by the limit on their size.

    On the way, it expects the right shape, no weight beyond that limit, and no two alike.
    """
    expect(list(map(len, layer)) == [inputs + 1] * units, f"{units} units of {inputs + 1} numbers")
    limit = sqrt(6 / (inputs + units))
    weights = [w_j / limit for w in layer for w_j in w]
    expect(max(map(abs, weights)) <= 1 + 1e-9, f"no weight beyond {value_text(limit)}")
    expect(len(set(weights)) == len(weights), "a new draw for each weight and intercept")
    return weights


def random_layer_law(student: AnyFunction, inputs: int, units: int, random: SeededRandom) -> None:
    """Expect a layer of random weights within the limit, which over many seeds come near to both
    its ends.
    """
    checked_weights(student(inputs, units, random), inputs, units)
    seeds = 2 + 200 // (units * (inputs + 1))  # enough for 200 weights
    layers = answers_by_seed(student, inputs, units, seeds=seeds)
    weights = [w_j for layer in layers for w_j in checked_weights(layer, inputs, units)]
    extremes = min(weights), max(weights)
    expect(dist(extremes, (-1, 1)) < 0.2, "weights from -limit right up to limit")


def network_learn_law(
    student: AnyFunction, X: Matrix, y: Classes, hidden: Sequence[int], rate: float, epochs: int
) -> None:
    """Expect the network that training reaches from the student's random start, for some order of
    the rows. That start is what the function gives for 0 epochs.
    """
    start = student(X, y, hidden, rate, 0)
    sizes = [len(X[0]), *hidden, max(y) + 1]
    expect(len(start) == len(sizes) - 1, f"{len(sizes) - 1} layers")
    for layer, inputs, units in zip(start, sizes, sizes[1:]):
        checked_weights(layer, inputs, units)
    second_start = student(X, y, hidden, rate, 0)
    expect(nearly_equal(start, second_start), "the same start each time, from `Random(0)`")

    def trained_in_order(order: Sequence[int]) -> network.Network:
        """The network after one step from the start for each of these row indices in turn."""
        layers: network.Network = start
        for i in order:
            layers = network.step(layers, network.backpropagate(layers, X[i], y[i]), rate)
        return layers

    answer = student(X, y, hidden, rate, epochs)
    possible = [trained_in_order(order) for order in visiting_orders(len(X), epochs)]
    expect(
        any(nearly_equal(layers, answer) for layers in possible),
        f"from its own random start, {value_text(possible[0])}, or that of another order of rows",
    )
    if len(X) == 3 and not hidden:
        many = 8  # so many epochs do not all take one order by chance
        answer = student(X, y, hidden, rate, many)
        unshuffled = [trained_in_order(order * many) for order in visiting_orders(3, 1)]
        expect(
            not any(nearly_equal(layers, answer) for layers in unshuffled),
            "a new random order in each epoch",
        )
