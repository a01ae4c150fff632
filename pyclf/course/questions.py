"""For each function of the book: how to make its arguments from a `Case`, and perhaps its law.

A function with no law has one right answer, the book's. The arguments keep to what the docstring
promises: huge scores, say, come only where it warns of them. The chapters come in
reading order, each with its helpers and then its calls of `ask`.
"""

from collections.abc import Callable, Sequence
from math import inf
from typing import NamedTuple, Optional

from ..chapters import (
    adaboost,
    bag_of_words,
    baseline,
    boosting,
    calibration,
    confidence,
    decisions,
    discriminant,
    evaluation,
    forest,
    generalisation,
    kdtree,
    logistic,
    margin,
    multiclass,
    naive_bayes,
    neighbours,
    network,
    newton,
    perceptron,
    preparation,
    pruning,
    regularisation,
    smo,
    splitting,
    svm,
    tree,
)
from ..chapters import laws as laws_chapter
from ..chapters.perceptron import with_ones
from ..maths.distances import Distance, euclidean, manhattan
from ..maths.kernels import Kernel, linear, polynomial, rbf
from ..maths.matrix import Matrix, Vector
from . import laws, laws_of_laws, tree_laws
from .cases import CATEGORIES, VOCABULARY, Case, SeededRandom
from .laws import AnyFunction, Law

Arguments = Sequence[object]
DrawArguments = Callable[[Case], Arguments]


class Question(NamedTuple):
    """How one function of the book is marked."""

    draw_arguments: DrawArguments
    law: Optional[Law] = None  # with none, the answer must be the book's


QUESTIONS: dict[AnyFunction, Question] = {}


def ask(function: AnyFunction, draw_arguments: DrawArguments, law: Optional[Law] = None) -> None:
    """Enter in `QUESTIONS` how to draw arguments for one of the book's functions, and its law."""
    QUESTIONS[function] = Question(draw_arguments, law)


def ask_scores_and_predict(
    scores: AnyFunction, predict: AnyFunction, draw_arguments: DrawArguments
) -> None:
    """Enter the questions for a chapter's `scores` and `predict`, which take the same arguments."""
    ask(scores, draw_arguments)
    ask(predict, draw_arguments, laws.predict_law_for(scores))


def any_distance(case: Case) -> Distance:
    """The Euclidean or the Manhattan distance, at random."""
    return case.pick(euclidean, manhattan)


def any_kernel(case: Case) -> Kernel:
    """The linear, the polynomial or the RBF kernel, at random."""
    kernels: list[Kernel] = [linear, polynomial, rbf]
    return case.pick(*kernels)


def any_impurity(case: Case) -> tree.Impurity:
    """The Gini impurity or the entropy, at random."""
    return case.pick(tree.gini, tree.entropy)


ask(baseline.class_counts, lambda case: (case.m + case.pick(0, 1), case.y[: case.k]))
ask(baseline.shares, lambda case: [case.class_counts()])
ask(baseline.learn, lambda case: (case.X, case.y_skipping))
ask_scores_and_predict(
    baseline.scores, baseline.predict, lambda case: (baseline.learn(case.X, case.y), case.x)
)


def k_and_distance(case: Case, x: Vector) -> tuple[int, Distance]:
    """A k and a distance for which x has only one set of neighbours among the untied rows.

    If two rows are equally far from x after all, k takes in every row.
    """
    distance = any_distance(case)
    different_distances = {round(distance(row, x), 9) for row in case.X_untied}
    k = case.pick(1, case.k) if len(different_distances) == case.n else case.n
    return k, distance


def row_sensitive_to_distance(case: Case) -> Vector:
    """A row whose nearest neighbour has one class by the Euclidean distance and another by the
    Manhattan, if one turns up in 20 draws. Otherwise it is the first row drawn.
    """
    models = [
        neighbours.learn(case.X_untied, case.y, 1, distance) for distance in (euclidean, manhattan)
    ]
    offset = 0.000137  # it takes x off the rows' grid of thousandths, where distances would tie
    rows = ([value + offset for value in case.decimals(case.d)] for _ in range(20))
    return max(rows, key=lambda x: len({neighbours.predict(model, x) for model in models}))


def knn_and_row(case: Case) -> Arguments:
    """A kNN model, and a row that has only one set of neighbours in it."""
    x = row_sensitive_to_distance(case)
    return neighbours.learn(case.X_untied, case.y, *k_and_distance(case, x)), x


ask(neighbours.nearest, lambda case: (case.X, case.x, case.k, any_distance(case)), laws.nearest_law)
ask(neighbours.vote, lambda case: (case.y, case.indices()))
ask(neighbours.learn, lambda case: (case.X, case.y, case.k, any_distance(case)))
ask_scores_and_predict(neighbours.scores, neighbours.predict, knn_and_row)


def whole_numbers(case: Case) -> list[int]:
    """A case of the chapter on laws: a few whole numbers, or one time in five only zeros."""
    return [case.integer(-9, 9) for _ in range(case.d)] if case.integer(0, 4) else [0] * case.steps


def failing_case(case: Case) -> Arguments:
    """A law, its code, and a case on which it fails."""
    numbers = whole_numbers(case)
    if case.pick(True, False):
        return laws_of_laws.first_is_above, -case.k, [-case.k - case.integer(0, 2), *numbers]
    return laws_of_laws.stays_within, case.k, [*numbers, case.pick(-1, 1) * (case.k + case.n)]


