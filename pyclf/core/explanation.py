"""The arithmetic behind one prediction, as a value that prints itself."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from ..guards.errors import truncate
from ..table.values import Cell, Label, Row, show

MOST_EXPLANATION_LINES = 12  # a longer list folds its least important lines into one


@dataclass
class Section:
    """A small table. Its numbers are kept whole, and rounded only when printed."""

    title: str
    header: Sequence[str] = ()
    rows: Sequence[Row] = ()
    footer: str = ""

    def column(self, name: str) -> list[Cell]:
        """The cells under the header of this name."""
        return [row[self.header.index(name)] for row in self.rows]

    def text_rows(self) -> list[list[str]]:
        """The header and then each row, with every cell as rounded text."""
        # Values and means get subtracted, so a reader with a pencil needs more of their digits.
        digits = [7 if name.endswith(("value", "mean")) else 4 for name in self.header]
        return [list(map(show, row, digits)) for row in [self.header, *self.rows]]

    def right_aligned(self) -> list[bool]:
        """For each column, whether it holds a number, and so is aligned to the right."""
        return [
            any(type(row[j]) in (int, float) for row in self.rows) for j in range(len(self.header))
        ]

    def __str__(self) -> str:
        """The title, and indented under it the aligned table and the footer."""
        rows = self.text_rows()
        right_aligned = self.right_aligned()
        widths = [max(map(len, column)) for column in zip(*rows)]
        lines = [
            "  ".join(
                cell.rjust(width) if to_right else cell.ljust(width)
                for cell, width, to_right in zip(row, widths, right_aligned)
            )
            for row in rows
        ]
        body = [f"  {line}".rstrip() for line in [*lines, show(self.footer)] if line]
        return "\n".join([show(self.title), *body])

    __repr__ = __str__

    def _repr_html_(self) -> str:
        """The title, the table and the footer as HTML."""
        from html import escape  # only notebooks and reports need it

        alignments = ["right" if to_right else "left" for to_right in self.right_aligned()]
        lines = []
        for i, row in enumerate(self.text_rows()):
            tag = "th" if i == 0 else "td"
            line = "".join(
                f'<{tag} style="text-align:{alignment}">{escape(cell)}</{tag}>'
                for cell, alignment in zip(row, alignments)
            )
            lines.append(f"<tr>{line}</tr>")
        table = f'<div style="overflow-x:auto"><table>{"".join(lines)}</table></div>'
        footer = f"<p>{escape(show(self.footer))}</p>" if self.footer else ""
        title = f"<p><b>{escape(show(self.title))}</b></p>" if self.title else ""
        return f"{title}{table if self.header else ''}{footer}"


@dataclass
class Sections:
    """Several sections that print one after another."""

    sections: list[Section]

    def parts(self) -> list[Section]:
        """The sections to print. A subclass may add some."""
        return self.sections

    def __str__(self) -> str:
        return "\n\n".join(map(str, self.parts()))

    __repr__ = __str__

    def _repr_html_(self) -> str:
        return "\n".join(part._repr_html_() for part in self.parts())


@dataclass(repr=False)
class Explanation(Sections):
    """The steps from a row to the score of each class, and so to the label."""

    label: Label
    scores: dict[Label, float]

    def parts(self) -> list[Section]:
        """The sections to print, with the prediction last."""
        return [*self.sections, Section(f"Prediction: {show(self.label)}")]


class Origin(NamedTuple):
    """The way back from a model's own numbers to the user's names and units."""

    given: dict[str, Cell]  # the row being explained, before its preparation
    restore: Callable[[Row], str]  # describes a training row as it was before its preparation


def describe_row(row: Row) -> str:
    """The cells of a row as one short line of text."""
    return truncate(", ".join(show(cell, digits=6) for cell in row))


def most_important(sizes: Sequence[float]) -> tuple[list[int], list[int]]:
    """The indices of the lines to show, and of those to fold into one line of "others".

    Up to `MOST_EXPLANATION_LINES` are all shown, in their order. Of more, the largest in absolute
    size are.
    """
    if len(sizes) <= MOST_EXPLANATION_LINES:
        return list(range(len(sizes))), []
    largest_first = sorted(range(len(sizes)), key=lambda i: -abs(sizes[i]))
    return largest_first[: MOST_EXPLANATION_LINES - 1], largest_first[MOST_EXPLANATION_LINES - 1 :]
