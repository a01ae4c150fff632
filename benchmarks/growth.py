"""What ten times the input costs, and whether the stated limits are true."""

import os
import pickle
from functools import partial
from pathlib import Path

import data
import files
from timing import HERE, against, best, fastest, header, line, process

import pyclf


def command(text, **options):
    return process("-m", "pyclf", *text.split(), **options)


def alone(name, dataset):
    """Seconds, megabytes added to the loaded data, and peak megabytes."""
    Path("data.pickle").write_bytes(pickle.dumps(data.lists(dataset)))
    cost, idle = (best(HERE / "one_model.py", item, "data.pickle", runs=2) for item in (name, None))
    return float(cost.printed), cost.megabytes - idle.megabytes, cost.megabytes


def rows():
    header("ten times the rows", "from", "time", "added memory", "the chapter's cost")
    for name, count, columns, cost in [
        ("LogisticRegression", 5000, 20, "n: 10 times"),
        ("GaussianNB", 5000, 20, "n: 10 times"),
        ("DecisionTreeClassifier", 5000, 20, "n log n for each of log n levels: 16 times"),
        ("KNeighborsClassifier", 5000, 3, "n log n for each of log n levels: 16 times"),
        ("KNeighborsClassifier", 1000, 20, "n for each of n / 5 queries: 100 times"),
        ("SVC", 1000, 20, "n^2: 100 times"),
    ]:
        small, large = (alone(name, f"{n}x{columns}") for n in (count, 10 * count))
        seconds = f"{small[0]:.2f} to {large[0]:.2f} s: {large[0] / small[0]:.0f} times"
        line(name, f"{count}x{columns}", seconds, f"{small[1]:.0f} to {large[1]:.0f} MB", cost)
    peak = alone("SVC", "10000x20")[2]
    print(f"\nPeak megabytes of an SVM trained on 8000x20: {against(peak, 300)}.")


def predicting(columns):
    files.decimals("wide.csv", 100, columns)
    files.decimals("upper.csv", 100, columns, name="X")
    command("train wide.csv --model bayes -o m.json")
    return min(command("predict m.json upper.csv").seconds for _ in range(3))


def svm_file(classes):
    command(f"train {files.decimals('many.csv', 6 * classes, 4, classes)} --model svm -o m.json")
    return os.path.getsize("m.json")


def reporting(classes):
    return command(
        f"report {files.decimals('many.csv', 6 * classes, 4, classes)} -o r.html"
    ).seconds


def tied_neighbours(n):
    X, y = [[i % 2, i % 3] for i in range(n)], [i % 5 for i in range(n)]
    return fastest(lambda: pyclf.KNeighborsClassifier().fit(X, y).predict(X))[0]


def stratified_split(classes):
    y = list(range(classes)) * 5
    return fastest(partial(pyclf.train_test_split, y, stratify=y))[0]


def pruning_path(n):
    X, y, _ = data.lists(f"{n}x4")
    return fastest(partial(pyclf.DecisionTreeClassifier().cost_complexity_pruning_path, X, y))[0]


def shapes():
    header("ten times the size", "from", "cost", "growth (limit)")
    for job, size, what, limit in [
        (predicting, 300, "columns, with the header in another case", 12),
        (svm_file, 10, "classes", 130),
        (reporting, 10, "classes", None),
        (tied_neighbours, 2000, "rows", 20),
        (stratified_split, 300, "classes", 20),
        (pruning_path, 2000, "rows", 20),
    ]:
        small, large = job(size), job(10 * size)
        line(
            job.__name__,
            f"{size} {what}",
            f"{small:.3g} to {large:.3g}",
            against(large / small, limit),
        )
    cost = command(f"train {files.categories('many.csv', 10_000, 1000)} --model logistic -o m.json")
    print(f"\nMegabytes of logistic regression on 1,000 categories: {against(cost.megabytes, 60)}.")


def limits():
    """Jobs at the stated limits, each under a cap of 4 GB, and some just past them."""
    header("at a limit", "command", "cost", "result")
    train, predict = "train d.csv -o m.json --model", "predict m.json d.csv -o p.csv"
    for name, make, jobs in [
        ("1,000,000x8", (files.decimals, 10**6, 8), [f"{train} logistic", f"{predict} --proba"]),
        ("20,000x495", (files.decimals, 20_000, 495), [f"{train} knn", "export m.json -o m.py"]),
        (
            "10,000 rows, 990 classes",
            (files.decimals, 10_000, 4, 990),
            [f"{train} tree", f"{predict} --proba"],
        ),
        ("50,000 rows", (files.decimals, 50_000, 4), [f"{train} forest", "explain m.json d.csv"]),
        ("300 classes", (files.decimals, 1800, 4, 300), [f"{train} svm", "explain m.json d.csv"]),
        ("301 classes", (files.decimals, 1800, 4, 301), [f"{train} svm"]),
        (
            "20,000x1,200 encoded",
            (files.categories, 20_000, 1200),
            [f"{train} knn", "export m.json -o m.py"],
        ),
        (
            "20,000x3,000 encoded",
            (files.categories, 20_000, 3000),
            [f"{train} logistic", f"{train} knn"],
        ),
    ]:
        make[0]("d.csv", *make[1:])
        for job in jobs:
            cost = command(job, check=False)
            last = cost.printed.splitlines()[-1] if cost.printed else ""
            result = last.partition(". ")[0] if last.startswith("pyclf") else "done"
            line(name, " ".join(job.split()[:: len(job.split()) - 1]), cost, result)
