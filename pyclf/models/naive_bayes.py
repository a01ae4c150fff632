"""The estimators of `chapters/naive_bayes.py` and `chapters/bag_of_words.py`."""

from __future__ import annotations

from abc import abstractmethod
from dataclasses import dataclass
from functools import partial
from typing import Optional, cast

from ..chapters.baseline import shares
from ..core.arrays import array_results
from ..core.classifier import SoftmaxClassifier, WeightedClassifier
from ..core.columns import ANYTHING, Reads
from ..core.explanation import Origin, Section, Sections
from ..core.formulas import Formula
from ..core.sections import shares_section
from ..core.weights import ClassWeight, check_class_weight, with_class_weight
from ..engines import bag_of_words, baseline, naive_bayes
from ..engines.naive_bayes import Gaussians
from ..guards.errors import PyclfError
from ..guards.limits import check_limit
from ..guards.settings import check_number
from ..maths.moments import Weights
from ..prepare.defaults import with_missing_categories
from ..table.values import Row, as_list
from .family import Family
from .likelihoods import (
    Likelihood,
    factors_of,
    likelihood_table,
    log_likelihood_formula,
    posterior_sections,
)

PRIORS_TOLERANCE = 1e-5  # how far from 1 the sum of a user's priors may be


@array_results("class_prior_")
class NaiveBayes(SoftmaxClassifier[Row], WeightedClassifier[Row]):
    """The base of the five naive Bayes models, which differ only in cells and likelihoods."""

    class_weight: ClassWeight
    class_count_: list[float]
    likelihoods_: list[Likelihood]

    keeps_score_per_class = False

    def check_settings(self) -> None:
        check_class_weight(self.class_weight)

    def learn(self, rows: list[Row], y: list[int], weights: Weights = None) -> None:
        """Count the classes, and learn the likelihoods of the features."""
        weights = with_class_weight(self.class_weight, self.class_list, y, weights)
        known_values = sum(map(len, self.schema_.known))  # the categories and words of all columns
        counts_needed = known_values * len(self.class_list)
        check_limit("counts of words", counts_needed, "Give CountVectorizer a max_features.")
        self.class_count_ = baseline.learn(rows, y, weights)
        self.likelihoods_ = self.learn_likelihoods(rows, y, weights)

    @abstractmethod
    def learn_likelihoods(
        self, rows: list[Row], y: list[int], weights: Weights
    ) -> list[Likelihood]:
        """The likelihoods that these rows give, which between them cover all the features."""

    def prior_weights(self) -> list[float]:
        """A number for each class, in proportion to its prior: here, its count."""
        return self.class_count_

    @property
    def class_prior_(self) -> list[float]:
        """The prior probability of each class."""
        return shares(self.prior_weights())

    def formula(self) -> Formula:
        """The function from a row to each class's log prior plus its log likelihoods."""
        log_priors = naive_bayes.log_priors(self.prior_weights())
        log_likelihoods = list(map(log_likelihood_formula, self.likelihoods_))
        return partial(naive_bayes.scores, naive_bayes.Model(log_priors, log_likelihoods))

    def working(self, row: Row, origin: Origin) -> list[Section]:
        """The explanation of a row: each class's prior times its likelihoods, and the posterior."""
        factors_by_class = [
            [
                factor
                for likelihood in self.likelihoods_
                for factor in factors_of(likelihood, row, c, self.schema_)
            ]
            for c in range(len(self.class_list))
        ]
        scores = self.class_scores(row)
        return posterior_sections(self.class_list, self.prior_weights(), factors_by_class, scores)

    def tables(self) -> Sections:
        """What was learnt: the prior, and the frequencies and likelihoods of every feature."""
        self.check_fitted()
        tables = [shares_section("Prior", self.class_list, self.prior_weights())]
        for likelihood in self.likelihoods_:
            tables.append(likelihood_table(likelihood, self.class_list, self.schema_))
        return Sections(tables)


