"""The picture of what a chapter's functions do: decision regions, or one that suits it better."""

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
from ..workflow.sampling import sampled_rows
from .trial import Functions, fitted_chapter, rows_and_classes

MOST_POINTS_DRAWN = 200
WORDS_READ = 12  # of each message
ABOVE_ANY_PROBABILITY = 2  # the threshold that starts an ROC curve at (0, 0)


def chapter_picture(chapter: str, functions: Functions, plan: Plan, title: str) -> Picture:
    """The picture of what these functions, a student's or the book's, make of the plan's data."""
    if chapter == "evaluation":
        return roc_picture(functions, plan, title)
    if chapter == "bag_of_words":
        return log_odds_picture(functions, plan, title)
    return regions_picture(chapter, functions, plan, title)


def regions_picture(chapter: str, functions: Functions, plan: Plan, title: str) -> Picture:
    """The decision regions of a chapter's model, fitted on a sample of the rows and on the two
    numeric features that matter most to a decision tree.
    """
    names = [name for name, kind in zip(plan.X.columns, plan.X.kinds) if kind == "number"]
    numbers = plan.X.select(names)
    if len(names) < 2:
        raise PyclfError("A picture needs two features that are numbers. Give other --data.")
    tree = DecisionTreeClassifier().fit(numbers, plan.y)
    importance = dict(zip(names, tree.feature_importances_))
    pair = sorted(names, key=lambda name: -importance[name])[:2]
    rows = sampled_rows(range(len(plan.y)), plan.y, MOST_POINTS_DRAWN)
    X, y = numbers.select(pair).take(rows), [plan.y[i] for i in rows]
    return plot_decision_regions(fitted_chapter(chapter, functions, X, y), X, y, title=title)


def roc_picture(functions: Functions, plan: Plan, title: str) -> Picture:
    """Two ROC curves of the last class on the first fold, by these `roc_point` and `auc`: one for
    LDA on every feature, and one for LDA on the first feature alone.
    """
    X, y = rows_and_classes(plan.X, plan.y)
    train, test = plan.folds[0]
    last_class = max(y)
    curves = {}
    for name, d in (("all features", len(X[0])), ("the first", 1)):
        model = discriminant.learn([X[i][:d] for i in train], [y[i] for i in train])
        probability = {i: softmax(discriminant.scores(model, X[i][:d]))[-1] for i in test}
        positives = [probability[i] for i in test if y[i] == last_class]
        negatives = [probability[i] for i in test if y[i] != last_class]
        thresholds = [ABOVE_ANY_PROBABILITY, *sorted(probability.values(), reverse=True)]
        points = [
            tuple(functions["roc_point"](positives, negatives, threshold))
            for threshold in thresholds
        ]
        area = functions["auc"](positives, negatives)
        curves[f"{name}: AUC {area:.3f}"] = points
    return plot_curves(curves, title=title, x="false positive rate", y="recall")


def log_odds_picture(functions: Functions, plan: Plan, title: str) -> Picture:
    """A picture of how the log odds of the last class against the first move as the words of a
    message are read. It has a curve for one message of each of those classes.
    """
    classes = sorted(set(plan.y))
    messages = [" ".join(filter(None, map(str, row))) for row in plan.X]
    model = functions["learn"](messages, [classes.index(label) for label in plan.y])
    curves = {}
    for label in (classes[0], classes[-1]):
        first_words = words(messages[plan.y.index(label)])[:WORDS_READ]
        points = []
        for count in range(len(first_words) + 1):
            scores = list(functions["scores"](model, " ".join(first_words[:count])))
            points.append((count, scores[-1] - scores[0]))
        curves[f"a message of {show(label)}"] = points
    return plot_curves(curves, title=title, x="words read", y=f"log odds of {show(classes[-1])}")
