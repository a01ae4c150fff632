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
from ..guards.limits import check_limit, check_training
from ..guards.progress import with_progress
from ..guards.settings import check_choice, check_number, check_seed, check_whole, seed_of
from ..maths.matrix import Matrix, Vector, times, transpose
from ..prepare.defaults import scaled_numbers
from ..table.values import Row
from .family import Family

ACTIVATIONS = {"relu": network.relu, "tanh": network.tanh}
PATIENCE = 10  # epochs
UNITS_SHOWN = 5


@dataclass(eq=False, repr=False)
class MLPClassifier(SoftmaxClassifier[Vector]):
    """A network with so many units in each hidden layer. `activation` is "relu" or "tanh".

    `solver="adam"` takes `max_iter` epochs, or stops when ten have not lowered the loss by `tol`.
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

    layers_: list[list[list[float]]] = field(init=False)
    loss_history_: list[float] = field(init=False)

    family = Family(
        "network", scaled_numbers, usual=False, sample=lambda size: 10**5 / (50 + size.width)
    )

    @property
    def hidden(self) -> list[int]:
        sizes = self.hidden_layer_sizes
        return list(sizes) if isinstance(sizes, (tuple, list)) else [sizes]

    def is_bound_to_results(self, setting: str) -> bool:
        return setting == "activation"

    def check_settings(self) -> None:
        for size in self.hidden:
            check_whole("Each of hidden_layer_sizes", size, 1)
        check_choice("activation", self.activation, ACTIVATIONS)
        check_choice("solver", self.solver, ("adam", "lbfgs"))
        check_number("alpha", self.alpha, zero=True)
        if self.batch_size != "auto":
            check_whole("batch_size", self.batch_size, 1)
        check_number("learning_rate_init", self.learning_rate_init, zero=False)
        check_whole("max_iter", self.max_iter, 1)
        check_number("tol", self.tol, zero=True)
        check_seed(self.random_state)

    def learn(self, rows: list[Vector], y: list[int]) -> None:
        # The random start goes by the order in which the classes appear, and not by their names.
        place = {c: new for new, c in enumerate(dict.fromkeys(y))}
        y = [place[c] for c in y]
        sizes, random = network.sizes_for(rows, y, self.hidden), Random(seed_of(self.random_state))
        count = sum((inputs + 1) * units for inputs, units in zip(sizes, sizes[1:]))
        check_limit("weights", count, "Use fewer units, or drop some features.")
        if self.solver == "lbfgs":  # which holds every unit's value for every row
            check_training(len(rows), sum(sizes))
        try:
            solve = self.by_adam if self.solver == "adam" else self.by_lbfgs
            w, self.loss_history_, converged = solve(rows, y, sizes, random)
            if not isfinite(sum(w)):
                raise OverflowError
        except OverflowError:
            raise PyclfError(
                "The weights grew without end. Scale the features, or lower learning_rate_init."
            ) from None
        *hidden, last = network.as_layers(w, sizes)
        if len(place) == 2:  # the one score is that of the second class
            last = last if place[1] else [[-w_j for w_j in last[0]]]
        else:
            last = [last[place[c]] for c in range(len(place))]
        self.layers_ = [*hidden, last]
        if not converged and self.tol > 0 and len(self.class_list) > 1:
            warn(
                f"The network's loss was still falling after max_iter={self.max_iter}. More may "
                "help."
            )

    def by_adam(self, X: Matrix, y: list[int], sizes: list[int], random: Random) -> newton.Minimum:
        batch = 200 if self.batch_size == "auto" else int(self.batch_size)
        settings = float(self.alpha), float(self.learning_rate_init), batch, random
        history: list[float] = []
        lowest, since = inf, 0
        for w, loss in with_progress(
            network.epochs(X, y, sizes, ACTIVATIONS[self.activation], *settings), self.max_iter
        ):
            history.append(loss)
            lowest, since = min(lowest, loss), 0 if loss < lowest - self.tol else since + 1
            if self.tol > 0 and since > PATIENCE:
                return newton.Minimum(w, history, True)
        return newton.Minimum(w, history, False)

    def by_lbfgs(self, X: Matrix, y: list[int], sizes: list[int], random: Random) -> newton.Minimum:
        def J(w: Vector) -> newton.Point:
            layers = network.as_layers(w, sizes)
            return newton.Point(
                w,
                *network.loss_and_gradient(layers, ACTIVATIONS[self.activation], X, y, self.alpha),
            )

        points = newton.lbfgs(J, network.first_weights(sizes, random), remembered=10)
        return newton.minimize(with_progress(points, self.max_iter + 1), self.max_iter, self.tol)

    @property
    def n_iter_(self) -> int:
        return len(self.loss_history_)

    @property
    def loss_curve_(self) -> list[float]:
        return self.loss_history_

    @property
    def coefs_(self) -> list[list[list[float]]]:
        """For each layer, the weights from each of its inputs to each of its units."""
        return [list(map(list, transpose(layer)[:-1])) for layer in self.layers_]

    @property
    def intercepts_(self) -> list[list[float]]:
        return [[w[-1] for w in layer] for layer in self.layers_]

    def formula(self) -> Formula:
        return partial(
            network.scores,
            network.Model(self.layers_, ACTIVATIONS[self.activation], len(self.class_list)),
        )

    def working(self, row: Vector, origin: Origin) -> list[Section]:
        """Each hidden layer's units that weigh most in the next, and then the scores' sums."""
        values = [
            [own[0] for own in found]
            for found in network.forward(self.layers_, ACTIVATIONS[self.activation], [row])
        ]
        names, sections = self.schema_.names, []
        for place, (layer, following) in enumerate(zip(self.layers_, self.layers_[1:])):
            a, h = values[place], values[place + 1]
            influence = [abs(h_k) * max(abs(w[k]) for w in following) for k, h_k in enumerate(h)]
            lines: list[Row] = []
            for k in sorted(range(len(h)), key=lambda k: -influence[k])[:UNITS_SHOWN]:
                *terms, b = times(layer[k], [*a, 1.0])
                j = max(range(len(terms)), key=lambda j: abs(terms[j]))
                total = fsum(terms) + b
                lines.append(
                    (f"unit {k + 1}", names[j], terms[j], total - terms[j] - b, b, total, h[k])
                )
            header = ("unit", "largest term", "product", "others", "intercept", "sum", "output")
            rule = (
                f"output = {self.activation}(sum). These {len(lines)} of {len(h)} units weigh "
                "most in the next layer."
            )
            sections.append(Section(f"Layer {place + 1}", header, lines, rule))
            names, origin = [f"unit {k + 1}" for k in range(len(h))], Origin({}, origin.restore)
        scores, last = self.class_scores(row), self.layers_[-1]
        sums = weighted_sum_sections(
            self.class_list,
            names,
            values[-2],
            origin,
            [w[:-1] for w in last],
            self.intercepts_[-1],
            scores,
        )
        return [*sections, *sums, probabilities_section(self.class_list, scores)]
