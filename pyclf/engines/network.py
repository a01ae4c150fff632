"""The engine of `chapters/network.py`. It adds mini-batches, an L2 penalty, tanh, and Adam.

Two classes need only one output, as in logistic regression. All the weights lie end to end in one
list, so that L-BFGS can be used instead of Adam.

Mini-batches. A few hundred random rows give nearly the mean gradient g of all the rows, so take a
step for each such batch. Values are laid out by unit and then by row, which makes each sum one long
dot product. Each batch bears the whole penalty.

Adam (Kingma and Ba, 2015). Those gradients are noisy, and differ hugely in size between weights.
So keep, for each weight, running means of g and of g^2, and divide the one by the root of the
other:

    new u = 0.9 u + 0.1 g,    new v = 0.999 v + 0.001 g^2                (a)
    new w = w - rate * (u / (1 - 0.9^t)) / sqrt(v / (1 - 0.999^t))       (b)

Both means start at 0, so after t steps the shares in them add up to only 1 - 0.9^t and 1 - 0.999^t,
which (b) divides out. Each weight moves by about `rate` if its derivative is steady, and less if
not.
"""

import math
from collections.abc import Callable, Iterator, Sequence
from itertools import chain, compress, islice
from math import fsum, sqrt
from random import Random
from typing import NamedTuple

from ..maths.matrix import Matrix, Vector, chunks, dot, matvec, transpose
from ..maths.shuffle import permutation
from .baseline import scored_classes
from .logistic import probabilities_and_losses
from .sparse import SparseColumn, as_dense, picker

Layer = Matrix  # for each unit its weights, and last its intercept b
Activation = Callable[[Vector], list[float]]


def relu(z: Vector) -> list[float]:
    """The ReLU (2), max(0, z), of each value. A comparison costs less than a call of `max`."""
    return [value if value > 0.0 else 0.0 for value in z]


def relu_backward(h: Vector, derivatives: Vector) -> list[float]:
    """The errors dJ/dz of (5), from the ReLU's outputs h and the derivatives dJ/dh.

    The ReLU's derivative is 1 where it let the value through, and otherwise 0.
    """
    return [derivative if value > 0.0 else 0.0 for value, derivative in zip(h, derivatives)]


def tanh(z: Vector) -> list[float]:
    """The hyperbolic tangent of each value: a sigmoid that runs from -1 to 1."""
    return [math.tanh(value) for value in z]


def tanh_backward(h: Vector, derivatives: Vector) -> list[float]:
    """The errors dJ/dz, from the outputs h = tanh(z) and the derivatives dJ/dh.

    The derivative of tanh(z) is 1 - h^2.
    """
    return [derivative * (1.0 - value * value) for value, derivative in zip(h, derivatives)]


BACKWARD: dict[Activation, Callable[[Vector, Vector], list[float]]] = {
    relu: relu_backward,
    tanh: tanh_backward,
}


def weighted_sums(layer: Layer, rows: Matrix) -> Matrix:
    """Each unit's sum (1) for rows that each end in a 1. Entry [k][i] is z_k for row i."""
    return [matvec(rows, w) for w in layer]


def weighted_sums_backward(layer: Layer, A: Matrix, E: Matrix) -> tuple[Matrix, Iterator[Vector]]:
    """The gradients of J in a layer's weights, by (4) summed over a batch, and in its inputs.

    A[j][i] is the input a_j for row i, with no 1s added, and E[k][i] is the error e_k. The first
    result is shaped like the layer, with the derivative by b last. The second is shaped like A, and
    is worked out only if used.
    """
    weight_gradient = [[*matvec(A, errors), sum(errors)] for errors in E]
    errors_by_row = transpose(E)
    weights_by_input = transpose(layer)[:-1]  # without the intercepts
    input_gradient = (matvec(errors_by_row, weights) for weights in weights_by_input)
    return weight_gradient, input_gradient


def forward(layers: Sequence[Layer], activation: Activation, X: Matrix) -> list[Matrix]:
    """The inputs of each layer, and last the scores. Each is laid out by unit, and then by row."""
    ones = [1.0] * len(X)  # the input that the intercepts multiply
    values: list[Matrix] = [transpose(X)]
    for index, layer in enumerate(layers):
        rows = transpose(list(values[-1]) + [ones])
        Z = weighted_sums(layer, rows)
        is_last = index == len(layers) - 1
        values.append(Z if is_last else [activation(z) for z in Z])
    return values


def backpropagate(
    layers: Sequence[Layer], activation: Activation, X: Matrix, y: Sequence[int]
) -> tuple[float, list[Layer]]:
    """The summed loss of a batch, with no penalty, and its gradient, shaped like the layers."""
    *inputs, Z = forward(layers, activation, X)
    m = 2 if len(Z) == 1 else len(Z)  # of two classes, only class 1 has a score
    P, losses = probabilities_and_losses(Z, y, m)
    E: Matrix = [  # the errors (3)
        [p - 1 if label == c else p for p, label in zip(P_c, y)]
        for c, P_c in zip(scored_classes(m), P)
    ]
    gradient: list[Layer] = []
    for index in reversed(range(len(layers))):
        weight_gradient, input_gradient = weighted_sums_backward(layers[index], inputs[index], E)
        gradient.insert(0, weight_gradient)
        if index > 0:
            E = list(map(BACKWARD[activation], inputs[index], input_gradient))
    return fsum(losses), gradient


