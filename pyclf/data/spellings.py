"""When two spellings in a column are one value."""

from collections import Counter
from collections.abc import Sequence

from ..table.values import comparable_text

INITIALS = {"y", "n", "t", "f", "m"}  # yes and no, true and false, male and female


def usual_spellings(cells: Sequence[str]) -> dict[str, str]:
    """For each rarer spelling of a value, the commonest.

    Case is kept where it is all that tells the values apart, as with the genotypes AA, Aa and aa,
    and where several single letters come in both cases, unless they are the usual initials.

    >>> usual_spellings(["Yes", "yes", "No", "Yes"])
    {'yes': 'Yes'}
    >>> usual_spellings(["AA", "Aa", "aa"]), usual_spellings("AaBb")
    ({}, {})
    """
    commonest: dict[str, str] = {}  # for each value's comparable text, its commonest spelling
    changes = {}
    for cell, _ in Counter(cells).most_common():
        usual = commonest.setdefault(comparable_text(cell), cell)
        if usual != cell:
            changes[cell] = usual
    letters_in_both_cases = {comparable_text(cell) for cell in changes if len(cell) == 1}
    are_letter_codes = len(letters_in_both_cases) > 1 and not letters_in_both_cases <= INITIALS
    case_matters = len(commonest) == 1 or are_letter_codes
    return {} if case_matters else changes