def any_law(case: Case) -> laws_chapter.Law:
    """A law that may be false, or one that may also raise an error."""
    return case.pick(laws_of_laws.stays_within, laws_of_laws.first_is_above)


ask(laws_chapter.draw, lambda case: [SeededRandom(0)], laws_of_laws.draw_law)
ask(laws_chapter.holds, lambda case: (any_law(case), case.integer(0, 3), whole_numbers(case)))
ask(laws_chapter.simpler, lambda case: [whole_numbers(case)], laws_of_laws.simpler_law)
ask(laws_chapter.shrink, failing_case, laws_of_laws.shrink_law)
ask(
    laws_chapter.counterexample,
    lambda case: (*case.pick(*laws_of_laws.LAWS_AND_CODE), case.pick(1, 3, 20)),
    laws_of_laws.counterexample_law,
)
ask(laws_chapter.obvious_sigmoid, lambda case: [case.x_untied[0]], laws_of_laws.obvious_sigmoid_law)
ask(laws_chapter.is_a_probability, lambda case: (), laws_of_laws.is_a_probability_law)
ask(laws_chapter.is_symmetric, lambda case: (), laws_of_laws.is_symmetric_law)
ask(laws_chapter.training_set, lambda case: [whole_numbers(case)])
ask(
    laws_chapter.nearest_class,
    lambda case: (case.X_untied, case.y, row_sensitive_to_distance(case)),
)
ask(laws_chapter.ignores_the_order, lambda case: (), laws_of_laws.ignores_the_order_law)
ask(laws_chapter.finds_the_nearest, lambda case: (), laws_of_laws.finds_the_nearest_law)


def tally_arguments(case: Case) -> Arguments:
    """As the one argument, a tally whose TP, FP and FN are each from 0 to 2."""
    return [evaluation.Tally(case.integer(0, 2), case.integer(0, 2), case.integer(0, 2))]


def positive_and_negative_scores(case: Case) -> tuple[Vector, Vector]:
    """The scores of a few positive rows, and those of a few negative rows. They often tie."""
    return case.numbers(case.steps), case.numbers(case.m)


def cross_validate_arguments(case: Case) -> Arguments:
    """Some chapter's `learn` and `predict`, X, y and a number of folds.

    Each row begins with its index, so that no two are alike.
    """
    chapter = case.pick(baseline, neighbours, perceptron)
    X = [[i, *x] for i, x in enumerate(case.X)]
    return chapter.learn, chapter.predict, X, case.y, case.pick(2, 3)


ask(evaluation.accuracy, lambda case: (case.y, case.labels(case.m)))
ask(evaluation.confusion_matrix, lambda case: (case.m + case.pick(0, 1), case.y, case.y_binary))
ask(evaluation.tally, lambda case: (case.y, case.y_binary, case.integer(0, case.m - 1)))
ask(evaluation.precision, tally_arguments)
ask(evaluation.recall, tally_arguments)
ask(evaluation.f1, tally_arguments)
ask(evaluation.roc_point, lambda case: (*positive_and_negative_scores(case), case.x[0]))
ask(evaluation.auc, positive_and_negative_scores)
ask(
    evaluation.log_loss,
    lambda case: [case.probabilities(case.steps) + case.pick([], [0.0], [1e-20], [1.0])],
)
ask(
    evaluation.stratified_folds,
    lambda case: (case.y, case.pick(2, 3, 4), case.student_random),
    laws.stratified_folds_law,
)
ask(evaluation.without, lambda case: (case.indices()[: case.n - 1], case.X, case.y))
ask(evaluation.cross_validate, cross_validate_arguments, laws.cross_validate_law)


def training_and_test_sets(case: Case) -> Arguments:
    """X, y, X_test and y_test. One time in six, every test row is of a class that y lacks."""
    X_test = [case.decimals(case.d) for _ in range(case.n)]
    usual, unseen = case.labels(case.m), [case.m] * case.n
    return case.X_untied, case.y, X_test, case.pick(usual, usual, usual, usual, usual, unseen)


def choices_of_k(case: Case) -> list[int]:
    """Two or three small values of k, in random order."""
    return case.random.sample([1, 2, 3, 5], case.pick(2, 3))


def distinct_rows(case: Case) -> Matrix:
    """The untied rows, with the first feature nudged so that no two rows are alike."""
    return [[round(x[0] + i / 10_000, 4), *x[1:]] for i, x in enumerate(case.X_untied)]


ask(
    generalisation.error,
    lambda case: (neighbours.learn(case.X_untied, case.y, case.steps), case.X, case.y_binary),
)
ask(
    generalisation.bayes_error,
    lambda case: [[baseline.shares(case.positive_numbers(case.m)) for _ in case.x]],
)
ask(
    generalisation.bias_and_variance,
    lambda case: (case.probabilities(case.m), case.probabilities(1)[0]),
)
ask(
    generalisation.resampled,
    lambda case: (
        distinct_rows(case),
        case.y,
        case.steps,
        case.integer(3, case.n),
        case.integer(1, 3),
        case.student_random,
    ),
    laws.resampled_law,
)
ask(
    generalisation.learning_curve,
    lambda case: (*training_and_test_sets(case), case.steps, [3, case.integer(4, case.n)]),
)
ask(
    generalisation.best_k,
    lambda case: (*training_and_test_sets(case), choices_of_k(case)),
    laws.best_k_law,
)
ask(
    generalisation.learn,
    lambda case: (case.X_untied, case.y, choices_of_k(case)),
    laws.tuned_knn_law,
)


