"""From text to words, the first step on its way to numbers.

Whatever depends on Unicode's tables is a function of one character, with `lru_cache` to remember
its answers. An exported model gets such a function as a table, since MicroPython has none.
"""

from functools import lru_cache
from typing import Optional
from unicodedata import category, combining, name, normalize

OTHER, LETTER, MARK, UNSPACED, EMOJI, HALF_FLAG, JOINER, SILENT = range(8)

REMEMBERED = 10_000  # characters

# How Unicode's names begin, for the scripts that put no spaces between words.
UNSPACED_SCRIPTS = ("THAI", "LAO", "MYANMAR", "KHMER", "CJK", "IDEOGRAPHIC")
KANA = ("HIRAGANA", "KATAKANA", "HALFWIDTH KATAKANA")
# And for what only changes the look of a word. An emoji's modifier is its skin tone.
STYLES = ("SOFT HYPHEN", "ZERO WIDTH NON-JOINER", "VARIATION SELECTOR", "EMOJI MODIFIER")
EMOJIS = ["\u231a\u231b", "\u23e9\u23fa", "\u2600\u27bf", "\u2b05\u2b55", "\U0001f000\U0001faff"]


@lru_cache(REMEMBERED)
def part_played(character: str) -> int:
    """What a character is to a word."""
    called = name(character, "")
    if called.startswith(STYLES):
        return SILENT
    if category(character).startswith("M"):
        return MARK
    if character.isalnum() or character == "_":
        return UNSPACED if called.startswith(UNSPACED_SCRIPTS + KANA) else LETTER
    if any(ends[0] <= character <= ends[1] for ends in EMOJIS):
        return HALF_FLAG if called.startswith("REGIONAL INDICATOR") else EMOJI
    return JOINER if character == "\u200d" else OTHER


@lru_cache(REMEMBERED)
def accent_rank(character: str) -> int:
    return combining(character)


@lru_cache(REMEMBERED)
def lowered(character: str) -> str:
    return normalize("NFD", character.casefold())


@lru_cache(REMEMBERED)
def apart(character: str) -> str:
    return normalize("NFD", character)


@lru_cache(REMEMBERED)
def simplified(character: str) -> str:
    return normalize("NFKD", normalize("NFKD", character).casefold())


def caseless(text: str) -> str:
    """Text without its case or its Unicode form. `normalize` puts the accents in one order."""
    return normalize("NFD", "".join(map(simplified, text)))


def clusters(text: str) -> tuple[list[str], list[int]]:
    """Cut a text into runs of letters and single other characters, each with its marks."""
    found, parts, last = [""], [OTHER], OTHER
    for c in text:
        part = part_played(c)
        if part == last == LETTER or part == MARK:
            found[-1] += c
        elif (part, last) in ((EMOJI, JOINER), (HALF_FLAG, HALF_FLAG)):
            found[-1] += ("\u200d" if part == EMOJI else "") + c
            last = EMOJI
        elif part == JOINER:  # it makes one emoji of two, and is silent in a word
            last = JOINER if last == EMOJI else last
        elif part != SILENT:
            found.append(c)
            parts.append(part)
            last = part
    return found + [""], parts + [OTHER]


def plain_runs(text: str) -> Optional[list[str]]:
    """The runs of letters and their marks, or None if the text needs the slower `clusters`.

    It does if it has an emoji, a script with no spaces, or a mark that is on no letter.

    >>> plain_runs("win £10, now!"), plain_runs("win 👍")
    (['win', '10', 'now'], None)
    """
    has_marks = False
    for character in set(text):
        part = part_played(character)
        if part == OTHER:
            text = text.replace(character, " ")
        elif part == MARK:
            has_marks = True
        elif part != LETTER:
            return None
    runs = text.split()
    if has_marks and MARK in [part_played(run[0]) for run in runs]:
        return None
    return runs


def pieces(message: str, fold: bool = True) -> list[str]:
    """What may be the words of a message: without case, and with accents apart from letters."""
    text = normalize("NFD", "".join(map(lowered if fold else apart, message)))
    runs = plain_runs(text)
    if runs is not None:
        return runs
    found, parts = clusters(text)
    kept = []
    for i, part in enumerate(parts):
        if part == UNSPACED and parts[i + 1] == UNSPACED:
            kept.append(found[i] + found[i + 1])
        elif part != OTHER and not part == parts[i - 1] == UNSPACED:
            kept.append(found[i])
    return kept


def words(message: str) -> list[str]:
    """Runs of two or more letters, digits and their marks, and emoji. Where a script has no
    spaces, each pair of neighbouring characters stands in for a word.

    >>> words("WIN a prize, Straße 10! 好天气👍")
    ['win', 'prize', 'strasse', '10', '好天', '天气', '👍']
    """
    whole = [normalize("NFC", piece) for piece in pieces(message)]
    return list(filter(is_word, whole))


def is_word(piece: str) -> bool:
    return len(piece) > 1 or part_played(piece) != LETTER
