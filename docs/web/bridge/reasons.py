"""Why a chapter's model gives a spot its class: shapes for the picture, and the arithmetic."""

from __future__ import annotations

from collections.abc import Sequence
from math import log
from typing import Any, NamedTuple

from pyclf.chapters import adaboost, boosting, discriminant, kdtree, naive_bayes, network
from pyclf.chapters import neighbours as knn
from pyclf.chapters.multiclass import lead, pairs
from pyclf.chapters.svm import decision
from pyclf.core.explanation import Section, most_important
from pyclf.maths.matrix import Matrix, Vector, dot
from pyclf.table.values import Row

from .datasets import EDGE

# ("ring", x, y), ("line", x1, y1, x2, y2) or ("box", left, bottom, right, top)
Shape = Sequence[object]


class Spot(NamedTuple):
    """The place that was clicked, with the training set and the names that describe it."""

    x: Vector
    X: Matrix
    y: Sequence[int]
    classes: Sequence[str]
    features: Sequence[str]


class Reason(NamedTuple):
    drawn: str  # what the shapes are, in words
    shapes: list[Shape]
    tables: list[Section]


def largest_terms(title: str, header: Sequence[str], rows: Sequence[Any], total: str) -> Section:
    """A table of terms, each last in its row. The smallest of many are added up in one line."""
    shown, folded = most_important([row[-1] for row in rows])
    others = [f"{len(folded)} others", *[""] * (len(header) - 2), sum(rows[i][-1] for i in folded)]
    return Section(title, header, [rows[i] for i in shown] + [others] * bool(folded), total)


def zero_line(w: Vector) -> list[Shape]:
    """The line across the picture on which w.x is 0, where the last weight is the intercept."""
    across, up, b = w
    if abs(up) > abs(across):
        return [("line", -EDGE, (across * EDGE - b) / up, EDGE, (-across * EDGE - b) / up)]
    if across:
        return [("line", (up * EDGE - b) / across, -EDGE, (-up * EDGE - b) / across, EDGE)]
    return []


def nothing(model: Any, spot: Spot) -> Reason:
    return Reason("", [], [])


def nearest_rows(indices: Sequence[int], model: Any, spot: Spot) -> Reason:
    shapes: list[Shape] = [("line", *spot.x, *spot.X[i]) for i in indices]
    shapes += [("ring", *spot.X[i]) for i in indices]
    rows: list[Row] = [
        [*spot.X[i], model.distance(spot.x, spot.X[i]), spot.classes[spot.y[i]]] for i in indices
    ]
    votes = [spot.y[i] for i in indices]
    tally = ", ".join(f"{votes.count(c)} for {name}" for c, name in enumerate(spot.classes))
    title = "The neighbours" if len(rows) <= 10 else f"The nearest 10 of {len(rows)} neighbours"
    table = Section(title, [*spot.features, "distance", "class"], rows[:10], f"Votes: {tally}.")
    return Reason("Lines lead to the neighbours that vote.", shapes, [table])


def neighbours(model: Any, spot: Spot) -> Reason:
    return nearest_rows(knn.nearest(model.X, spot.x, model.k, model.distance), model, spot)


def neighbours_in_kdtree(model: Any, spot: Spot) -> Reason:
    found = kdtree.nearest(model.tree, spot.x, model.k, model.distance)
    return nearest_rows([i for _, i in found], model, spot)


def lines_to_means(means: Matrix, spot: Spot, table: Section) -> Reason:
    shapes: list[Shape] = [("line", *spot.x, *mu) for mu in means]
    shapes += [("ring", *mu) for mu in means]
    return Reason("Lines lead to the mean of each class.", shapes, [table])


def likelihoods(model: Any, spot: Spot) -> Reason:
    rows: list[Row] = [
        [name, log(prior), *map(naive_bayes.log_density, gaussians, spot.x)]
        for name, prior, gaussians in zip(spot.classes, model.priors, model.likelihoods)
    ]
    header = ["class", "log prior", *(f"log likelihood of {name}" for name in spot.features)]
    means = [[gaussian.mu for gaussian in gaussians] for gaussians in model.likelihoods]
    return lines_to_means(means, spot, Section("The terms of each score", header, rows))


