"""The estimators of `chapters/discriminant.py`."""

from functools import partial
from typing import ClassVar

from ..chapters.multiclass import lead
from ..core.classifier import SoftmaxClassifier
from ..core.explanation import MOST_LINES, Origin, Section
from ..core.formulas import Formula
from ..core.sections import normalisation_section
from ..engines import discriminant
from ..guards.errors import comma_list, warn
from ..guards.limits import check_limit
from ..guards.progress import with_progress
from ..maths.matrix import Vector
from ..prepare.defaults import unscaled_numbers
from ..table.values import Row, show
from .family import Family, Size


def too_slow(size: Size) -> str:
    return f"{size.width:,} encoded features have too many covariances" if size.width > 400 else ""


def sample(size: Size) -> float:
    return 4 * 10**9 / size.width**2


class DiscriminantAnalysis(SoftmaxClassifier[Vector]):
    """After `fit`: `priors_`, the classes' `means_`, and the `columns_` that say something new."""

    quadratic: ClassVar[bool]

    columns_: list[int]
    priors_: list[float]
    means_: list[list[float]]
    stretches_: list[list[list[float]]]

    per_class = False

    def learn(self, rows: list[Vector], y: list[int]) -> None:
        count = (len(self.class_list) + 4) * len(rows[0]) ** 2  # a few are pooled
        check_limit("covariances", count, "Drop some features, or use logistic regression.")
        self.columns_, self.priors_, self.means_, self.stretches_ = discriminant.learn(
            rows, y, self.quadratic, lambda own: with_progress(own, len(own))
        )
        if faint := discriminant.nearly_repeated(rows, self.columns_):
            warn(
                f"Left out {comma_list([self.schema_.names[j] for j in faint])}, which all but follows "
                "from earlier features. If the difference matters, give that as a feature instead."
            )

    @property
    def model(self) -> discriminant.Model:
        return discriminant.Model(self.columns_, self.priors_, self.means_, self.stretches_)

    def formula(self) -> Formula:
        return partial(discriminant.scores, self.model)

    def from_scores(self) -> dict[str, Formula]:
        return {**super().from_scores(), "decision_function": lead}

    def working(self, row: Vector, origin: Origin) -> list[Section]:
        scores, distances = self.class_scores(row), discriminant.distances(self.model, row)
        parts = self.priors_, distances, discriminant.log_determinants(self.model), scores
        rule = "score = log(prior) - distance^2 / 2 - log(det(covariance)) / 2"
        header = ("class", "prior", "distance", "log det / 2", "score")
        gaussians = Section("Gaussians", header, list(zip(self.class_list, *parts)), rule)
        posterior = normalisation_section("Posterior", self.class_list, scores, "score", "e^score")
        return [self.beside_the_means(row), gaussians, posterior]

    def beside_the_means(self, row: Vector) -> Section:
        names, shown = self.schema_.names, self.schema_.shown
        lines: list[Row] = [
            [names[j], *(shown(names[j], own[j]) for own in (row, *self.means_))]
            for j in self.columns_[:MOST_LINES]
        ]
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
        unscaled_numbers,
        not_for_text="a thousand words have too many covariances",
        too_slow=too_slow,
        sample=sample,
    )


class QuadraticDiscriminantAnalysis(DiscriminantAnalysis):
    """Each class has its own covariance matrix, so the boundaries curve."""

    quadratic = True
    # A class with no missing values would be flat in their indicator, and its density too high.
    family = Family("qda", partial(unscaled_numbers, indicators=False), usual=False, sample=sample)
