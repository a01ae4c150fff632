"""The estimator of `chapters/perceptron.py`."""

from dataclasses import dataclass, field
from functools import partial
from math import inf
from random import Random
from typing import Optional

from ..chapters.perceptron import one_vs_rest
from ..core.arrays import array_results
from ..core.classifier import Classifier
from ..core.explanation import Origin, Section
from ..core.formulas import Formula
from ..core.sections import weighted_sum_sections
from ..engines import perceptron
from ..guards.errors import warn
from ..guards.progress import with_progress
from ..guards.settings import check_flag, check_number, check_seed, check_whole, seed_of
from ..maths.matrix import Matrix, Vector
from ..prepare.defaults import scaled_numbers
from .family import Family


def line_of(model: Classifier[Vector]) -> perceptron.Model:
    """The weights and intercepts of a fitted linear model, as lists."""
    return perceptron.Model(vars(model)["coef_"], vars(model)["intercept_"], len(model.class_list))


@array_results("coef_", "intercept_")
@dataclass(eq=False, repr=False)
class Perceptron(Classifier[Vector]):
    """It stops after an epoch with no mistake, or after `max_iter` epochs. Unless `tol` is None,
    it also gives up once its share of mistakes has long stopped falling by that much.

    After `fit`: `coef_`, `intercept_`, and the number of `mistakes_` of each of its perceptrons.
    """

    max_iter: int = 1000
    tol: Optional[float] = 1e-3
    shuffle: bool = True
    eta0: float = 1.0  # each correction is multiplied by it, which only scales the weights
    fit_intercept: bool = True
    random_state: Optional[int] = 0
    n_jobs: Optional[int] = None  # it makes no difference

    coef_: list[list[float]] = field(init=False)
    intercept_: list[float] = field(init=False)
    mistakes_: list[int] = field(init=False)
    n_iter_: int = field(init=False)

    family = Family("perceptron", scaled_numbers, usual=False)

    def check_settings(self) -> None:
        check_whole("max_iter", self.max_iter, 1)
        if self.tol is not None:
            check_number("tol", self.tol, zero=True)
        check_flag("shuffle", self.shuffle)
        check_number("eta0", self.eta0, zero=False)
        check_flag("fit_intercept", self.fit_intercept)
        check_seed(self.random_state)

    def learn(self, rows: list[Vector], y: list[int]) -> None:
        X = [[*row, float(self.fit_intercept)] for row in rows]
        found = [self.learn_one(X, [2 * yes - 1 for yes in asked]) for asked in one_vs_rest(y)]
        self.coef_ = [[float(self.eta0) * w_j for w_j in w[:-1]] for w, _ in found]
        self.intercept_ = [float(self.eta0) * w[-1] for w, _ in found]
        self.mistakes_ = [sum(history) for _, history in found]
        self.n_iter_ = max(len(history) for _, history in found)
        if len(self.class_list) > 1 and any(history[-1] for _, history in found):
            warn(
                "The perceptron found no line that separates the classes, so its last one may be "
                "poor. Logistic regression needs none."
            )

    def learn_one(self, X: Matrix, signs: list[int]) -> tuple[Vector, list[int]]:
        """The last weights, and the mistakes of each epoch."""
        random, n = Random(seed_of(self.random_state)), len(X)
        order = (lambda n: random.sample(range(n), n)) if self.shuffle else range
        patience, history, fewest, since = max(20, 200_000 // n), [], inf, 0
        for w, mistakes in with_progress(perceptron.epochs(X, signs, order), self.max_iter):
            history.append(mistakes)
            fewest, since = (
                (mistakes, 0) if mistakes < fewest - (self.tol or 0) * n else (fewest, since + 1)
            )
            if self.tol is not None and since >= patience:
                return w, history
        return w, history

    def formula(self) -> Formula:
        return partial(perceptron.scores, line_of(self))

    def working(self, row: Vector, origin: Origin) -> list[Section]:
        scores = self.class_scores(row)
        sums = weighted_sum_sections(
            self.class_list, self.schema_.names, row, origin, *line_of(self)[:2], scores
        )
        return [*sums, *super().working(row, origin)]
