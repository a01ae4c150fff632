"""How large a job may be. Within these limits it fits into 4 GB, and past them it is refused."""

from .errors import PyclfError

LIMITS = {
    "bytes in a file": 200_000_000,
    "bytes in a model file": 1_000_000_000,
    "rows in a file": 5_000_000,
    "rows": 1_000_000,
    "columns": 20_000,
    "cells in a file": 20_000_000,
    "cells to learn from": 10_000_000,
    "probabilities": 10_000_000,
    "encoded cells": 25_000_000,
    "characters of text": 50_000_000,
    "characters in a message": 10_000_000,
    "different words": 4_000_000,
    "counts of words": 10_000_000,
    "weights": 500_000,
    "covariances": 20_000_000,
    "numbers in all the trees": 50_000_000,
    "classes in pairs": 300,
}
LETTERS_A_WORD = 5  # with its space, in ordinary text
TAKE_A_SAMPLE = "Take a sample of the rows."


def check_limit(what: str, count: int, remedy: str = TAKE_A_SAMPLE) -> None:
    """Refuse a count that is above `LIMITS[what]`. The message ends with the remedy."""
    if count > LIMITS[what]:
        raise PyclfError(f"This is past the limit of {LIMITS[what]:,} {what}. {remedy}")


def check_training_size(rows: int, columns: int, classes: int = 0) -> None:
    """Refuse training data with too many rows or cells.

    Give `classes` if the model keeps a score for each row and class. A class then costs as much
    memory as a column.
    """
    check_limit("rows", rows)
    remedy = TAKE_A_SAMPLE
    if classes:
        remedy = f"There are {rows:,} rows, {columns:,} columns and {classes:,} classes. {remedy}"
    check_limit("cells to learn from", rows * (columns + classes), remedy)


def check_probabilities(rows: int, classes: int) -> None:
    """Refuse to predict more probabilities at once than the limit allows."""
    check_limit("probabilities", rows * classes, "Ask for fewer rows at a time.")
