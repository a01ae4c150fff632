"""The weights of rows and of classes. A weight scales its row's loss, and 0 leaves the row out."""

from collections.abc import Callable, Mapping
from inspect import signature
from itertools import repeat
from typing import Optional, Union, cast

from ..chapters.decisions import balanced_weights
from ..engines.baseline import class_counts
from ..guards.errors import PyclfError, comma_list, short_repr
from ..guards.settings import check_choice, check_number
from ..maths.matrix import Vector
from ..maths.moments import Weights, mean
from ..table.values import LARGEST, Label, as_builtin, as_list

ClassWeight = Union[str, dict[Label, float], None]


def as_weights(sample_weight: object, rows: int) -> Optional[list[float]]:
    """A user's `sample_weight` as a list of floats, or None if there is none.

    There must be one for each of the `rows`, finite and not negative, and not all may be 0.
    """
    if sample_weight is None:
        return None
    weights = list(map(as_builtin, as_list(sample_weight, "sample_weight")))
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


def non_zero_weights(weights: Vector) -> list[float]:
    """The weights of the rows that are not left out."""
    return [weight for weight in weights if weight]


def has_parameter(function: Callable[..., object], name: str) -> bool:
    """Whether the function has a parameter of this name."""
    return name in signature(function).parameters


def check_class_weight(class_weight: ClassWeight) -> None:
    """Refuse anything but None, "balanced", or a mapping from labels to numbers above 0."""
    if isinstance(class_weight, Mapping):
        for label, weight in class_weight.items():
            check_number(f"The class_weight of {label!r}", weight, zero=False)
    elif class_weight is not None:
        check_choice("class_weight", class_weight, ["balanced"])


def class_factors(
    class_weight: ClassWeight, classes: list[Label], y: list[int], weights: Weights
) -> list[float]:
    """The weight of each class. A class that a mapping does not name has the weight 1."""
    if isinstance(class_weight, str):
        return balanced_weights(class_counts(len(classes), y, weights))
    by_label = class_weight or {}
    unknown = [label for label in by_label if label not in classes]
    # If every class has its weight, an unknown label is no mistake: a fold may just lack its class.
    if unknown and any(label not in by_label for label in classes):
        raise PyclfError(
            f"class_weight names {comma_list(unknown)}, but the classes are {comma_list(classes)}."
        )
    return [float(by_label.get(label, 1)) for label in classes]


def with_class_weight(
    class_weight: ClassWeight, classes: list[Label], y: list[int], weights: Weights
) -> Weights:
    """Each row's weight times that of its class, or None if neither rows nor classes have any."""
    if class_weight is None:
        return weights
    factors = class_factors(class_weight, classes, y, weights)
    return [factors[c] * weight for c, weight in zip(y, weights or repeat(1.0))]


def weights_or_ones(
    class_weight: ClassWeight, classes: list[Label], y: list[int], weights: Weights
) -> Vector:
    """Each row's weight times that of its class, or a 1 for each row if there are no weights."""
    return with_class_weight(class_weight, classes, y, weights) or [1.0] * len(y)


def relative_weights(
    class_weight: ClassWeight, classes: list[Label], y: list[int], weights: Weights
) -> Vector:
    """Each row's weight times that of its class, scaled to a mean of 1.

    This is for a model with no penalty to set the size of the weights against.
    """
    row_weights = weights_or_ones(class_weight, classes, y, weights)
    largest = max(row_weights)  # divided out first, to keep the sum in the range of a float
    average = mean([weight / largest for weight in row_weights])
    return [weight / largest / average for weight in row_weights]