def tuning_arguments(case: Case) -> Arguments:
    """X, y, some choices of k, and a number of folds."""
    case = Case(case.integer(0, 10**6), n=max(case.n, 20), d=case.d)  # so that no fold is empty
    return case.X_untied, case.y, choices_of_k(case), case.pick(2, 3)


def knn_accuracy_arguments(case: Case) -> Arguments:
    """X, y, k, and a number of folds."""
    X, y, _, count = tuning_arguments(case)
    return X, y, case.steps, count


def b_and_c(case: Case) -> Arguments:
    """The numbers of rows that only the first of two models gets right, and only the second."""
    return case.integer(0, 6), case.pick(0, case.integer(0, 6))


ask(confidence.standard_error, lambda case: (case.pick(1.0, *case.probabilities(3)), case.n))
ask(
    confidence.wilson_interval,
    lambda case: (case.integer(0, case.n) / case.n, case.n, case.pick(1.96, 1.96, 1, 2.58)),
)
ask(confidence.disagreements, lambda case: (case.y, case.labels(case.m), case.labels(case.m)))
ask(confidence.mcnemar_z, b_and_c)
ask(confidence.p_value, b_and_c)
ask(confidence.knn_accuracy, knn_accuracy_arguments)
ask(confidence.learn, tuning_arguments)
ask(confidence.nested_accuracy, tuning_arguments)


def kdtree_search_arguments(case: Case) -> Arguments:
    """A kd-tree, a row, k, a distance, and the nearest rows so far, which are mostly none.

    One time in five the tree has so many rows that a search which measures them all would show.
    """
    many_rows = [case.decimals(case.d) for _ in range(60)]
    X = case.pick(case.X, case.X, case.X, case.X, many_rows)
    row_from_elsewhere = (case.alpha, 999)  # a distance, and an index that X does not have
    nearest_so_far = case.pick([], [], [row_from_elsewhere])
    return kdtree.build(X, case.pick(1, 2)), case.x, case.steps, any_distance(case), nearest_so_far


ask(kdtree.widest_feature, lambda case: [case.X], laws.widest_feature_law)
ask(
    kdtree.halve,
    lambda case: (case.pick(case.X, case.X_untied), case.indices(), case.steps),
    laws.halve_law,
)
ask(kdtree.build, lambda case: (case.X, case.steps), laws.build_law)
ask(kdtree.nearest, kdtree_search_arguments, laws.kdtree_nearest_law)
ask(
    kdtree.learn,
    lambda case: (case.X, case.y, case.k, any_distance(case), case.steps),
    laws.kdtree_learn_law,
)
ask_scores_and_predict(
    kdtree.scores,
    kdtree.predict,
    lambda case: (
        kdtree.learn(case.X_untied, case.y, *k_and_distance(case, case.x_untied), 2),
        case.x_untied,
    ),
)


def raw_rows(case: Case) -> list[list[preparation.Cell]]:
    """Five rows of a number and a category, some of them missing. "red" is the only mode.

    The first row may have nothing to show of which kind a feature is.
    """
    rows: list[list[preparation.Cell]] = [
        [case.or_missing(x[0]), case.or_missing(category)]
        for x, category in zip(case.X, CATEGORIES)
    ]
    return [*rows, [case.x[0], "red"], [case.k, "red"]]


def column_with_missing_values(case: Case, last: object, others: Sequence[object]) -> Arguments:
    """As the one argument, a column of `others`, some of them made missing, and then `last`."""
    return [[*map(case.or_missing, others), last]]


ask(
    preparation.learn_numerical,
    lambda case: column_with_missing_values(case, case.k, case.numbers(case.d)),
)
ask(
    preparation.standardise,
    lambda case: (
        preparation.Numerical(case.x[0], case.alpha),
        case.or_missing(case.pick(0, case.k)),
    ),
)
ask(
    preparation.learn_categorical,
    lambda case: column_with_missing_values(case, "red", case.categories(case.k)),
    laws.learn_categorical_law,
)
ask(
    preparation.one_hot,
    lambda case: (
        preparation.Categorical(case.pick("green", "red"), sorted(CATEGORIES[: case.m])),
        case.or_missing(case.pick(*CATEGORIES)),
    ),
)
ask(preparation.learn, lambda case: [raw_rows(case)])
ask(
    preparation.prepare,
    lambda case: (preparation.learn(raw_rows(case)), case.pick(*raw_rows(case))),
)


def mixed_rows(case: Case) -> list[list[naive_bayes.Value]]:
    """The n rows for naive Bayes: all have a category, or all a number, or all have both."""
    rows: list[list[naive_bayes.Value]] = [[case.pick(*CATEGORIES), x[0]] for x in case.X]
    columns = case.pick(slice(0, 1), slice(1, 2), slice(0, 2))
    return [row[columns] for row in rows]


def bayes_and_row(case: Case) -> Arguments:
    """A naive Bayes model, and one of its training rows."""
    X = mixed_rows(case)
    return naive_bayes.learn(X, case.y, case.alpha), case.pick(*X)


ask(
    naive_bayes.fit_categorical,
    lambda case: (case.categories(case.k), {*CATEGORIES, *VOCABULARY[case.m :]}, case.alpha),
)
ask(
    naive_bayes.log_probability,
    lambda case: (dict(zip(CATEGORIES, case.probabilities(2))), case.pick(*CATEGORIES)),
)
ask(naive_bayes.fit_gaussian, lambda case: [case.numbers(case.steps, case.pick(1, 1, 0.001))])
ask(
    naive_bayes.log_density,
    lambda case: (naive_bayes.Gaussian(case.x[0], case.alpha), case.overflow_factor * case.k),
)
ask(naive_bayes.learn, lambda case: (mixed_rows(case), case.y, case.alpha))
ask_scores_and_predict(naive_bayes.scores, naive_bayes.predict, bayes_and_row)


