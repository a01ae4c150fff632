"""What the reader can be told, so that it need not guess."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from ..guards.errors import PyclfError, short_repr
from ..guards.settings import check_choice, check_flag, check_whole_number
from ..table.names import NameOrPosition
from ..table.reading import Reading, with_options
from ..table.values import strip_spaces

KINDS = ("number", "date", "category", "text", "id")
ORDERS = {"day-first": "dmy", "month-first": "mdy", "year-first": "ymd"}
SEPARATORS = {"tab": "\t", "semicolon": ";", "bar": "|", "comma": ",", "space": " ", "none": ""}
QUOTES = {"double": '"', "single": "'", "none": ""}


@dataclass
class Options:
    """What the user says of a file. `None` leaves a matter to be guessed.

    Each option has a flag of its name on the command.
    """

    encoding: str = "utf-8-sig"
    separator: str | None = None
    quote: str | None = None
    decimal: str | None = None
    header: bool | None = None
    skip: int | None = None  # lines above the table
    footer: int | None = None  # rows below it
    missing: Sequence[str] = ()  # more ways to write a missing value
    units: Sequence[str] = ()  # text to take off numbers
    kinds: Mapping[NameOrPosition, str] = field(default_factory=dict)
    dates: str | None = None  # a key of `ORDERS`

    def __post_init__(self) -> None:
        """Refuse a wrong option, and bring each to one form, such as a tab for "tab"."""
        self.separator = as_character("separator", self.separator, {**SEPARATORS, "\\t": "\t"})
        self.quote = as_character("quote", self.quote, QUOTES)
        if self.separator and self.separator == self.quote:
            raise PyclfError("The separator and the quote must be different characters.")
        if self.decimal is not None:
            check_choice("decimal mark", self.decimal, (".", ","))
        if self.dates is not None:
            check_choice("order of dates", self.dates, ORDERS)
        if self.header is not None:
            check_flag("header", self.header)
        for name, count in (("skip", self.skip), ("footer", self.footer)):
            if count is not None:
                check_whole_number(name, count, 0)
        for kind in self.kinds.values():
            check_choice("kind", kind, KINDS)
        self.missing = as_texts(self.missing)
        self.units = [unit for unit in as_texts(self.units) if unit]

    def apply_to(self, reading: Reading) -> Reading:
        """The reading with the user's decimal mark, missing values, units and order of dates."""
        order = ORDERS[self.dates] if self.dates else None
        return with_options(reading, self.decimal, self.missing, self.units, order)


def as_texts(values: Sequence[str]) -> list[str]:
    """One value or several, which may be numbers, as a list of texts without outer spaces."""
    if isinstance(values, (str, int, float)):
        values = [values]
    return [strip_spaces(str(value)) for value in values]


def as_character(option: str, value: str | None, names: Mapping[str, str]) -> str | None:
    """The character that an option gives, either as itself or by one of the `names`.

    None and "" stay as they are. A line break, or more than one character, is refused.
    """
    if value is None:
        return None
    character = names.get(value, value) if isinstance(value, str) else value
    if not isinstance(character, str) or len(character) > 1 or character in ("\r", "\n"):
        raise PyclfError(
            f"The {option} is one character or one of {', '.join(names)}, not {short_repr(value)}."
        )
    return character


def character_name(character: str, names: Mapping[str, str]) -> str:
    """The name that `names` has for a character, such as "tab", or else the character in quotes."""
    return next((name for name in names if names[name] == character), repr(character))
