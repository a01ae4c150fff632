"""The estimator of `chapters/logistic.py` and `chapters/newton.py`."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import partial
from math import inf
from typing import Optional

from ..chapters.multiclass import lead
from ..core.arrays import array_results
from ..core.classifier import SoftmaxClassifier, WeightedClassifier
from ..core.encoded_rows import sparse_columns
from ..core.explanation import Origin, Section
from ..core.formulas import Formula
from ..core.sections import probabilities_section, weighted_sum_sections
from ..core.weights import ClassWeight, check_class_weight, with_class_weight
from ..engines import logistic, newton, perceptron
from ..engines.logistic import LogLoss
from ..engines.newton import Minimum
from ..guards.errors import PyclfError, comma_list, warn
from ..guards.limits import check_limit
from ..guards.progress import with_progress
from ..guards.settings import check_choice, check_flag, check_number, check_seed, check_whole
from ..maths.matrix import Vector
from ..maths.moments import Weights, mean
from ..prepare.defaults import scaled_numbers
from .family import Family
from .perceptron import line_of
from .standard_errors import MOST_WEIGHTS, standard_errors
from .summary import Term, summary, terms_of, unbounded


def pays(J: LogLoss) -> bool:
    """Does a Hessian, with its inverse, cost no more than a few dozen gradients?"""
    scored, entries = len(J.Y), sum(len(column.places) for column in J.X.columns)
    inverting = len(J.alphas) ** 3 / 6 / max(1, scored * entries)
    return (scored + 1) / 2 * J.X.crossing_cost() + inverting < 40


@array_results("coef_", "intercept_")
@dataclass(eq=False, repr=False)
class LogisticRegression(SoftmaxClassifier[Vector], WeightedClassifier[Vector]):
    """Logistic regression with L2 regularisation. Its strength is `alpha`, or 1 / `C`.

    `solver="gd"` is the textbook loop: the features as they are, and a fixed `learning_rate`.
    `"auto"` is `"lbfgs"`, or `"newton"` for a small problem with no penalty. All stop when every
    slope of J / n, in the solver's own units, is below `tol`.

    After `fit`: `coef_` and `intercept_` (one entry for two classes, otherwise one a class),
    and `loss_history_`, which holds J / n before each step.
    """

    alpha: float = 1.0
    solver: str = "auto"
    learning_rate: float = 0.1
    max_iter: int = 1000
    tol: float = 3e-7
    fit_intercept: bool = True
    C: Optional[float] = None
    class_weight: ClassWeight = None
    random_state: Optional[int] = None  # nothing in it is random
    n_jobs: Optional[int] = None  # it makes no difference

    coef_: list[list[float]] = field(init=False)
    intercept_: list[float] = field(init=False)
    loss_history_: list[float] = field(init=False)
    standard_errors_: list[Optional[float]] = field(init=False)  # for `summary`, if it has any

    family = Family("logistic", scaled_numbers)
    by_columns = True

    def check_settings(self) -> None:
        check_number("alpha", self.alpha, zero=True)
        if self.solver in ("liblinear", "newton-cg", "newton-cholesky", "sag", "saga"):
            raise PyclfError(f"There is no solver {self.solver!r}. Leave it out, for the default.")
        check_choice("solver", self.solver, ("auto", "gd", "newton", "lbfgs"))
        check_number("learning_rate", self.learning_rate, zero=False)
        check_whole("max_iter", self.max_iter, 1)
        check_number("tol", self.tol, zero=True)
        check_flag("fit_intercept", self.fit_intercept)
        check_class_weight(self.class_weight)
        check_seed(self.random_state)
        if self.C is not None and inf != self.C:
            check_number("C", self.C, zero=False)
        if self.C is not None and self.alpha != 1:
            raise PyclfError(
                "alpha and C both set the regularisation, since C is 1 / alpha. Give only one."
            )

    @property
    def penalty(self) -> float:
        """A C such as 1e20 is a way to say that there is none."""
        alpha = float(self.alpha if self.C is None else 1 / self.C)
        return 0.0 if self.C is not None and alpha <= 1e-15 else alpha

    def learn(self, rows: list[Vector], y: list[int], weights: Weights = None) -> None:
        weights = with_class_weight(self.class_weight, self.class_list, y, weights)
        scored = len(self.class_list) if len(self.class_list) > 2 else 1
        check_limit("weights", scored * len(rows[0]), "Drop some features, or use naive Bayes.")
        columns = sparse_columns(rows)
        units, one = [(0.0, 1.0)] * len(columns), float(self.fit_intercept)
        if self.solver != "gd":
            units = logistic.units_of(columns, len(y), self.penalty, self.fit_intercept, weights)
            one *= 2  # no penalty steepens J along the intercept, so a larger column does
        J = logistic.in_units(columns, y, self.penalty, units, one, weights)
        found = self.minimize(J)
        self.coef_, self.intercept_, _ = logistic.out_of_units(
            found.w, units, one, len(self.class_list)
        )
        self.loss_history_ = found.history
        known = self.penalty == 0 and found.converged and len(self.class_list) > 1
        terms = self.terms() if known else []
        self.standard_errors_ = [*standard_errors(J, found.w, units, one, terms)] if known else []
        if len(self.class_list) > 2:  # softmax ignores a shift of all scores, so settle on one
            self.intercept_ = [b - mean(self.intercept_) for b in self.intercept_]

        if self.tol > 0 and len(self.class_list) > 1:
            if self.penalty == 0 and list(map(self.choose, rows)) == y:
                warn(
                    "The classes are separable, so without regularisation no weights are best, "
                    "and the probabilities are too sure. Give alpha a value above 0."
                )
            elif endless := unbounded(terms, self.standard_errors_):
                warn(
                    f"The weight of {comma_list(endless)} has no finite estimate, for it parts some "
                    "rows of one class from all the rest. Give alpha a value above 0, or drop it."
                )
            elif not found.converged:
                warn(
                    f"Logistic regression did not converge in {self.max_iter} steps. "
                    'Raise max_iter, scale the features, or use solver="newton".'
                )

    def minimize(self, J: LogLoss) -> Minimum:
        start = [0.0] * len(J.alphas)
        points: Iterator[newton.Point]
        if self.solver == "gd":
            points = newton.descend(J.at, start, self.learning_rate)
        elif self.solver == "newton" or (self.solver == "auto" and not self.penalty and pays(J)):
            check_limit("covariances", len(start) ** 2, 'Use solver="auto".')
            points = newton.newton(J.at, J.hessian, start)
        else:
            points = newton.lbfgs(J.at, start, hessian=J.hessian if pays(J) else None)
        try:
            return newton.minimize(
                with_progress(points, self.max_iter + 1), self.max_iter, self.tol
            )
        except OverflowError:
            raise PyclfError(
                "The weights grew without end. Lower learning_rate, or scale the features."
            ) from None

    @property
    def n_iter_(self) -> int:
        return len(self.loss_history_)

    def formula(self) -> Formula:
        return partial(perceptron.scores, line_of(self))

    def from_scores(self) -> dict[str, Formula]:
        return {**super().from_scores(), "decision_function": lead}

    def working(self, row: Vector, origin: Origin) -> list[Section]:
        scores = self.class_scores(row)
        sums = weighted_sum_sections(
            self.class_list, self.schema_.names, row, origin, *line_of(self)[:2], scores
        )
        return [*sums, probabilities_section(self.class_list, scores)]

    def terms(self) -> list[Term]:
        """The lines of the summary."""
        return terms_of(self.schema_.names, self.schema_.preparation)

    def summary(self) -> Section:
        """Each coefficient with its odds ratio; with no penalty, its standard error, z and p."""
        self.check_fitted()
        remarks, preparation = [], self.schema_.preparation
        if preparation and not preparation.is_known:
            remarks.append("The units are those of the prepared features.")
        elif preparation and preparation.scalings:
            remarks.append("The units are the features' own.")
        if not self.standard_errors_ and self.penalty > 0:
            remarks.append("Standard errors need no regularisation (alpha=0).")
        elif not self.standard_errors_:
            remarks.append(
                f"Standard errors need a fit that converged, up to {MOST_WEIGHTS} weights, and no "
                "feature that follows from the others."
            )
        weights, intercepts, _ = line_of(self)
        errors = self.standard_errors_
        return summary(self.class_list, self.terms(), weights, intercepts, errors, remarks)
