"""The picture of what a chapter's functions do: decision regions, or one of its own."""

from ..chapters import discriminant
from ..guards.errors import PyclfError
from ..maths.functions import softmax
from ..maths.text import words
from ..models.tree import DecisionTreeClassifier
from ..plots.curves import plot_curves
from ..plots.regions import plot_decision_regions
from ..plots.svg import Picture
from ..table.values import show
from ..workflow.plan import Plan
from ..workflow.sampling import sampled
from .trial import Functions, as_lists, fitted

DRAWN_ROWS = 200
WORDS_READ = 12


def picture(chapter: str, functions: Functions, plan: Plan, title: str) -> Picture:
    if chapter == "evaluation":
        return roc(functions, plan, title)
    if chapter == "bag_of_words":
        return evidence(functions, plan, title)
    numbers = plan.X.select(
        [c for c, kind in zip(plan.X.columns, plan.X.kinds) if kind == "number"]
    )
    if len(numbers.columns) < 2:
        raise PyclfError("A picture needs two features that are numbers. Give other --data.")
    use = dict(
        zip(numbers.columns, DecisionTreeClassifier().fit(numbers, plan.y).feature_importances_)
    )
    rows = sampled(list(range(len(plan.y))), plan.y, DRAWN_ROWS)
    X = numbers.select(sorted(use, key=lambda name: -use[name])[:2]).take(rows)
    y = [plan.y[i] for i in rows]
    return plot_decision_regions(fitted(chapter, functions, X, y), X, y, title=title)


def roc(functions: Functions, plan: Plan, title: str) -> Picture:
    """That of the last class, for LDA on every feature and on the first alone."""
    data, (train, test), curves = as_lists(plan.X, plan.y), plan.folds[0], {}
    for name, d in (("all features", len(data.X[0])), ("the first", 1)):
        model = discriminant.learn([data.X[i][:d] for i in train], [data.y[i] for i in train])
        p = {i: softmax(discriminant.scores(model, data.X[i][:d]))[-1] for i in test}
        sides = [[p[i] for i in test if (data.y[i] == max(data.y)) == own] for own in (True, False)]
        points = [functions["roc_point"](*sides, t) for t in [2, *sorted(p.values(), reverse=True)]]
        curves[f"{name}: AUC {functions['auc'](*sides):.3f}"] = list(map(tuple, points))
    return plot_curves(curves, title=title, x="false positive rate", y="recall")


def evidence(functions: Functions, plan: Plan, title: str) -> Picture:
    """For a message of each of two classes, how the log odds move as its words are read."""
    classes, messages = sorted(set(plan.y)), [" ".join(filter(None, map(str, x))) for x in plan.X]
    model, curves = functions["learn"](messages, list(map(classes.index, plan.y))), {}
    for label in (classes[0], classes[-1]):
        read = words(messages[plan.y.index(label)])[:WORDS_READ]
        starts = [" ".join(read[:count]) for count in range(len(read) + 1)]
        scores = [list(functions["scores"](model, start)) for start in starts]
        curves[f"a message of {show(label)}"] = [(k, z[-1] - z[0]) for k, z in enumerate(scores)]
    return plot_curves(curves, title=title, x="words read", y=f"log odds of {show(classes[-1])}")
