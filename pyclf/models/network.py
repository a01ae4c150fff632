"""The estimator of `chapters/network.py`."""

from dataclasses import dataclass, field
from functools import partial
from math import fsum, inf, isfinite
from random import Random
from typing import Optional, Union

from ..core.classifier import SoftmaxClassifier
from ..core.explanation import Origin, Section
from ..core.formulas import Formula
from ..core.sections import probabilities_section, weighted_sum_sections
from ..engines import network, newton
from ..guards.errors import PyclfError, warn
from ..guards.limits import check_limit, check_training_size
from ..guards.progress import with_progress
from ..guards.settings import check_choice, check_number, check_seed, check_whole_number, seed_of
from ..maths.matrix import Matrix, Vector, times, transpose
from ..prepare.defaults import steps_for_scaled_numbers
from ..table.values import Row
from .family import Family, Size

ACTIVATIONS = {"relu": network.relu, "tanh": network.tanh}
MOST_STALLED_EPOCHS = 10  # after more in a row that do not lower the loss by `tol`, Adam stops
AUTO_BATCH_SIZE = 200
LBFGS_MEMORY = 10  # steps
# On classroom tables these are as accurate as the class's defaults, and over ten times as quick.
QUICK_SETTINGS = {
    "hidden_layer_sizes": (32,),
    "learning_rate_init": 0.01,
    "batch_size": 32,
    "max_iter": 25,
    "tol": 0.0,  # all the epochs are taken, so none is to warn that the loss still falls
}
MOST_FEATURES = 200  # once encoded. With more, it is fitted only where that is asked for
UNITS_SHOWN = 5  # of each hidden layer, in an explanation


def why_too_slow(size: Size) -> str:
    """The reason why a network would be too slow on any sample of this table, or "" if none."""
    if size.width > MOST_FEATURES:
        return f"{size.width:,} encoded features need too many weights"
    return ""


def affordable_rows(size: Size) -> float:
    """The number of training rows on which a network is cross-validated in about a minute."""
    return 10**6 / (50 + size.width)


def in_class_order(output_layer: list[list[float]], output_of: dict[int, int]) -> list[list[float]]:
    """The output layer for the classes 0, 1, ..., if it was trained with c as `output_of[c]`.

    Of two classes only the second has an output, so to swap them is to negate its weights.
    """
    if len(output_of) != 2:
        return [output_layer[output_of[c]] for c in range(len(output_of))]
    if output_of[1] == 1:
        return output_layer
    [w] = output_layer
    return [[-w_j for w_j in w]]


def unit_names(count: int) -> list[str]:
    """The names of so many units in an explanation: "unit 1", "unit 2", and so on."""
    return [f"unit {k + 1}" for k in range(count)]


