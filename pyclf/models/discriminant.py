"""The estimators of `chapters/discriminant.py`."""

from collections.abc import Iterable
from functools import partial
from typing import ClassVar

from ..chapters.multiclass import lead
from ..core.classifier import SoftmaxClassifier
from ..core.explanation import MOST_EXPLANATION_LINES, Origin, Section
from ..core.formulas import Formula
from ..core.sections import normalisation_section
from ..engines import discriminant
from ..guards.errors import comma_list, warn
from ..guards.limits import check_limit
from ..guards.progress import with_progress
from ..maths.matrix import Matrix, Vector
from ..prepare.defaults import steps_for_unscaled_numbers
from ..table.values import Row, show
from .family import Family, Size

MOST_LDA_FEATURES = 400  # for more, once encoded, `compare` leaves LDA out unless it is asked for
SHARED_MATRICES = 4  # about how many a fit holds, besides the covariance matrix of each class


def why_too_slow(size: Size) -> str:
    """The reason why LDA or QDA would be too slow on any sample of this table, or "" if none."""
    if size.width > MOST_LDA_FEATURES:
        return f"{size.width:,} encoded features have too many covariances"
    return ""


def affordable_rows(size: Size) -> float:
    """The number of training rows on which LDA or QDA is cross-validated in about a minute."""
    return 4 * 10**9 / size.width**2


def rows_with_progress(rows: Matrix) -> Iterable[Vector]:
    """The rows one by one, with a report of progress as they are taken."""
    return with_progress(rows, len(rows))


class DiscriminantAnalysis(SoftmaxClassifier[Vector]):
    """A multivariate Gaussian for each class: the base of LDA and QDA.

    After `fit`: `priors_`, the classes' `means_`, and the `columns_` that are used, which are those
    that do not follow from earlier ones.
    """

    quadratic: ClassVar[bool]  # whether each class has a covariance matrix of its own

    columns_: list[int]
    priors_: list[float]
    means_: list[list[float]]
    stretches_: list[list[list[float]]]  # the Cholesky factors: one for each class, or one for all

    keeps_score_per_class = False

    def learn(self, rows: list[Vector], y: list[int]) -> None:
        """Fit the Gaussians, and warn of any feature that is left out though it says a little."""
        entries = (len(self.class_list) + SHARED_MATRICES) * len(rows[0]) ** 2
        check_limit("covariances", entries, "Drop some features, or use logistic regression.")
        model = discriminant.learn(rows, y, self.quadratic, rows_with_progress)
        self.columns_, self.priors_, self.means_, self.stretches_ = model
        nearly_dependent = discriminant.nearly_dependent_columns(rows, self.columns_)
        if nearly_dependent:
            names = comma_list([self.schema_.names[j] for j in nearly_dependent])
            warn(
                f"Left out {names}, which all but follows from earlier features. "
                "If the difference matters, give that as a feature instead."
            )

    @property
    def model(self) -> discriminant.Model:
        """The results of the fit, as the engine's model."""
        return discriminant.Model(self.columns_, self.priors_, self.means_, self.stretches_)

    def formula(self) -> Formula:
        """The function from a row to each class's log prior plus its log density."""
        return partial(discriminant.scores, self.model)

    def score_converters(self) -> dict[str, Formula]:
        """How each method gets its result from the scores, with `decision_function` added."""
        return {**super().score_converters(), "decision_function": lead}

    def working(self, row: Vector, origin: Origin) -> list[Section]:
        """The explanation of a row: the means, the terms of each score, and the posterior."""
        scores = self.class_scores(row)
        distances = discriminant.mahalanobis_distances(self.model, row)
        log_determinants = discriminant.log_determinants(self.model)
        header = ("class", "prior", "distance", "log det / 2", "score")
        lines = list(zip(self.class_list, self.priors_, distances, log_determinants, scores))
        footer = "score = log(prior) - distance^2 / 2 - log(det(covariance)) / 2"
        return [
            self.means_section(row),
            Section("Gaussians", header, lines, footer),
            normalisation_section("Posterior", self.class_list, scores, "score", "e^score"),
        ]

    def means_section(self, row: Vector) -> Section:
        """The table of a row's first few features, each beside its mean in every class."""
        names = self.schema_.names
        lines: list[Row] = []
        for j in self.columns_[:MOST_EXPLANATION_LINES]:
            values = [row[j], *(mu[j] for mu in self.means_)]
            lines.append(
                [names[j], *(self.schema_.shown_value(names[j], value) for value in values)]
            )
        footer = "A Mahalanobis distance is from the row to a mean, in standard deviations"
        if len(self.columns_) > len(lines):
            footer += f", over these and {len(self.columns_) - len(lines)} other features"
        header = ["feature", "value", *(f"{show(label)} mean" for label in self.class_list)]
        return Section("Means", header, lines, footer + ".")


class LinearDiscriminantAnalysis(DiscriminantAnalysis):
    """All the classes share one covariance matrix, so the boundaries are straight."""

    quadratic = False
    family = Family(
        "lda",
        steps_for_unscaled_numbers,
        not_for_text="a thousand words have too many covariances",
        too_slow=why_too_slow,
        affordable_rows=affordable_rows,
    )


class QuadraticDiscriminantAnalysis(DiscriminantAnalysis):
    """Each class has its own covariance matrix, so the boundaries curve."""

    quadratic = True
    # A class with no missing values would be flat in their indicator, and its density too high.
    family = Family(
        "qda",
        partial(steps_for_unscaled_numbers, indicators=False),
        usual=False,
        too_slow=why_too_slow,
        affordable_rows=affordable_rows,
    )
