"""One large case for each function of the book.

Some mistakes pass every small case. A search that starts from `lowest = 100` is right until every
cost is above 100, and the log of a product is right until the product rounds to 0.

Most functions get their usual question, drawn with many rows. Those for which that is not the way
to be large are listed here: they get many features, long lists or huge numbers.
"""

from collections.abc import Sequence
from functools import cache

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
    laws,
    logistic,
    margin,
    multiclass,
    naive_bayes,
    neighbours,
    network,
    perceptron,
    preparation,
    pruning,
    regularisation,
    smo,
    splitting,
    svm,
    tree,
)
from ..maths.distances import euclidean
from ..maths.matrix import Matrix, Vector
from .cases import Case
from .laws import AnyFunction
from .laws_of_laws import stays_within
from .questions import QUESTIONS, Arguments, DrawArguments

SEED = 3
MANY_ROWS, SOME_FEATURES = 300, 6  # of the usual large case
LONG = 1500  # items. A product of so many probabilities rounds to 0
HUGE = 10**10  # more than any number that a search is likely to start from

DRAW_LARGE: dict[AnyFunction, DrawArguments] = {}
SIZES: dict[AnyFunction, tuple[int, int, int]] = {}  # n, d and m, where they are not the usual


@cache
def large_arguments(function: AnyFunction) -> Arguments:
    """The arguments of a function's large case."""
    draw_arguments = DRAW_LARGE.get(function, QUESTIONS[function].draw_arguments)
    return draw_arguments(Case(SEED, *SIZES.get(function, (MANY_ROWS, SOME_FEATURES, 0))))


def large(functions: Sequence[AnyFunction], draw_arguments: DrawArguments) -> None:
    """Enter how to draw the large case of these functions, which take the same arguments."""
    DRAW_LARGE.update(dict.fromkeys(functions, draw_arguments))


def resized(functions: Sequence[AnyFunction], n: int, d: int, m: int = 0) -> None:
    """Enter that these functions' large case is drawn with these n, d and perhaps m."""
    SIZES.update(dict.fromkeys(functions, (n, d, m)))


def far_apart(case: Case) -> tuple[Matrix, Vector]:
    """Rows whose distances are huge, and one more such row."""
    return [[HUGE * value for value in x] for x in case.X_untied], [HUGE / 7] * case.d


def long_scores(case: Case) -> tuple[Vector, Vector]:
    """The scores of many positive rows and of many negative ones, all far below 0."""
    return [v - 500 for v in case.decimals(60)], [v - 501 for v in case.decimals(90)]


def wide_bayes_and_row(case: Case) -> Arguments:
    """A naive Bayes model of very many features, and a row."""
    X = [case.decimals(LONG) for _ in range(9)]
    return naive_bayes.learn(X, [0, 1, 2] * 3), case.decimals(LONG)


def many_words(case: Case) -> dict[str, float]:
    """A number between 0 and 1 for each word of a large vocabulary."""
    return {f"word{j}": p for j, p in enumerate(case.probabilities(LONG))}


