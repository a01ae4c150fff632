"""A neural network: logistic regression on features that it learns for itself.

A weighted sum can only draw a straight line. So first make new features, each a weighted sum of the
old ones that is then passed through a nonlinear function, and let softmax regression work on those.
Each new feature is a unit, or neuron, and a set of them is a hidden layer. Such a network is also
called a multilayer perceptron (MLP). With `a` for the values that come into a layer, its unit k
computes

    z_k = w_k.a + b_k                                                    (1)
    h_k = max(0, z_k)                                                    (2)

and h is the next layer's `a`. The function in (2) is the activation function. This one is the ReLU
(rectified linear unit). The sigmoid is another, and so is tanh, a sigmoid that runs from -1 to 1.
Without an activation function the network would be linear, since a weighted sum of weighted sums is
again a weighted sum. The last layer, the output layer, has none. Its z are the classes' scores,
their softmax gives the probabilities p, and the loss J of a row of class y is the cross-entropy,
-log p_y. To work all this out, from the first layer to the last, is the forward pass.

Backpropagation
---------------

For gradient descent we need the partial derivative of J with respect to every weight. Write e_k for
dJ/dz_k, the error of unit k. (This e is not 2.718.) For the output layer, `logistic.py` found it:

    e_k = p_k - 1 for the true class,   and e_k = p_k for the others     (3)

The chain rule does the rest, from the last layer to the first. By (1), dz_k/dw_kj = a_j and
dz_k/db_k = 1. So

    dJ/dw_kj = e_k a_j,    dJ/db_k = e_k                                 (4)

That a_j was the h_j of unit j in the layer before. It affects J through every unit k of this layer,
and dz_k/da_j = w_kj. The derivative of the ReLU is 1 where its output is above 0, and otherwise 0.
So that earlier unit has the error

    earlier e_j = sum_k e_k w_kj   if a_j > 0,   and otherwise 0         (5)

and (4) applies again. One pass back gives the whole gradient, for about the cost of two passes
forward.

Learning is stochastic gradient descent: after each row, move every weight by minus the learning
rate times its partial derivative. The weights must start at random. Equal units would get equal
gradients, and stay equal for ever.

The starting weights
--------------------

How large should the random weights be? Drawn uniformly between -limit and limit, each has the
variance limit^2 / 3. So the mean square of a layer's z is that of its `a`, multiplied by
inputs * limit^2 / 3, where `inputs` is the number of the a_j. Glorot initialisation takes
limit = sqrt(6 / (inputs + units)), which makes that factor 1 if a layer has as many units as
inputs. But the ReLU then sets half of the z to 0, and halves the mean square in every layer. He
initialisation (named after its author, Kaiming He) corrects that, with limit = sqrt(6 / inputs),
and a deep network of ReLUs needs it. With one or two hidden layers either works, and the code uses
Glorot's, as scikit-learn does.

By hand
-------

Two units, max(0, x_1 + x_2) and max(0, x_1 + x_2 - 1), and the score 2 h_1 - 4 h_2 - 1 for class 1,
compute XOR, "one or the other but not both". No linear classifier can do that. A network is a list
of layers, a layer a list of units, and a unit its weights and then its b. Such weights can be
learnt too, though so few rows need many epochs:

    >>> X, y = [[0, 0], [0, 1], [1, 0], [1, 1]], [0, 1, 1, 0]
    >>> by_hand = [[[1, 1, 0], [1, 1, -1]], [[0, 0, 0], [2, -4, -1]]]
    >>> [scores(by_hand, x)[1] for x in X]
    [-1.0, 1.0, 1.0, -1.0]
    >>> model = learn(X, y, hidden=[8], rate=0.05, epochs=300)
    >>> [predict(model, x) for x in X]
    [0, 1, 1, 0]

Cost and limits
---------------

Cost: n times the number of weights, for each epoch.

J is no longer convex, so another start can end in another local minimum. A network fails on
unscaled features, and on small tables it seldom beats the simpler models.

Origin: Rumelhart, Hinton and Williams (1986) made backpropagation widely known. The two limits are
from Glorot and Bengio (2010) and He and others (2015).

Engine: `engines/network.py` works on mini-batches, with an L2 penalty, and with Adam, which gives
each weight a learning rate of its own.
"""

