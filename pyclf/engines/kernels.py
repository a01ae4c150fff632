"""The kernels of `maths/kernels.py`, between one row and many.

An SVM always compares one row with many, and a call for each would cost more than the arithmetic.
So each function here returns K(x, z) for every z. The settings come first, so that
`partial(rbf, 0.5)` is a kernel:

    >>> polynomial(gamma=1, coef0=0, degree=2, x=(1, 2), rows=[(3, 4), (0, 1)])
    [121, 4]
    >>> [round(value, 4) for value in rbf(gamma=0.5, x=(0, 0), rows=[(0, 0), (1, 1)])]
    [1.0, 0.3679]
"""

from array import array
from collections.abc import Callable, Iterable, Sequence
from itertools import repeat
from math import dist, exp
from operator import itemgetter

from ..maths.matrix import Matrix, Vector, matvec

BatchKernel = Callable[[Vector, Matrix], list[float]]  # from x and some rows z, to each K(x, z)


def linear(x: Vector, rows: Matrix) -> list[float]:
    """The linear kernel (1), x.z, for each row z."""
    return matvec(rows, x)


def polynomial(gamma: float, coef0: float, degree: int, x: Vector, rows: Matrix) -> list[float]:
    """The polynomial kernel (2), (gamma x.z + coef0)^degree, for each row z."""
    return [(gamma * product + coef0) ** degree for product in linear(x, rows)]


def rbf(gamma: float, x: Vector, rows: Matrix) -> list[float]:
    """The radial basis function (3), e^(-gamma |x - z|^2), for each row z."""
    return rbf_of_distances(gamma, map(dist, repeat(x), rows))


def rbf_of_distances(gamma: float, distances: Iterable[float]) -> list[float]:
    """The radial basis function e^(-gamma distance^2), for each distance."""
    minus_gamma = -gamma
    return [exp(minus_gamma * distance * distance) for distance in distances]


class WithinClassCache:
    """Kernel values that the machines of one-vs-one share, so that each is worked out once.

    A row meets the rows of its own class in each of its pairs, so those values are kept, up to
    `capacity` of them. Rows are known by their `id`, so no object may stand twice in X.
    """

    def __init__(
        self,
        X: Matrix,
        y: Sequence[int],
        kernel_for: Callable[[Matrix], BatchKernel],
        capacity: int,
    ) -> None:
        """`kernel_for(rows)` gives a kernel that is quick on those rows."""
        self.class_of = {id(x): c for x, c in zip(X, y)}
        self.rows_by_class = [
            [x for x, label in zip(X, y) if label == c] for c in range(max(y) + 1)
        ]
        self.kernel_by_class = list(map(kernel_for, self.rows_by_class))
        self.cache: dict[int, Vector] = {}  # by the id of a row, its values within its class
        self.room = capacity

    def values_against_class(self, x: Vector, c: int) -> Vector:
        """K(x, z) for each row z of class c. They are cached if x is of that class too."""
        is_same_class = self.class_of[id(x)] == c
        if is_same_class and id(x) in self.cache:
            return self.cache[id(x)]
        values = self.kernel_by_class[c](x, self.rows_by_class[c])
        if is_same_class and self.room > 0:
            self.cache[id(x)] = array("d", values)
            self.room -= len(values)
        return values

    def kernel_for_pair(self, X: Matrix) -> BatchKernel:
        """A kernel that uses the cache for X, which must hold the very rows of two classes."""
        first, second = sorted({self.class_of[id(x)] for x in X})
        rows_in_class_order = self.rows_by_class[first] + self.rows_by_class[second]
        index_of = {id(x): i for i, x in enumerate(rows_in_class_order)}
        in_order_of_X = itemgetter(*(index_of[id(x)] for x in X))

        def kernel(x: Vector, rows: Matrix) -> list[float]:
            """K(x, z) for each row z, with the help of the cache if the rows are X."""
            if rows is not X:
                return self.kernel_by_class[first](x, rows)
            values = [*self.values_against_class(x, first), *self.values_against_class(x, second)]
            return list(in_order_of_X(values))

        return kernel