def bags_vocabulary_and_alpha(case: Case) -> Arguments:
    """The bags of words of one class, a vocabulary that may have other words too, and alpha."""
    return [case.bag() for _ in range(case.steps)], {*VOCABULARY, *CATEGORIES[case.m :]}, case.alpha


def word_probabilities(case: Case) -> dict[str, float]:
    """A number between 0 and 1 for each word of the vocabulary, or for all but the last."""
    return dict(zip(VOCABULARY, case.probabilities(case.pick(3, 4))))


def messages_labels_and_alpha(case: Case) -> tuple[list[str], list[int], float]:
    """A random message for each of the n rows, their classes, and alpha."""
    return [case.message() for _ in case.y], case.y, case.alpha


ask(bag_of_words.bag, lambda case: [case.categories(case.k - 1)])
ask(bag_of_words.fit_multinomial, bags_vocabulary_and_alpha)
ask(
    bag_of_words.log_multinomial,
    lambda case: (word_probabilities(case), {**case.bag(), "win": case.overflow_factor}),
)
ask(bag_of_words.fit_bernoulli, bags_vocabulary_and_alpha)
ask(bag_of_words.log_bernoulli, lambda case: (word_probabilities(case), case.bag()))
ask(bag_of_words.idf, lambda case: bags_vocabulary_and_alpha(case)[:1])
ask(bag_of_words.tf_idf, lambda case: ({"win": case.steps, **case.bag()}, word_probabilities(case)))
ask(bag_of_words.learn, messages_labels_and_alpha)
ask_scores_and_predict(
    bag_of_words.scores,
    bag_of_words.predict,
    lambda case: (bag_of_words.learn(*messages_labels_and_alpha(case)), case.message() + " new"),
)


def discriminant_model(case: Case) -> discriminant.Model:
    """The book's LDA or QDA, at random, fitted to the case."""
    return discriminant.learn(case.X, case.y, case.pick(False, True), case.alpha)


ask(discriminant.mean_row, lambda case: [case.X[: case.k]])
ask(discriminant.covariance, lambda case: (case.X[: case.k], case.alpha))
ask(discriminant.mahalanobis, lambda case: (discriminant_model(case).gaussians[0], case.x))
ask(discriminant.log_density, lambda case: (discriminant_model(case).gaussians[0], case.x))
ask(discriminant.learn, lambda case: (case.X, case.y, case.pick(False, True), case.alpha))
ask_scores_and_predict(
    discriminant.scores, discriminant.predict, lambda case: (discriminant_model(case), case.x)
)


def linear_model_and_row(case: Case) -> Arguments:
    """A linear model of random weights, and a row. Two classes share one row of weights."""
    return perceptron.Model(case.matrix(1 if case.m == 2 else case.m, case.d + 1)), case.x


ask(perceptron.is_mistake, lambda case: (case.X[0], case.x, case.y_signs[0]))
ask(perceptron.corrected, lambda case: (case.X[0], case.x, case.y_signs[0]))
ask(perceptron.train, lambda case: (with_ones(case.X), case.y_signs, case.integer(1, 6)))
ask(perceptron.with_ones, lambda case: [case.X[: case.steps]])
ask(perceptron.one_vs_rest, lambda case: [case.y])
ask(perceptron.learn, lambda case: (case.X, case.y, case.steps))
ask_scores_and_predict(perceptron.scores, perceptron.predict, linear_model_and_row)


def logistic_problem(case: Case) -> Arguments:
    """X with its column of 1s, labels of 0 and 1, and alpha. Many lists of arguments start so."""
    return with_ones(case.X), case.y_binary, case.alpha


def small_weights(case: Case) -> list[float]:
    """Random weights for the d features and the intercept, from -0.75 to 0.75."""
    return case.numbers(case.d + 1, 0.25)


def few_rows_and_epochs(case: Case) -> tuple[Matrix, list[int], int]:
    """X, y and a number of epochs, so small that every order of the rows can be tried."""
    n, epochs = case.pick((2, 1), (2, 2), (3, 1))
    return case.X_untied[:n], [1, 0, case.pick(0, 2)][:n], epochs


def stochastic_descent_arguments(case: Case) -> Arguments:
    """A few rows with their 1s, labels of 0 and 1, alpha, a rate, the epochs and a generator."""
    X, y, epochs = few_rows_and_epochs(case)
    return (
        with_ones(X),
        [label % 2 for label in y],
        case.alpha,
        case.rate,
        epochs,
        case.student_random,
    )


ask(
    logistic.probability,
    lambda case: (case.numbers(case.d + 1, case.overflow_factor), [*case.x, 1]),
)
ask(
    logistic.loss,
    lambda case: (*logistic_problem(case), case.numbers(case.d + 1, case.overflow_factor)),
)
ask(
    logistic.slopes,
    lambda case: (with_ones(case.X), case.numbers(case.n, 0.25), case.alpha, small_weights(case)),
)
ask(logistic.gradient, lambda case: (*logistic_problem(case), small_weights(case)))
ask(logistic.descend, lambda case: (*logistic_problem(case), case.rate, case.steps))
ask(logistic.descend_stochastically, stochastic_descent_arguments, laws.stochastic_descent_law)
ask(
    logistic.softmax_gradient,
    lambda case: (with_ones(case.X), case.y, case.alpha, case.matrix(case.m, case.d + 1, 0.25)),
)
ask(
    logistic.descend_softmax,
    lambda case: (with_ones(case.X), case.y, case.alpha, case.rate, case.steps),
)
ask(logistic.learn, lambda case: (case.X, case.y, case.alpha, case.rate, case.steps))
ask_scores_and_predict(logistic.scores, logistic.predict, linear_model_and_row)

