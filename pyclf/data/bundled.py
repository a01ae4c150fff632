"""The data sets that come with pyclf, and the credit for each."""

from typing import NamedTuple

from ..guards.settings import check_choice
from ..table.table import Table
from .columns import typed_table
from .options import Options
from .reader import grid_of


class Dataset(NamedTuple):
    """What is known of a bundled data set, and cannot be read from its file."""

    target: str
    credit: str
    keeps_constants: bool = False  # True if a column that never varies is a feature all the same


CC_BY = "CC BY 4.0, https://creativecommons.org/licenses/by/4.0/"
DATASETS = {
    "iris": Dataset(
        "species", "Fisher (1936); the UCI copy, whose rows 35 and 38 differ from the paper"
    ),
    "penguins": Dataset("species", "Gorman, Williams and Fraser (2014), Palmer Station LTER; CC0"),
    "weather": Dataset("play", "Quinlan (1986)"),
    "wisconsin": Dataset("diagnosis", "Wolberg and Mangasarian (1990), UCI; without the id column"),
    "wine": Dataset("cultivar", f"Forina and others; Aeberhard and Forina (1991), UCI; {CC_BY}"),
    "breast_cancer": Dataset("diagnosis", f"Wolberg, Street and Mangasarian (1995), UCI; {CC_BY}"),
    "messages": Dataset("label", "made up, and model-labelled"),
    # Three pixels are blank in every image, but without them a row is no longer 8 by 8.
    "digits": Dataset(
        "digit", f"Alpaydin and Kaynak (1998), UCI's test part; {CC_BY}", keeps_constants=True
    ),
}


def dataset_bytes(name: str) -> bytes:
    """The CSV file of a bundled data set. An unknown name is refused."""
    from pkgutil import get_data  # unlike `open`, it can read inside a zip file

    check_choice("data set", name, DATASETS)
    return get_data(__name__, f"sets/{name}.csv") or b""


def load_dataset(name: str) -> Table:
    """A bundled data set, with its usual target set.

    It is "iris", "penguins", "weather", "wisconsin", "wine", "breast_cancer", "digits" or
    "messages".

    >>> load_dataset("weather")
    <Table of 14 rows: outlook, temperature, humidity, windy, play>
    """
    options = Options()
    table = typed_table(grid_of(dataset_bytes(name), options), options)
    return as_dataset(table, name)


def as_dataset(table: Table, name: str) -> Table:
    """The same table, now with the target and the credit of the bundled data set of this name."""
    dataset = DATASETS[name]
    table.target = dataset.target
    table.keeps_constants = dataset.keeps_constants
    table.notes.append(f"Source: {dataset.credit}.")
    return table