def backpropagate_without_zeros(
    layers: Sequence[Layer], activation: Activation, X: Matrix, y: Sequence[int]
) -> tuple[float, list[Layer]]:
    """The same, but sooner if most features are 0 throughout the batch, as one-hot columns are.

    Such a feature adds nothing to any sum, and by (4) its weights have the partial derivative 0.
    """
    d = len(X[0])
    used = list(compress(range(d), map(any, zip(*X))))
    if not 0 < len(used) < d / 2:
        return backpropagate(layers, activation, X, y)
    used_with_intercept = [*used, d]
    narrow_layer = list(map(picker(used_with_intercept), layers[0]))
    narrow_X = list(map(picker(used), X))
    J, [narrow_gradient, *others] = backpropagate(
        [narrow_layer, *layers[1:]], activation, narrow_X, y
    )
    first = [as_dense(SparseColumn(used_with_intercept, g), d + 1) for g in narrow_gradient]
    return J, [first, *others]


def loss_and_gradient(
    layers: Sequence[Layer], activation: Activation, X: Matrix, y: Sequence[int], alpha: float
) -> tuple[float, list[float]]:
    """The penalised mean loss J / n of a batch, and its gradient in all the weights, end to end."""
    J, by_layer = backpropagate_without_zeros(layers, activation, X, y)
    n = len(y)
    gradient: list[float] = []
    for w, g in zip(chain(*layers), chain(*by_layer)):  # for each unit
        penalised = [*w[:-1], 0.0]  # b is not penalised
        J += alpha / 2 * dot(penalised, penalised)
        gradient += [(g_j + alpha * w_j) / n for g_j, w_j in zip(g, penalised)]
    return J / n, gradient


def adam_step(
    w: Vector, g: Vector, u: Vector, v: Vector, t: int, rate: float
) -> tuple[Vector, Vector, Vector]:
    """The new w, u and v after step number t of Adam, by (a) and (b).

    u and v are the running means of the gradient g and of g^2, which keep 0.9 and 0.999 of their
    old values. The 1e-8 prevents 0 / 0.
    """
    u = [0.9 * u_j + 0.1 * g_j for u_j, g_j in zip(u, g)]
    v = [0.999 * v_j + 0.001 * g_j * g_j for v_j, g_j in zip(v, g)]
    step_size = rate * sqrt(1 - 0.999**t) / (1 - 0.9**t)  # the part of (b) that all weights share
    w = [w_j - step_size * u_j / (sqrt(v_j) + 1e-8) for w_j, u_j, v_j in zip(w, u, v)]
    return w, u, v


def as_layers(w: Vector, sizes: Sequence[int]) -> list[list[list[float]]]:
    """The layers whose weights lie end to end in w. `sizes` are those of `layer_sizes`."""
    remaining = iter(w)
    layers = []
    for inputs, units in zip(sizes, sizes[1:]):
        weights_per_unit = inputs + 1  # with the intercept
        layer_weights = list(islice(remaining, weights_per_unit * units))
        layers.append(chunks(layer_weights, weights_per_unit))
    return layers


def initial_weights(sizes: Sequence[int], random: Random) -> list[float]:
    """Random weights for layers of these sizes, laid end to end.

    They are smaller in a wider layer, by Glorot initialisation, as in the chapter.
    """
    w = []
    for inputs, units in zip(sizes, sizes[1:]):
        bound = sqrt(6 / (inputs + units))
        w += [bound * (2 * random.random() - 1) for _ in range((inputs + 1) * units)]
    return w


def layer_sizes(X: Matrix, y: Sequence[int], hidden: Sequence[int]) -> list[int]:
    """The number of features, of the units in each `hidden` layer, and of the outputs.

    Two classes need only one output, and more need one each.
    """
    m = max(y) + 1
    return [len(X[0]), *hidden, len(scored_classes(m))]


def adam_epochs(
    X: Matrix,
    y: Sequence[int],
    sizes: Sequence[int],
    activation: Activation,
    alpha: float,
    rate: float,
    batch_size: int,
    random: Random,
) -> Iterator[tuple[Vector, float]]:
    """For each epoch of Adam on mini-batches, without end: the new weights, and its mean loss."""
    w: Vector = initial_weights(sizes, random)
    u: Vector = [0.0] * len(w)  # the running means of (a)
    v: Vector = [0.0] * len(w)
    t = 0  # the number of steps taken
    while True:
        order = permutation(len(y), random)
        total_loss = 0.0
        for start in range(0, len(y), batch_size):
            batch = order[start : start + batch_size]
            loss, g = loss_and_gradient(
                as_layers(w, sizes), activation, [X[i] for i in batch], [y[i] for i in batch], alpha
            )
            t += 1
            w, u, v = adam_step(w, g, u, v, t, rate)
            total_loss += loss * len(batch)
        yield w, total_loss / len(y)


class Model(NamedTuple):
    """A trained network."""

    layers: Sequence[Layer]
    activation: Activation  # that of the hidden layers
    m: int  # the number of classes


def scores(model: Model, x: Vector) -> list[float]:
    """Each class's score: the last layer's z. With two classes, class 0 scores 0."""
    Z = forward(model.layers, model.activation, [x])[-1]  # for a batch of one row
    z = [z_k for [z_k] in Z]
    return [0.0] + z if model.m == 2 else z
