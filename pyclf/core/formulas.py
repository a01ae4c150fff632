"""Formulas: functions of one row, made of the chapters' own functions and plain data.

`partial(function, data)` is a formula, and so is a chain of formulas. A model predicts with its
formula, and an export writes that same formula out, so the two cannot differ.
"""

from collections.abc import Callable, Sequence
from functools import partial

from ..engines.baseline import AnyCell

Formula = Callable[[AnyCell], AnyCell]  # it takes a row, or whatever the formula before it gave


def apply_in_turn(steps: Sequence[Formula], value: AnyCell) -> AnyCell:
    """The value after it has passed through each step, first to last."""
    for step in steps:
        value = step(value)
    return value


def apply_each(parts: Sequence[Formula], value: AnyCell) -> list[AnyCell]:
    """The result of each formula on the same value."""
    return [part(value) for part in parts]


def compose(*formulas: Formula) -> Formula:
    """The formula that applies these in turn, first to last.

    >>> compose(sum, compose(abs, str))([1, -3])
    '2'
    """
    steps: list[Formula] = []
    for formula in formulas:
        if isinstance(formula, partial) and formula.func is apply_in_turn:
            [inner_steps] = formula.args  # a chain within a chain is opened up
            steps += inner_steps
        else:
            steps.append(formula)
    return steps[0] if len(steps) == 1 else partial(apply_in_turn, steps)
