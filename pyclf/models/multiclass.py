"""The estimators of `chapters/multiclass.py`: any model for two classes, wrapped for more."""

from __future__ import annotations

from abc import abstractmethod
from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from functools import partial
from typing import ClassVar, Optional

from ..chapters.multiclass import lead, normalised, pairs
from ..core.classifier import WeightedClassifier, log_probabilities
from ..core.columns import Reads
from ..core.estimator import clone
from ..core.explanation import Explanation, Origin, Section
from ..core.formulas import Formula, apply_each, compose
from ..core.optional import Probabilities, method_of, optional_method
from ..core.predictor import Predictor, check_model, fit_with
from ..core.sections import ClassLabels
from ..engines import multiclass
from ..engines.multiclass import Problem, scores_from_votes, votes_and_margins
from ..guards.limits import check_limit
from ..maths.functions import TIE, argmax, sigmoid
from ..maths.matrix import Vector
from ..maths.moments import Weights
from ..table.values import Row, show


def check_pairs(m: int) -> None:
    check_limit("classes in pairs", m, "Use logistic regression, naive Bayes or a tree.")


def log_odds(probabilities: Vector) -> float:
    return lead(log_probabilities(probabilities))


def second(scores: Vector) -> float:
    return scores[1]


def both_sides(z: Vector) -> list[float]:
    """The scores of one class or two, from the model that two classes need."""
    return [-z[0], z[0]] if z else [0.0]


@dataclass(eq=False, repr=False)
class Wrapper(WeightedClassifier[Row]):
    """Copies of `estimator`, each fitted to a question of yes or no, and kept in `estimators_`."""

    estimator: Predictor
    n_jobs: Optional[int] = None  # it makes no difference

    estimators_: list[Predictor] = field(init=False)

    # The methods that can tell a copy's z, the best first, each with the way from its result to z.
    sources: ClassVar[dict[str, Formula]]

    @abstractmethod
    def problems(self, y: list[int]) -> Iterable[Problem]: ...

    @abstractmethod
    def combine(self) -> Formula:
        """From the z of each copy to the scores of the classes."""

    @property
    def reads(self) -> Reads:
        return self.estimator.reads._replace(one_message=False)

    def check_settings(self) -> None:
        check_model(self.estimator)

    def learn(self, rows: list[Row], y: list[int], weights: Weights = None) -> None:
        self.estimators_ = []
        for places, answers in self.problems(y):
            X = self.schema_.table([rows[i] for i in places])
            own = weights and [weights[i] for i in places]
            self.estimators_.append(
                fit_with(clone(self.estimator), X, list(map(bool, answers)), own)
            )

    def source(self, model: Predictor) -> tuple[str, Formula]:
        return next(item for item in self.sources.items() if hasattr(model, item[0]))

    def answers(self, row: Row) -> list[float]:
        """The z of each copy."""
        ways = map(self.source, self.estimators_)
        return [
            finish(method_of(model, method)([row])[0])
            for model, (method, finish) in zip(self.estimators_, ways)
        ]

    def class_scores(self, row: Row) -> list[float]:
        scores: list[float] = self.combine()(self.answers(row))
        return scores

    def formula(self) -> Formula:
        ways = map(self.source, self.estimators_)
        parts = [
            compose(model.exported(method), finish)
            for model, (method, finish) in zip(self.estimators_, ways)
        ]
        return compose(partial(apply_each, parts), self.combine())

    def from_scores(self) -> dict[str, Formula]:
        return {"predict": argmax, "decision_function": second, "predict_proba": normalised}


class OneVsRestClassifier(Wrapper):
    """One model for each class, against all the others. Two classes need only one."""

    sources = {"decision_function": float, "predict_log_proba": lead, "predict_proba": log_odds}

    def asked(self) -> range:
        """The classes that have a model."""
        return range(0 if len(self.class_list) > 2 else 1, len(self.class_list))

    def problems(self, y: list[int]) -> Iterable[Problem]:
        return ((list(range(len(y))), [int(label == c) for label in y]) for c in self.asked())

    def combine(self) -> Formula:
        return list if len(self.class_list) > 2 else both_sides

    predict_proba = optional_method[Probabilities](
        "Each class's sigmoid, over the sum of them all."
    )

    def check_offers(self, method: str) -> None:
        if method == "predict_proba":
            method_of(self.estimator, method)

    def working(self, row: Row, origin: Origin) -> list[Section]:
        sections = []
        for c, model in zip(self.asked(), self.estimators_):
            sections += under(f"Is it {show(self.class_list[c])}?", model.explain(row, origin))
        title, scores = "Each class against the rest", self.class_scores(row)
        if not hasattr(self, "predict_proba"):
            plain_lines = list(zip(self.class_list, scores))
            return [*sections, Section(title, ("class", "score"), plain_lines, "The highest wins.")]
        lines = list(zip(self.class_list, scores, map(sigmoid, scores), normalised(scores)))
        footer = "score = log(P(True) / P(False)). probability = sigmoid / the sum of that column"
        return [
            *sections,
            Section(title, ("class", "score", "sigmoid", "probability"), lines, footer),
        ]


class OneVsOneClassifier(Wrapper):
    """One model for each pair of classes, and a vote."""

    # Margins are added up, so they must be finite, which the logs of probabilities are not.
    sources = {"decision_function": float, "predict_proba": lead}

    def problems(self, y: list[int]) -> Iterable[Problem]:
        check_pairs(len(self.class_list))
        return multiclass.one_vs_one(y, len(self.class_list))

    def combine(self) -> Formula:
        return partial(scores_from_votes, len(self.class_list))

    def working(self, row: Row, origin: Origin) -> list[Section]:
        sections, winner = [], self.choose(row)
        for pair, model in zip(pairs(len(self.class_list)), self.estimators_):
            if winner in pair:
                no, yes = (show(self.class_list[c]) for c in pair)
                sections += under(f"Is it {yes} rather than {no}?", model.explain(row, origin))
        return sections + pairwise(self.class_list, self.answers(row))


def under(question: str, explanation: Explanation) -> list[Section]:
    """The steps of an inner model, each headed by the question that it answers."""
    return [replace(step, title=f"{question} {step.title}") for step in explanation.sections]


def pairwise(classes: ClassLabels, z: Vector) -> list[Section]:
    """The vote of each pair, and the count."""
    m = len(classes)
    contests = [
        (classes[no], classes[yes], own, classes[yes if own > TIE else no])
        for (no, yes), own in zip(pairs(m), z)
    ]
    totals = list(zip(classes, *votes_and_margins(m, z), scores_from_votes(m, z)))
    rule = "t = margins won - margins lost. score = votes + t / (3 (|t| + 1)), to break ties."
    return [
        Section("Pairs", ("first", "second", "margin", "vote"), contests),
        Section("Votes", ("class", "votes", "t", "score"), totals, rule),
    ]
