"""A model exported by pyclf.

predict(row) takes a dict from the names in COLUMNS to raw values, or a list in that order,
and returns one of CLASSES. None is a missing value.
"""

from collections.abc import Callable, Mapping, Sequence

from ..engines.baseline import AnyCell, AnyRow
from ..table.names import indices_of
from ..table.reading import Reading, read_cell_of_column, respell
from ..table.values import Label

# An export starts with the text above and with the two functions below, and gives these names their
# real values.
COLUMNS: list[str] = []
CLASSES: list[Label] = []
READ: Callable[[AnyCell], AnyRow] = list  # from a raw row to its values
CHOOSE: Callable[[AnyRow], int] = len  # from those values to the index of a class
PROBABILITIES: Callable[[AnyRow], list[float]] = list


def predict(row: AnyCell) -> Label:
    """The label of one row."""
    return CLASSES[CHOOSE(READ(row))]


def predict_proba(row: AnyCell) -> dict[Label, float]:
    """The probability of each label, for one row."""
    return dict(zip(CLASSES, PROBABILITIES(READ(row))))


def read_row(columns: Sequence[str], readings: Sequence[Reading], row: AnyCell) -> AnyRow:
    """The values of a list, dict, named tuple or message, read as the model's columns were."""
    if isinstance(row, str):
        row = [row]
    elif hasattr(row, "_asdict") and set(indices_of(columns, list(row._asdict()))) != {None}:
        row = row._asdict()  # a named tuple with some column's name is read by name
    if hasattr(row, "keys"):
        names = list(row)
        indices = indices_of(columns, names)
        if None in indices:
            absent = columns[indices.index(None)]
            raise ValueError("The row lacks the column " + repr(absent) + ".")
        row = [row[names[j]] for j in indices if j is not None]
    if len(row) != len(columns):
        raise ValueError("The row needs " + str(len(columns)) + " values.")
    return list(map(read_cell_of_column, columns, readings, row))


def respell_row(
    categories: Mapping[int, tuple[AnyRow, Mapping[str, AnyCell]]], row: AnyRow
) -> AnyRow:
    """The row, with each category spelled as it was in training."""
    cells = list(row)
    for j, (known, meanings) in categories.items():
        cells[j] = respell(known, meanings, cells[j])
    return cells


def read_bag(row: AnyCell) -> AnyRow:
    """A dict from words to their counts, as a row of one cell."""
    return [row]
