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
from ..core.optional import Probabilities, method_named, optional_method
from ..core.predictor import Predictor, check_model, fit_with
from ..core.sections import ClassLabels
from ..engines import multiclass
from ..engines.baseline import weights_at
from ..engines.multiclass import BinaryProblem, scores_from_votes, votes_and_margins
from ..guards.limits import check_limit
from ..maths.functions import TIE, argmax, sigmoid
from ..maths.matrix import Vector
from ..maths.moments import Weights
from ..table.values import Row, show


def check_classes_in_pairs(m: int) -> None:
    """Refuse m classes if that is too many to fit a model for each pair."""
    check_limit("classes in pairs", m, "Use logistic regression, naive Bayes or a tree.")


def log_odds_of_second(probabilities: Vector) -> float:
    """The log odds of the second of two classes, from their probabilities."""
    return lead(log_probabilities(probabilities))


def score_of_second(scores: Vector) -> float:
    """The score of the second of two classes."""
    return scores[1]


def scores_of_few_classes(z: Vector) -> list[float]:
    """The scores -z and z of two classes, from their one model's z. One class has none, and 0."""
    return [-z[0], z[0]] if z else [0.0]


@dataclass(eq=False, repr=False)
class MulticlassWrapper(WeightedClassifier[Row]):
    """Copies of `estimator`, each fitted to a question of yes or no, and kept in `estimators_`.

    A copy's answer for a row is one number z, which is above 0 for yes.
    """

    estimator: Predictor
    n_jobs: Optional[int] = None  # it makes no difference

    estimators_: list[Predictor] = field(init=False)

    # The methods that can give a copy's z, the best first, each with the way from its result to z.
    z_methods: ClassVar[dict[str, Formula]]

    @abstractmethod
    def binary_problems(self, y: list[int]) -> Iterable[BinaryProblem]:
        """For each copy, the indices of the rows that it learns from, and their answers, 0 or 1."""

    @abstractmethod
    def combining_formula(self) -> Formula:
        """The function from the z of each copy to the scores of the classes."""

    @property
    def reads(self) -> Reads:
        """The cells that it accepts: the estimator's. Each copy joins them into a bag itself."""
        return self.estimator.reads._replace(one_message=False)

    def check_settings(self) -> None:
        check_model(self.estimator)

    def learn(self, rows: list[Row], y: list[int], weights: Weights = None) -> None:
        """Fit a copy of the estimator to each binary problem, with the labels False and True."""
        self.estimators_ = []
        for indices, answers in self.binary_problems(y):
            X = self.schema_.table([rows[i] for i in indices])
            labels = list(map(bool, answers))
            model = fit_with(clone(self.estimator), X, labels, weights_at(indices, weights))
            self.estimators_.append(model)

    def z_method_of(self, model: Predictor) -> str:
        """The name of the first of the `z_methods` that a fitted copy has."""
        return next(method for method in self.z_methods if hasattr(model, method))

    def binary_scores(self, row: Row) -> list[float]:
        """The z of each copy for a row."""
        z = []
        for model in self.estimators_:
            method = self.z_method_of(model)
            result = method_named(model, method)([row])[0]
            z.append(self.z_methods[method](result))
        return z

    def class_scores(self, row: Row) -> list[float]:
        """Each class's score for a row, combined from the answers of the copies."""
        scores: list[float] = self.combining_formula()(self.binary_scores(row))
        return scores

    def formula(self) -> Formula:
        """The function from a row to the class scores, made of the copies' exported formulas."""
        z_formulas = []
        for model in self.estimators_:
            method = self.z_method_of(model)
            z_formulas.append(compose(model.exported(method), self.z_methods[method]))
        return compose(partial(apply_each, z_formulas), self.combining_formula())

    def score_converters(self) -> dict[str, Formula]:
        """How each method gets its result from the class scores."""
        return {
            "predict": argmax,
            "decision_function": score_of_second,
            "predict_proba": normalised,
        }