from collections.abc import Sequence
from math import sqrt
from random import Random

from ..maths.functions import argmax, softmax
from ..maths.matrix import Matrix, Vector, add, dot
from .baseline import Classes

Layer = Matrix  # for each unit k its weights w_k, and last its b_k
Network = Sequence[Layer]  # the hidden layers, and last the output layer


def weighted_sums(layer: Layer, a: Vector) -> list[float]:
    """Equation (1), for each unit.

    >>> weighted_sums([[1, 1, 0], [2, 0, -5]], [3, 4])
    [7.0, 1.0]
    """
    return [dot(w, [*a, 1.0]) for w in layer]


def relu(z: Vector) -> list[float]:
    """Equation (2), for each unit."""
    return [max(0.0, z_k) for z_k in z]


def forward(network: Network, x: Vector) -> list[Vector]:
    """The forward pass: x, then the h of each hidden layer, and last the z of the output layer."""
    values = [x]
    for layer in network[:-1]:
        values.append(relu(weighted_sums(layer, values[-1])))
    return [*values, weighted_sums(network[-1], values[-1])]


def output_errors(z: Vector, y: int) -> list[float]:
    """Equation (3), from the scores of a row whose true class is y."""
    return [p - 1 if k == y else p for k, p in enumerate(softmax(z))]


def layer_gradient(e: Vector, a: Vector) -> Layer:
    """Equation (4), shaped like the layer: for each unit each dJ/dw_kj, and last dJ/db_k."""
    return [[e_k * a_j for a_j in a] + [e_k] for e_k in e]


def earlier_errors(layer: Layer, e: Vector, a: Vector) -> list[float]:
    """Equation (5), for each a_j that came into this layer, whose own errors are e."""
    return [dot(e, [w[j] for w in layer]) if a[j] > 0 else 0.0 for j in range(len(a))]


def backpropagate(network: Network, x: Vector, y: int) -> Network:
    """The gradient of one row's loss, shaped like the network."""
    values = forward(network, x)  # values[depth] is what comes into network[depth]
    e = output_errors(values[-1], y)
    gradient: list[Layer] = []
    for depth in reversed(range(len(network))):
        gradient.insert(0, layer_gradient(e, values[depth]))
        e = earlier_errors(network[depth], e, values[depth])
    return gradient


def step(network: Network, gradient: Network, rate: float) -> Network:
    """A new network, with every weight moved by minus the rate times its entry of the gradient."""
    return [[add(w, g, -rate) for w, g in zip(W, G)] for W, G in zip(network, gradient)]


def random_layer(inputs: int, units: int, random: Random) -> Layer:
    """Weights and intercepts, each drawn uniformly from -limit to limit. The limit is Glorot's,
    sqrt(6 / (inputs + units)).
    """
    limit = sqrt(6 / (inputs + units))
    return [[random.uniform(-limit, limit) for _ in range(inputs + 1)] for _ in range(units)]


def learn(
    X: Matrix, y: Classes, hidden: Sequence[int] = (16,), rate: float = 0.02, epochs: int = 20
) -> Network:
    """Start from random layers: hidden ones with the numbers of units in `hidden`, and then one
    unit for each class. In each epoch, step once for every row, in a random order. Draw from one
    `Random(0)`.
    """
    random, sizes = Random(0), [len(X[0]), *hidden, max(y) + 1]
    network: Network = [random_layer(d, units, random) for d, units in zip(sizes, sizes[1:])]
    for _ in range(epochs):
        for i in random.sample(range(len(X)), len(X)):
            network = step(network, backpropagate(network, X[i], y[i]), rate)
    return network


def scores(network: Network, x: Vector) -> Vector:
    """The output layer's z."""
    return forward(network, x)[-1]


def predict(network: Network, x: Vector) -> int:
    """The class with the highest score, and so the highest probability."""
    return argmax(scores(network, x))
