"""A model exported by pyclf.

predict(row) takes a dict from the names in COLUMNS to raw values, or a list in that order,
and returns one of CLASSES. None is a missing value.
"""

from collections.abc import Callable, Mapping, Sequence

from ..engines.baseline import AnyCell, AnyRow
from ..table.names import indices_of
from ..table.reading import Reading, read_named, respell
from ..table.values import Label

# An export starts with the text above and with the two functions below, and gives these names their
# real values.
COLUMNS: list[str] = []
CLASSES: list[Label] = []
READ: Callable[[AnyCell], AnyRow] = list
CHOOSE: Callable[[AnyRow], int] = len
PROBABILITIES: Callable[[AnyRow], list[float]] = list


def predict(row: AnyCell) -> Label:
    """The label of one row."""
    return CLASSES[CHOOSE(READ(row))]


def predict_proba(row: AnyCell) -> dict[Label, float]:
    """The probability of each label, for one row."""
    return dict(zip(CLASSES, PROBABILITIES(READ(row))))


def read_row(columns: Sequence[str], readings: Sequence[Reading], row: AnyCell) -> AnyRow:
    """A row in any of its forms, as the values that the model was trained on."""
    if isinstance(row, str):
        row = [row]
    elif hasattr(row, "_asdict") and set(indices_of(columns, list(row._asdict()))) != {None}:
        row = row._asdict()
    if hasattr(row, "keys"):
        names = list(row)
        places = indices_of(columns, names)
        if None in places:
            raise ValueError("The row lacks the column " + repr(columns[places.index(None)]) + ".")
        row = [row[names[j]] for j in places if j is not None]
    if len(row) != len(columns):
        raise ValueError("The row needs " + str(len(columns)) + " values.")
    return list(map(read_named, columns, readings, row))


def respell_row(
    categories: Mapping[int, tuple[AnyRow, Mapping[str, AnyCell]]], row: AnyRow
) -> AnyRow:
    cells = list(row)
    for j, (known, meanings) in categories.items():
        cells[j] = respell(known, meanings, cells[j])
    return cells


def read_bag(row: AnyCell) -> AnyRow:
    """For a model of word counts, the row is a dict from words to their counts."""
    return [row]
