"""The checks on y: one label a row, all of one type, and classes rather than amounts."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from math import isfinite
from typing import Optional, cast

from ..guards.errors import PyclfError, comma_list, short_repr, warn
from .values import Label, as_builtin, as_list, comparable_text


def as_labels(y: object, name: str = "y", rows: int | None = None) -> list[Label]:
    """Check that y is all text or all numbers, with none missing, one for each row."""
    if y is None:
        raise PyclfError(f"No labels were given: {name} should be a 1d array or a list of them.")
    labels = cast("list[Label]", list(as_list(y, name)))
    if not set(map(type, labels)) <= {str, int, bool}:
        labels = [as_label(value, i, name) for i, value in enumerate(labels)]
    if rows is not None and len(labels) != rows:
        raise PyclfError(f"There are {rows} rows, but {name} has {len(labels)}. Give one a row.")
    if not labels:
        raise PyclfError(f"{name} is empty. Give at least one label.")
    check_one_type(labels, name)
    return labels


def as_label(value: object, i: int, name: str) -> Label:
    label = as_builtin(value)
    if isinstance(label, (list, tuple)) and len(label) == 1:  # y is a table of one column
        label = as_builtin(label[0])
    if isinstance(label, (str, int)) or (isinstance(label, float) and isfinite(label)):
        return label
    raise PyclfError(
        f"The label of row {i + 1} ({name}[{i}]) is {short_repr(label)}. Give each row one "
        "label (text, a whole number or a bool), or leave the row out."
        + " Give pd.cut labels=."
        * (type(label).__name__ == "Interval")
    )


def check_one_type(labels: Iterable[Label], where: str) -> None:
    """Text never equals a number, so a mixture would only be counted wrong in silence."""
    examples = {isinstance(label, str): label for label in dict.fromkeys(labels)}
    if len(examples) > 1:
        text, number = examples[True], examples[False]
        raise PyclfError(
            f"The labels in {where} mix str ({short_repr(text)}) and {type(number).__name__} "
            f"({number!r}), which are never equal. Convert them to one type."
        )


def check_not_measured(labels: Sequence[Label], subject: str, most_whole: float) -> None:
    """Refuse numbers that look like amounts: many of them, or fractions that seldom repeat."""
    distinct = set(labels)
    fractions = any(isinstance(label, float) and not label.is_integer() for label in distinct)
    seldom_repeat = 2 * len(distinct) > len(labels) and len(distinct) > 2
    if len(distinct) > most_whole or (fractions and (len(distinct) > 10 or seldom_repeat)):
        raise PyclfError(
            f"{subject} looks like a measurement, not a class: it has {len(distinct)} different "
            f"numbers in {len(labels)} rows. Choose another column (--target), or group the "
            "continuous values into classes. If they are classes, give them as text (--category)."
        )


def check_target(labels: Sequence[Label], subject: str, kind: str) -> None:
    count = len(set(labels))
    if count < 2:
        what = f"only one class, {short_repr(labels[0])}" if labels else "no values"
        raise PyclfError(
            f"{subject} has {what}, so there is nothing to tell apart. "
            "Choose another column (--target), or add rows of other classes."
        )
    if kind in ("number", "date"):
        check_not_measured(labels, subject, most_whole=min(30, max(9, len(labels) / 2)))
    elif kind != "category":
        what = "free text" if kind == "text" else "an identifier or a measurement"
        raise PyclfError(
            f"{subject} looks like {what}, not a class: it has {count} different values in "
            f"{len(labels)} rows. Choose another column (--target), or overrule with --category."
        )


def check_comparable(truth: Sequence[Label], guesses: Sequence[Label], where: str) -> None:
    """Labels that can never be equal would only be counted wrong in silence."""
    check_one_type([truth[0], guesses[0]], where)
    actual, given = dict.fromkeys(truth), dict.fromkeys(guesses)
    strange = [label for label in given if label not in actual]
    if all(map(is_whole, actual)) and not all(map(is_whole, strange)):
        raise PyclfError(
            f"Of the labels in {where}, {comma_list(strange, 3)} look like probabilities or scores. "
            "Give the results of predict."
        )
    missed = {bare_label(label): label for label in actual if label not in given}
    twins = [(label, missed[bare_label(label)]) for label in strange if bare_label(label) in missed]
    if twins:
        message = f"The labels in {where} are spelled differently: {comma_list(twins[0])}. Spell them alike."
        if len(twins) == len(given) and len(truth) > 1:
            raise PyclfError(message)
        warn(message)
    elif len(strange) == len(given) > 1 and len(actual) > 1:
        warn(
            f"The labels in {where} share nothing: {comma_list(actual, 3)}, and {comma_list(given, 3)}."
        )


def is_whole(label: Label) -> bool:
    return isinstance(label, int) or (isinstance(label, float) and label.is_integer())


def bare_label(label: Label) -> Label:
    return comparable_text(label).strip(".'\" ") if isinstance(label, str) else label


def check_positive(label: Optional[Label], classes: Sequence[Label]) -> None:
    if label not in classes:
        given = (
            "No positive class is named" if label is None else f"pos_label={label!r} is no class"
        )
        raise PyclfError(f"{given}. Give pos_label one of {comma_list(classes)}.")