def gaussians(model: Any, spot: Spot) -> Reason:
    rows: list[Row] = [
        [name, discriminant.mahalanobis(g, spot.x), log(prior), discriminant.log_density(g, spot.x)]
        for name, prior, g in zip(spot.classes, model.priors, model.gaussians)
    ]
    header = ["class", "Mahalanobis distance", "log prior", "log density"]
    table = Section("The terms of each score", header, rows, "The score adds the last two.")
    return lines_to_means([g.mu for g in model.gaussians], spot, table)


def weights(model: Any, spot: Spot) -> Reason:
    names = spot.classes[-len(model.weights) :]  # two classes have only the w of the second
    tables = []
    for name, w in zip(names, model.weights):
        terms = zip([*spot.features, "intercept"], w, [*spot.x, 1.0])
        rows: list[Row] = [[feature, w_j, x_j, w_j * x_j] for feature, w_j, x_j in terms]
        total = f"The sum is {dot(w, [*spot.x, 1.0]):.4g}."
        tables.append(Section(f"The score of {name}", ["", "weight", "x", "product"], rows, total))
    shapes = [line for w in model.weights for line in zero_line(w)]
    return Reason("On a line, a weighted sum is 0.", shapes, tables)


def weights_and_margin(model: Any, spot: Spot) -> Reason:
    reason = weights(model, spot)
    if len(model.weights) > 1:
        return reason
    [w] = model.weights
    edges = [line for side in (-1, 1) for line in zero_line([w[0], w[1], w[2] + side])]
    inside = [x for x, c in zip(spot.X, spot.y) if (2 * c - 1) * dot(w, [*x, 1.0]) <= 1]
    drawn = "The lines are the edges of the margin, and rings mark the support vectors."
    return Reason(drawn, [*edges, *(("ring", *x) for x in inside)], reason.tables)


def contests(model: Any, spot: Spot) -> Reason:
    rows: list[Row] = []
    for (first, second), binary in zip(pairs(model.m), model.binary_models):
        z = lead(model.binary_scores(binary, spot.x))
        names = spot.classes[first], spot.classes[second]
        rows.append([" against ".join(names), z, names[z > 0]])
    shapes = [line for binary in model.binary_models for line in zero_line(binary.weights[0])]
    table = Section("Each pair of classes", ["pair", "z", "winner"], rows)
    return Reason("Each line separates one pair of classes.", shapes, [table])


def support_vectors(model: Any, spot: Spot) -> Reason:
    shapes: list[Shape] = []
    tables = []
    for (first, second), machine in zip(pairs(model.m), model.machines):
        values = [machine.kernel(v, spot.x) for v in machine.vectors]
        terms = zip(machine.vectors, machine.a, values)
        rows = [[f"{v[0]:g}, {v[1]:g}", a, value, a * value] for v, a, value in terms]
        title = f"{spot.classes[second]} against {spot.classes[first]}"
        total = f"With b = {machine.b:.4g}, the sum is f = {decision(machine, spot.x):.4g}."
        header = ["support vector", "a", "kernel", "product"]
        tables.append(largest_terms(title, header, rows, total))
        shapes += [("ring", *v) for v in machine.vectors]
    return Reason("Rings mark the support vectors.", shapes, tables)


def calibrated_support_vectors(model: Any, spot: Spot) -> Reason:
    reason = support_vectors(model.base_model, spot)
    names = spot.classes[-len(model.curves) :]
    rows: list[Row] = [[name, curve.A, curve.B] for name, curve in zip(names, model.curves)]
    sigmoids = Section("The sigmoids", ["class", "A", "B"], rows)
    return reason._replace(tables=[*reason.tables, sigmoids])


