"""How a student's answer is compared with the book's, and how either is shown."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Set
from itertools import islice
from math import isclose
from numbers import Real

MOST_ITEMS = 10_000  # that are taken from a generator, which may have no end
MOST_SHOWN = 60  # items of one list


def as_plain(value: object) -> object:
    """The value in plain Python, at every depth: an array or a generator becomes a list, and a
    NumPy number a plain one. A mistake in a generator shows only when it is run.
    """
    if type(value) in (int, float, str):
        return value
    if hasattr(value, "tolist") and not isinstance(value, type):
        return value.tolist()
    if isinstance(value, Iterator):
        return [as_plain(item) for item in islice(value, MOST_ITEMS)]
    if isinstance(value, dict):
        return {key: as_plain(item) for key, item in value.items()}
    if isinstance(value, list):
        return list(map(as_plain, value))
    if isinstance(value, tuple):
        make_tuple = getattr(value, "_make", tuple)  # a named tuple keeps its class
        return make_tuple(map(as_plain, value))
    return value


def named_tuples_in(value: object) -> dict[str, tuple[str, ...]]:
    """The fields of each class of named tuple that is in a value, by the name of the class."""
    found = {type(value).__name__: value._fields} if hasattr(value, "_fields") else {}
    for item in value if isinstance(value, (list, tuple)) else ():
        if isinstance(item, (list, tuple)):
            found.update(named_tuples_in(item))
    return found


def copy_of_argument(value: object) -> object:
    """A copy of an argument, which the student's code is free to change. Lists and tuples are
    copied at every depth. It is far quicker than `deepcopy`.
    """
    if isinstance(value, list):
        return list(map(copy_of_argument, value))
    if isinstance(value, tuple):
        make_tuple = getattr(value, "_make", tuple)  # a named tuple keeps its class
        return make_tuple(map(copy_of_argument, value))
    if type(value) in (int, float):
        return value
    return value.copy() if hasattr(value, "copy") else value


def is_sequence(value: object) -> bool:
    """Whether a value is a list, a tuple or any other iterable but a string, mapping or set."""
    return isinstance(value, Iterable) and not isinstance(value, (str, Mapping, Set))


def nearly_equal(expected: object, actual: object) -> bool:
    """Whether two values are equal, but for rounding and for their kinds of sequence. A named
    tuple is read by the names of its fields, so no other sequence will do for one.

    >>> nearly_equal([0.3, [1]], (0.1 + 0.2, range(1, 2)))
    True
    >>> nearly_equal([1], 1), nearly_equal(0, None)
    (False, False)
    """
    if hasattr(expected, "_fields") and type(actual).__name__ != type(expected).__name__:
        return False
    if (
        type(expected) in (int, float, str)
        and type(actual) is type(expected)
        and expected == actual
    ):
        return True
    if isinstance(expected, Real) and isinstance(actual, Real):
        try:
            return isclose(expected, actual, rel_tol=1e-6, abs_tol=1e-6)
        except OverflowError:  # a whole number too large for a float
            return False
    if isinstance(expected, Mapping) and isinstance(actual, Mapping):
        if set(expected) != set(actual):
            return False
        return all(nearly_equal(expected[key], actual[key]) for key in expected)
    if isinstance(expected, Iterable) and isinstance(actual, Iterable) and is_sequence(expected):
        expected_items = list(expected)
        actual_items = list(islice(actual, MOST_ITEMS))
        if not is_sequence(actual) or len(expected_items) != len(actual_items):
            return False
        return all(map(nearly_equal, expected_items, actual_items))
    return not is_sequence(actual) and bool(expected == actual)


def function_name(function: object) -> str:
    """The name by which a student knows a function. One that every chapter has, such as `learn`,
    comes after the name of its chapter.
    """
    name = str(getattr(function, "__name__", function))
    chapter = str(getattr(function, "__module__", "")).rpartition(".")[2]
    if name == "dist":  # the book's `euclidean` is `math.dist`
        return "euclidean"
    if name in ("learn", "scores", "predict"):
        return f"{chapter}.{name}"
    return name


def safe_text(value: object, as_text: Callable[[object], str] = repr) -> str:
    """The `repr` or the `str` of a student's value. That can fail, as it does for 10**5000."""
    try:
        return as_text(value)
    except Exception:
        return f"<{type(value).__name__} that is too large to show, or cannot be shown>"


def value_text(value: object, depth: int = 30) -> str:
    """The text that shows a value to a student. It is like `repr`, but a float is rounded, a
    function is named, and a value that is very long, or nested beyond `depth`, is cut short.

    >>> value_text([(1,), {"a": abs}, {2, 1}, 0.1 + 0.2])
    "[(1,), {'a': abs}, {1, 2}, 0.3]"
    """
    if depth == 0:
        return "..."
    if isinstance(value, float):
        return repr(float(f"{value:.7g}"))
    if callable(value):
        return function_name(value)
    if isinstance(value, tuple) and hasattr(value, "_asdict"):  # a named tuple
        fields = value._asdict()
        items = [f"{name}={value_text(field, depth - 1)}" for name, field in fields.items()]
        return f"{type(value).__name__}({', '.join(items)})"
    if isinstance(value, (dict, set)):
        keys = sorted(islice(value, MOST_SHOWN), key=safe_text)
        if isinstance(value, dict):
            items = [f"{safe_text(key)}: {value_text(value[key], depth - 1)}" for key in keys]
        else:
            items = list(map(safe_text, keys))
        return "{" + ", ".join(items) + "}"
    if isinstance(value, (list, tuple)):
        items = [
            "..." if item is value else value_text(item, depth - 1) for item in value[:MOST_SHOWN]
        ]
        if len(value) > MOST_SHOWN:
            items.append("...")
        if isinstance(value, list):
            return f"[{', '.join(items)}]"
        return f"({items[0]},)" if len(value) == 1 else f"({', '.join(items)})"
    return safe_text(value)
