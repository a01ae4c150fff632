"""The checks on y: one label a row, all of one type, and classes rather than amounts."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from math import isfinite
from typing import Optional, cast

from ..guards.errors import PyclfError, comma_list, short_repr, warn
from .values import Label, as_builtin, as_list, comparable_text

MOST_FRACTIONAL_CLASSES = 10  # more different numbers, with fractions among them, are a measurement


def as_labels(y: object, name: str = "y", rows: int | None = None) -> list[Label]:
    """y as a new list of built-in labels.

    It is refused unless it is all text or all numbers, with none missing, and one for each of the
    `rows` if their number is given. Messages call it `name`.
    """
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
    """The label of row i as text or a finite built-in number. Anything else is refused."""
    label = as_builtin(value)
    if isinstance(label, (list, tuple)) and len(label) == 1:  # y is a table of one column
        label = as_builtin(label[0])
    if isinstance(label, (str, int)) or (isinstance(label, float) and isfinite(label)):
        return label
    hint = " Give pd.cut labels=." if type(label).__name__ == "Interval" else ""
    raise PyclfError(
        f"The label of row {i + 1} ({name}[{i}]) is {short_repr(label)}. Give each row one "
        f"label (text, a whole number or a bool), or leave the row out.{hint}"
    )


def check_one_type(labels: Iterable[Label], where: str) -> None:
    """Refuse labels that mix text and numbers.

    Text never equals a number, so a mixture would only be counted wrong in silence.
    """
    example_by_is_text = {isinstance(label, str): label for label in dict.fromkeys(labels)}
    if len(example_by_is_text) > 1:
        text, number = example_by_is_text[True], example_by_is_text[False]
        raise PyclfError(
            f"The labels in {where} mix str ({short_repr(text)}) and {type(number).__name__} "
            f"({number!r}), which are never equal. Convert them to one type."
        )


def check_not_measured(labels: Sequence[Label], subject: str, most_whole: float) -> None:
    """Refuse labels that look like amounts: over `most_whole` different ones, or fractions that
    are many or seldom repeat. The message calls them `subject`.
    """
    distinct = set(labels)
    has_fractions = any(isinstance(label, float) and not label.is_integer() for label in distinct)
    seldom_repeat = 2 * len(distinct) > len(labels) and len(distinct) > 2
    are_varied = len(distinct) > MOST_FRACTIONAL_CLASSES or seldom_repeat
    if len(distinct) > most_whole or (has_fractions and are_varied):
        raise PyclfError(
            f"{subject} looks like a measurement, not a class: it has {len(distinct)} different "
            f"numbers in {len(labels)} rows. Choose another column (--target), or group the "
            "continuous values into classes. If they are classes, give them as text (--category)."
        )


def check_target(labels: Sequence[Label], subject: str, kind: str) -> None:
    """Refuse a target column of this kind if it has under two classes, or looks like a measurement,
    free text or an identifier. The message calls it `subject`.
    """
    count = len(set(labels))
    if count < 2:
        what = f"only one class, {short_repr(labels[0])}" if labels else "no values"
        raise PyclfError(
            f"{subject} has {what}, so there is nothing to tell apart. "
            "Choose another column (--target), or add rows of other classes."
        )
    if kind in ("number", "date"):
        most_classes = min(30, max(9, len(labels) / 2))  # half the rows, but from 9 to 30
        check_not_measured(labels, subject, most_whole=most_classes)
    elif kind != "category":
        what = "free text" if kind == "text" else "an identifier or a measurement"
        raise PyclfError(
            f"{subject} looks like {what}, not a class: it has {count} different values in "
            f"{len(labels)} rows. Choose another column (--target), or overrule with --category."
        )


def check_comparable(truth: Sequence[Label], guesses: Sequence[Label], where: str) -> None:
    """Refuse predictions that can never equal the true labels, lest they be counted wrong in
    silence: those of another type, probabilities or scores, and other spellings throughout.

    If only some are spelled differently, or the two have no class in common, it warns.
    """
    check_one_type([truth[0], guesses[0]], where)
    actual, predicted = dict.fromkeys(truth), dict.fromkeys(guesses)
    only_predicted = [label for label in predicted if label not in actual]
    if all(map(is_whole_number, actual)) and not all(map(is_whole_number, only_predicted)):
        raise PyclfError(
            f"Of the labels in {where}, {comma_list(only_predicted, 3)} look like probabilities or "
            "scores. Give the results of predict."
        )
    only_actual = {comparable_label(label): label for label in actual if label not in predicted}
    spelling_pairs = [
        (label, only_actual[comparable_label(label)])
        for label in only_predicted
        if comparable_label(label) in only_actual
    ]
    if spelling_pairs:
        example = comma_list(spelling_pairs[0])
        message = f"The labels in {where} are spelled differently: {example}. Spell them alike."
        if len(spelling_pairs) == len(predicted) and len(truth) > 1:
            raise PyclfError(message)
        warn(message)
    elif len(only_predicted) == len(predicted) > 1 and len(actual) > 1:
        warn(
            f"The labels in {where} share nothing: {comma_list(actual, 3)}, and "
            f"{comma_list(predicted, 3)}."
        )


def is_whole_number(label: Label) -> bool:
    return isinstance(label, int) or (isinstance(label, float) and label.is_integer())


def comparable_label(label: Label) -> Label:
    """A text label without its letter case and its outer spaces, quotes and full stops. A number
    is unchanged.
    """
    return comparable_text(label).strip(".'\" ") if isinstance(label, str) else label


def check_positive(label: Optional[Label], classes: Sequence[Label]) -> None:
    """Refuse a `pos_label` that is not one of the classes."""
    if label in classes:
        return
    fault = "No positive class is named" if label is None else f"pos_label={label!r} is no class"
    raise PyclfError(f"{fault}. Give pos_label one of {comma_list(classes)}.")
