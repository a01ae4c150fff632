"""What the page asks of pyclf. This runs in the worker, and gives only text and numbers."""

from __future__ import annotations

import json
import shlex
import warnings
from collections.abc import Callable, Sequence
from contextlib import redirect_stderr, redirect_stdout, suppress
from functools import lru_cache
from io import StringIO
from pathlib import Path

import pyclf
from pyclf.cli.main import main
from pyclf.cli.terminal import BAR_WIDTH
from pyclf.course.marking import Paper
from pyclf.plots.regions import draw_regions
from pyclf.plots.svg import INK, Axes, padded_range
from pyclf.prepare.pipeline import Pipeline

OUTPUT = Path("/tmp/output")
Tell = Callable[[str, str, float], object]  # "text" or "bar", the words, and the share that is done
Point = tuple[float, float, str]


class Screen(StringIO):
    """A terminal, as far as a command can tell. It passes on the lines and the progress bar."""

    def __init__(self, tell: Tell) -> None:
        super().__init__()
        self.send = tell

    def isatty(self) -> bool:
        return True

    def write(self, text: str) -> int:
        if text.startswith("\r"):
            self.send(
                "bar", text.partition("]")[2].strip(), text[: BAR_WIDTH + 2].count("#") / BAR_WIDTH
            )
        elif text != f"note: Wrote {OUTPUT}.":
            self.send("text", text.replace(f" Wrote {OUTPUT}.", ""), 0)
        return len(text)


def command(tell: Tell, words: list[str], options: str, writes: bool) -> object:
    """Run a command. What it writes with -o comes back as `file`."""
    try:
        words = [*words, *shlex.split(options), *["-o", str(OUTPUT)] * writes]
    except ValueError:
        raise pyclf.PyclfError("A quote in the options is never closed.") from None
    OUTPUT.unlink(missing_ok=True)
    code = 2
    with redirect_stdout(Screen(tell)), redirect_stderr(Screen(tell)), suppress(SystemExit):
        code = main(words)
    return {"code": code, "file": OUTPUT.read_bytes().decode() if OUTPUT.exists() else None}


def columns(tell: Tell, words: list[str], options: str) -> object:
    """The names of a file's columns, and its target; or nothing, if `describe` refuses it."""
    said: list[str] = []
    command(lambda kind, text, share: said.append(text), [*words, "--json"], options, False)
    facts = next((json.loads(text) for text in said if text.startswith("{")), None)
    return facts and {"names": [own["name"] for own in facts["columns"]], "target": facts["target"]}


def chapter(tell: Tell, name: str, source: str) -> str:
    return Paper(name, source.encode()).chapter


def made(X: Sequence[Sequence[float]], y: Sequence[int]) -> list[Point]:
    return [(round(a, 2), round(b, 2), "ABC"[c]) for (a, b), c in zip(X, y)]


def penguins() -> list[Point]:
    table = pyclf.load_dataset("penguins").select(["bill_length_mm", "bill_depth_mm", "species"])
    whole = [list(map(str, row)) for row in table.rows if None not in row]
    return [(float(a), float(b), species) for a, b, species in whole[::2]]


DATA: dict[str, Callable[[], list[Point]]] = {
    "moons": lambda: made(*pyclf.make_moons(150, noise=0.25)),
    "circles": lambda: made(*pyclf.make_circles(150, noise=0.15, factor=0.5)),
    "blobs": lambda: made(*pyclf.make_blobs(150)),
    "penguins": penguins,
    "empty": list,
}
SETTINGS: dict[str, tuple[str, list[float]]] = {  # each model's main one, if it has any
    "logistic": ("C", [0.001, 0.01, 0.1, 1, 10, 100, 1000]),
    "knn": ("n_neighbors", [1, 2, 3, 5, 9, 15, 25, 45]),
    "svm": ("gamma", [0.01, 0.1, 0.3, 1, 3, 10, 100]),
    "tree": ("max_depth", [1, 2, 3, 4, 5, 7, 10]),
    "forest": ("n_estimators", [1, 2, 3, 5, 10, 20, 40]),
    "boosting": ("n_estimators", [1, 2, 5, 10, 20, 40, 80]),
    "perceptron": ("max_iter", [1, 2, 3, 5, 10, 20, 50]),
    "network": ("hidden_layer_sizes", [1, 2, 3, 4, 8, 16]),
}


