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
from ..engines.baseline import scored_classes
from ..engines.logistic import LogLoss
from ..engines.newton import Minimum
from ..guards.errors import PyclfError, comma_list, warn
from ..guards.limits import check_limit
from ..guards.progress import with_progress
from ..guards.settings import check_choice, check_flag, check_number, check_seed, check_whole_number
from ..maths.matrix import Vector
from ..maths.moments import Weights, mean
from ..prepare.defaults import steps_for_scaled_numbers
from .family import Family
from .perceptron import linear_model_of
from .standard_errors import MOST_WEIGHTS, standard_errors
from .summary import Term, coefficient_table, summary_terms_of, unbounded_terms

MOST_GRADIENTS_PER_HESSIAN = 40  # a Hessian that costs more is not worth having
NEGLIGIBLE_ALPHA = 1e-15  # from a huge C
SCIKIT_LEARN_SOLVERS = ("liblinear", "newton-cg", "newton-cholesky", "sag", "saga")


def is_hessian_cheap(J: LogLoss) -> bool:
    """Whether a Hessian of J, with its inverse, costs no more than a few dozen gradients."""
    score_count = len(J.members)
    weight_count = len(J.alphas)
    entries = sum(len(column.indices) for column in J.X.columns)
    # Each cost is a number of gradients. Cholesky's method takes weights^3 / 6 multiplications.
    cost_to_build = (score_count + 1) / 2 * J.X.gram_matrix_cost()
    cost_to_invert = weight_count**3 / 6 / max(1, score_count * entries)
    return cost_to_build + cost_to_invert < MOST_GRADIENTS_PER_HESSIAN


def steps_to_remember(J: LogLoss) -> int:
    """How many steps L-BFGS is to remember: from 10 to 50, and more if a gradient is dear.

    A longer memory saves steps. But each step in it costs a few operations for every weight, and a
    gradient costs only one for each entry of that weight's column.
    """
    mean_entries = mean([len(column.indices) for column in J.X.columns])
    return max(10, min(int(mean_entries / 12), 50))