ask(regularisation.l2_penalty, lambda case: (case.numbers(case.d + 1), case.alpha))
ask(regularisation.l1_penalty, lambda case: (case.numbers(case.d + 1), case.alpha))
ask(regularisation.shrink, lambda case: (case.x[0], case.alpha))
ask(regularisation.descend_l1, lambda case: (*logistic_problem(case), case.rate, case.steps))
ask(regularisation.learn, lambda case: (case.X, case.y, case.alpha, case.rate, case.steps))

ask(newton.hessian, lambda case: (with_ones(case.X), case.alpha, small_weights(case)))
ask(newton.step, lambda case: (*logistic_problem(case), small_weights(case)))
ask(newton.minimise, lambda case: (*logistic_problem(case), case.steps))
ask(newton.learn, lambda case: (case.X, case.y, case.alpha, case.steps))


def base_learn_and_scores(case: Case) -> tuple[multiclass.Learn, multiclass.Scores]:
    """The `learn` and `scores` of the baseline or of discriminant analysis, at random."""
    chapter = case.pick(baseline, discriminant)
    return chapter.learn, chapter.scores


ask(multiclass.normalised, lambda case: [case.numbers(case.m, case.overflow_factor)])
ask(multiclass.pairs, lambda case: [case.m])
ask(multiclass.one_vs_one, lambda case: (case.X, case.y))
ask(multiclass.lead, lambda case: [case.numbers(2)])
ask(multiclass.votes, lambda case: (case.m, case.numbers(len(multiclass.pairs(case.m)))))
ask(multiclass.learn, lambda case: (case.X, case.y, *base_learn_and_scores(case)))
ask_scores_and_predict(
    multiclass.scores,
    multiclass.predict,
    lambda case: (
        multiclass.learn(case.X_untied, case.y, *base_learn_and_scores(case)),
        case.x_untied,
    ),
)


def margin_problem(case: Case) -> Arguments:
    """Rows with their 1s, labels of -1 and +1, and C. No y f(x) is 1 but for rounding."""
    return with_ones(case.X_untied), case.y_signs, case.alpha


ask(margin.width, lambda case: [[case.k, *case.numbers(case.d)]])
ask(margin.hinge, lambda case: (case.y_signs[0], case.x[0] / 2))
ask(margin.objective, lambda case: (*margin_problem(case), case.decimals(case.d + 1)))
ask(margin.hinge_error, lambda case: (case.y_signs[0], case.x[0] / 2))
ask(margin.subgradient, lambda case: (*margin_problem(case), case.decimals(case.d + 1)))
ask(margin.descend, lambda case: (*margin_problem(case), 4 * case.rate, case.steps))
ask(margin.learn, lambda case: (case.X_untied, case.y, case.alpha, 4 * case.rate, case.steps))


def kernel_matrix(case: Case) -> Matrix:
    """The linear kernel plus 1, for each pair of rows of X."""
    return [[linear(u, v) + 1 for v in case.X] for u in case.X]


def any_machine(case: Case) -> svm.Machine:
    """A support vector machine with a random kernel, coefficients and intercept."""
    return svm.Machine(
        any_kernel(case), case.X[: case.steps], case.decimals(case.steps), case.x_untied[0]
    )


def svm_and_row(case: Case) -> Arguments:
    """A model with a random machine for each pair of classes, and a row."""
    return svm.Model([any_machine(case) for _ in multiclass.pairs(case.m)], case.m), case.x


ask(svm.hinge, lambda case: (case.y_signs[0], case.x[0] / 2))
ask(svm.clip, lambda case: (case.x[0], case.y_signs[0], case.alpha))
ask(svm.ascend, lambda case: (kernel_matrix(case), case.y_signs, case.alpha, case.steps))
ask(svm.train, lambda case: (case.X_untied, case.y_signs, any_kernel(case), case.alpha, case.steps))
ask(svm.decision, lambda case: (any_machine(case), case.x))
ask(svm.learn, lambda case: (case.X_untied, case.y, any_kernel(case), case.alpha, case.steps))
ask_scores_and_predict(svm.scores, svm.predict, svm_and_row)


def smo_coefficients(case: Case) -> list[float]:
    """A coefficient a_i for each row, within SMO's bounds, where C is the case's alpha.

    Some are at a bound, or within rounding of it. The first can move both ways.
    """
    shares_of_C = [0.5] + [case.pick(0, 0.5, 1, 1e-14, 1 - 1e-14) for _ in range(case.n - 1)]
    return [sign * case.alpha * share for sign, share in zip(case.y_signs, shares_of_C)]


def smo_settings(case: Case) -> Arguments:
    """A kernel, C, and a number of steps: just one, or enough to reach the optimum."""
    return case.pick(linear, rbf), case.pick(0.1, 0.5, 2.0), case.pick(1, 10_000, 10_000)


