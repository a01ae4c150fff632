"""Columns whose values are names rather than amounts: identifiers and codes."""

import re
from collections.abc import Sequence
from dataclasses import replace
from typing import cast

from ..engines.preparation import non_missing
from ..table.dates import parse_date
from ..table.table import Table
from ..table.values import Cell
from .decimals import ENOUGH

ID_NAME = re.compile(r"(?i:(.*[ _.-])?(id|uuid)|id[ _.-].*)|.*[a-z](Id|ID)")
NUMBER_NAME = re.compile(r"(?i)(.*[ _.-])?(no|nr)\.?|.+[ _]number")  # an account's, or Reynolds'
ROW_NAME = re.compile(r"(?i)index|idx|#|row|unnamed.*")
PERSON = re.compile(
    r"(?i)(patient|subject|participant|person|respondent|customer|client|user|student|employee"
    r"|speaker|author|animal)[ _.-]?(id|no\.?|nr\.?|number|code|name)?"
    r"|((full|first|last|sur)[ _.-]?)?name|e-?mail"
)
CODE_NAME = re.compile(
    r"(?i:(.*[ _.-])?(zip|plz|(zip|post|postal|pin)?(?<!of[ _])code))|.*[a-z]Code"
)


def is_day_and_month(text: str) -> bool:
    """A date with no year, such as 13-Feb."""
    return any(map(str.isalpha, text)) and parse_date(text + " 2000", "") is not None


def is_row_number(numbers: Sequence[float], first: bool) -> bool:
    """Row numbers count up or down, but for a few that were lost or repeated. In the first column
    they may also be shuffled.
    """
    different = len(set(numbers))
    if different < max(ENOUGH, 0.9 * len(numbers) - 1):
        return False
    if first and different >= 3 * ENOUGH and max(numbers) - min(numbers) < 1.2 * different:
        return True
    steps = [b - a for a, b in zip(numbers, numbers[1:])]
    return len(steps) - max(steps.count(1), steps.count(-1)) <= max(3, len(steps) / 10)


def names_a_subject(name: str) -> bool:
    """Whether a column's name is that of an identifier or of a person, as `visit_id` and `Patient`
    are. `NO` and `Reynolds number` are not.
    """
    return bool(ID_NAME.fullmatch(name) or PERSON.fullmatch(name))


def is_identifier(name: str, values: Sequence[object]) -> bool:
    """Whether a column of mostly different values is named as an identifier.

    A "number" or a "no" may be a measurement, so its values must also look given out: all of one
    great length, or in a run with hardly a repeat.
    """
    if not NUMBER_NAME.fullmatch(name):
        return bool(ID_NAME.fullmatch(name))
    numbers = {value for value in values if isinstance(value, (int, float))}
    if not numbers or PERSON.fullmatch(name):
        return True
    low, high = min(numbers), max(numbers)
    in_a_run = high - low < 3 * len(numbers) and len(numbers) >= 0.9 * len(values)
    return in_a_run or len(str(int(low))) == len(str(int(high))) >= 5


def column_kind(name: str, cells: Sequence[Cell], kind: str, first: bool) -> str:
    """The kind that the values alone show, or "id", or for a code that is a number, "category".

    In a file sorted by class, a row number predicts the label, and nothing about a new row.
    """
    if kind == "number" and not all(cell is None or cast(float, cell) % 1 == 0 for cell in cells):
        return kind
    values = non_missing(cells)
    if kind == "number" and (CODE_NAME.fullmatch(name) or ID_NAME.fullmatch(name)):
        kind = "category"
    if kind not in ("number", "category") or 2 * len(set(values)) <= len(values):
        return kind
    if ROW_NAME.fullmatch(name) or is_identifier(name, values):
        return "id"
    if kind == "category":
        yearless = all(is_day_and_month(str(value)) for value in values)
        return "id" if len(set(values)) >= ENOUGH and not yearless else kind
    return "id" if is_row_number(values, first) else kind


def with_identifiers(table: Table) -> Table:
    columns = zip(table.columns, zip(*table.rows), table.kinds)
    kinds = [
        column_kind(name, cells, kind, j == 0) if kind != "number" or are_numbers(cells) else kind
        for j, (name, cells, kind) in enumerate(columns)
    ]
    return replace(table, kinds=kinds)


def are_numbers(cells: Sequence[Cell]) -> bool:
    return all(isinstance(cell, (int, float)) for cell in non_missing(cells))
