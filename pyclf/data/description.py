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
from ..table.values import CLOCKS, Cell, Label, Row, as_shown, show


@dataclass
class Description:
    rows: int
    columns: list[dict[str, object]]  # name, kind, missing, and the range or the commonest values
    target: str
    classes: list[tuple[Cell, int]]  # empty if the target cannot be learnt
    left_out: dict[str, str]
    notes: list[str]

    def to_pass_on(self, private: Collection[str]) -> Description:
        """Without anything of a dropped column but its name, or any value of one that is left out
        or `private`.
        """
        columns: list[dict[str, object]] = []
        for own in self.columns:
            reason = self.left_out.get(str(own["name"]), "")
            shown = (
                ["name"]
                if reason == DROPPED
                else ["name", "kind", "missing"]
                if reason or own["name"] in private
                else list(own)
            )
            columns.append({key: own[key] for key in shown})
        hidden = [repr(name) for name in [*self.left_out, *private]]
        notes = [re.sub(r", from .*, as a title", ", a title", note) for note in self.notes]
        return replace(
            self, columns=columns, notes=[n for n in notes if not any(h in n for h in hidden)]
        )

    def tables(self) -> Sections:
        lines: list[Row] = []
        for column in self.columns:
            name, kind, missing = cast(
                Row, [column.get(key, "") for key in ("name", "kind", "missing")]
            )
            lines.append([name, kind, missing, summary(column)])
        sections = [Section(f"{self.rows:,} rows", ("column", "kind", "missing", "values"), lines)]
        if self.classes:
            n = sum(count for _, count in self.classes)
            lines = [[show(label), count, f"{count / n:.1%}"] for label, count in self.classes]
            sections.append(Section(f"Target: {self.target}", ("class", "rows", "share"), lines))
        if self.left_out:
            sections.append(Section("Left out", ("column", "reason"), list(self.left_out.items())))
        return Sections([*sections, Section("Notes", ("",), [[note] for note in self.notes])])


def summary(column: dict[str, object]) -> str:
    if "distinct" not in column:
        return ""
    if "min" in column:
        return f"{show(column['min'], 6)} to {show(column['max'], 6)}"
    commonest = cast("list[tuple[Cell, int]]", column["commonest"])
    values = [f"{shortened(show(value))} ({count})" for value, count in commonest]
    if column["distinct"] != len(values):
        values[2 if column["kind"] == "category" else 1 :] = [f"... {column['distinct']:,} in all"]
    return ", ".join(values)


def shortened(text: str) -> str:
    return text if len(text) <= 24 else text[:21] + "..."


def describe_column(
    name: str, kind: str, cells: list[Cell], reading: Reading | None
) -> dict[str, object]:
    counts = Counter(cell for cell in cells if cell is not None)
    facts = {"name": name, "kind": kind, "missing": cells.count(None), "distinct": len(counts)}
    numbers = [cell for cell in counts if isinstance(cell, (int, float))]
    mark = reading.order if reading and reading.kind == "time" else kind
    if numbers and mark in ("date", *CLOCKS):
        low, high = (show(as_shown(mark, end(numbers))) for end in (min, max))
        return {**facts, "min": low, "max": high}
    if numbers and kind != "category":
        return {**facts, "min": min(numbers), "max": max(numbers)}
    return {**facts, "commonest": counts.most_common(3)}


def describe(
    table: Table,
    target: NameOrPosition | None = None,
    drop: Sequence[NameOrPosition] = (),
    keep: Sequence[NameOrPosition] = (),
    left_out: Mapping[str, str] | None = None,
) -> Description:
    """The description of a table. `left_out` has a plan's reasons, if a plan could be made."""
    name, notes = table.target_name(target), list(table.notes)
    cells, kind, merges = table.labels(name)
    labels: list[Label] = non_missing(cells)
    classes: list[tuple[Cell, int]] = []
    try:
        check_target(labels, f"The target {name!r}", kind)
        classes += Counter(labels).most_common()
        notes += merges
    except PyclfError as error:
        notes.append(str(error))
    if len(labels) < len(table):
        notes.append(f"{len(table) - len(labels)} row(s) have no {name!r}, and will be left out.")
    readings = table.source.readings if table.source else {}
    columns = [
        describe_column(column, kind, [row[j] for row in table.rows], readings.get(column))
        for j, (column, kind) in enumerate(zip(table.columns, table.kinds))
    ]
    reasons = (
        table.left_out(ColumnChoices(name, drop, keep)) if left_out is None else dict(left_out)
    )
    return Description(len(table), columns, name, classes, reasons, notes)