ask(smo.room_to_rise, lambda case: (case.y_signs[0] * case.rate, case.y_signs[0], case.alpha))
ask(smo.room_to_fall, lambda case: (case.y_signs[0] * case.rate, case.y_signs[0], case.alpha))
ask(
    smo.best_pair,
    lambda case: (smo_coefficients(case), case.numbers(case.n), case.y_signs, case.alpha),
    laws.best_pair_law,
)
ask(smo.step_size, lambda case: (case.steps, case.pick(0, 1, 2, 8), case.alpha))
ask(smo.new_slopes, lambda case: (case.x, case.alpha, case.numbers(case.d), case.numbers(case.d)))
ask(
    smo.train,
    lambda case: (distinct_rows(case), case.y_signs, *smo_settings(case)),
    laws.smo_train_law,
)
ask(smo.learn, lambda case: (distinct_rows(case), case.y, *smo_settings(case)), laws.smo_learn_law)


def learn_briefly(X: Matrix, y: Sequence[int]) -> perceptron.Model:
    """Logistic regression after one step of descent: a quick model to calibrate."""
    return logistic.learn(X, y, steps=1)


def learn_lda(X: Matrix, y: Sequence[int]) -> discriminant.Model:
    """LDA with a large ridge: a quick model to calibrate."""
    return discriminant.learn(X, y, quadratic=False, ridge=3.0)


def calibration_arguments(case: Case) -> Arguments:
    """X, y, a base model's `learn` and `scores`, and a number of folds.

    The scores differ from row to row, or many sigmoids would fit them equally well.
    """
    base = case.pick((learn_briefly, logistic.scores), (learn_lda, discriminant.scores))
    return case.X_untied, case.y, *base, case.pick(2, 3)


def calibrated_model_and_row(case: Case) -> Arguments:
    """A kNN model with random sigmoids as its calibration, and a row."""
    curves = [calibration.Sigmoid(*case.decimals(2)) for _ in perceptron.one_vs_rest(case.y)]
    return calibration.Model(
        neighbours.learn(case.X_untied, case.y, 3), neighbours.scores, curves
    ), case.x_untied


ask(
    calibration.probability,
    lambda case: (calibration.Sigmoid(*case.numbers(2)), case.overflow_factor * case.x[0]),
)
ask(calibration.targets, lambda case: [case.y_binary])
ask(calibration.fit_sigmoid, lambda case: (case.decimals(case.n), case.y_binary))
ask(calibration.out_of_fold, calibration_arguments)
ask(calibration.inputs, lambda case: [case.numbers(case.m)])
ask(calibration.learn, calibration_arguments)
ask_scores_and_predict(calibration.scores, calibration.predict, calibrated_model_and_row)


def cost_matrix(case: Case) -> Matrix:
    """A random cost for each prediction and true class. Even a right one may cost something."""
    return [
        [case.pick(0, 0, 1) if h == c else case.integer(1, 9) for h in range(case.m)]
        for c in range(case.m)
    ]


def decider_and_row(case: Case) -> Arguments:
    """A model of random weights and costs, and a row."""
    weights = case.matrix(1 if case.m == 2 else case.m, case.d + 1, 0.5)
    return decisions.Model(perceptron.Model(weights), cost_matrix(case)), case.x


def decisions_learn_arguments(case: Case) -> Arguments:
    """X, y, and a cost matrix or None. Each fit takes a thousand steps, so there are few cases."""
    case = Case(case.integer(0, 5))
    return case.X, case.y, case.pick(None, None, cost_matrix(case))


def truth_and_predictions(case: Case) -> tuple[list[int], list[int]]:
    """Classes of 0 and 1, and predictions of them. Either may be all one class."""
    return case.pick(case.y_binary, case.y_binary, [0] * case.n, [1] * case.n), case.labels(2)


ask(
    decisions.expected_costs,
    lambda case: (baseline.shares(case.positive_numbers(case.m)), cost_matrix(case)),
)
ask(decisions.best_threshold, lambda case: (case.k, case.n))
ask(
    decisions.threshold_for_recall,
    lambda case: (case.numbers(case.k), case.pick(0.1, 0.25, 0.5, 0.55, 0.75, 0.95, 1.0)),
)
ask(decisions.precision_recall_curve, positive_and_negative_scores)
ask(
    decisions.average_precision,
    lambda case: [decisions.precision_recall_curve(case.numbers(case.k), case.numbers(case.m))],
)
ask(decisions.balanced_weights, lambda case: [case.positive_numbers(case.m)])
ask(
    decisions.oversample,
    lambda case: (distinct_rows(case), case.y, case.student_random),
    laws.oversample_law,
)
ask(decisions.error_rates, truth_and_predictions)
ask(decisions.rates_by_group, lambda case: (*truth_and_predictions(case), case.categories(case.n)))
ask(decisions.learn, decisions_learn_arguments)
ask_scores_and_predict(decisions.scores, decisions.predict, decider_and_row)


def first_threshold(X: Matrix, y: Sequence[int]) -> Optional[tree.Split]:
    """The split at the lowest threshold of the first feature, or None if that has none.

    As a search, it peels off the lowest rows, and so grows deep trees.
    """
    thresholds = tree.thresholds([x[0] for x in X])
    return tree.Split(0, thresholds[0]) if thresholds else None


def by_gini(X: Matrix, y: Sequence[int]) -> Optional[tree.Split]:
    """The book's best split by the Gini impurity."""
    return tree.best_split(X, y, tree.gini)


def tree_training_set(case: Case) -> tuple[Matrix, list[int]]:
    """The case's X and y, one time in three with 16 more rows of random classes.

    Among more rows, Gini and the entropy come to differ, and a tree to be deep.
    """
    extra = case.pick(0, 0, 16)
    X = case.X + case.matrix(extra, case.d)
    y = case.y_skipping + [case.integer(0, case.m - 1) for _ in range(extra)]
    return X, y