def costs(model: Any, spot: Spot) -> Reason:
    rows = [[name, *row] for name, row in zip(spot.classes, model.costs)]
    header = ["true class", *(f"predict {name}" for name in spot.classes)]
    matrix = Section("The costs", header, rows, "A score is minus an expected cost.")
    reason = weights(model.base_model, spot)
    drawn = "On a line, the weighted sum of logistic regression is 0."
    return Reason(drawn, reason.shapes, [*reason.tables, matrix])


def path_to_leaf(node: Any, spot: Spot) -> tuple[list[Row], Shape, Any]:
    """The questions that a tree asks of the spot, the box of its leaf, and that leaf."""
    low, high = [-EDGE, -EDGE], [EDGE, EDGE]
    questions: list[Row] = []
    while hasattr(node, "split"):
        j, threshold = node.split
        goes_left = spot.x[j] <= threshold
        (high if goes_left else low)[j] = threshold
        questions.append([f"{spot.features[j]} <= {threshold:.4g}", "yes" if goes_left else "no"])
        node = node.left if goes_left else node.right
    return questions, ("box", *low, *high), node


def leaf(tree: Any, spot: Spot) -> Reason:
    questions, box, found = path_to_leaf(tree, spot)
    counts = ", ".join(f"{count} of {name}" for name, count in zip(spot.classes, found.counts))
    table = Section("From the root", ["question", "answer"], questions, f"The leaf has {counts}.")
    return Reason("The box is the leaf of this spot.", [box], [table])


def leaves(model: Any, spot: Spot) -> Reason:
    paths = [path_to_leaf(tree, spot) for tree in model.trees]
    rows = [[number, *found.counts] for number, (_, _, found) in enumerate(paths, 1)]
    footer = "Each tree gives the proportions in its leaf, and the forest takes their mean."
    title = "The rows in each leaf" if len(rows) <= 10 else f"The first 10 of {len(rows)} leaves"
    table = Section(title, ["tree", *spot.classes], rows[:10], footer)
    return Reason("Each box is one tree's leaf.", [box for _, box, _ in paths], [table])


def stumps(model: Any, spot: Spot) -> Reason:
    shapes: list[Shape] = []
    rows = []
    for stump, alpha in zip(model.stumps, model.alphas):
        j, threshold = stump.split
        answer = spot.classes[adaboost.answer(stump, spot.x)]
        rows.append([f"{spot.features[j]} at {threshold:.4g}", answer, alpha])
        if abs(threshold) <= EDGE:
            shapes += zero_line([j == 0, j == 1, -threshold])
    total = "A class's score is the sum of alpha over the stumps that answer with it."
    table = largest_terms("The votes", ["stump", "answer", "alpha"], rows, total)
    return Reason("Each line is one stump's split.", shapes, [table])


def steps(model: Any, spot: Spot) -> Reason:
    tables = []
    for name, ensemble in zip(spot.classes[-len(model) :], model):
        found = [boosting.step_at(tree, spot.x) for tree in ensemble.trees]
        rows = [[f"tree {i}", step, ensemble.rate * step] for i, step in enumerate(found, 1)]
        total = f"From {ensemble.start:.4g}, they make F = {boosting.score(ensemble, spot.x):.4g}."
        tables.append(largest_terms(f"The score of {name}", ["", "step", "× rate"], rows, total))
    boxes = [path_to_leaf(tree, spot)[1] for ensemble in model for tree in ensemble.trees[-1:]]
    return Reason("A box is this spot's leaf in the newest tree.", boxes, tables)


def hidden_units(model: Any, spot: Spot) -> Reason:
    hidden, output = model
    z, h = network.weighted_sums(hidden, spot.x), network.forward(model, spot.x)[1]
    rows: list[Row] = [[k + 1, z[k], h[k], *(w[k] for w in output)] for k in range(len(hidden))]
    rows.append(["intercept", "", 1.0, *(w[-1] for w in output)])
    header = ["unit", "z", "h", *(f"weight for {name}" for name in spot.classes)]
    table = Section("The hidden layer", header, rows, "A score is the sum of h times its weights.")
    shapes = [line for w, h_k in zip(hidden, h) if h_k > 0 for line in zero_line(w)]
    return Reason("Each line is where a unit that is active here switches off.", shapes, [table])
