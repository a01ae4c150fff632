"""When two spellings in a column are one value."""

from collections import Counter
from collections.abc import Sequence

from ..table.values import comparable_text

INITIALS = {"y", "n", "t", "f", "m"}  # yes and no, true and false, male and female


def spellings(cells: Sequence[str]) -> dict[str, str]:
    """For each rarer spelling of a value, the commonest.

    Case is kept where it is all that tells the values apart, as with the genotypes AA, Aa and aa,
    and where several single letters come in both cases, unless they are the usual initials.

    >>> spellings(["Yes", "yes", "No", "Yes"]), spellings(["AA", "Aa", "aa"]), spellings("AaBb")
    ({'yes': 'Yes'}, {}, {})
    """
    commonest: dict[str, str] = {}
    changes = {}
    for cell, _ in Counter(cells).most_common():
        usual = commonest.setdefault(comparable_text(cell), cell)
        if usual != cell:
            changes[cell] = usual
    letters = {comparable_text(cell) for cell in changes if len(cell) == 1}
    case_matters = len(commonest) == 1 or (len(letters) > 1 and not letters <= INITIALS)
    return {} if case_matters else changes