def training_set_to_split(case: Case) -> tuple[Matrix, list[int]]:
    """X and y for a tree. One time in six all the rows are alike, so that there is no split."""
    if case.integer(0, 5) == 0:
        return [case.x] * case.n, case.y
    return tree_training_set(case)


def any_depth(case: Case) -> float:
    """A limit on a tree's depth: 0, 1, 2 or infinity."""
    return case.pick(0, 1, 2, inf, inf)


ask(tree.gini, lambda case: [case.class_counts()])
ask(tree.entropy, lambda case: [case.class_counts()])
ask(tree.cost, lambda case: (case.class_counts(), case.class_counts(), any_impurity(case)))
ask(tree.thresholds, lambda case: [case.numbers(case.k)])
ask(
    tree.best_split,
    lambda case: (*training_set_to_split(case), any_impurity(case)),
    tree_laws.best_split_law,
)
ask(tree.sides, lambda case: (case.X, case.split()))
ask(
    tree.grow,
    lambda case: (
        case.pick(case.X, case.X_untied),
        case.y,
        case.m + case.pick(0, 1),
        any_depth(case),
        case.pick(first_threshold, by_gini),
    ),
)
ask(
    tree.learn,
    lambda case: (*tree_training_set(case), any_depth(case), any_impurity(case)),
    tree_laws.tree_learn_law,
)
ask_scores_and_predict(tree.scores, tree.predict, lambda case: (case.classification_tree(), case.x))


def some_features(case: Case) -> list[int]:
    """The indices of one or more of the d features, in random order."""
    return case.random.sample(range(case.d), case.integer(1, case.d))


ask(splitting.sweep, lambda case: (case.numbers(case.n), case.y_skipping, any_impurity(case)))
ask(
    splitting.best_split,
    lambda case: (*training_set_to_split(case), some_features(case), any_impurity(case)),
    tree_laws.best_split_on_features_law,
)
ask(
    splitting.learn,
    lambda case: (*tree_training_set(case), any_depth(case), any_impurity(case)),
    tree_laws.tree_learn_law,
)


def node_and_n(case: Case) -> Arguments:
    """A random node, and the number of rows in the whole tree, of which it may be only a part."""
    node = case.classification_tree(8)
    return node, sum(pruning.as_leaf(node).counts) * case.pick(1, 2)


def pruning_alpha(case: Case) -> float:
    """A random price of a leaf, for cost-complexity pruning."""
    return case.pick(0.001, 0.01, 0.03, 0.1)


ask(pruning.as_leaf, lambda case: [case.classification_tree(8)])
ask(pruning.R, node_and_n)
ask(pruning.cost_complexity, lambda case: (*node_and_n(case), pruning_alpha(case)))
ask(pruning.prune, lambda case: (*node_and_n(case), pruning_alpha(case)), tree_laws.prune_law)
ask(pruning.gains, lambda case: (*node_and_n(case), case.d))
ask(
    pruning.learn,
    lambda case: (case.X, case.y, 2 * pruning_alpha(case)),
    tree_laws.pruning_learn_law,
)


def random_split_arguments(case: Case) -> Arguments:
    """X, y and a generator. X mostly has four features, of which three may be constant, and so
    cannot split.
    """
    mostly_constant = [[0, 0, x[0], 0] for x in case.X]
    four_features = case.matrix(case.n, 4)
    three_or_four = case.matrix(case.n, case.pick(3, 4))
    X = case.pick(mostly_constant, four_features, three_or_four, case.X)
    return X, case.y, case.student_random


def random_tree_arguments(case: Case) -> Arguments:
    """X, y, a bootstrap sample and a generator.

    One time in twenty the classes alternate along a line, which takes a deep tree.
    """
    if case.integer(0, 19) == 0:
        return [[i] for i in range(24)], [0, 1] * 12, list(range(24)), case.student_random
    return case.X_untied, case.y, forest.bootstrap(case.n, case.random), case.student_random


def small_forest(case: Case) -> forest.Model:
    """A forest of one to three random trees, each of one split. No bag holds the first row."""
    count = case.steps
    bags = [[case.integer(1, case.n - 1) for _ in range(case.n)] for _ in range(count)]
    leaves = [tree.Leaf(case.random.sample(range(1, 500), case.m)) for _ in range(2 * count)]
    pairs = zip(leaves[:count], reversed(leaves))
    return forest.Model([tree.Branch(case.split(), left, right) for left, right in pairs], bags)


ask(
    forest.bootstrap,
    lambda case: (case.pick(3, 4, 5, 8, 20), case.student_random),
    tree_laws.bootstrap_law,
)
ask(forest.random_split, random_split_arguments, tree_laws.random_split_law)
ask(forest.random_tree, random_tree_arguments, tree_laws.random_tree_law)
ask(forest.average, lambda case: (small_forest(case).trees, case.x))
ask(forest.out_of_bag, lambda case: (small_forest(case), case.X, case.y))
ask(forest.learn, lambda case: (case.X, case.y, case.steps, case.k), tree_laws.forest_learn_law)
ask_scores_and_predict(forest.scores, forest.predict, lambda case: (small_forest(case), case.x))


def any_stump(case: Case) -> adaboost.Stump:
    """A stump with a random split, whose sides answer with two different classes."""
    return adaboost.Stump(case.split(), *case.random.sample(range(case.m), 2))


