"""Laws: how do you test code when you do not know the right answer?

The usual test is an example: for this input, expect that output. But who knows the right output of
kNN for a thousand rows? A source of right answers is called a test oracle, and for a classifier we
seldom have one. Examples also test only the cases that we thought of, and bugs hide in the others.

So state a law instead, also called a property: something that must be true for every input. Then
let the computer search for an input that breaks it, a counterexample. That is property-based
testing. Three kinds of law are easy to find:

  - An invariant is true of every answer. A probability lies between 0 and 1.
  - A metamorphic relation says how two answers are related, although we know neither. If the
    training rows come in another order, the prediction must stay the same.
  - Some answers are easier to check than to find. The k nearest rows are right if no other row is
    nearer than one of them.

Draw, check and shrink
----------------------

A property tester has three parts. Draw a random input, which we call a case. Here a case is always
a list of whole numbers, and each law builds its input from that list. Check the law on that case;
an error counts as a failure too. If the law fails, shrink the case: try simpler cases, move to any
that still fails, and stop when none does. A random counterexample is mostly noise, but a shrunk one
often shows the bug at a glance.

Laws of the sigmoid
-------------------

Later chapters turn a score z, which can be any number, into a probability. They use

    sigmoid(z) = 1 / (1 + e^-z)                                          (1)

On paper that always lies between 0 and 1. But typed in as it stands, it breaks that law, and
shrinking finds the exact spot:

    >>> counterexample(is_a_probability, obvious_sigmoid)
    [-710]

The largest float is about e^709.8, so e^710 is an overflow error. The `sigmoid` in
`maths/functions.py` avoids that: for a very negative z it gives e^z, which is almost the same. It
also satisfies another law, which follows from (1):

    sigmoid(z) + sigmoid(-z) = 1                                         (2)

    >>> from ..maths.functions import sigmoid
    >>> print(counterexample(is_a_probability, sigmoid), counterexample(is_symmetric, sigmoid))
    None None

Floats are rounded, so a law such as (2) must allow a tiny difference. Tested with `==`, it would
reject right code. And beware of the float nan ("not a number"), for which every comparison is
false: `not p > 1` is true of it, but `p <= 1` is not.

A law of kNN
------------

The order of the training rows should not matter to kNN. To make a training set from a case, take
each number as a row with one feature, of class 1 if it is above 0, and otherwise of class 0. Ask
for the class of x = 0, with k = 1. Then reverse the rows, and ask again:

    >>> counterexample(ignores_the_order, nearest_class)
    [-1, 1]

Two rows of different classes are equally far from 0, and `nearest` takes whichever comes first. So
sorting a table can change a prediction. There are two honest ways to go on. Change the code, as
`engines/neighbours.py` does: it shares the vote between rows that tie. Or narrow the law to cases
with no tie, and tell the users of the code. The previous chapter did that, when it said that any
choice among equally far rows is right. The law below is not narrowed. (With your own `draw`, it may
give [1, -1].)

Testing the laws
----------------

A good law passes all right code, and catches much faulty code. A law that always returns True does
only the first. So test a law too: put a small bug into the code on purpose, and see whether the law
finds it. That is called mutation testing, and it is how your laws for this chapter are marked.

Hypothesis
----------

For real work, use the Python library Hypothesis, which can draw and shrink almost any kind of
value. A description of what to draw is called a strategy. The line `@given(strategy)` runs the
function below it on many such values. This is our first law in it::

    from hypothesis import given, strategies
    from pyclf.chapters.laws import is_a_probability
    from pyclf.maths.functions import sigmoid

    @given(strategies.lists(strategies.integers()))
    def test_the_sigmoid_gives_a_probability(case):
        assert is_a_probability(sigmoid, case)

Every chapter has laws like that, in the project's folder `tests/chapters/`. To run those of kNN,
give these commands, which nothing else in this chapter needs, in the project's top folder::

    python -m pip install pytest hypothesis
    python -m pytest tests/chapters/test_neighbours.py

Cost and limits
---------------

Cost: one run of the law for each case, and for each simpler case that shrinking tries.

Property-based testing fails when the cases that break a law are never drawn. Among random floats,
two rows would almost never tie. That is why `draw` makes some cases of small numbers, and some of
large. No number of passed cases is a proof. And shrinking stops at the first case that it cannot
simplify, which need not be the simplest of all.

Origin: Claessen and Hughes (2000), whose tester QuickCheck is for the language Haskell. Hypothesis
is described by MacIver and Hatfield-Dodds (2019).

It has no engine: the project's own tests use Hypothesis.
"""

from collections.abc import Callable
from math import exp
from random import Random
from typing import Optional

from ..maths.distances import Distance, euclidean
from ..maths.matrix import Matrix, Vector
from . import neighbours
from .baseline import Classes

Case = list[int]
Law = Callable[..., bool]  # law(code, case), where `code` is the function that is being tested