@array_results("coef_", "intercept_")
@dataclass(eq=False, repr=False)
class LogisticRegression(SoftmaxClassifier[Vector], WeightedClassifier[Vector]):
    """Logistic regression with L2 regularisation. Its strength is `alpha`, or 1 / `C`.

    `solver="gd"` is the textbook loop: the features as they are, and a fixed `learning_rate`.
    `"auto"` is `"lbfgs"`, or `"newton"` for a small problem with no penalty. All stop when every
    partial derivative of J / n, in the solver's own units, is below `tol`.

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

    family = Family("logistic", steps_for_scaled_numbers)
    by_columns = True

    def check_settings(self) -> None:
        check_number("alpha", self.alpha, zero=True)
        if self.solver in SCIKIT_LEARN_SOLVERS:
            raise PyclfError(f"There is no solver {self.solver!r}. Leave it out, for the default.")
        check_choice("solver", self.solver, ("auto", "gd", "newton", "lbfgs"))
        check_number("learning_rate", self.learning_rate, zero=False)
        check_whole_number("max_iter", self.max_iter, 1)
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
        """The strength of the penalty: `alpha`, or 1 / `C`. A C such as 1e20 means none at all."""
        if self.C is None:
            return float(self.alpha)
        alpha = float(1 / self.C)
        return alpha if alpha > NEGLIGIBLE_ALPHA else 0.0

    def learn(self, rows: list[Vector], y: list[int], weights: Weights = None) -> None:
        """Find the coefficients and any standard errors, and warn if they cannot be trusted."""
        weights = with_class_weight(self.class_weight, self.class_list, y, weights)
        m = len(self.class_list)
        weight_count = len(scored_classes(m)) * len(rows[0])
        check_limit("weights", weight_count, "Drop some features, or use naive Bayes.")

        columns = sparse_columns(rows)
        intercept_scale = 1.0 if self.fit_intercept else 0.0
        if self.solver == "gd":
            units = [(0.0, 1.0)] * len(columns)  # no shift, and a unit of 1
        else:
            units = logistic.solver_units(
                columns, len(y), self.penalty, self.fit_intercept, weights
            )
            intercept_scale *= 2  # no penalty steepens J along the intercept, so this does
        J = logistic.loss_in_units(columns, y, self.penalty, units, intercept_scale, weights)
        minimum = self.run_solver(J)

        model = logistic.model_in_original_units(minimum.w, units, intercept_scale, m)
        self.coef_ = model.weights
        self.intercept_ = model.intercepts
        self.loss_history_ = minimum.history
        self.standard_errors_ = []
        if self.penalty == 0 and minimum.converged and m > 1:
            terms = self.summary_terms()
            self.standard_errors_ += standard_errors(J, minimum.w, units, intercept_scale, terms)
        if m > 2:  # softmax ignores a shift of all scores, so settle on one
            self.intercept_ = [b - mean(model.intercepts) for b in model.intercepts]
        if self.tol > 0 and m > 1:
            warning = self.warning_for_fit(rows, y, minimum.converged)
            if warning:
                warn(warning)

    def warning_for_fit(self, rows: list[Vector], y: list[int], converged: bool) -> Optional[str]:
        """The warning that the fit to these rows calls for, or None if it is sound."""
        if self.penalty == 0 and list(map(self.predicted_index, rows)) == y:
            return (
                "The classes are separable, so without regularisation no weights are best, "
                "and the probabilities are too sure. Give alpha a value above 0."
            )
        errors = self.standard_errors_
        unbounded = unbounded_terms(self.summary_terms(), errors) if errors else []
        if unbounded:
            return (
                f"The weight of {comma_list(unbounded)} has no finite estimate, for it parts some "
                "rows of one class from all the rest. Give alpha a value above 0, or drop it."
            )
        if not converged:
            return (
                f"Logistic regression did not converge in {self.max_iter} steps. "
                'Raise max_iter, scale the features, or use solver="newton".'
            )
        return None

    def solver_iterates(self, J: LogLoss) -> Iterator[newton.Iterate]:
        """The endless iterates by which the chosen solver lowers J, from weights of 0."""
        start = [0.0] * len(J.alphas)
        if self.solver == "gd":
            return newton.gradient_descent(J.at, start, self.learning_rate)
        hessian_is_cheap = is_hessian_cheap(J)
        suits_newton = self.penalty == 0 and hessian_is_cheap
        if self.solver == "newton" or (self.solver == "auto" and suits_newton):
            check_limit("covariances", len(start) ** 2, 'Use solver="auto".')
            return newton.newton(J.at, J.hessian, start)
        hessian = J.hessian if hessian_is_cheap else None
        return newton.lbfgs(J.at, start, steps_to_remember(J), hessian)

    def run_solver(self, J: LogLoss) -> Minimum:
        """Where the solver stops on J, by `tol` or `max_iter`. If it diverges, that is an error."""
        iterates = self.solver_iterates(J)
        most_iterates = self.max_iter + 1  # with the start
        try:
            return newton.minimise(with_progress(iterates, most_iterates), self.max_iter, self.tol)
        except OverflowError:
            raise PyclfError(
                "The weights grew without end. Lower learning_rate, or scale the features."
            ) from None

    @property
    def n_iter_(self) -> int:
        """The number of steps that the solver took."""
        return len(self.loss_history_)

    def formula(self) -> Formula:
        """The function from a row to each class's weighted sum."""
        return partial(perceptron.scores, linear_model_of(self))

    def score_converters(self) -> dict[str, Formula]:
        """How each method gets its result from the scores, with `decision_function` added."""
        return {**super().score_converters(), "decision_function": lead}

    def working(self, row: Vector, origin: Origin) -> list[Section]:
        """The explanation of a row: each class's weighted sum, and then the probabilities."""
        scores = self.class_scores(row)
        weights, intercepts, _ = linear_model_of(self)
        sums = weighted_sum_sections(
            self.class_list, self.schema_.names, row, origin, weights, intercepts, scores
        )
        return [*sums, probabilities_section(self.class_list, scores)]

    def summary_terms(self) -> list[Term]:
        """The terms that the summary has a line for: the intercept, numbers and categories."""
        return summary_terms_of(self.schema_.names, self.schema_.preparation)

    def summary(self) -> Section:
        """Each coefficient with its odds ratio; with no penalty, its standard error, z and p."""
        self.check_fitted()
        preparation = self.schema_.preparation
        errors = self.standard_errors_
        remarks = []
        if preparation and not preparation.is_known:
            remarks.append("The units are those of the prepared features.")
        elif preparation and preparation.scalings:
            remarks.append("The units are the features' own.")
        if not errors and self.penalty > 0:
            remarks.append("Standard errors need no regularisation (alpha=0).")
        elif not errors:
            remarks.append(
                f"Standard errors need a fit that converged, up to {MOST_WEIGHTS} weights, and no "
                "feature that follows from the others."
            )
        weights, intercepts, _ = linear_model_of(self)
        terms = self.summary_terms()
        return coefficient_table(self.class_list, terms, weights, intercepts, errors, remarks)
