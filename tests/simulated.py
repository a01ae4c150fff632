"""Made-up tables with a leak, and without one. No column has a telling name."""

from pyclf import Table
from pyclf.table.values import Day
from pyclf.workflow.plan import plan_for


def sizes(draw):
    return draw.choice([100, 200, 400, 1000, 3000]), draw.randint(2, 10)


def noise(draw, d, scale=1.0):
    return [draw.gauss(0, scale) for _ in range(d)]


def walk(draw, first=lambda i: []):
    """Features that wander, and a class that comes in runs."""
    (n, d), label, rows = sizes(draw), 0, []
    x, run = noise(draw, d), draw.choice([5, 10, 20])
    for i in range(n):
        x = [v + step for v, step in zip(x, noise(draw, d))]
        label ^= draw.random() < 1 / run
        rows.append([*first(i), *x, label])
    return rows


def shuffled(draw, rows):
    return draw.sample(rows, len(rows))


def patients(draw, name=lambda k: f"q{k}"):
    """A coin toss for each patient, whose visits are alike."""
    (n, d), visits, blur = sizes(draw), draw.choice([2, 3, 5, 10]), draw.uniform(0.01, 0.15)
    rows = []
    for k in range(n // visits):
        x, label = noise(draw, d + 1), draw.randrange(2)
        for _ in range(visits):
            rows.append([name(k), *(v + draw.gauss(0, blur) for v in x), label])
    return shuffled(draw, rows)


def innocent(draw, first=lambda i, x: []):
    """Independent rows, with a class that their features tell, well or not at all."""
    (n, d), rows = sizes(draw), []
    strength, cut, shared = draw.choice([0, 1, 3]), draw.choice([0, 0, 1.5]), draw.choice([0, 2])
    for i in range(n):
        common = draw.gauss(0, shared)
        x = [common + v for v in noise(draw, d)]
        rows.append([*first(i, x), *x, int(strength * x[0] + draw.gauss(0, 1) > cut)])
    return rows


LEAKS = {
    "a series in the file's order": walk,
    "a series, shuffled, with dates": lambda r: shuffled(r, walk(r, lambda i: [Day(19000 + i)])),
    "patients, shuffled, with codes": patients,
    "patients, shuffled, with numbers": lambda r: patients(r, lambda k: 7 * k),
}
INNOCENT = {
    "independent rows": innocent,
    "with dates": lambda r: innocent(r, lambda i, x: [Day(19000 + i)]),
    "with a category of 30 values": lambda r: innocent(r, lambda i, x: [f"c{r.randrange(30)}"]),
    "with whole numbers that matter": lambda r: innocent(r, lambda i, x: [round(4 * x[0])]),
    "sorted by class": lambda r: sorted(innocent(r), key=lambda row: row[-1]),
    "sorted by the feature that matters": lambda r: sorted(innocent(r)),
}


def finds_leak(rows):
    X = Table([f"x{j}" for j in range(len(rows[0]) - 1)], [row[:-1] for row in rows])
    return plan_for(X, [row[-1] for row in rows]).second is not None
