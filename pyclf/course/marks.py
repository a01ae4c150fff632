"""The marks of one file."""

from dataclasses import dataclass, field
from typing import NamedTuple

from ..guards.errors import printable
from .blanks import chapter_functions

LONGEST_REASON = 1000  # characters that are shown


class Mark(NamedTuple):
    """A verdict on a function, a line or a whole file, with the reasons for it.

    A function is "right", "wrong" or "not written". A line outside the functions may be
    "passed over". The whole file may get a "remark", or it "cannot run", or it "failed".
    """

    name: str
    verdict: str
    reasons: list[str] = []

    def shown_reasons(self) -> list[str]:
        """The reasons, each cut to a length and made harmless for a terminal."""
        return [printable(reason[:LONGEST_REASON]) for reason in self.reasons]

    def __str__(self) -> str:
        """The verdict and the name on one line, and each reason indented below."""
        lines = [f"    {reason}" for reason in self.shown_reasons()]
        return "\n".join([f"{self.verdict:11}  {printable(self.name)}", *lines])


@dataclass
class Marks:
    """All the marks that one file has been given so far."""

    chapter: str
    by_function: dict[str, Mark] = field(default_factory=dict)
    others: list[Mark] = field(default_factory=list)  # on a stray line, or on the whole file

    def add(self, mark: Mark) -> None:
        """Record a mark. A later mark for a function replaces an earlier one."""
        if mark.verdict in ("right", "wrong", "not written"):
            self.by_function[mark.name] = mark
        else:
            self.others.append(mark)

    def verdicts(self) -> dict[str, str]:
        """The verdict on each function of the chapter, or "not marked" if it has none yet."""
        return {
            name: self.by_function[name].verdict if name in self.by_function else "not marked"
            for name in chapter_functions(self.chapter)
        }

    @property
    def right_count(self) -> int:
        """The number of functions that are right."""
        return list(self.verdicts().values()).count("right")

    @property
    def all_right(self) -> bool:
        """Whether every function is right, with nothing else but remarks and lines passed over."""
        others_are_harmless = all(mark.verdict in ("passed over", "remark") for mark in self.others)
        return others_are_harmless and self.right_count == len(self.verdicts())

    def __str__(self) -> str:
        """Every mark, and then the total if any function was marked."""
        lines = [str(mark) for mark in [*self.others, *self.by_function.values()]]
        if self.by_function:
            lines.append(f"{self.right_count} of {len(self.verdicts())} right.")
        return "\n".join(lines)
