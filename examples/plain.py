"""Not an example. It turns a bundled table into the plain lists that a chapter takes."""

from collections.abc import Sequence
from typing import cast

from pyclf import Table
from pyclf.chapters import preparation
from pyclf.maths.matrix import Matrix


def as_numbers(table: Table, labels: Sequence[object]) -> tuple[Matrix, list[int]]:
    """X and y, without the rows that have a missing value. The classes are numbered from 0, in
    alphabetical order.
    """
    classes = sorted(set(labels), key=str)
    complete = [i for i, row in enumerate(table) if None not in row]
    return cast(Matrix, [table[i] for i in complete]), [classes.index(labels[i]) for i in complete]


def standardised(X_train: Matrix, X_test: Matrix) -> tuple[Matrix, Matrix]:
    """Both sets as z-scores, by the means and deviations of the training set."""
    model = preparation.learn(X_train)
    train = [preparation.prepare(model, x) for x in X_train]
    return train, [preparation.prepare(model, x) for x in X_test]