@array_results("theta_", "var_")
@dataclass(eq=False, repr=False)
class GaussianNB(NaiveBayes):
    """Naive Bayes on numbers. `theta_` and `var_` hold mu and sigma^2 of features that vary."""

    class_weight: ClassWeight = None
    priors: Optional[list[float]] = None  # to use instead of the classes' shares

    def check_settings(self) -> None:
        super().check_settings()
        for prior in self.user_priors():
            check_number("Each of the priors", prior, zero=True)

    def user_priors(self) -> list[float]:
        """The setting `priors` as a list, which is empty if that is None."""
        return [] if self.priors is None else cast("list[float]", as_list(self.priors, "priors"))

    def prior_weights(self) -> list[float]:
        """A number for each class, in proportion to its prior: the user's, or else its count."""
        return self.user_priors() or self.class_count_

    @property
    def reads(self) -> Reads:
        """The cells that it accepts: numbers and missing values."""
        return Reads(gaps=True)

    def learn_likelihoods(
        self, rows: list[Row], y: list[int], weights: Weights
    ) -> list[Likelihood]:
        """The Gaussians of all the columns. Priors that do not suit the classes are refused."""
        m = len(self.class_list)
        priors = self.user_priors()
        if self.priors is not None and (
            len(priors) != m or abs(sum(priors) - 1) > PRIORS_TOLERANCE
        ):
            raise PyclfError(f"Give {m} priors, one for each class in sorted order, that sum to 1.")
        return [naive_bayes.fit_gaussians(rows, y, range(len(rows[0])), weights)]

    @property
    def gaussians(self) -> list[list[naive_bayes.Gaussian]]:
        """The fitted Gaussians, by class and then by column."""
        return cast(Gaussians, self.likelihoods_[0]).bells

    @property
    def theta_(self) -> list[list[float]]:
        """For each class, the mean of each feature that varies."""
        return [[mu for _, mu, _, _ in by_column] for by_column in self.gaussians]

    @property
    def var_(self) -> list[list[float]]:
        """For each class, the variance of each feature that varies."""
        return [[sigma * sigma for _, _, sigma, _ in by_column] for by_column in self.gaussians]


@dataclass(eq=False, repr=False)
class SmoothedNB(NaiveBayes):
    """A naive Bayes model that counts, and adds Laplace's `alpha` to each count."""

    alpha: float = 1.0
    class_weight: ClassWeight = None

    def check_settings(self) -> None:
        super().check_settings()
        check_number("alpha", self.alpha, zero=True)


class CategoricalNB(SmoothedNB):
    """Naive Bayes that takes every value as a category, be it text or a number."""

    @property
    def reads(self) -> Reads:
        """The cells that it accepts: missing values, and anything else as a category."""
        return Reads(numbers=False, categories=True, gaps=True)

    def learn_likelihoods(
        self, rows: list[Row], y: list[int], weights: Weights
    ) -> list[Likelihood]:
        """For each column, how often each of its values comes with each class."""
        return [
            naive_bayes.count_categories(rows, y, j, self.alpha, weights)
            for j in range(len(rows[0]))
        ]


class MultinomialNB(SmoothedNB):
    """Naive Bayes on how often each word occurs: mappings of words, or lists of counts."""

    poor_on_numbers = True

    @property
    def reads(self) -> Reads:
        """The cells that it accepts: counts, perhaps missing, which are joined into one bag."""
        return Reads(negatives=False, gaps=True, counts=True, one_message=True)

    def learn_likelihoods(
        self, rows: list[Row], y: list[int], weights: Weights
    ) -> list[Likelihood]:
        """How often each word occurs in each class. A row's bag is its only column."""
        return [bag_of_words.count_words(rows, y, 0, self.alpha, weights)]


class BernoulliNB(SmoothedNB):
    """Naive Bayes on which words occur at all. A value above 0 means present."""

    poor_on_numbers = True

    @property
    def reads(self) -> Reads:
        """The cells that it accepts: numbers or counts, perhaps missing, joined into one bag."""
        return Reads(gaps=True, counts=True, one_message=True)

    def learn_likelihoods(
        self, rows: list[Row], y: list[int], weights: Weights
    ) -> list[Likelihood]:
        """How many rows of each class hold each word. A row's bag is its only column."""
        return [bag_of_words.count_presence(rows, y, 0, self.alpha, weights)]


class MixedNB(SmoothedNB):
    """Naive Bayes on a whole table: Gaussians for numbers, counts for categories and words."""

    family = Family("bayes", with_missing_categories)

    @property
    def reads(self) -> Reads:
        """The cells that it accepts: any."""
        return ANYTHING

    def learn_likelihoods(
        self, rows: list[Row], y: list[int], weights: Weights
    ) -> list[Likelihood]:
        """The Gaussians of any number columns, and then the counts of each other column."""
        kinds = [kind for _, kind in self.schema_.features]
        number_columns = [j for j, kind in enumerate(kinds) if kind == "number"]
        likelihoods: list[Likelihood] = []
        if number_columns:
            likelihoods.append(naive_bayes.fit_gaussians(rows, y, number_columns, weights))
        for j, kind in enumerate(kinds):
            if kind == "counts":
                likelihoods.append(bag_of_words.count_words(rows, y, j, self.alpha, weights))
            elif kind != "number":
                likelihoods.append(naive_bayes.count_categories(rows, y, j, self.alpha, weights))
        return likelihoods
