"""Fit and predict, in this process, over the time of scikit-learn's class of the same name."""

from functools import partial

import data
import pandas
from files import ADULT
from sklearn.utils import all_estimators
from timing import against, fastest, header, line
from whole_job import their_pipeline

import pyclf

THEIRS = dict(all_estimators())
SETS = ["iris", "breast cancer", "digits", "10000x20"]
LIMITS = {  # for each of SETS, and then for one row
    "LogisticRegression": [2, 12, 170, 55, 0.1],
    "KNeighborsClassifier": [0.7, 18, 90, 145, 0.8],
    "GaussianNB": [0.6, 4, 15, 16, 0.15],
    "SVC": [4, 12, 25, 19, 0.5],
    "DecisionTreeClassifier": [1, 7, 21, 8, 0.1],
    "RandomForestClassifier": [None, 4, 15, None, None],
    "GradientBoostingClassifier": [None, 4, None, 1, None],
    "LinearDiscriminantAnalysis": [None] * 5,
}
RAW_LIMITS = {
    "logistic": ("LogisticRegression", 15),
    "tree": ("DecisionTreeClassifier", 2.5),
    "boosting": ("GradientBoostingClassifier", 3),
}


def fit_and_predict(kind, train, labels, test):
    kind().fit(train, labels).predict(test)


def ratio(name, dataset, peer=None):
    ours, theirs = fastest(
        partial(fit_and_predict, getattr(pyclf, name), *data.lists(dataset)),
        partial(fit_and_predict, THEIRS[peer or name], *data.arrays(dataset)),
    )
    return ours / theirs


def one_by_one(model, rows):
    for row in rows:
        model.predict(row)


def ratio_for_one_row(name):
    jobs = []
    for kind, parts in ((getattr(pyclf, name), data.lists), (THEIRS[name], data.arrays)):
        train, labels, test = parts("breast cancer")
        rows = [test[i : i + 1] for i in range(len(test))]
        jobs.append(partial(one_by_one, kind().fit(train, labels), rows))
    ours, theirs = fastest(*jobs)
    return ours / theirs


def models():
    header("time over scikit-learn's (limit)", *SETS, "one row")
    for name, limits in LIMITS.items():
        sets = [s.replace("10000", "2000") if name == "SVC" else s for s in SETS]
        ratios = [*(ratio(name, dataset) for dataset in sets), ratio_for_one_row(name)]
        line(name, *map(against, ratios, limits))
    peer = "HistGradientBoostingClassifier"
    line(f"over {peer}", *(against(ratio("GradientBoostingClassifier", s, peer)) for s in SETS), "")
    print(f"\nkNN by kd-tree on 20000x3: {against(ratio('KNeighborsClassifier', '20000x3'), 20)}.")


def raw():
    """scikit-learn's encoder is sparse by default, which slows its trees, and speeds the rest."""
    header("raw Adult, over scikit-learn's pipeline (limit)", "sparse", "dense")
    X, y = pyclf.read_csv(ADULT).split_target()
    frame = pandas.DataFrame(X.rows, columns=X.columns)
    for name, (peer, limit) in RAW_LIMITS.items():
        jobs = [(partial(pyclf.default_pipeline, name), X)]
        jobs += [
            (partial(their_pipeline, THEIRS[peer], frame, item), frame) for item in (True, False)
        ]
        timed = []
        for kind, table in jobs:
            train, test, labels, _ = pyclf.train_test_split(table, y, test_size=0.2)
            timed.append(partial(fit_and_predict, kind, train, labels, test))
        ours, *theirs = fastest(*timed)
        line(name, *(against(ours / item, limit) for item in theirs))


def stream(kind, train, labels, test):
    model = kind()
    for row, label in zip(train, labels):
        model.learn_one(row, label)
    for row in test:
        model.predict_one(row)


def river():
    from river import linear_model, naive_bayes

    sets = ["breast cancer", "10000x20"]
    header("time over River's", *sets)
    for kind in (linear_model.LogisticRegression, naive_bayes.GaussianNB):
        cells = []
        for dataset in sets:
            train, labels, test = parts = data.lists(dataset)
            train, test = ([dict(enumerate(row)) for row in rows] for rows in (train, test))
            ours, theirs = fastest(
                partial(fit_and_predict, getattr(pyclf, kind.__name__), *parts),
                partial(stream, kind, train, labels, test),
            )
            cells.append(f"{ours / theirs:.2g}")
        line(kind.__name__, *cells)
