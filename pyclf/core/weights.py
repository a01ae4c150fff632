"""The weights of rows and of classes. A weight scales its row's loss, and 0 leaves the row out."""

from collections.abc import Callable, Mapping
from inspect import signature
from itertools import repeat
from typing import Optional, Union, cast

from ..engines.baseline import balanced, class_counts
from ..guards.errors import PyclfError, comma_list, short_repr
from ..guards.settings import check_choice, check_number
from ..maths.matrix import Vector
from ..maths.moments import Weights, mean
from ..table.values import LARGEST, Label, as_builtin, as_list

ClassWeight = Union[str, dict[Label, float], None]


def as_weights(given: object, rows: int) -> Optional[list[float]]:
    if given is None:
        return None
    weights = list(map(as_builtin, as_list(given, "sample_weight")))
    if len(weights) != rows:
        raise PyclfError(
            f"There are {rows} rows, but sample_weight has {len(weights)}. Give one a row."
        )
    for i, weight in enumerate(weights):
        if not isinstance(weight, (int, float)) or not 0 <= weight < LARGEST:
            raise PyclfError(
                f"sample_weight[{i}] is {short_repr(weight)}. Give a finite number, 0 or more."
            )
    if not any(weights):
        raise PyclfError("Every sample_weight is zero, so no row is left. Give some a weight.")
    return list(map(float, cast(Vector, weights)))


def has_parameter(method: Callable[..., object], argument: str) -> bool:
    return argument in signature(method).parameters


def check_class_weight(given: ClassWeight) -> None:
    if isinstance(given, Mapping):
        for label, weight in given.items():
            check_number(f"The class_weight of {label!r}", weight, zero=False)
    elif given is not None:
        check_choice("class_weight", given, ["balanced"])


def class_factors(
    given: ClassWeight, classes: list[Label], y: list[int], weights: Weights
) -> list[float]:
    """The weight of each class. A class that a mapping does not name has the weight 1."""
    if isinstance(given, str):
        return balanced(class_counts(len(classes), y, weights))
    unknown = [label for label in given or {} if label not in classes]
    if (
        given and unknown and any(label not in given for label in classes)
    ):  # or a fold only lacks it
        raise PyclfError(
            f"class_weight names {comma_list(unknown)}, but the classes are {comma_list(classes)}."
        )
    return [float((given or {}).get(label, 1)) for label in classes]


def with_class_weight(
    given: ClassWeight, classes: list[Label], y: list[int], weights: Weights
) -> Weights:
    """Each row's own weight, times that of its class."""
    if given is None:
        return weights
    factors = class_factors(given, classes, y, weights)
    return [factors[c] * weight for c, weight in zip(y, weights or repeat(1.0))]


def weights_or_ones(
    given: ClassWeight, classes: list[Label], y: list[int], weights: Weights
) -> Vector:
    """The same, with a 1 for each row if there are no weights at all."""
    return with_class_weight(given, classes, y, weights) or [1.0] * len(y)


def relative_weights(
    given: ClassWeight, classes: list[Label], y: list[int], weights: Weights
) -> Vector:
    """The same with a mean of 1, for a model with no penalty to set their size against."""
    found = weights_or_ones(given, classes, y, weights)
    largest = max(found)
    usual = mean([weight / largest for weight in found])
    return [weight / largest / usual for weight in found]
