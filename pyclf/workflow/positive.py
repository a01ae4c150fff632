"""Which class is the positive one: the class that the user wants to find."""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence
from typing import Optional, cast

from ..guards.errors import PyclfError, comma_list, name_advice, short_repr
from ..table.reading import respell, spelling_table
from ..table.values import Label, comparable_text

NEGATIVE_AND_POSITIVE = [("0", "1"), ("-1", "1"), ("no", "yes"), ("n", "y"), ("false", "true")]


def evident_positive(y: Sequence[Label]) -> Optional[Label]:
    """The class of interest if the labels leave no doubt: the 1 of 0 and 1, the yes of no and yes,
    or else a class that has at most half as many rows as any other.

    >>> evident_positive(["No", "Yes", "Yes"]), evident_positive("aab"), evident_positive("aaabb")
    ('Yes', 'b', None)
    """
    counts = Counter(y)
    by_spelling = {comparable_text(label): label for label in counts}
    for negative, positive in NEGATIVE_AND_POSITIVE:
        if len(counts) == 2 and {negative, positive} == {*by_spelling}:
            return by_spelling[positive]
    (rarest, fewest), *others = counts.most_common()[::-1]
    return rarest if all(2 * fewest <= count for _, count in others) else None


def positive_class(y: Sequence[Label], asked: Optional[Label], *, to_decide: bool = False) -> Label:
    """The class that was asked for, in any spelling, or else the evident one.

    If none is evident, the rarest will do for a picture or an AUC, but not `to_decide` by.
    """
    counts = Counter(y)
    if asked is not None:
        label = respell(counts, spelling_table(counts), asked)
        if label not in counts:
            choices = name_advice(asked, map(str, counts))
            raise PyclfError(f"There is no class {short_repr(asked)}. {choices}")
        return cast(Label, label)
    evident = evident_positive(y)
    if evident is not None:
        return evident
    if to_decide:
        raise PyclfError(
            f"None of the classes {comma_list(sorted(counts))} is clearly the rare one. "
            "Name the class to be found with --positive."
        )
    return min(sorted(counts, reverse=True), key=counts.__getitem__)