class OneVsRestClassifier(MulticlassWrapper):
    """One model for each class, against all the others. Two classes need only one."""

    z_methods = {
        "decision_function": float,
        "predict_log_proba": lead,
        "predict_proba": log_odds_of_second,
    }

    def modelled_classes(self) -> range:
        """The classes that have a model: all, or of two only the second, or of one none."""
        m = len(self.class_list)
        return range(m) if m > 2 else range(1, m)

    def binary_problems(self, y: list[int]) -> Iterable[BinaryProblem]:
        """For each modelled class: the indices of all the rows, and 1 for each of that class."""
        for c in self.modelled_classes():
            yield list(range(len(y))), [int(label == c) for label in y]

    def combining_formula(self) -> Formula:
        """The function from the copies' z to the class scores, which among many are just those."""
        return list if len(self.class_list) > 2 else scores_of_few_classes

    predict_proba = optional_method[Probabilities](
        "Each class's sigmoid, over the sum of them all."
    )

    def check_offers(self, method: str) -> None:
        """Raise an AttributeError for `predict_proba` if the estimator has none."""
        if method == "predict_proba":
            method_named(self.estimator, method)

    def working(self, row: Row, origin: Origin) -> list[Section]:
        """The explanation of a row: that of each copy, and then the scores of all the classes."""
        sections = []
        for c, model in zip(self.modelled_classes(), self.estimators_):
            question = f"Is it {show(self.class_list[c])}?"
            sections += headed_by(question, model.explain(row, origin))
        return [*sections, self.scores_section(self.class_scores(row))]

    def scores_section(self, scores: Vector) -> Section:
        """The table of a row's scores, with the probabilities if the model has them."""
        title = "Each class against the rest"
        if not hasattr(self, "predict_proba"):
            plain_lines = list(zip(self.class_list, scores))
            return Section(title, ("class", "score"), plain_lines, "The highest wins.")
        lines = list(zip(self.class_list, scores, map(sigmoid, scores), normalised(scores)))
        footer = "score = log(P(True) / P(False)). probability = sigmoid / the sum of that column"
        return Section(title, ("class", "score", "sigmoid", "probability"), lines, footer)


class OneVsOneClassifier(MulticlassWrapper):
    """One model for each pair of classes, and a vote."""

    # Margins are added up, so they must be finite, which the logs of probabilities are not.
    z_methods = {"decision_function": float, "predict_proba": lead}

    def binary_problems(self, y: list[int]) -> Iterable[BinaryProblem]:
        """For each pair of classes: the indices of its rows, and 1 for each in the second class."""
        check_classes_in_pairs(len(self.class_list))
        return multiclass.one_vs_one(y, len(self.class_list))

    def combining_formula(self) -> Formula:
        """The function from each pair's z to each class's votes, with ties broken."""
        return partial(scores_from_votes, len(self.class_list))

    def working(self, row: Row, origin: Origin) -> list[Section]:
        """The explanation of a row: that of each pair with the winner in it, and then the votes."""
        winner = self.predicted_index(row)
        sections = []
        for (first, second), model in zip(pairs(len(self.class_list)), self.estimators_):
            if winner in (first, second):
                no, yes = show(self.class_list[first]), show(self.class_list[second])
                sections += headed_by(f"Is it {yes} rather than {no}?", model.explain(row, origin))
        return sections + pairwise_vote_sections(self.class_list, self.binary_scores(row))


def headed_by(question: str, explanation: Explanation) -> list[Section]:
    """The sections of an inner model's explanation, with its question before each title."""
    return [
        replace(section, title=f"{question} {section.title}") for section in explanation.sections
    ]


def pairwise_vote_sections(classes: ClassLabels, z: Vector) -> list[Section]:
    """Two tables, from each pair's margin z: the winner of each pair, and each class's votes."""
    m = len(classes)
    pair_lines = []
    for (first, second), margin in zip(pairs(m), z):
        winner = second if margin > TIE else first
        pair_lines.append((classes[first], classes[second], margin, classes[winner]))
    votes, summed_margins = votes_and_margins(m, z)
    class_lines = list(zip(classes, votes, summed_margins, scores_from_votes(m, z)))
    footer = "t = margins won - margins lost. score = votes + t / (3 (|t| + 1)), to break ties."
    return [
        Section("Pairs", ("first", "second", "margin", "vote"), pair_lines),
        Section("Votes", ("class", "votes", "t", "score"), class_lines, footer),
    ]