def adaboost_and_row(case: Case) -> Arguments:
    """An AdaBoost model of random stumps and alphas, and a row."""
    return adaboost.Model(
        [any_stump(case) for _ in range(case.steps)], case.positive_numbers(case.steps), case.m
    ), case.x


def rows_perhaps_alike(case: Case) -> Matrix:
    """The case's X; or one time in six, n rows that are all alike, so that there is no split."""
    return case.pick(case.X, case.X, case.X, case.X, case.X, [case.x] * case.n)


def row_weights(case: Case) -> list[float]:
    """A random weight above 0 for each row. They add up to 1."""
    return baseline.shares(case.positive_numbers(case.n))


ask(adaboost.answer, lambda case: (any_stump(case), case.x))
ask(adaboost.class_weights, lambda case: (case.y, case.positive_numbers(case.n)))
ask(
    adaboost.best_stump,
    lambda case: (rows_perhaps_alike(case), case.y, row_weights(case)),
    tree_laws.best_stump_law,
)
ask(adaboost.say, lambda case: (case.pick(0.0, 1e-12, 0.1, 0.25, 0.4), case.m))
ask(
    adaboost.reweighted,
    lambda case: (row_weights(case), list(map(bool, case.y_binary)), case.alpha),
)
ask(adaboost.learn, lambda case: (case.X, case.y, case.steps), tree_laws.adaboost_learn_law)
ask_scores_and_predict(adaboost.scores, adaboost.predict, adaboost_and_row)


def any_residuals(case: Case) -> list[float]:
    """For each row, its label of 0 or 1 less a random probability; or one time in four, 0."""
    probabilities = case.probabilities(case.n)
    return [
        round(label - p, 2) * case.pick(0, 1, 1, 1)
        for label, p in zip(case.y_binary, probabilities)
    ]


def any_ensemble(case: Case) -> boosting.Ensemble:
    """A boosted ensemble with a random start, and one to three small random trees."""
    return boosting.Ensemble(
        case.x_untied[0], [case.regression_tree(4) for _ in range(case.steps)], case.rate
    )


def boosting_settings(case: Case) -> Arguments:
    """A number of trees, a learning rate and a depth."""
    return case.integer(1, 3), case.rate, case.integer(1, 3)


ask(boosting.residuals, lambda case: (case.y_binary, case.numbers(case.n)))
ask(
    boosting.best_split,
    lambda case: (rows_perhaps_alike(case), any_residuals(case)),
    tree_laws.regression_split_law,
)
ask(boosting.newton_step, lambda case: (case.x[0], case.pick(0, 0.001, 0.25, 2)))
ask(boosting.leaf_step, lambda case: [any_residuals(case)[: case.k]])
ask(
    boosting.grow,
    lambda case: (case.X, any_residuals(case), case.integer(0, 4)),
    tree_laws.regression_tree_law,
)
ask(boosting.step_at, lambda case: (case.regression_tree(), case.x))
ask(
    boosting.boost,
    lambda case: (case.X, case.y_binary, *boosting_settings(case)),
    tree_laws.boost_law,
)
ask(boosting.score, lambda case: (any_ensemble(case), case.x))
ask(
    boosting.learn,
    lambda case: (case.X, case.y, *boosting_settings(case)),
    tree_laws.boosting_learn_law,
)
ask_scores_and_predict(
    boosting.scores,
    boosting.predict,
    lambda case: ([any_ensemble(case) for _ in perceptron.one_vs_rest(case.y)], case.x),
)


def hidden_sizes(case: Case) -> list[int]:
    """The sizes of up to three hidden layers, each of one to three units."""
    return [case.integer(1, 3) for _ in range(case.pick(0, 1, 1, 2, 3))]


def any_network(case: Case, hidden: Sequence[int]) -> network.Network:
    """A network of random weights, from d inputs through these hidden layers to m outputs."""
    sizes = [case.d, *hidden, case.m]
    return [case.matrix(units, inputs + 1, 0.5) for inputs, units in zip(sizes, sizes[1:])]


def network_and_row(case: Case) -> Arguments:
    """A network of random shape and weights, and a row."""
    return any_network(case, hidden_sizes(case)), case.x


def network_gradient_and_rate(case: Case) -> Arguments:
    """A random network, a random gradient of the same shape, and a learning rate."""
    sizes = hidden_sizes(case)
    return any_network(case, sizes), any_network(case, sizes), case.rate


def network_learn_arguments(case: Case) -> Arguments:
    """A few rows, their classes, the sizes of the hidden layers, a learning rate and the epochs."""
    X, y, epochs = few_rows_and_epochs(case)
    return X, y, hidden_sizes(case), case.rate, epochs


ask(network.weighted_sums, lambda case: (case.matrix(case.m, case.d + 1), case.x))
ask(network.relu, lambda case: [case.numbers(case.d, 0.5)])
ask(network.forward, network_and_row)
ask(network.output_errors, lambda case: (case.numbers(case.m), case.y[0]))
ask(network.layer_gradient, lambda case: (case.numbers(case.m), case.x))
ask(
    network.earlier_errors,
    lambda case: (case.matrix(case.m, case.d + 1), case.numbers(case.m), network.relu(case.x)),
)
ask(network.backpropagate, lambda case: (*network_and_row(case), case.y[0]))
ask(network.step, network_gradient_and_rate)
ask(network.random_layer, lambda case: (case.d, case.m, case.student_random), laws.random_layer_law)
ask(network.learn, network_learn_arguments, laws.network_learn_law)
ask_scores_and_predict(network.scores, network.predict, network_and_row)
