"""One HTML page about a data set, with everything in it and no script."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from html import escape

from ..chapters.evaluation import precision, recall
from ..core.explanation import Section
from ..data.description import Description
from ..engines.evaluation import class_tallies
from ..guards.errors import PyclfError, comma_list
from ..models.families import default_pipeline
from ..table.table import Table
from ..table.values import Label, show
from ..workflow.comparison import Comparison, criterion
from ..workflow.findings import Findings, private_columns
from ..workflow.sampling import sampled_rows
from .bars import plot_importances
from .curves import (
    plot_calibration,
    plot_confusion_matrix,
    plot_loss,
    plot_precision_recall,
    plot_roc,
)
from .regions import plot_decision_regions
from .svg import Picture
from .trees import fitted_tree, plot_tree

STYLE = """
:root { color-scheme: light dark }
body { font: 16px/1.5 system-ui, sans-serif; max-width: 62rem; margin: auto; padding: 1rem;
  overflow-wrap: anywhere }
table { border-collapse: collapse; font-size: 14px; font-variant-numeric: tabular-nums;
  overflow-wrap: normal }
th, td { padding: 2px 14px 2px 0; border-bottom: 1px solid #8884; vertical-align: top }
figure { display: inline-block; max-width: 100%; margin: 0 8px 8px 0; overflow-x: auto;
  vertical-align: top }
figure svg { display: block }
figure.fits { width: 30rem }
figure.fits svg { max-width: 100%; height: auto }
pre { overflow-x: auto; font-size: 13px }
"""
RULE_DEPTH = 3
MOST_ROWS_DRAWN, LEAST_ROWS_DRAWN = 500, 10  # over the decision regions
MOST_CLASSES = 30  # for a confusion matrix, or regions


def paragraph_html(text: str) -> str:
    """A text as an HTML paragraph, with all of it escaped."""
    return f"<p>{escape(show(text))}</p>"


def figure_html(picture: Picture, *, shrink: bool = True) -> str:
    """A picture as an HTML figure. It shrinks to fit a phone, or keeps its size and scrolls."""
    return f'<figure class="{"fits" if shrink else "wide"}">{picture.svg}</figure>'


def summary_html(findings: Findings) -> Iterator[str]:
    """The paragraphs that open the report: the job, the best model beside the baseline, how it
    does on the positive class, and any doubts.
    """
    comparison, best, positive = findings.comparison, findings.best, findings.positive
    plan, figures = comparison.plan, comparison.models
    _, chosen_by = criterion(plan, figures[best], to_rank=bool(findings.decision))
    with_threshold = ", with the threshold below" if findings.decision else ""
    among = " of those whose threshold holds" if findings.refusals else ""
    yield paragraph_html(
        f"The job is to tell {plan.X.target!r} from {len(plan.X.columns)} feature(s), with "
        f"{len(plan.y):,} rows to learn from. The best model by {chosen_by}{among} is {best}. On "
        f"rows that it had not seen, it was right {findings.held_out.accuracy:.1%} of the time"
        f"{with_threshold}. Always to say the commonest "
        f"class is right {figures['baseline']['accuracy']:.1%} of the time."
    )
    if findings.decision:
        yield paragraph_html(findings.decision)
    else:
        [counts] = class_tallies(findings.held_out.truth, findings.held_out.predictions, [positive])
        yield paragraph_html(
            f"Of the {counts.TP + counts.FN:,} rows of {positive!r} it found {counts.TP:,}, and it "
            f"raised {counts.FP:,} false alarm(s)."
        )
    yield from map(paragraph_html, [*findings.refusals, *comparison.notes])


def mistakes_html(findings: Findings) -> Iterator[str]:
    """The pieces of HTML on the best model's held-out mistakes: each class's precision and recall,
    the confusion matrix, and the curves.
    """
    result = findings.held_out
    name = findings.best + (" with its threshold" if findings.decision else "")
    yield "<h2>Mistakes and probabilities</h2>"
    yield paragraph_html(
        f"Each of these {len(result.truth):,} rows was predicted by a model that had not seen its "
        "fold. A class's precision is the share of right ones among the rows taken for it, and "
        "its recall is the share of its own rows that were found."
    )
    by_class = zip(result.classes, class_tallies(result.truth, result.predictions, result.classes))
    lines = [
        (label, counts.TP + counts.FN, f"{precision(counts):.3f}", f"{recall(counts):.3f}")
        for label, counts in by_class
    ]
    header = ("class", "rows", "precision", "recall")
    yield Section(f"Each class, by {name}", header, lines)._repr_html_()
    if len(result.classes) <= MOST_CLASSES:
        title = f"Confusion matrix: {name}"
        yield figure_html(plot_confusion_matrix(result.truth, result.predictions, title=title))
    if findings.positive in result.truth and len(set(result.truth)) > 1:
        yield from curves_html(findings.comparison, findings.positive)


def curves_html(comparison: Comparison, positive: Label) -> Iterator[str]:
    """The HTML figures of the ROC, precision-recall and calibration curves, for the models that
    rank the rows. All are drawn on the same rows: those of the model that was tested on fewest.
    """
    # Those with probabilities come first, so that each has one colour in all three pictures.
    results = comparison.held_out
    ordered = sorted(results, key=lambda name: not results[name].are_probabilities)
    ranking = {name: results[name] for name in ordered if results[name].ranks}
    every_row = results["baseline"].rows
    shared_rows = min((result.rows for result in ranking.values()), key=len, default=every_row)
    scores = {}
    for name, result in ranking.items():
        score_of_row = dict(zip(result.rows, result.scores_of(positive)))
        scores[name] = [score_of_row[i] for i in shared_rows]
    probabilities = {name: scores[name] for name in ranking if ranking[name].are_probabilities}
    truth = [comparison.plan.y[i] for i in shared_rows]
    yield figure_html(plot_roc(truth, scores, pos_label=positive))
    yield figure_html(plot_precision_recall(truth, scores, pos_label=positive))
    yield figure_html(plot_calibration(truth, probabilities, pos_label=positive))


def importances_html(findings: Findings) -> Iterator[str]:
    """The pieces of HTML on each feature's permutation importance, if that was measured."""
    if findings.importances:
        score = "AUC" if len(findings.held_out.classes) == 2 else "balanced accuracy"
        yield "<h2>The features that matter</h2>"
        yield paragraph_html(
            f"How far the {score} of {findings.best} falls on held-out rows when one feature is "
            "shuffled. Features that say the same thing cover for each other."
        )
        yield figure_html(plot_importances(findings.importances, axis=f"fall in {score}"))


def regions_html(
    X: Table, y: list[Label], importance: dict[str, float], family: str
) -> Iterator[str]:
    """The pieces of HTML that show a family's decision regions, on the two numeric features that
    matter most. There are none if the table does not suit such a picture.
    """
    readings = X.source.readings if X.source else {}
    time_columns = [column for column, reading in readings.items() if reading.kind == "time"]
    numeric_columns = [
        column
        for column, kind in zip(X.columns, X.kinds)
        if kind == "number" and column not in time_columns
    ]
    pair = sorted(numeric_columns, key=lambda column: -importance.get(column, 0))[:2]
    if len(pair) < 2 or len(set(y)) > MOST_CLASSES:
        return
    complete_rows = [i for i, row in enumerate(X.select(pair)) if None not in row]
    if len(complete_rows) < LEAST_ROWS_DRAWN:
        return
    rows = sampled_rows(complete_rows, y, MOST_ROWS_DRAWN)
    points, labels = X.select(pair).take(rows), [y[i] for i in rows]
    with suppress(PyclfError):  # these few rows may not suit a model that the table does
        model = default_pipeline(family).fit(points, labels)
        picture = plot_decision_regions(model, points, labels, title=family)
        yield "<h2>Decision regions</h2>"
        yield paragraph_html(
            f"The model is fitted again here, on two features of {len(rows)} rows."
        )
        yield figure_html(picture)


def rules_html(X: Table, y: list[Label]) -> Iterator[str]:
    """The pieces of HTML that show a shallow tree of all the rows, as rules and as a picture."""
    tree = default_pipeline("tree").set_params(max_depth=RULE_DEPTH).fit(X, y)
    yield "<h2>The tree's rules</h2>"
    yield paragraph_html(
        f"A tree of all the rows, kept to a depth of {RULE_DEPTH} so that it can be read."
    )
    yield f"<pre>{escape(fitted_tree(tree).rules())}</pre>"
    yield figure_html(plot_tree(tree), shrink=False)


def worked_prediction_html(findings: Findings) -> Iterator[str]:
    """The pieces of HTML that show one held-out row, and the best model's arithmetic for it."""
    X, y = findings.public_plan.X, findings.public_plan.y
    model = findings.first_model
    _, test = findings.public_plan.folds[0]
    row = test[0]
    cells = [
        "(free text, not shown)" if kind == "text" else model.schema_.shown_value(name, cell)
        for name, kind, cell in zip(X.columns, X.kinds, X.rows[row])
    ]
    yield f"<h2>One prediction, worked by {findings.best}</h2>"
    yield paragraph_html(
        f"The model was not trained on this row. Its true class is {show(y[row])}."
    )
    yield Section("The row", ("feature", "value"), list(zip(X.columns, cells)))._repr_html_()
    yield model.explain(X.take([row]))._repr_html_()


def details_html(findings: Findings) -> Iterator[str]:
    """The pieces of HTML that follow the table of the models, from the mistakes to one worked
    prediction.
    """
    X, y = findings.public_plan.X, findings.public_plan.y
    yield from mistakes_html(findings)
    if getattr(findings.first_model.innermost(), "loss_history_", []):
        yield figure_html(plot_loss({findings.best: findings.first_model}))
    yield from importances_html(findings)
    if hidden := [name for name in findings.comparison.plan.X.columns if name not in X.columns]:
        yield paragraph_html(
            f"The models below do without {comma_list(hidden)}, so as to show no value of it."
        )
    if findings.odds:
        yield "<h2>The odds ratios of logistic regression</h2>"
        yield findings.odds._repr_html_()
    yield from regions_html(X, y, findings.importances, findings.best)
    if "tree" in findings.comparison.models:
        yield from rules_html(X, y)
    yield from worked_prediction_html(findings)


def report_page(title: str, description: Description, findings: Findings) -> str:
    """The whole report, as one page of HTML."""
    heading = escape(show(title))
    comparison = findings.comparison
    parts = [
        '<!doctype html>\n<html lang="en"><head><meta charset="utf-8">',
        '<meta name="viewport" content="width=device-width, initial-scale=1">',
        f'<link rel="icon" href="data:,"><title>{heading}</title><style>{STYLE}</style></head>',
        f"<body><h1>{heading}</h1><h2>Summary</h2>",
        *summary_html(findings),
        "<h2>The data</h2>",
        description.without_private_values(private_columns(comparison.plan)).tables()._repr_html_(),
        "<h2>The models compared</h2>",
        replace(comparison, notes=[])._repr_html_(),
        paragraph_html(
            "std is the standard deviation of the accuracy over the folds. Balanced accuracy is "
            "the mean of the classes' recalls."
        ),
        *details_html(findings),
        "</body></html>\n",
    ]
    return "\n".join(parts)
