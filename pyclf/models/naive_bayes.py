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
from .likelihoods import Likelihood, factors, log_likelihood, products, table_of


@array_results("class_prior_")
class NaiveBayes(SoftmaxClassifier[Row], WeightedClassifier[Row]):
    """The five models below differ only in what they read, and in the likelihoods they learn."""

    class_weight: ClassWeight
    class_count_: list[float]
    likelihoods_: list[Likelihood]

    per_class = False

    def check_settings(self) -> None:
        check_class_weight(self.class_weight)

    def learn(self, rows: list[Row], y: list[int], weights: Weights = None) -> None:
        weights = with_class_weight(self.class_weight, self.class_list, y, weights)
        words = sum(map(len, self.schema_.known)) * len(self.class_list)
        check_limit("counts of words", words, "Give CountVectorizer a max_features.")
        self.class_count_ = baseline.learn(rows, y, weights)
        self.likelihoods_ = self.learn_likelihoods(rows, y, weights)

    @abstractmethod
    def learn_likelihoods(
        self, rows: list[Row], y: list[int], weights: Weights
    ) -> list[Likelihood]: ...

    def prior_weights(self) -> list[float]:
        return self.class_count_

    @property
    def class_prior_(self) -> list[float]:
        return shares(self.prior_weights())

    def formula(self) -> Formula:
        priors = naive_bayes.log_priors(self.prior_weights())
        model = naive_bayes.Model(priors, list(map(log_likelihood, self.likelihoods_)))
        return partial(naive_bayes.scores, model)

    def working(self, row: Row, origin: Origin) -> list[Section]:
        by_class = [
            [factor for part in self.likelihoods_ for factor in factors(part, row, c, self.schema_)]
            for c in range(len(self.class_list))
        ]
        return products(self.class_list, self.prior_weights(), by_class, self.class_scores(row))

    def tables(self) -> Sections:
        """What was learnt: the prior, and the frequencies and likelihoods of every feature."""
        self.check_fitted()
        parts = [table_of(part, self.class_list, self.schema_) for part in self.likelihoods_]
        return Sections([shares_section("Prior", self.class_list, self.prior_weights()), *parts])


@array_results("theta_", "var_")
@dataclass(eq=False, repr=False)
class GaussianNB(NaiveBayes):
    """Naive Bayes on numbers. `theta_` and `var_` hold mu and sigma^2 of features that vary."""

    class_weight: ClassWeight = None
    priors: Optional[list[float]] = None  # in place of the classes' shares

    def check_settings(self) -> None:
        super().check_settings()
        for prior in self.given_priors():
            check_number("Each of the priors", prior, zero=True)

    def given_priors(self) -> list[float]:
        return [] if self.priors is None else cast("list[float]", as_list(self.priors, "priors"))

    def prior_weights(self) -> list[float]:
        return self.given_priors() or self.class_count_

    @property
    def reads(self) -> Reads:
        return Reads(gaps=True)

    def learn_likelihoods(
        self, rows: list[Row], y: list[int], weights: Weights
    ) -> list[Likelihood]:
        priors, m = self.given_priors(), len(self.class_list)
        if self.priors is not None and (len(priors) != m or abs(sum(priors) - 1) > 1e-5):
            raise PyclfError(f"Give {m} priors, one for each class in sorted order, that sum to 1.")
        return [naive_bayes.fit_gaussians(rows, y, range(len(rows[0])), weights)]

    @property
    def gaussians(self) -> list[list[naive_bayes.Gaussian]]:
        return cast(Gaussians, self.likelihoods_[0]).bells

    @property
    def theta_(self) -> list[list[float]]:
        return [[mu for _, mu, _, _ in own] for own in self.gaussians]

    @property
    def var_(self) -> list[list[float]]:
        return [[sigma * sigma for _, _, sigma, _ in own] for own in self.gaussians]


@dataclass(eq=False, repr=False)
class SmoothedNB(NaiveBayes):
    """A model that counts, and adds Laplace's `alpha` to each count."""

    alpha: float = 1.0
    class_weight: ClassWeight = None

    def check_settings(self) -> None:
        super().check_settings()
        check_number("alpha", self.alpha, zero=True)


class CategoricalNB(SmoothedNB):
    """Naive Bayes that takes every value as a category, be it text or a number."""

    @property
    def reads(self) -> Reads:
        return Reads(numbers=False, categories=True, gaps=True)

    def learn_likelihoods(
        self, rows: list[Row], y: list[int], weights: Weights
    ) -> list[Likelihood]:
        return [
            naive_bayes.count_categories(rows, y, j, self.alpha, weights)
            for j in range(len(rows[0]))
        ]


class MultinomialNB(SmoothedNB):
    """Naive Bayes on how often each word occurs: mappings of words, or lists of counts."""

    poor_on_numbers = True

    @property
    def reads(self) -> Reads:
        return Reads(negatives=False, gaps=True, counts=True, one_message=True)

    def learn_likelihoods(
        self, rows: list[Row], y: list[int], weights: Weights
    ) -> list[Likelihood]:
        return [bag_of_words.count_words(rows, y, 0, self.alpha, weights)]


class BernoulliNB(SmoothedNB):
    """Naive Bayes on which words occur at all. A value above 0 means present."""

    poor_on_numbers = True

    @property
    def reads(self) -> Reads:
        return Reads(gaps=True, counts=True, one_message=True)

    def learn_likelihoods(
        self, rows: list[Row], y: list[int], weights: Weights
    ) -> list[Likelihood]:
        return [bag_of_words.count_presence(rows, y, 0, self.alpha, weights)]


class MixedNB(SmoothedNB):
    """Naive Bayes on a whole table: Gaussians for numbers, counts for categories and words."""

    family = Family("bayes", with_missing_categories)

    @property
    def reads(self) -> Reads:
        return ANYTHING

    def learn_likelihoods(
        self, rows: list[Row], y: list[int], weights: Weights
    ) -> list[Likelihood]:
        kinds = [kind for _, kind in self.schema_.features]
        numbers = [j for j, kind in enumerate(kinds) if kind == "number"]
        parts: list[Likelihood] = (
            [naive_bayes.fit_gaussians(rows, y, numbers, weights)] if numbers else []
        )
        for j, kind in enumerate(kinds):
            if kind == "counts":
                parts.append(bag_of_words.count_words(rows, y, j, self.alpha, weights))
            elif kind != "number":
                parts.append(naive_bayes.count_categories(rows, y, j, self.alpha, weights))
        return parts