# The tester.


def draw(random: Random) -> Case:
    """A random case. First choose a limit, 10 or 1000. Then draw from 1 to 8 whole numbers, each
    from -limit to limit. `random.choice(options)` and `random.randint(low, high)` will help.
    """
    limit = random.choice([10, 1000])
    return [random.randint(-limit, limit) for _ in range(random.randint(1, 8))]


def holds(law: Law, code: object, case: Case) -> bool:
    """Whether `law(code, case)` is true. If it raises an error, it is not.

    In `try: ... except Exception: ...`, Python runs the second part if the first raises an error.
    """
    try:
        return law(code, case)
    except Exception:
        return False


def simpler(case: Case) -> list[Case]:
    """All the cases that are one step simpler, in any order. A step is one of these:

      - Leave out one number, unless it is the only one.
      - Halve every number, rounding towards 0 as `int(v / 2)` does, unless all are 0.
      - Move one number that is not 0 by 1 towards 0.

    >>> simpler([4, -3])
    [[-3], [4], [2, -1], [3, -3], [4, -2]]
    """
    found = []
    if len(case) > 1:
        found += [case[:i] + case[i + 1 :] for i in range(len(case))]
    if any(case):
        found.append([int(v / 2) for v in case])
    for i, v in enumerate(case):
        if v != 0:
            found.append([*case[:i], v - 1 if v > 0 else v + 1, *case[i + 1 :]])
    return found


def shrink(law: Law, code: object, case: Case) -> Case:
    """Start from a case on which the law fails. While there is a `simpler` case for which `holds`
    is false, move to such a case. Give the last one. This can take a thousand steps, so use a loop,
    not recursion.
    """
    while True:
        failures = [other for other in simpler(case) if not holds(law, code, other)]
        if not failures:
            return case
        case = failures[0]


def counterexample(law: Law, code: object, tries: int = 200) -> Optional[Case]:
    """Draw up to `tries` cases. Give the first on which the law fails, after shrinking it. If the
    law holds on them all, give None. Draw all from one `Random(0)`: a source of random numbers that
    gives the same ones on every run.
    """
    random = Random(0)
    for _ in range(tries):
        case = draw(random)
        if not holds(law, code, case):
            return shrink(law, code, case)
    return None


# Laws of the sigmoid. Each gives True if the code that it is handed satisfies it on this case.


def obvious_sigmoid(z: float) -> float:
    """Equation (1), just as it is written. It is meant to overflow."""
    return 1 / (1 + exp(-z))


def is_a_probability(sigmoid: Callable[[float], float], case: Case) -> bool:
    """For every z in the case, sigmoid(z) is from 0 to 1. Rounding may make it exactly 0 or 1."""
    return all([0 <= sigmoid(z) <= 1 for z in case])


def is_symmetric(sigmoid: Callable[[float], float], case: Case) -> bool:
    """For every z in the case, equation (2) holds to within 1e-9."""
    return all([abs(sigmoid(z) + sigmoid(-z) - 1) <= 1e-9 for z in case])


# Laws of kNN.

Classify = Callable[[Matrix, Classes, Vector], int]  # from X, y and a new row x, to its class
Nearest = Callable[[Matrix, Vector, int, Distance], list[int]]  # like `neighbours.nearest`


def training_set(case: Case) -> tuple[Matrix, Classes]:
    """X and y. Each number is a row with one feature, and its class is 1 if it is above 0.

    >>> training_set([-3, 0, 5])
    ([[-3], [0], [5]], [0, 0, 1])
    """
    return [[v] for v in case], [1 if v > 0 else 0 for v in case]


def nearest_class(X: Matrix, y: Classes, x: Vector) -> int:
    """The class that `neighbours.predict` gives to x, for a model of X and y with k = 1."""
    return neighbours.predict(neighbours.learn(X, y, k=1), x)


def ignores_the_order(classify: Classify, case: Case) -> bool:
    """With the case's `training_set`, `classify(X, y, [0])` gives the same class when the rows come
    in the reverse order. Each row keeps its own class. The law must hold even if two rows tie.
    """
    X, y = training_set(case)
    return classify(X, y, [0]) == classify(X[::-1], y[::-1], [0])


def finds_the_nearest(nearest: Nearest, case: Case) -> bool:
    """With the X of the case's `training_set`, `nearest(X, [0], k, euclidean)` is right for every k
    from 1 to len(X): it gives k different indices of X, and no other row is nearer to 0 than the
    farthest of those. This law is not about their order, nor about how ties are broken.
    """
    X, _ = training_set(case)
    for k in range(1, len(X) + 1):
        found = nearest(X, [0], k, euclidean)
        others = [i for i in range(len(X)) if i not in found]
        if len(found) != k or len(others) != len(X) - k:
            return False
        if any([abs(case[other]) < abs(case[i]) for other in others for i in found]):
            return False
    return True
