"""Columns whose values are names rather than amounts: identifiers and codes."""

import re
from collections.abc import Sequence
from dataclasses import replace
from typing import cast

from ..engines.preparation import non_missing
from ..table.dates import parse_date
from ..table.table import Table
from ..table.values import Cell
from .decimals import ENOUGH_VALUES

# Patterns for the names of columns.
ID_NAME = re.compile(r"(?i:(.*[ _.-])?(id|uuid)|id[ _.-].*)|.*[a-z](Id|ID)")  # user_id, userId
NUMBER_NAME = re.compile(r"(?i)(.*[ _.-])?(no|nr)\.?|.+[ _]number")  # an account's, or Reynolds'
ROW_NAME = re.compile(r"(?i)index|idx|#|row|unnamed.*")
PERSON = re.compile(
    r"(?i)(patient|subject|participant|person|respondent|customer|client|user|student|employee"
    r"|speaker|author|animal)[ _.-]?(id|no\.?|nr\.?|number|code|name)?"
    r"|((full|first|last|sur)[ _.-]?)?name|e-?mail"
)
CODE_NAME = re.compile(  # zip, area_code, but not lines_of_code
    r"(?i:(.*[ _.-])?(zip|plz|(zip|post|postal|pin)?(?<!of[ _])code))|.*[a-z]Code"
)


def is_day_and_month(text: str) -> bool:
    """Whether a text is a date with a named month and no year, such as 13-Feb."""
    return any(map(str.isalpha, text)) and parse_date(text + " 2000", "") is not None


def are_row_numbers(numbers: Sequence[float], is_first_column: bool) -> bool:
    """Whether whole numbers count the rows, up or down, but for a few that were lost or repeated.

    In the first column they may also be shuffled, if they nearly fill their range.
    """
    distinct = len(set(numbers))
    if distinct < max(ENOUGH_VALUES, 0.9 * len(numbers) - 1):
        return False
    may_be_shuffled = is_first_column and distinct >= 3 * ENOUGH_VALUES
    if may_be_shuffled and max(numbers) - min(numbers) < 1.2 * distinct:
        return True
    steps = [after - before for before, after in zip(numbers, numbers[1:])]
    irregular_steps = len(steps) - max(steps.count(1), steps.count(-1))
    return irregular_steps <= max(3, len(steps) / 10)


def names_a_subject(name: str) -> bool:
    """Whether a column's name is that of an identifier or of a person, as `visit_id` and `Patient`
    are. `NO` and `Reynolds number` are not.
    """
    return bool(ID_NAME.fullmatch(name) or PERSON.fullmatch(name))


def is_identifier(name: str, values: Sequence[object]) -> bool:
    """Whether a column of mostly different values is named as an identifier.

    A "number" or a "no" may be a measurement, so its values must also look like serial numbers: all
    of one length of five digits or more, or in a run with hardly a repeat.
    """
    if not NUMBER_NAME.fullmatch(name):
        return bool(ID_NAME.fullmatch(name))
    numbers = {value for value in values if isinstance(value, (int, float))}
    if not numbers or PERSON.fullmatch(name):
        return True
    low, high = min(numbers), max(numbers)
    are_in_a_run = high - low < 3 * len(numbers) and len(numbers) >= 0.9 * len(values)
    are_equally_long = len(str(int(low))) == len(str(int(high))) >= 5
    return are_in_a_run or are_equally_long


def refined_kind(name: str, cells: Sequence[Cell], kind: str, is_first_column: bool) -> str:
    """A column's kind, given the `kind` that its values alone show: "id" if it only tells the rows
    apart, "category" if it is whole numbers that are named as codes, and otherwise unchanged.

    In a file sorted by class, a row number predicts the label, and nothing about a new row.
    """
    if kind == "number" and not all(cell is None or cast(float, cell) % 1 == 0 for cell in cells):
        return kind
    values = non_missing(cells)
    if kind == "number" and (CODE_NAME.fullmatch(name) or ID_NAME.fullmatch(name)):
        kind = "category"
    if kind not in ("number", "category"):
        return kind
    distinct = len(set(values))
    if 2 * distinct <= len(values):  # an identifier seldom repeats
        return kind
    if ROW_NAME.fullmatch(name) or is_identifier(name, values):
        return "id"
    if kind == "category":
        are_yearless_dates = all(is_day_and_month(str(value)) for value in values)
        return "id" if distinct >= ENOUGH_VALUES and not are_yearless_dates else kind
    return "id" if are_row_numbers(values, is_first_column) else kind


def with_refined_kinds(table: Table) -> Table:
    """A copy of a table whose identifiers and codes have the kinds that a file's would get."""
    kinds = []
    for j, (name, cells, kind) in enumerate(zip(table.columns, zip(*table.rows), table.kinds)):
        has_stray_cells = kind == "number" and not are_numbers(cells)
        kinds.append(kind if has_stray_cells else refined_kind(name, cells, kind, j == 0))
    return replace(table, kinds=kinds)


def are_numbers(cells: Sequence[Cell]) -> bool:
    """Whether every cell is a number or missing."""
    return all(isinstance(cell, (int, float)) for cell in non_missing(cells))
