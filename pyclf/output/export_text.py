"""The few facts about Unicode that an exported file needs, since MicroPython has none."""

from __future__ import annotations

import re
import sys
from collections.abc import Callable, Iterable

LAST_CASED = 0x30000  # no character past here has another case, or decomposes


def spaces() -> str:
    """What `str.strip` takes off."""
    return "".join(c for c in map(chr, range(0x3001)) if c.isspace())


def foldings(fold: Callable[[str], str], known: Iterable[str]) -> dict[str, str]:
    """What `fold` makes of each character past ASCII, where that can matter to the known values."""
    alphabet = set("".join(known))
    changed = ((c, fold(c)) for c in map(chr, range(128, LAST_CASED)))
    # An accent that folding splits off is in no word, but it does end one.
    return {
        c: to
        for c, to in changed
        if to not in (c, "") and (alphabet.issuperset(to) or (len(to) > 1 and splits(c, to)))
    }


def splits(letter: str, folded: str) -> bool:
    return folded == letter.casefold() and not folded.isalnum()


def letter_runs() -> list[int]:
    """Where each run of the characters that make up words starts, and where it stops."""
    everything = "".join(map(chr, range(sys.maxunicode + 1)))
    return [edge for run in re.finditer(r"\w+", everything) for edge in run.span()]
