"""Ordinary jobs with raw data: a default pipeline's fit, over that of scikit-learn's same one."""

import csv
from functools import partial

import files
import pandas
from sklearn.ensemble import RandomForestClassifier
from sklearn.feature_extraction.text import CountVectorizer, TfidfVectorizer
from sklearn.linear_model import LogisticRegression
from sklearn.neural_network import MLPClassifier
from sklearn.pipeline import make_pipeline
from sklearn.tree import DecisionTreeClassifier
from timing import against, fastest, header, line, process
from whole_job import their_pipeline

import pyclf

SLOWEST = [
    ("tables/carData_Blackmore.csv", "network"),
    ("tables/ChickWeight.csv", "perceptron"),
    ("tables/colon.csv", "qda"),
    ("real/sms.tsv", "lda"),
    ("tables/fgl.csv", "boosting"),
    ("tables/ohio.csv", "svm"),
]


def on_words(kind):
    return make_pipeline(CountVectorizer(max_features=1000, token_pattern=r"\w+"), kind())


def timed(job, ours, theirs, limit=None):
    ours, theirs = fastest(ours, theirs)
    line(job, f"{ours:.2f} s", against(ours / theirs, limit))


def pipelines():
    header("default pipeline", "pyclf", "over scikit-learn's (limit)")
    messages, labels = pyclf.read_csv(files.SMS).split_target(1)
    for rows, limit in ((2000, 10), (len(labels), None)):
        X, y = messages[:rows], labels[:rows]
        texts = X.column(1)
        for name, kind in (("tree", DecisionTreeClassifier), ("forest", RandomForestClassifier)):
            ours = partial(pyclf.default_pipeline(name).fit, X, y)
            timed(f"{name}, {rows:,} messages", ours, partial(on_words(kind).fit, texts, y), limit)
    jobs = [
        partial(kind().fit_transform, texts) for kind in (pyclf.TfidfVectorizer, TfidfVectorizer)
    ]
    timed(f"TfidfVectorizer, {len(texts):,} messages", *jobs, 3)

    flags = pyclf.read_csv(files.flags("flags.csv", 2000, 120, 30)).split_target()
    tumours = pyclf.read_csv(files.BUNDLED / "wisconsin.csv").split_target()
    for job, name, kind, (X, y), limit in (
        ("120 flags and 30 classes", "logistic", LogisticRegression, flags, 60),
        (
            "768 rows",
            "network",
            MLPClassifier,
            pyclf.read_csv(files.decimals("d.csv", 768, 9)).split_target(),
            4,
        ),
        ("wisconsin", "network", MLPClassifier, tumours, 4),
    ):
        frame = pandas.DataFrame(X.rows, columns=X.columns)
        theirs = partial(their_pipeline(kind, frame).fit, frame, y)
        timed(f"{name}, {job}", partial(pyclf.default_pipeline(name).fit, X, y), theirs, limit)


def slowest():
    """The commands' jobs on public tables that have been the slowest for their size."""
    header("compare --jobs 1", "seconds", "milliseconds a cell")
    with open(files.PUBLIC / "tables/index.csv", newline="") as index:
        targets = {row["file"]: row["target"] for row in csv.DictReader(index)}
    for name, model in SLOWEST:
        path = files.PUBLIC / name
        table = pyclf.read_csv(path)
        options = ["--target", targets.get(path.name, 1), "--models", model, "--jobs", 1]
        seconds = process("-m", "pyclf", "compare", path, *options).seconds
        per_cell = 1000 * seconds / (len(table) * len(table.columns))
        line(f"{model} on {path.name}", f"{seconds:.1f}", f"{per_cell:.2f}")
