"""Random draws that give what NumPy gives, so that published splits can be followed.

Fisher and Yates: swap the last item with any item up to it, itself included, then the last
but one likewise, and so on. That makes n (n - 1) ... 1 equally likely runs, one for each
order, in n steps.

Python and NumPy both draw their bits from the Mersenne Twister. They differ only in how a seed
becomes its state, and in how bits become an index. Both are done NumPy's way here.

    >>> permutation(10, generator(0))
    [2, 8, 4, 9, 1, 6, 7, 3, 0, 5]
"""

from collections.abc import Iterator
from math import log, sqrt
from random import Random


def generator(seed: int) -> Random:
    """Spread a 32-bit seed over the Twister's 624 words, as its authors' `init_genrand` does."""
    words = [seed]
    for i in range(1, 624):
        words.append((1812433253 * (words[-1] ^ (words[-1] >> 30)) + i) % 2**32)
    random = Random(0)
    random.setstate((3, (*words, 624), None))
    return random


def draw(largest: int, random: Random) -> int:
    """A whole number from 0 to `largest`. Drawing again, unlike a remainder, favours none."""
    mask = (1 << largest.bit_length()) - 1
    while True:
        value = random.getrandbits(32) & mask
        if value <= largest:
            return value


def permutation(n: int, random: Random) -> list[int]:
    """The numbers 0 to n - 1 in a random order."""
    order = list(range(n))
    for i in range(n - 1, 0, -1):
        j = draw(i, random)
        order[i], order[j] = order[j], order[i]
    return order


def normals(random: Random) -> Iterator[float]:
    """Standard Gaussian draws. Marsaglia's polar method makes two from a point in the unit disc.

    >>> round(next(normals(generator(0))), 4)
    1.7641
    """
    while True:
        u, v = random.uniform(-1, 1), random.uniform(-1, 1)
        s = u * u + v * v
        if 0 < s < 1:
            stretch = sqrt(-2 * log(s) / s)
            yield stretch * v
            yield stretch * u
