"""What `predict` does: label a file's rows, write them as CSV, and score them if it can."""

from __future__ import annotations

import csv
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from io import StringIO
from itertools import chain
from typing import Optional, cast

from ..core.optional import method_named
from ..core.predictor import Predictor
from ..core.schema import Schema
from ..data.cells import FileCells
from ..data.decimals import is_numeral
from ..guards.errors import comma_list, warn
from ..guards.limits import check_probabilities
from ..guards.progress import Progress
from ..table.profiles import difference_in_words
from ..table.table import Table
from ..table.values import Cell, Label, Row, strip_spaces

BATCH = 1000  # rows predicted between two reports of progress
MOST_RESPELLINGS = 12  # that a note lists


def predict_in_batches(
    model: Predictor, table: Table, proba: bool, progress: Progress
) -> tuple[list[Label], list[list[float]]]:
    """The label of each row, and each row's probabilities, which are an empty list unless `proba`.

    It first warns of whatever in the table is unlike the training rows.
    """
    check_probabilities(len(table) if proba else 0, len(model.class_list))
    # This also checks all the rows, so that a fault is named by its true row and not a batch's.
    for message in differences_from_training(model.schema_, table):
        warn(message)
    labels: list[Label] = []
    probabilities: list[list[float]] = []
    for start in range(0, len(table), BATCH):
        progress("predicting", start, len(table))
        batch = table.take(range(start, min(start + BATCH, len(table))))
        labels += model.predict(batch)
        if proba:
            probabilities += method_named(model, "predict_proba")(batch)
    return labels, probabilities


def spreadsheet_text(cell: Cell) -> str:
    """A cell's text, after an apostrophe if a spreadsheet would otherwise run it as a formula.

    >>> spreadsheet_text("=1+1"), spreadsheet_text("-3.5"), spreadsheet_text(None)
    ("'=1+1", '-3.5', '')
    """
    text = "" if cell is None else str(cell)
    like_formula = text.lstrip().startswith(("=", "+", "-", "@")) or text.startswith(("\t", "\r"))
    return "'" + text if like_formula and not is_numeral(text.strip(" ")) else text


def csv_line(row: Sequence[Cell]) -> str:
    """A row as one line of CSV that is safe for a spreadsheet, without a line ending."""
    line = StringIO()
    csv.writer(line).writerow(map(spreadsheet_text, row))
    return line.getvalue().removesuffix("\r\n")


def csv_lines(table: Table, added: Mapping[str, Sequence[Cell]]) -> Iterator[str]:
    """The lines of CSV for a table's header and rows as its file had them, with columns added.

    A column of the file that has the name of an added one gets "earlier_" before its name, as often
    as it takes to make a new name.
    """
    assert isinstance(table.file, FileCells)
    header = []
    for original in table.file.grid.header:
        name = original
        while name.strip() in added or (name != original and name in table.columns):
            name = "earlier_" + name.strip()
        header.append(name)
    rows = zip(*map(table.texts, table.columns), *added.values())
    return map(csv_line, chain([[*header, *added]], rows))


def score_notes(model: Predictor, table: Table, predictions: Sequence[Label]) -> Iterator[str]:
    """Notes on how well the predictions match the true labels, if the table's file has those."""
    target = table.target
    if target is None or table.file is None:
        return
    truth = cast("list[Optional[Label]]", table.column(target))
    yield from respelling_notes(target, table.file.texts(target), truth)
    pairs = [(true, predicted) for true, predicted in zip(truth, predictions) if true is not None]
    if not pairs:
        return
    true_labels = dict.fromkeys(true for true, _ in pairs)
    unknown = [label for label in true_labels if label not in model.class_list]
    if len(unknown) == len(true_labels):
        yield (
            f"No score: the labels in {target!r} ({comma_list(unknown)}) share nothing with the "
            f"model's ({comma_list(model.class_list)}). Spell them alike to get one."
        )
        return
    yield from accuracy_and_recall_notes(target, pairs, unknown)
    labelled_rows = [i for i, true in enumerate(truth) if true is not None]
    if are_training_rows(model.schema_, table, labelled_rows):
        yield "These are the training rows, so this is no test. `train` printed a fair figure."
    else:
        yield "This is a test only if the model was not trained on these rows."


def respelling_notes(
    target: str, texts: Sequence[str], truth: Sequence[Optional[Label]]
) -> Iterator[str]:
    """A note on the texts of the target column that were read as labels spelt otherwise, if any."""
    label_of_text = dict(zip(map(strip_spaces, texts), truth))
    respellings = [
        f"{text!r} as {label!r}"
        for text, label in label_of_text.items()
        if label is not None and text != str(label)
    ]
    if len(respellings) > MOST_RESPELLINGS:
        respellings[MOST_RESPELLINGS:] = ["..."]
    if respellings:
        yield f"In {target!r}, read {', '.join(respellings)}."


def accuracy_and_recall_notes(
    target: str, pairs: Sequence[tuple[Label, Label]], unknown: Sequence[Label]
) -> Iterator[str]:
    """Two notes on some pairs of a true and a predicted label: the accuracy beside the baseline's,
    with the labels that are `unknown` to the model; and the recall of each class.
    """
    sizes = Counter(true for true, _ in pairs)
    hits = Counter(true for true, predicted in pairs if true == predicted)
    right = sum(hits.values())
    [(commonest, commonest_size)] = sizes.most_common(1)
    accuracy_note = (
        f"Accuracy on {target!r}: {right / len(pairs):.3f} ({right} of {len(pairs)} rows). "
        f"The baseline, which always says {commonest!r}, gets {commonest_size / len(pairs):.3f}."
    )
    if unknown:
        accuracy_note += f" The model does not know the label(s) {comma_list(unknown)}."
    yield accuracy_note
    recalls = [
        f"{label!r} {hits[label] / size:.3f} ({hits[label]} of {size})"
        for label, size in sizes.most_common()
    ]
    yield f"Recall: {', '.join(recalls)}."


def are_training_rows(schema: Schema, table: Table, indices: list[int]) -> bool:
    """Whether these rows of a table are the ones that a model was trained on, to judge by the
    profile of each column. It is False if the model keeps no profiles.
    """
    if not schema.profiles:
        return False
    return schema.profiles == schema.profiles_of(rows_as_in_training(schema, table.take(indices)))


def rows_as_in_training(schema: Schema, table: Table) -> list[Row]:
    """The table's rows, checked, with the model's columns and its spelling of each category."""
    return schema.respell(schema.check(table.select(schema.columns).rows))


def differences_from_training(schema: Schema, table: Table) -> Iterator[str]:
    """A message for each column whose range or missing values are unlike those in training, and
    for each that has new categories.

    A new category gives the model no evidence, which matters if it is an old one in another form.
    Dates are expected to move on, so their range is not compared.
    """
    rows = rows_as_in_training(schema, table)
    columns = zip(schema.columns, schema.kinds, schema.profiles, zip(*rows))
    for name, kind, profile, cells in columns:
        are_amounts = kind == "number" and name not in schema.marks
        if difference := difference_in_words(profile, cells, are_amounts):
            yield (
                f"Column {name!r} {difference} in training. Check its unit and source, or train "
                "again."
            )
    for j in schema.spellings:
        unseen = [row[j] for row in rows if row[j] not in schema.known_sets[j]]
        if unseen:
            yield (
                f"{len(unseen)} row(s) have a {schema.columns[j]!r} that training never saw: "
                f"{comma_list(dict.fromkeys(unseen), 3)}."
            )
