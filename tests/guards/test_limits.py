"""Each limit takes what is within it, refuses what is past it, and stands in the docs."""

import pytest
from support import MESSAGE_LABELS, MESSAGES, ROOT, blobs, prepared_rows, read

import pyclf
from pyclf.guards.limits import LIMITS

X, y = blobs(12, 2, classes=3)
FILE = "a,b\n1,x\n2,y\n3,x\n"
JOBS = {  # for each limit, a job and its size
    "bytes in a file": (lambda: read(FILE), len(FILE)),
    "rows in a file": (lambda: read(FILE), 3),
    "rows": (lambda: pyclf.GaussianNB().fit(X, y), 12),
    "columns": (lambda: read(FILE), 2),
    "cells in a file": (lambda: read(FILE), 6),
    "cells to learn from": (lambda: pyclf.compare(X, y, models=["bayes"], cv=2), 12 * (2 + 3)),
    "probabilities": (lambda: pyclf.GaussianNB().fit(X, y).predict_proba(X), 12 * 3),
    "encoded cells": (lambda: pyclf.OneHotEncoder().fit_transform([["a"], ["b"], ["a"]]), 6),
    "characters of text": (lambda: pyclf.CountVectorizer().fit(MESSAGES), len("".join(MESSAGES))),
    "characters in a message": (lambda: pyclf.CountVectorizer().fit(["to be", "or not"]), 6),
    "different words": (lambda: pyclf.TfidfVectorizer(1).fit(["to be or", "not to be"]), 4),
    "counts of words": (lambda: pyclf.MultinomialNB().fit([{"a": 1}, {"b": 1}], [0, 1]), 4),
    "weights": (lambda: pyclf.LogisticRegression().fit(X, y), 6),
    "covariances": (lambda: pyclf.LinearDiscriminantAnalysis().fit(X, y), 7 * 4),
    "numbers in all the trees": (
        lambda: pyclf.RandomForestClassifier(2, max_depth=1).fit(X, y),
        2 * 3 * 13,
    ),
    "classes in pairs": (lambda: pyclf.SVC().fit(X, y), 3),
}


@pytest.mark.parametrize("what", JOBS)
def test_a_limit_is_sharp(what, monkeypatch):
    job, size = JOBS[what]
    monkeypatch.setitem(LIMITS, what, size)
    job()
    monkeypatch.setitem(LIMITS, what, size - 1)
    with pytest.raises(pyclf.PyclfError, match=f"past the limit of {size - 1} {what}"):
        job()


def test_a_character_that_is_a_word_by_itself_counts_as_five(monkeypatch):
    monkeypatch.setitem(LIMITS, "characters of text", 23)
    pyclf.TfidfVectorizer().fit(["好天气", "ok 👍"])
    with pytest.raises(pyclf.PyclfError, match="counts as 5"):
        pyclf.TfidfVectorizer().fit(["好天气", "ok! 👍"])


def test_the_docs_state_every_limit():
    page = (ROOT / "docs/files.md").read_text(encoding="utf-8")
    assert [what for what, most in LIMITS.items() if f"| {most:,} | {what}" not in page] == []


def test_logistic_regression_never_holds_its_zeros_and_loses_nothing_by_that(monkeypatch):
    rows = [[message, f"v{i}", i % 4] for i, message in enumerate(MESSAGES * 2)]
    table = pyclf.Table(["text", "place", "n"], rows, ["text", "category", "number"])
    model = pyclf.default_pipeline("logistic").fit(table, MESSAGE_LABELS * 2)
    held = [list(row) for row in model[-1].read(prepared_rows(model, table))]
    monkeypatch.setitem(LIMITS, "encoded cells", 1)
    sparse = pyclf.clone(model).fit(table, MESSAGE_LABELS * 2).predict_proba(table)
    dense = pyclf.LogisticRegression().fit(held, MESSAGE_LABELS * 2).predict_proba(held)
    assert [p for p, _ in sparse] == pytest.approx([p for p, _ in dense], abs=1e-9)
