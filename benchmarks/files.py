"""The CSV files that the commands are timed on. Most are made up."""

import csv
from pathlib import Path
from random import Random

import pyclf

BUNDLED = Path(pyclf.__file__).parent / "data/sets"
PENGUINS = BUNDLED / "penguins.csv"
PUBLIC = Path(__file__).resolve().parents[2] / "shared/data"  # not part of the project
ADULT, SMS = PUBLIC / "real/adult.csv", PUBLIC / "real/sms.tsv"  # from UCI


def write(path, header, rows):
    with open(path, "w", newline="") as file:
        csv.writer(file).writerows([header])
        csv.writer(file).writerows(rows)
    return path


def adult():
    """Adult, with a header."""
    with open(ADULT, newline="") as file:
        rows = list(filter(None, csv.reader(file, skipinitialspace=True)))
    return write("adult.csv", [*(f"x{j}" for j in range(14)), "income"], rows)


def decimals(path, rows, columns, classes=2, name="x"):
    """Columns of random decimals, of which the first two tell something of the label."""
    random = Random(0).random

    def row(c):
        told = [c + random() * 1.5, c * 7 % classes + random() * 1.5]
        return [f"{x:.5f}" for x in told + [random() for _ in range(columns - 3)]] + [f"c{c}"]

    header = [f"{name}{j}" for j in range(columns - 1)] + ["label"]
    return write(path, header, (row(i % classes) for i in range(rows)))


def categories(path, rows, count):
    """A number, and a column of many categories."""
    random = Random(0)
    draws = ((random.random(), random.randrange(count)) for _ in range(rows))
    lines = ((f"{x:.3f}", f"v{v}", "ab"[x + v % 3 / 2 + random.random() > 1.5]) for x, v in draws)
    return write(path, ["x", "place", "label"], lines)


def flags(path, rows, columns, classes):
    """Columns of 0 and 1, like symptoms. Each class has a few that are mostly 1."""
    random = Random(0)
    signs = [set(random.sample(range(columns), 8)) for _ in range(classes)]

    def row(c):
        chances = [0.8 if j in signs[c] else 0.02 for j in range(columns)]
        return [*(int(random.random() < chance) for chance in chances), f"c{c}"]

    header = [*(f"sign{j}" for j in range(columns)), "label"]
    return write(path, header, (row(random.randrange(classes)) for _ in range(rows)))
