"""The estimator of `chapters/perceptron.py`."""

from collections.abc import Sequence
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
from ..guards.settings import check_flag, check_number, check_seed, check_whole_number, seed_of
from ..maths.matrix import Matrix, Vector
from ..prepare.defaults import steps_for_scaled_numbers
from .family import Family

# The mistakes have stopped falling once they have not done so for this many epochs, in which either
# so many rows were tried or so many mistakes were made. Where a line exists, few mistakes are left.
LEAST_STALLED_EPOCHS = 20
LEAST_STALLED_ROWS = 200_000
LEAST_STALLED_MISTAKES = 3000


def linear_model_of(estimator: Classifier[Vector]) -> perceptron.Model:
    """The `coef_` and `intercept_` of a fitted linear estimator, as the engine's model.

    They are read from `vars`, which holds lists even where the attributes give arrays.
    """
    results = vars(estimator)
    return perceptron.Model(results["coef_"], results["intercept_"], len(estimator.class_list))


@array_results("coef_", "intercept_")
@dataclass(eq=False, repr=False)
class Perceptron(Classifier[Vector]):
    """A linear classifier that corrects its weights after each mistake.

    It stops after an epoch with no mistake, or after `max_iter` epochs. Unless `tol` is None,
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

    family = Family("perceptron", steps_for_scaled_numbers, usual=False)

    def check_settings(self) -> None:
        check_whole_number("max_iter", self.max_iter, 1)
        if self.tol is not None:
            check_number("tol", self.tol, zero=True)
        check_flag("shuffle", self.shuffle)
        check_number("eta0", self.eta0, zero=False)
        check_flag("fit_intercept", self.fit_intercept)
        check_seed(self.random_state)

    def learn(self, rows: list[Vector], y: list[int]) -> None:
        """Train a perceptron for each class against the rest, and warn if one still errs."""
        intercept_input = 1.0 if self.fit_intercept else 0.0
        X = [[*row, intercept_input] for row in rows]
        all_weights, histories = [], []
        for binary_y in one_vs_rest(y):
            w, history = self.train_binary(X, [1 if label else -1 for label in binary_y])
            all_weights.append([float(self.eta0) * w_j for w_j in w])
            histories.append(history)
        self.coef_ = [w[:-1] for w in all_weights]
        self.intercept_ = [w[-1] for w in all_weights]
        self.mistakes_ = list(map(sum, histories))
        self.n_iter_ = max(map(len, histories))
        if len(self.class_list) > 1 and any(history[-1] > 0 for history in histories):
            warn(
                "The perceptron found no line that separates the classes, so its last one may be "
                "poor. Logistic regression needs none."
            )

    def train_binary(self, X: Matrix, signs: list[int]) -> tuple[Vector, list[int]]:
        """One perceptron's last weights, and its mistakes in each epoch. Each sign is -1 or 1."""
        n = len(X)
        random = Random(seed_of(self.random_state))

        def row_order(count: int) -> Sequence[int]:
            """The indices of the rows for one epoch, shuffled if that is set."""
            return random.sample(range(count), count) if self.shuffle else range(count)

        least_improvement = (self.tol or 0) * n
        history = []
        fewest_mistakes = inf
        stalled_epochs = stalled_mistakes = 0
        for w, mistakes in with_progress(perceptron.epochs(X, signs, row_order), self.max_iter):
            history.append(mistakes)
            if mistakes < fewest_mistakes - least_improvement:
                fewest_mistakes = mistakes
                stalled_epochs = stalled_mistakes = 0
            else:
                stalled_epochs += 1
                stalled_mistakes += mistakes
            has_tried_enough = (
                stalled_epochs * n >= LEAST_STALLED_ROWS
                or stalled_mistakes >= LEAST_STALLED_MISTAKES
            )
            if self.tol is not None and stalled_epochs >= LEAST_STALLED_EPOCHS and has_tried_enough:
                return w, history
        return w, history

    def formula(self) -> Formula:
        """The function from a row to each class's weighted sum."""
        return partial(perceptron.scores, linear_model_of(self))

    def working(self, row: Vector, origin: Origin) -> list[Section]:
        """The explanation of a row: each class's weighted sum, and then all the scores."""
        scores = self.class_scores(row)
        weights, intercepts, _ = linear_model_of(self)
        sums = weighted_sum_sections(
            self.class_list, self.schema_.names, row, origin, weights, intercepts, scores
        )
        return [*sums, *super().working(row, origin)]
