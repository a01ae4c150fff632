"""What `predict` does: label a file's rows, write them as CSV, and score them if it can."""

from __future__ import annotations

import csv
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from io import StringIO
from itertools import chain
from typing import Optional, cast

from ..core.optional import method_of
from ..core.predictor import Predictor
from ..core.schema import Schema
from ..data.cells import FileCells
from ..data.decimals import is_numeral
from ..guards.errors import comma_list, warn
from ..guards.limits import check_probabilities
from ..guards.progress import Progress
from ..table.profiles import difference_in_words
from ..table.table import Table
from ..table.values import Cell, Label, Row, trimmed

BATCH = 1000  # rows predicted between two reports of progress


def predictions(
    model: Predictor, table: Table, proba: bool, progress: Progress
) -> tuple[list[Label], list[list[float]]]:
    """The label of each row, and with `proba` its probabilities."""
    check_probabilities(len(table) * proba, len(model.class_list))
    # This also checks all the rows, so that a fault is named by its true row and not a batch's.
    for message in unseen_notes(model.schema_, table):
        warn(message)
    labels: list[Label] = []
    shares: list[list[float]] = []
    for start in range(0, len(table), BATCH):
        progress("predicting", start, len(table))
        batch = table.take(range(start, min(start + BATCH, len(table))))
        labels += model.predict(batch)
        shares += method_of(model, "predict_proba")(batch) if proba else []
    return labels, shares


def as_text(cell: Cell) -> str:
    """A cell for a spreadsheet. An apostrophe keeps it from being run as a formula.

    >>> as_text("=1+1"), as_text("-3.5"), as_text(None)
    ("'=1+1", '-3.5', '')
    """
    text = "" if cell is None else str(cell)
    risky = text.lstrip().startswith(("=", "+", "-", "@")) or text.startswith(("\t", "\r"))
    return "'" + text if risky and not is_numeral(text.strip(" ")) else text


def csv_line(row: Sequence[Cell]) -> str:
    line = StringIO()
    csv.writer(line).writerow(map(as_text, row))
    return line.getvalue().removesuffix("\r\n")


def csv_lines(table: Table, added: Mapping[str, Sequence[Cell]]) -> Iterator[str]:
    """Each row as it came, and then the added columns. One that had such a name is renamed."""
    assert isinstance(table.file, FileCells)
    header = list(table.file.grid.header)
    for j, name in enumerate(header):
        while header[j].strip() in added or (header[j] != name and header[j] in table.columns):
            header[j] = "earlier_" + header[j].strip()
    rows = zip(*map(table.texts, table.columns), *added.values())
    return map(csv_line, chain([[*header, *added]], rows))


def score_notes(model: Predictor, table: Table, predictions: Sequence[Label]) -> Iterator[str]:
    target = table.target
    if target is None or table.file is None:
        return
    truth = cast("list[Optional[Label]]", table.column(target))
    pairs = [(true, given) for true, given in zip(truth, predictions) if true is not None]
    unknown = [label for label in dict.fromkeys(truth) if label not in [None, *model.class_list]]
    written = dict(zip(map(trimmed, table.file.texts(target)), truth))
    merged = [
        f"{text!r} as {c!r}" for text, c in written.items() if c is not None and text != str(c)
    ]
    if merged:
        yield f"In {target!r}, read {', '.join(merged[:12])}{', ...' * (len(merged) > 12)}."
    if pairs and all(true not in model.class_list for true, _ in pairs):
        yield (
            f"No score: the labels in {target!r} ({comma_list(unknown)}) share nothing with the "
            f"model's ({comma_list(model.class_list)}). Spell them alike to get one."
        )
    elif pairs:
        sizes = Counter(true for true, _ in pairs)
        found = Counter(true for true, given in pairs if true == given)
        right, [(commonest, most)] = sum(found.values()), sizes.most_common(1)
        yield (
            f"Accuracy on {target!r}: {right / len(pairs):.3f} ({right} of {len(pairs)} rows). "
            f"The baseline, which always says {commonest!r}, gets {most / len(pairs):.3f}."
            + f" The model does not know the label(s) {comma_list(unknown)}."
            * bool(unknown)
        )
        recalls = [f"{c!r} {found[c] / n:.3f} ({found[c]} of {n})" for c, n in sizes.most_common()]
        yield f"Recall: {', '.join(recalls)}."
        schema, labelled = model.schema_, [i for i, true in enumerate(truth) if true is not None]
        if schema.profiles and schema.profiles == schema.profiles_of(
            rows_of(schema, table.take(labelled))
        ):
            yield "These are the training rows, so this is no test. `train` printed a fair figure."
        else:
            yield "This is a test only if the model was not trained on these rows."


def rows_of(schema: Schema, table: Table) -> list[Row]:
    return schema.respell(schema.check(table.select(schema.columns).rows))


def unseen_notes(schema: Schema, table: Table) -> Iterator[str]:
    """What is unlike training. A new category is no evidence, which matters if it is an old one in
    another form. Dates are expected to move on.
    """
    rows = rows_of(schema, table)
    for name, kind, old, cells in zip(schema.columns, schema.kinds, schema.profiles, zip(*rows)):
        if how := difference_in_words(old, cells, kind == "number" and name not in schema.marks):
            yield f"Column {name!r} {how} in training. Check its unit and source, or train again."
    for j in schema.spellings:
        new = [row[j] for row in rows if row[j] not in schema.known_sets[j]]
        if new:
            yield (
                f"{len(new)} row(s) have a {schema.columns[j]!r} that training never saw: "
                f"{comma_list(dict.fromkeys(new), 3)}."
            )
