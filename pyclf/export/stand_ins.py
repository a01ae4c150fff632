"""What an exported file uses in place of the standard library, which MicroPython mostly lacks.

Each has the name of the function that it stands in for, and does only as much as the book needs.
"""

import math
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from typing import TypeVar

from ..maths.matrix import Vector
from ..maths.text import accent_rank

T = TypeVar("T")
AnyFunction = TypeVar("AnyFunction", bound=Callable[..., object])


def prefer_math(function: AnyFunction) -> AnyFunction:
    """The faster function of the same name in `math`, or this one if `math` has none."""
    return getattr(math, function.__name__, function)


@prefer_math
def fsum(terms: Iterable[float]) -> float:
    """The sum of the terms, corrected for what each addition rounds away."""
    total = lost = 0.0
    for term in terms:
        new_total = total + term
        if abs(total) >= abs(term):
            lost += (total - new_total) + term
        else:
            lost += (term - new_total) + total
        total = new_total
    return total if math.isinf(total) else total + lost


@prefer_math
def sumprod(u: Vector, v: Vector) -> float:
    """The dot product of u and v."""
    return fsum([a * b for a, b in zip(u, v)])


def hypot(*sides: float) -> float:
    """The square root of the sum of the squares."""
    size = max([abs(side) for side in sides]) or 1.0  # taken out, lest the squares underflow
    return size * math.sqrt(fsum([(side / size) ** 2 for side in sides]))


@prefer_math
def dist(u: Vector, v: Vector) -> float:
    """The Euclidean distance between u and v."""
    return hypot(*[a - b for a, b in zip(u, v)])


@prefer_math
def log1p(x: float) -> float:
    """log(1 + x), or x itself if it is too small to change 1."""
    return math.log(1 + x) if 1 + x != 1 else x


def mul(a: float, b: float) -> float:
    return a * b


def sub(a: float, b: float) -> float:
    return a - b


def itemgetter(i: int) -> Callable[[Sequence[T]], T]:
    """The function that gives item i of a sequence."""
    return lambda items: items[i]


def repeat(value: T) -> Iterator[T]:
    """The value, again and again without end."""
    while True:
        yield value


def partial(function: Callable[..., T], *first: object) -> Callable[..., T]:
    """The function, with its first arguments filled in."""
    return lambda *rest: function(*(first + rest))


def namedtuple(name: str, fields: Sequence[str]) -> Callable[..., object]:
    """A function that makes tuples whose items can also be read by these names."""
    getters = {field: property(itemgetter(i)) for i, field in enumerate(fields)}
    cls = type(name, (tuple,), getters)
    return lambda *items: cls(items)


def normalize(form: str, text: str) -> str:
    """The text with each letter's accents in order. Its characters must be decomposed already."""
    ordered: list[str] = []
    for char in text:
        index = len(ordered)
        if char > "\x7f":  # ASCII has no accents
            while index and 0 < accent_rank(char) < accent_rank(ordered[index - 1]):
                index -= 1
        ordered.insert(index, char)
    return "".join(ordered)


def look_up_change(changes: Mapping[str, str], character: str) -> str:
    """What the table changes the character to, or the character itself if it is not listed."""
    return changes.get(character, character)


def look_up_run(starts: Sequence[int], values: Sequence[T], character: str) -> T:
    """The value of the run of code points that the character is in, by binary search."""
    low, high = 0, len(starts)
    while high - low > 1:
        middle = (low + high) // 2
        if starts[middle] <= ord(character):
            low = middle
        else:
            high = middle
    return values[low]
