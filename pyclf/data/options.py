"""What the reader can be told, so that it need not guess."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from ..guards.errors import PyclfError, short_repr
from ..guards.settings import check_choice, check_flag, check_whole
from ..table.names import NameOrPosition
from ..table.reading import Reading, with_options
from ..table.values import trimmed

KINDS = ("number", "date", "category", "text", "id")
ORDERS = {"day-first": "dmy", "month-first": "mdy", "year-first": "ymd"}
SEPARATORS = {"tab": "\t", "semicolon": ";", "bar": "|", "comma": ",", "space": " ", "none": ""}
QUOTES = {"double": '"', "single": "'", "none": ""}


@dataclass
class Options:
    """`None` leaves a matter to be guessed. Each option has a flag of its name on the command."""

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
    dates: str | None = None

    def __post_init__(self) -> None:
        self.separator = character("separator", self.separator, {**SEPARATORS, "\\t": "\t"})
        self.quote = character("quote", self.quote, QUOTES)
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
                check_whole(name, count, 0)
        for kind in self.kinds.values():
            check_choice("kind", kind, KINDS)
        self.missing = texts(self.missing)
        self.units = [unit for unit in texts(self.units) if unit]

    def applied(self, reading: Reading) -> Reading:
        return with_options(
            reading, self.decimal, self.missing, self.units, ORDERS.get(self.dates or "")
        )


def texts(given: Sequence[str]) -> list[str]:
    """One value or several, be they numbers."""
    return [
        trimmed(str(own)) for own in ([given] if isinstance(given, (str, int, float)) else given)
    ]


def character(option: str, value: str | None, names: Mapping[str, str]) -> str | None:
    value = names.get(value, value) if isinstance(value, str) else value
    if value is not None and (
        not isinstance(value, str) or len(value) > 1 or value in ("\r", "\n")
    ):
        raise PyclfError(
            f"The {option} is one character or one of {', '.join(names)}, not {short_repr(value)}."
        )
    return value


def name_of(character: str, names: Mapping[str, str]) -> str:
    return next((name for name, own in names.items() if own == character), repr(character))
