"""The four small data sets that come with pyclf."""

from __future__ import annotations

from typing import NamedTuple

from ..core.errors import check_choice
from ..core.table import Table
from .options import Options
from .reader import read_table


class Dataset(NamedTuple):
    target: str
    credit: str


DATASETS = {
    "iris": Dataset(
        "species", "Fisher (1936); the UCI copy, whose rows 35 and 38 differ from the paper"
    ),
    "penguins": Dataset("species", "Gorman, Williams and Fraser (2014), Palmer Station LTER; CC0"),
    "weather": Dataset("play", "Quinlan (1986)"),
    "wisconsin": Dataset("diagnosis", "Wolberg and Mangasarian (1990), UCI; without the id column"),
}


def dataset_bytes(name: str) -> bytes:
    from pkgutil import get_data  # unlike `open`, it can read inside a zip file

    check_choice("data set", name, DATASETS)
    return get_data(__name__, f"sets/{name}.csv") or b""


def load_dataset(name: str) -> Table:
    """One of "iris", "penguins", "weather" and "wisconsin", with its usual target set.

    >>> load_dataset("weather")
    <Table of 14 rows: outlook, temperature, humidity, windy, play>
    """
    return credited(read_table(dataset_bytes(name), Options()), name)


def credited(table: Table, name: str) -> Table:
    table.target = DATASETS[name].target
    table.notes.append(f"Source: {DATASETS[name].credit}.")
    return table
