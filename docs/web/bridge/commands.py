"""Run pyclf's commands for "Your own CSV", and pass on their results as tables and notes."""

from __future__ import annotations

import csv
import re
from contextlib import redirect_stderr
from io import StringIO
from itertools import islice
from pathlib import Path
from typing import Any

from pyclf.cli import commands
from pyclf.cli.main import main, parser_for
from pyclf.core.explanation import Section, Sections
from pyclf.data.description import Description, column_line, shorten_value
from pyclf.data.reader import grid_of
from pyclf.guards.errors import PyclfError, comma_list
from pyclf.storage.model_file import load
from pyclf.table.values import show
from pyclf.workflow.comparison import Comparison

from .news import table, tell

OUTPUT = Path("/tmp/output")
ROWS_SHOWN = COLUMNS_SHOWN = 8  # of a file that has been labelled
WRITERS = ("train", "report", "predict")


class StandardError(StringIO):
    """A terminal, as far as a command can tell. It passes on the notes and the progress bar."""

    failure = ""

    def isatty(self) -> bool:
        return True

    def write(self, text: str) -> int:
        if bar := re.match(r"\r\[([# ]+)\](.*)", text):
            tell("progress", text=bar[2].strip(), share=bar[1].count("#") / len(bar[1]))
        elif text.startswith("pyclf: "):
            self.failure = re.sub(r" See `pyclf \w+ --help`\.$", "", text.removeprefix("pyclf: "))
        elif note := text.removeprefix("note: ").removesuffix(f"Wrote {OUTPUT}.").strip():
            tell("note", text=note)
        return len(text)


def tell_result(result: object) -> None:
    """Pass on what `compare` or `train` would print."""
    assert isinstance(result, (Comparison, Sections))
    for section in result.parts() if isinstance(result, Sections) else [result.section()]:
        tell("table", table=table(section))
    for remark in result.remarks() if isinstance(result, Comparison) else []:
        tell("note", text=show(remark))


def tell_description(facts: Any) -> None:
    """Pass on what `describe --json` would print, as the page needs it beside its controls."""
    description = Description(**facts)
    columns = []
    for column in description.columns:
        name, kind, missing, values = column_line(column)
        left_out = description.left_out.get(str(name), "")
        cells = {"name": name, "kind": kind, "missing": missing, "values": values}
        columns.append({**cells, "leftOut": left_out})
    classes = [(str(label), count) for label, count in description.classes]
    tell("description", target=description.target, columns=columns, classes=classes)
    for note in description.notes:
        tell("note", text=show(note))


def first_labels(path: Path) -> dict[str, object]:
    """The first rows of what `predict` wrote, with the columns that it added moved to the front."""
    with path.open(encoding="utf-8", newline="") as file:
        lines = list(islice(csv.reader(file), 1 + ROWS_SHOWN))
    added = lines[0].index("prediction")
    for line in lines[1:]:
        line[added + 1 :] = [f"{float(probability):.3f}" for probability in line[added + 1 :]]
    header, *rows = [
        [*line[added:], *map(shorten_value, line[:added][:COLUMNS_SHOWN])] for line in lines
    ]
    return table(Section("The first labels", header, rows))


def run_command(words: list[str]) -> str | None:
    """Run a command, and return the text of the file that it writes, if it writes one."""
    commands.print_result, commands.print_json = tell_result, tell_description  # type: ignore[assignment]
    writes = words[0] in WRITERS
    with redirect_stderr(StandardError()) as standard_error:
        failed = main([*words, "-o", str(OUTPUT)] if writes else words)
    if failed:
        raise PyclfError(standard_error.failure)
    if not writes:
        return None
    if words[0] == "predict":
        tell("table", table=first_labels(OUTPUT))
    text = OUTPUT.read_bytes().decode()
    OUTPUT.unlink()
    return text


def column_names(words: list[str]) -> list[str]:
    """The names of a file's columns. They are known even if a cell of it cannot be read."""
    args = parser_for(words).parse_args(words)
    return list(grid_of(commands.input_bytes(args.data), commands.reading_options(args, {})).cells)


def model_classes(name: str) -> str:
    """The classes of a saved model, in words. Any other file is refused."""
    return comma_list(load(name).class_list)