def large_bag(case: Case) -> dict[str, int]:
    """A bag of half of those words."""
    return {f"word{j}": case.integer(1, 3) for j in case.random.sample(range(LONG), LONG // 2)}


def narrow_gaussian(d: int) -> discriminant.Gaussian:
    """A Gaussian of d features, whose determinant is too small for a float."""
    return discriminant.Gaussian([0.0] * d, [[0.0] * j + [1e-6] for j in range(d)])


def far_from_the_means(case: Case) -> Arguments:
    """An LDA model, and a row for which every score is far below 0."""
    return discriminant.learn(case.X_untied, case.y), [1000 * value for value in case.x_untied]


def negative_linear_model(case: Case) -> Arguments:
    """A linear model of many classes, and a row for which every score is far below 0."""
    return perceptron.Model([[*case.decimals(case.d), -HUGE / 10**5] for _ in range(12)]), case.x


# Many features, or many classes.
resized([perceptron.is_mistake, perceptron.corrected, perceptron.with_ones], 12, 200)
resized([logistic.probability, logistic.descend_stochastically, smo.new_slopes], 12, 200)
resized([regularisation.l1_penalty, regularisation.l2_penalty, svm.decision], 12, 200)
resized([laws.holds, laws.simpler, laws.training_set, generalisation.bayes_error], 12, 40)
resized([network.weighted_sums, network.relu, network.forward, network.layer_gradient], 12, 200)
resized([network.earlier_errors, network.backpropagate, network.step], 12, 200)
resized([network.random_layer, network.learn, network.scores, network.predict], 12, 60)
resized([baseline.scores, baseline.predict, calibration.inputs, network.output_errors], 300, 2, 30)
resized([multiclass.pairs, multiclass.votes, multiclass.scores, multiclass.predict], 60, 3, 12)
resized([svm.scores, svm.predict, decisions.expected_costs, decisions.balanced_weights], 60, 3, 12)
resized([decisions.scores, decisions.predict, forest.average, forest.scores], 60, 3, 12)
resized([forest.predict, adaboost.scores, adaboost.predict], 60, 3, 12)
resized([boosting.scores, boosting.predict], 60, 3, 12)
# Far more rows, so that every cost is in the thousands; or fewer, where each row takes long.
resized([tree.best_split, splitting.best_split], 3000, 2, 5)
resized([forest.random_split], 60, 4)
resized([forest.random_tree, forest.learn, boosting.boost, boosting.learn], 120, 4)
resized([generalisation.best_k, smo.train, smo.learn, confidence.nested_accuracy], 80, 6)

large([baseline.shares, tree.gini, tree.entropy], lambda case: [[HUGE, 0, 3 * HUGE, 7]])
large([neighbours.nearest], lambda case: (*far_apart(case), 40, euclidean))
large([laws.shrink], lambda case: (stays_within, 1100, [3, 2200]))
large([laws.counterexample], lambda case: (stays_within, 1000, LONG))
large([laws.obvious_sigmoid], lambda case: [-700])
large(
    [evaluation.precision, evaluation.recall, evaluation.f1],
    lambda case: [evaluation.Tally(HUGE, 3 * HUGE, HUGE // 2)],
)
large([evaluation.roc_point], lambda case: (*long_scores(case), -500.5))
large([evaluation.auc, decisions.precision_recall_curve], long_scores)
large([evaluation.log_loss], lambda case: [case.probabilities(LONG)])
large([generalisation.bias_and_variance], lambda case: (case.probabilities(LONG), 0.9))
large([confidence.standard_error, confidence.wilson_interval], lambda case: (0.9, 5000))
large([confidence.mcnemar_z, confidence.p_value], lambda case: (620, 560))
large([kdtree.widest_feature], lambda case: far_apart(case)[:1])
large(
    [kdtree.nearest],
    lambda case: (kdtree.build(far_apart(case)[0], 8), far_apart(case)[1], 20, euclidean, []),
)
large([preparation.standardise], lambda case: (preparation.Numerical(HUGE, 2.0), HUGE + 1))
large(
    [preparation.one_hot],
    lambda case: (preparation.Categorical("word7", sorted(many_words(case))), "word99"),
)
large([preparation.learn], lambda case: [[[HUGE + x[0], f"{abs(x[1]) > 1}"] for x in case.X]])
large([preparation.prepare], lambda case: (preparation.learn(case.X * 2), [HUGE] * case.d))
large([naive_bayes.log_probability], lambda case: ({"red": 1e-300, "blue": 1.0}, "red"))
large([naive_bayes.fit_gaussian], lambda case: [[1000 + v for v in case.decimals(LONG)]])
large([naive_bayes.log_density], lambda case: (naive_bayes.Gaussian(0, 0.01), HUGE))
large([naive_bayes.scores, naive_bayes.predict], wide_bayes_and_row)
large(
    [bag_of_words.fit_multinomial, bag_of_words.fit_bernoulli],
    lambda case: ([large_bag(case), large_bag(case)], set(many_words(case)), case.alpha),
)
large(
    [bag_of_words.log_multinomial, bag_of_words.log_bernoulli],
    lambda case: (many_words(case), large_bag(case)),
)
large([bag_of_words.idf], lambda case: [[large_bag(case) for _ in range(4)]])
large([bag_of_words.tf_idf], lambda case: (large_bag(case), many_words(case)))
large(
    [bag_of_words.scores, bag_of_words.predict],
    lambda case: (
        bag_of_words.learn(["see you now", "win now", "you win win"], [0, 1, 2]),
        "you win " * LONG,
    ),
)
large(
    [discriminant.mahalanobis, discriminant.log_density],
    lambda case: (narrow_gaussian(60), [1e-6 * v for v in case.decimals(60)]),
)
large([discriminant.scores, discriminant.predict], far_from_the_means)
large([perceptron.scores, perceptron.predict], negative_linear_model)
large([logistic.scores, logistic.predict], negative_linear_model)
large(
    [logistic.loss],
    lambda case: (case.X * 6, case.y_binary * 6, case.alpha, case.numbers(case.d, 0.25)),
)
large([regularisation.shrink], lambda case: (-HUGE, HUGE / 4))
large([multiclass.normalised], lambda case: [[v - 5000 for v in case.decimals(30)]])
large([multiclass.lead], lambda case: [[-HUGE, HUGE]])
large([margin.hinge, margin.hinge_error, svm.hinge], lambda case: (-1, HUGE))
large([svm.clip], lambda case: (-HUGE, -1, HUGE / 4))
large([smo.room_to_rise, smo.room_to_fall], lambda case: (HUGE / 4, 1, HUGE))
large([smo.step_size], lambda case: (HUGE, 0.5, 3 * HUGE))
large(
    [smo.best_pair],
    lambda case: (
        [sign / 2 for sign in case.y_signs],
        [HUGE * (3 + v) for v in case.decimals(case.n)],
        case.y_signs,
        1.0,
    ),
)
large([calibration.probability], lambda case: (calibration.Sigmoid(2, 1), -HUGE))
large([decisions.best_threshold], lambda case: (HUGE, 3 * HUGE))
large(
    [decisions.average_precision],
    lambda case: [decisions.precision_recall_curve(*long_scores(case))],
)
large(
    [decisions.oversample],
    lambda case: ([[i] for i in range(90)], [0] * 80 + [1, 2] * 5, case.student_random),
)
large([decisions.learn], lambda case: (case.X[:60], case.y[:60], None))
large([tree.best_split], lambda case: (case.X, case.y, tree.gini))
large([splitting.best_split], lambda case: (case.X, case.y, [1, 0], tree.gini))
large([tree.cost], lambda case: ([HUGE, 0, 7], [HUGE, 3 * HUGE, 0], tree.gini))
large([tree.scores, tree.predict], lambda case: (case.tree_of(40), case.x))
large([pruning.as_leaf], lambda case: [case.tree_of(40)])
large([pruning.R], lambda case: (case.tree_of(40), 10**4))
large([pruning.cost_complexity, pruning.prune], lambda case: (case.tree_of(40), 10**4, 0.0005))
large([pruning.gains], lambda case: (case.tree_of(40), 10**4, case.d))
large([forest.bootstrap], lambda case: (MANY_ROWS, case.student_random))
large([adaboost.answer], lambda case: (adaboost.Stump(tree.Split(1, HUGE), 30, 20), [0, HUGE + 1]))
large([adaboost.best_stump], lambda case: (case.X, case.y, [1 / case.n] * case.n))
large([boosting.best_split], lambda case: (case.X, [v / 3 for v in case.decimals(case.n)]))
large([adaboost.say], lambda case: (0.9, LONG))
large([boosting.newton_step], lambda case: (-HUGE, HUGE / 50))
large(
    [boosting.step_at],
    lambda case: (case.tree_with_leaves(case.decimals(40), boosting.Branch), case.x),
)
large(
    [boosting.score],
    lambda case: (boosting.Ensemble(1, [case.regression_tree() for _ in case.X], 0.1), case.x),
)