class Board:
    """Some points, of which every third is held out, and a model of the others."""

    def __init__(self, data: str, placed: Sequence[Point], family: str, step: int) -> None:
        given, self.family = DATA[data](), family
        names = ["bill length", "bill depth"] if data == "penguins" else ["x1", "x2"]
        ranges = [padded_range([point[j] for point in given] or [0, 10]) for j in (0, 1)]  # type: ignore[misc]
        self.axes, points = Axes(family, ranges[0], ranges[1], *names), [*given, *placed]
        self.classes = sorted({label for *_, label in given}) or list("ABC")
        self.parts = [
            [own for i, own in enumerate(points) if (i % 3 == 2) == test] for test in (False, True)
        ]
        self.tables = [
            pyclf.Table(names, [own[:2] for own in part], ["number"] * 2) for part in self.parts
        ]
        self.labels = [[own[2] for own in part] for part in self.parts]
        self.model: Pipeline | None = None
        self.remark = "Place points of two classes or more."
        if len(set(self.labels[0])) > 1:
            self.fit(step)

    def fit(self, step: int) -> None:
        model = pyclf.default_pipeline(self.family)
        if self.family in SETTINGS:
            name, values = SETTINGS[self.family]
            model.set_params(**{name: values[step]})
        if self.family == "network":
            model.set_params(solver="lbfgs", max_iter=50)  # Adam takes far longer on so few rows
        try:
            self.model = model.fit(self.tables[0], self.labels[0])
        except pyclf.PyclfError as error:
            self.remark = str(error)
            return
        parts = zip(("Training", "Test"), self.tables, self.labels)
        self.remark = " ".join(f"{n} accuracy: {model.score(X, y):.3f}." for n, X, y in parts if y)

    def picture(self) -> object:
        axes = self.axes
        if self.model:
            draw_regions(axes, self.model, self.tables[0], list(self.classes))
        for c, label in enumerate(self.classes):
            own = [axes.pixel_of(a, b) for part in self.parts for a, b, its in part if its == label]
            axes.markers([axes.legend(label), *own], c)
        for x, y in [*(axes.pixel_of(a, b) for a, b, _ in self.parts[1]), axes.legend("test row")]:
            axes.add("circle", cx=x, cy=y, r=7, fill="none", stroke=INK, stroke_width=0.6)
        svg, (x0, x1), (y0, y1) = axes.picture().svg, axes.x_range, axes.y_range
        across, down = (x1 - x0) / axes.plot_width, (y1 - y0) / axes.plot_height  # for each pixel
        left, top = x0 - axes.left * across, y1 + axes.top * down
        edges = [left, top, left + axes.width * across, top - axes.height * down]
        return {
            "svg": svg,
            "remark": self.remark,
            "classes": self.classes,
            "edges": edges,
            "frame": [x0, y0, x1, y1],
        }


@lru_cache(maxsize=1)
def board_of(state: str) -> Board:
    return Board(*json.loads(state))


@lru_cache(maxsize=30)
def picture_of(state: str) -> object:
    return Board(*json.loads(state)).picture()


def play(tell: Tell, state: str) -> object:
    return picture_of(state)


def explain(tell: Tell, state: str, x1: float, x2: float) -> str:
    board = board_of(state)
    return str(board.model.explain([x1, x2])) if board.model else board.remark


def answer(request: str, tell: Tell) -> str:
    name, *arguments = json.loads(request)
    jobs: list[Callable[..., object]] = [command, columns, chapter, play, explain]
    try:
        with warnings.catch_warnings():
            warnings.simplefilter("ignore", pyclf.PyclfWarning)  # a command shows its own
            return json.dumps(
                {"value": {own.__name__: own for own in jobs}[name](tell, *arguments)}
            )
    except pyclf.PyclfError as error:
        return json.dumps({"error": str(error)})