@dataclass(eq=False, repr=False)
class MLPClassifier(SoftmaxClassifier[Vector]):
    """A network with so many units in each hidden layer. `activation` is "relu" or "tanh".

    `solver="adam"` takes `max_iter` epochs, or stops once eleven in a row gain less than `tol`.
    "lbfgs" uses all the rows for each step, and suits small tables.

    After `fit`: `coefs_`, `intercepts_`, and `loss_history_`, which is also `loss_curve_`.
    """

    hidden_layer_sizes: Union[int, tuple[int, ...]] = (100,)
    activation: str = "relu"
    solver: str = "adam"
    alpha: float = 1e-4
    batch_size: Union[str, int] = "auto"
    learning_rate_init: float = 1e-3
    max_iter: int = 200
    tol: float = 1e-4
    random_state: Optional[int] = 0

    layers_: list[list[list[float]]] = field(init=False)  # each unit's weights, then its intercept
    loss_history_: list[float] = field(init=False)

    family = Family(
        "network",
        steps_for_scaled_numbers,
        settings=QUICK_SETTINGS,
        usual=False,
        too_slow=why_too_slow,
        affordable_rows=affordable_rows,
    )

    @property
    def hidden_sizes(self) -> list[int]:
        """`hidden_layer_sizes` as a list, even if it is one number."""
        sizes = self.hidden_layer_sizes
        return list(sizes) if isinstance(sizes, (tuple, list)) else [sizes]

    def is_bound_to_results(self, setting: str) -> bool:
        """Whether the learnt weights would be wrong if this setting changed."""
        return setting == "activation"

    def check_settings(self) -> None:
        for size in self.hidden_sizes:
            check_whole_number("Each of hidden_layer_sizes", size, 1)
        check_choice("activation", self.activation, ACTIVATIONS)
        check_choice("solver", self.solver, ("adam", "lbfgs"))
        check_number("alpha", self.alpha, zero=True)
        if self.batch_size != "auto":
            check_whole_number("batch_size", self.batch_size, 1)
        check_number("learning_rate_init", self.learning_rate_init, zero=False)
        check_whole_number("max_iter", self.max_iter, 1)
        check_number("tol", self.tol, zero=True)
        check_seed(self.random_state)

    def learn(self, rows: list[Vector], y: list[int]) -> None:
        """Train the layers from a random start, and warn if the loss was still falling."""
        # The random start goes by the order in which the classes appear, and not by their names.
        output_of = {c: output for output, c in enumerate(dict.fromkeys(y))}
        outputs = [output_of[c] for c in y]
        sizes = network.layer_sizes(rows, outputs, self.hidden_sizes)
        random = Random(seed_of(self.random_state))
        weight_count = sum((inputs + 1) * units for inputs, units in zip(sizes, sizes[1:]))
        check_limit("weights", weight_count, "Use fewer units, or drop some features.")
        if self.solver == "lbfgs":  # which holds every unit's value for every row
            check_training_size(len(rows), sum(sizes))

        train = self.train_by_adam if self.solver == "adam" else self.train_by_lbfgs
        try:
            w, self.loss_history_, converged = train(rows, outputs, sizes, random)
            if not isfinite(sum(w)):
                raise OverflowError
        except OverflowError:
            raise PyclfError(
                "The weights grew without end. Scale the features, or lower learning_rate_init."
            ) from None
        *hidden_layers, output_layer = network.as_layers(w, sizes)
        self.layers_ = [*hidden_layers, in_class_order(output_layer, output_of)]
        if not converged and self.tol > 0 and len(self.class_list) > 1:
            warn(
                f"The network's loss was still falling after max_iter={self.max_iter}. More may "
                "help."
            )

    def train_by_adam(
        self, X: Matrix, y: list[int], sizes: list[int], random: Random
    ) -> newton.Minimum:
        """Where Adam stops: after `max_iter` epochs, or converged once the loss has stalled."""
        epochs = network.adam_epochs(
            X,
            y,
            sizes,
            ACTIVATIONS[self.activation],
            alpha=float(self.alpha),
            rate=float(self.learning_rate_init),
            batch_size=AUTO_BATCH_SIZE if self.batch_size == "auto" else int(self.batch_size),
            random=random,
        )
        history: list[float] = []
        lowest_loss = inf
        stalled_epochs = 0
        for w, loss in with_progress(epochs, self.max_iter):
            history.append(loss)
            stalled_epochs = 0 if loss < lowest_loss - self.tol else stalled_epochs + 1
            lowest_loss = min(lowest_loss, loss)
            if self.tol > 0 and stalled_epochs > MOST_STALLED_EPOCHS:
                return newton.Minimum(w, history, converged=True)
        return newton.Minimum(w, history, converged=False)

    def train_by_lbfgs(
        self, X: Matrix, y: list[int], sizes: list[int], random: Random
    ) -> newton.Minimum:
        """Where L-BFGS stops, on all the rows at once: by `tol`, or after `max_iter` steps."""
        activation = ACTIVATIONS[self.activation]

        def objective(w: Vector) -> newton.Iterate:
            """The loss and its gradient at the weights w."""
            layers = network.as_layers(w, sizes)
            loss, gradient = network.loss_and_gradient(layers, activation, X, y, self.alpha)
            return newton.Iterate(w, loss, gradient)

        iterates = newton.lbfgs(objective, network.initial_weights(sizes, random), LBFGS_MEMORY)
        most_iterates = self.max_iter + 1  # with the start
        return newton.minimise(with_progress(iterates, most_iterates), self.max_iter, self.tol)

    @property
    def n_iter_(self) -> int:
        """The number of epochs, or of steps of L-BFGS, that the fit took."""
        return len(self.loss_history_)

    @property
    def loss_curve_(self) -> list[float]:
        """`loss_history_`, under scikit-learn's name for it."""
        return self.loss_history_

    @property
    def coefs_(self) -> list[list[list[float]]]:
        """For each layer, the weights from each of its inputs to each of its units."""
        return [list(map(list, transpose(layer)[:-1])) for layer in self.layers_]

    @property
    def intercepts_(self) -> list[list[float]]:
        """For each layer, the intercept of each of its units."""
        return [[w[-1] for w in layer] for layer in self.layers_]

    def formula(self) -> Formula:
        """The function from a row, through the layers, to each class's score."""
        model = network.Model(self.layers_, ACTIVATIONS[self.activation], len(self.class_list))
        return partial(network.scores, model)

    def working(self, row: Vector, origin: Origin) -> list[Section]:
        """The explanation of a row: each hidden layer, the scores' sums, and the probabilities."""
        *batches, _ = network.forward(self.layers_, ACTIVATIONS[self.activation], [row])
        inputs = [[value for [value] in batch] for batch in batches]  # of each layer
        input_names = self.schema_.names
        sections = []
        for index in range(len(self.layers_) - 1):
            outputs = inputs[index + 1]
            sections.append(self.hidden_layer_section(index, input_names, inputs[index], outputs))
            input_names = unit_names(len(outputs))
            origin = Origin({}, origin.restore)  # a unit has no value in the user's row

        scores = self.class_scores(row)
        weights = [w[:-1] for w in self.layers_[-1]]
        sums = weighted_sum_sections(
            self.class_list, input_names, inputs[-1], origin, weights, self.intercepts_[-1], scores
        )
        return [*sections, *sums, probabilities_section(self.class_list, scores)]

    def hidden_layer_section(
        self, index: int, input_names: list[str], inputs: Vector, outputs: Vector
    ) -> Section:
        """The table of the sums of those units in one hidden layer that weigh most in the next."""
        layer, next_layer = self.layers_[index], self.layers_[index + 1]
        influences = [
            abs(output) * max(abs(w[k]) for w in next_layer) for k, output in enumerate(outputs)
        ]
        strongest_first = sorted(range(len(outputs)), key=lambda k: -influences[k])
        names = unit_names(len(outputs))
        lines: list[Row] = []
        for k in strongest_first[:UNITS_SHOWN]:
            *terms, b = times(layer[k], [*inputs, 1.0])
            j = max(range(len(terms)), key=lambda j: abs(terms[j]))  # the largest term
            total = fsum(terms) + b
            other_terms = total - terms[j] - b
            lines.append((names[k], input_names[j], terms[j], other_terms, b, total, outputs[k]))
        header = ("unit", "largest term", "product", "others", "intercept", "sum", "output")
        footer = (
            f"output = {self.activation}(sum). These {len(lines)} of {len(outputs)} units weigh "
            "most in the next layer."
        )
        return Section(f"Layer {index + 1}", header, lines, footer)
