"""Time pyclf against scikit-learn and River in one run, and print the tables of docs/speed.md.

python benchmarks/run.py [models] [whole] [river] [growth]
"""

import os
import pickle
import platform
import subprocess
import sys
import tempfile
import time
from functools import partial
from pathlib import Path

import data
import sklearn
from sklearn.utils import all_estimators
from threadpoolctl import threadpool_info, threadpool_limits

import pyclf

HERE = Path(__file__).parent
THEIRS = dict(all_estimators())
ONE_THREAD = {**os.environ, "OMP_NUM_THREADS": "1", "OPENBLAS_NUM_THREADS": "1"}
ONE_THREAD.pop("PYTHONDONTWRITEBYTECODE", None)  # both sides start from cached bytecode
SETS = ["iris", "breast cancer", "digits", "10000x20"]
LIMITS = {  # for each of SETS, and then for one row
    "LogisticRegression": [2, 12, 170, 55, 0.1],
    "KNeighborsClassifier": [0.7, 18, 90, 145, 0.8],
    "GaussianNB": [0.6, 4, 15, 16, 0.15],
    "SVC": [4, 12, 25, 19, 0.5],
    "DecisionTreeClassifier": [1, 7, 21, 8, 0.1],
}


def fastest(*jobs, seconds=2.0):
    """The best time of each job. They take turns, three times at least, to share any noise."""
    best = [float("inf")] * len(jobs)
    rounds, end = 0, time.perf_counter() + seconds
    while rounds < 3 or time.perf_counter() < end:
        rounds += 1
        for i, job in enumerate(jobs):
            start = time.perf_counter()
            job()
            best[i] = min(best[i], time.perf_counter() - start)
    return best


def fit_and_predict(kind, train, labels, test):
    kind().fit(train, labels).predict(test)


def ratio(name, dataset):
    ours, theirs = fastest(
        partial(fit_and_predict, getattr(pyclf, name), *data.lists(dataset)),
        partial(fit_and_predict, THEIRS[name], *data.arrays(dataset)),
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


def against(value, limit):
    return f"{value:.3g} ({limit}{'' if value <= limit else ', **missed**'})"


def line(*cells):
    print("|", " | ".join(map(str, cells)), "|", flush=True)


def header(*cells):
    print()
    line(*cells)
    line(*["---"] * len(cells))


def models():
    header("time over scikit-learn's (limit)", *SETS, "one row")
    for name, limits in LIMITS.items():
        sets = [s.replace("10000", "2000") if name == "SVC" else s for s in SETS]
        ratios = [*(ratio(name, dataset) for dataset in sets), ratio_for_one_row(name)]
        line(name, *map(against, ratios, limits))
    print(f"\nkNN by kd-tree on 20000x3: {against(ratio('KNeighborsClassifier', '20000x3'), 20)}.")


def process(script, *arguments):
    """The time that a script takes, and the numbers that it prints."""
    start = time.perf_counter()
    command = [sys.executable, HERE / script, *arguments]
    output = subprocess.run(command, env=ONE_THREAD, capture_output=True, check=True).stdout
    return time.perf_counter() - start, list(map(float, output.split()))


def whole():
    header("whole process", "pyclf", "scikit-learn, pandas", "time ratio", "memory ratio")
    with tempfile.TemporaryDirectory() as folder:
        for name in ("penguins", "breast cancer", "digits"):
            path, target = Path(pyclf.__file__).parent / "data/sets/penguins.csv", "species"
            if name != "penguins":
                path, target = Path(folder, "data.csv"), "target"
                data.REAL[name](as_frame=True).frame.to_csv(path, index=False)
            runs = [
                [process("whole_job.py", side, path, target) for side in ("pyclf", "sklearn")]
                for _ in range(7)
            ]
            sides = [(seconds, printed[-1]) for seconds, printed in map(min, zip(*runs))]
            ratios = [ours / theirs for ours, theirs in zip(*sides)]
            cells = [f"{value:.3g}" for value in ratios]
            if name == "penguins":
                cells = list(map(against, ratios, (0.125, 0.15)))
            line(name, *(f"{seconds:.2f} s, {size:.0f} MB" for seconds, size in sides), *cells)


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


def alone(name, dataset):
    """Seconds, megabytes added to the loaded data, and peak megabytes."""
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "data.pickle")
        path.write_bytes(pickle.dumps(data.lists(dataset)))
        seconds, before, peak = min(process("one_model.py", name, path)[1] for _ in range(2))
    return seconds, peak - before, peak


def growth():
    header("ten times the rows", "from", "time", "added memory", "the chapter's cost")
    for name, rows, columns, cost in [
        ("LogisticRegression", 5000, 20, "n: 10 times"),
        ("GaussianNB", 5000, 20, "n: 10 times"),
        ("DecisionTreeClassifier", 5000, 20, "n log n for each of log n levels: 16 times"),
        ("KNeighborsClassifier", 5000, 3, "n log n for each of log n levels: 16 times"),
        ("KNeighborsClassifier", 1000, 20, "n for each of n / 5 queries: 100 times"),
        ("SVC", 1000, 20, "n^2: 100 times"),
    ]:
        small, large = (alone(name, f"{n}x{columns}") for n in (rows, 10 * rows))
        seconds = f"{small[0]:.2f} to {large[0]:.2f} s: {large[0] / small[0]:.0f} times"
        line(name, f"{rows}x{columns}", seconds, f"{small[1]:.0f} to {large[1]:.0f} MB", cost)
    peak = alone("SVC", "10000x20")[2]
    print(f"\nPeak megabytes of an SVM trained on 8000x20: {against(peak, 300)}.")


if __name__ == "__main__":
    blas = {pool.get("architecture") for pool in threadpool_info()} - {None}
    print(f"Python {platform.python_version()}, scikit-learn {sklearn.__version__}, BLAS {blas}")
    parts = {part.__name__: part for part in (models, whole, river, growth)}
    with threadpool_limits(1):
        for name in sys.argv[1:] or parts:
            parts[name]()
