"""Figures from An Introduction to Statistical Learning, computed afresh."""

import math

import pytest
from support import SHARED, close, needs_shared

import pyclf
from pyclf import Table, default_pipeline
from pyclf.core.folds import checked_stratified_folds

pytestmark = needs_shared


def default(*columns):
    table = pyclf.read_csv(SHARED / "islr/Default.csv")
    cells = {name: table.column(name) for name in table.columns}
    cells["income"] = [income / 1000 for income in cells["income"]]
    return Table(list(columns), list(map(list, zip(*map(cells.get, columns))))), cells["default"]


def test_default_on_balance():
    intercept, balance = pyclf.LogisticRegression(alpha=0).fit(*default("balance")).summary().rows
    assert close(intercept[1:4:2], [-10.6513, 0.3612], 5e-5) and close(
        balance[1:4:2], [0.005499, 0.000220], 5e-7
    )
    assert close(balance[2], math.exp(balance[1])) and round(intercept[4], 1) == -29.5


def test_default_on_balance_income_and_student():
    model = pyclf.make_pipeline(
        pyclf.OneHotEncoder(drop="first"), pyclf.LogisticRegression(alpha=0)
    )
    rows = model.fit(*default("balance", "income", "student"))[-1].summary().rows
    assert [row[0] for row in rows] == ["intercept", "balance", "income", "student=Yes, against No"]
    assert close([row[1:4:2] for row in rows[::3]], [[-10.8690, 0.4923], [-0.6468, 0.2363]], 5e-5)
    assert close(
        [row[1:4:2] for row in rows[1:3]], [[0.005737, 0.000232], [0.003033, 0.008203]], 5e-7
    )
    assert [round(row[5], 4) for row in rows[2:]] == [0.7115, 0.0062]


def test_lda_on_default():
    (X, y), model = default("balance", "student"), default_pipeline("lda")
    assert close(pyclf.confusion_matrix(y, model.fit(X, y).predict(X)), [[9644, 23], [252, 81]], 1)
    said = pyclf.FixedThresholdClassifier(model, 0.2).fit(X, y).predict(X)
    assert close(pyclf.confusion_matrix(y, said), [[9431, 236], [138, 195]], 1)


@pytest.mark.parametrize(
    "name, expected", [("lda", [[35, 76], [35, 106]]), ("qda", [[30, 81], [20, 121]])]
)
def test_the_stock_market(name, expected):
    table = pyclf.read_csv(SHARED / "islr/Smarket.csv")
    X, y, cut = (
        table.select(["Lag1", "Lag2"]),
        table.column("Direction"),
        table.column("Year").index(2005),
    )
    said = default_pipeline(name).fit(X[:cut], y[:cut]).predict(X[cut:])
    assert pyclf.confusion_matrix(y[cut:], said) == expected


def test_boosting_on_adult():
    X, y = pyclf.read_csv(SHARED / "real/adult.csv").split_target()
    folds = checked_stratified_folds(y, 5, 0)[:1]
    assert pyclf.cross_val_score(default_pipeline("boosting"), X, y, cv=folds)[0] >= 0.865
