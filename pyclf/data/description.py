"""What is in a table, and what a model will and will not be shown of it."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import cast

from ..core.explanation import Section, Sections
from ..engines.preparation import non_missing
from ..guards.errors import PyclfError
from ..table.features import DROPPED, ColumnChoices
from ..table.labels import check_target
from ..table.names import NameOrPosition
from ..table.reading import Reading
from ..table.table import Table
from ..table.values import CLOCKS, Cell, Label, Row, as_written, show

LONGEST_VALUE = 24  # characters that are shown of one


@dataclass
class Description:
    """The facts about a table that `describe_table` shows."""

    rows: int
    columns: list[dict[str, object]]  # name, kind, missing, and the range or the commonest values
    target: str
    classes: list[tuple[Cell, int]]  # empty if the target cannot be learnt
    left_out: dict[str, str]
    notes: list[str]

    def without_private_values(self, private: Collection[str]) -> Description:
        """A copy that is safe to share. It has nothing of a dropped column but its name, and no
        value of one that is left out or `private`, nor any note that names one or quotes the title.
        """
        columns: list[dict[str, object]] = []
        for facts in self.columns:
            reason = self.left_out.get(str(facts["name"]))
            if reason == DROPPED:
                keys = ["name"]
            elif reason or facts["name"] in private:
                keys = ["name", "kind", "missing"]
            else:
                keys = list(facts)
            columns.append({key: facts[key] for key in keys})
        hidden_names = [repr(name) for name in [*self.left_out, *private]]
        notes = [re.sub(r", from .*, as a title", ", a title", note) for note in self.notes]
        notes = [note for note in notes if not any(name in note for name in hidden_names)]
        return replace(self, columns=columns, notes=notes)

    def tables(self) -> Sections:
        """The description as sections to print: columns, classes, what is left out, and notes."""
        lines = [column_line(facts) for facts in self.columns]
        sections = [Section(f"{self.rows:,} rows", ("column", "kind", "missing", "values"), lines)]
        if self.classes:
            total = sum(count for _, count in self.classes)
            lines = [[show(label), count, f"{count / total:.1%}"] for label, count in self.classes]
            sections.append(Section(f"Target: {self.target}", ("class", "rows", "share"), lines))
        if self.left_out:
            sections.append(Section("Left out", ("column", "reason"), list(self.left_out.items())))
        return Sections([*sections, Section("Notes", ("",), [[note] for note in self.notes])])


def column_line(facts: dict[str, object]) -> Row:
    """The cells that describe one column: its name, its kind, how many are missing, its values."""
    cells = [facts.get(key, "") for key in ("name", "kind", "missing")]
    return cast(Row, [*cells, values_in_words(facts)])


def values_in_words(facts: dict[str, object]) -> str:
    """A column's range, or its commonest values with their counts; or "" if those are withheld."""
    if "distinct" not in facts:
        return ""
    if "min" in facts:
        return f"{show(facts['min'], 6)} to {show(facts['max'], 6)}"
    commonest = cast("list[tuple[Cell, int]]", facts["commonest"])
    values = [f"{shorten_value(show(value))} ({count})" for value, count in commonest]
    if facts["distinct"] == len(values):
        return ", ".join(values)
    examples = values[:2] if facts["kind"] == "category" else values[:1]
    return ", ".join([*examples, f"... {facts['distinct']:,} in all"])


def shorten_value(text: str) -> str:
    """The text, cut to `LONGEST_VALUE` characters that end in "..." if it is longer."""
    return text if len(text) <= LONGEST_VALUE else text[: LONGEST_VALUE - len("...")] + "..."


def describe_column(
    name: str, kind: str, cells: list[Cell], reading: Reading | None
) -> dict[str, object]:
    """The facts about a column: its name and kind, its counts of missing cells and of distinct
    values, and either its "min" and "max" or its three "commonest" values.
    """
    counts = Counter(cell for cell in cells if cell is not None)
    facts = {"name": name, "kind": kind, "missing": cells.count(None), "distinct": len(counts)}
    numbers = [cell for cell in counts if isinstance(cell, (int, float))]
    written_as = reading.order if reading and reading.kind == "time" else kind
    if numbers and written_as in ("date", *CLOCKS):
        earliest = show(as_written(written_as, min(numbers)))
        latest = show(as_written(written_as, max(numbers)))
        return {**facts, "min": earliest, "max": latest}
    if numbers and kind != "category":
        return {**facts, "min": min(numbers), "max": max(numbers)}
    return {**facts, "commonest": counts.most_common(3)}


def describe_target(table: Table, name: str) -> tuple[list[tuple[Cell, int]], list[str]]:
    """The classes in a target column with their counts, commonest first, and the notes on it.

    If it cannot be learnt, there are no classes, and a note says why.
    """
    cells, kind, notes = table.labels(name)
    labels: list[Label] = non_missing(cells)
    classes: list[tuple[Cell, int]] = []
    try:
        check_target(labels, f"The target {name!r}", kind)
        classes += Counter(labels).most_common()
    except PyclfError as error:
        notes = [str(error)]
    if len(labels) < len(table):
        notes.append(f"{len(table) - len(labels)} row(s) have no {name!r}, and will be left out.")
    return classes, notes


def describe_table(
    table: Table,
    target: NameOrPosition | None = None,
    drop: Sequence[NameOrPosition] = (),
    keep: Sequence[NameOrPosition] = (),
    left_out: Mapping[str, str] | None = None,
) -> Description:
    """The description of a table. `left_out` has a plan's reasons, if a plan could be made."""
    target_name = table.target_name(target)
    classes, target_notes = describe_target(table, target_name)
    readings = table.source.readings if table.source else {}
    columns = [
        describe_column(name, kind, [row[j] for row in table.rows], readings.get(name))
        for j, (name, kind) in enumerate(zip(table.columns, table.kinds))
    ]
    if left_out is None:
        left_out = table.left_out(ColumnChoices(target_name, drop, keep))
    notes = [*table.notes, *target_notes]
    return Description(len(table), columns, target_name, classes, dict(left_out), notes)
