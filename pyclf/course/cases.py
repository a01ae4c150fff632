"""A seeded classification problem, from which the arguments of a question are drawn."""

from __future__ import annotations

from random import Random
from typing import Optional, TypeVar

from ..chapters import boosting, tree

T = TypeVar("T")
CATEGORIES = ["red", "green", "blue"]
VOCABULARY = ["win", "now", "see", "you"]


class SeededRandom(Random):
    """A random generator that is shown and compared by its seed. A copy starts from that seed."""

    def __init__(self, first_seed: int) -> None:
        super().__init__(first_seed)
        self.first_seed = first_seed

    def copy(self) -> SeededRandom:
        """A generator with the same seed, which has drawn nothing yet."""
        return SeededRandom(self.first_seed)

    def __eq__(self, other: object) -> bool:
        return repr(other) == repr(self)

    def __repr__(self) -> str:
        return f"Random({self.first_seed})"


class Case:
    """A random problem of n rows, d features and m classes, with methods that draw more for it.

    Every draw comes from one generator, so to reorder the draws is to change the questions.
    """

    def __init__(self, seed: int, n: int = 0, d: int = 0, m: int = 0) -> None:
        """Unless they are given, n, d and m are drawn too, and are small."""
        self.random = Random(seed)  # for the case's draws
        self.student_random = SeededRandom(seed)  # for a function that takes a `random`
        self.m = m or self.pick(2, 2, 3, 3, 4)
        self.d = d or self.pick(1, 2, 2, 3)
        self.n = n or 2 * self.m + self.pick(0, 1, 2, 4)
        # Rows of a few whole numbers, so that ties and zeros abound, and one more such row.
        self.X = self.matrix(self.n, self.d)
        self.x = self.numbers(self.d)
        # The same with decimals, which hardly ever tie.
        self.X_untied = [self.decimals(self.d) for _ in range(self.n)]
        self.x_untied = self.decimals(self.d)
        self.y = self.labels(self.m)
        self.y_binary = self.labels(2)
        self.y_signs = [2 * label - 1 for label in self.y_binary]
        # For an odd seed the classes are 0, 2, 4 and so on, so that some have no row.
        self.y_skipping = [2 * label if seed % 2 else label for label in self.y]
        self.k = self.integer(1, self.n)
        self.steps = self.integer(1, 3)  # it also serves as any other small count
        self.alpha = self.pick(0.5, 1.0, 3.0)
        self.rate = self.pick(0.1, 0.25, 0.5)
        self.overflow_factor = self.pick(1, 1, 1, 1000)  # for scores. At 1000, e^z overflows

    def pick(self, *choices: T) -> T:
        """One of the arguments, at random. One that is repeated is that much more likely."""
        return self.random.choice(choices)

    def integer(self, least: int, most: int) -> int:
        """A random whole number from `least` to `most`, both included."""
        return self.random.randint(least, most)

    def numbers(self, count: int, factor: float = 1) -> list[float]:
        """Random whole numbers from -3 to 3, each multiplied by `factor`."""
        return [factor * self.integer(-3, 3) for _ in range(count)]

    def decimals(self, count: int) -> list[float]:
        """Random numbers from -2 to 2, with three decimal places."""
        return [self.integer(-2000, 2000) / 1000 for _ in range(count)]

    def positive_numbers(self, count: int) -> list[float]:
        """Random numbers above 0, many of them equal."""
        return [self.pick(1, 1, 2, 3, 0.5) for _ in range(count)]

    def class_counts(self) -> list[int]:
        """A random number of rows for each of four classes. Some may be 0, but not all."""
        counts = [self.integer(1, 5)] + [self.integer(0, 4) for _ in range(3)]
        return self.random.sample(counts, 4)

    def probabilities(self, count: int) -> list[float]:
        """Random numbers from 0.05 to 0.95. They need not add up to 1."""
        return [self.integer(1, 19) / 20 for _ in range(count)]

    def matrix(self, rows: int, columns: int, factor: float = 1) -> list[list[float]]:
        """A matrix of random whole numbers from -3 to 3, each multiplied by `factor`."""
        return [self.numbers(columns, factor) for _ in range(rows)]

    def labels(self, m: int) -> list[int]:
        """A random class for each of the n rows, with two rows or more in each of m classes."""
        y = list(range(m)) * 2 + [self.integer(0, m - 1) for _ in range(self.n - 2 * m)]
        return self.random.sample(y, self.n)

    def indices(self) -> list[int]:
        """The indices of k different rows, in random order."""
        return self.random.sample(range(self.n), self.k)

    def or_missing(self, value: T) -> Optional[T]:
        """The value, or one time in three None."""
        return self.pick(value, value, None)

    def categories(self, count: int) -> list[str]:
        """Random values of a categorical feature."""
        return [self.pick(*CATEGORIES) for _ in range(count)]

    def message(self) -> str:
        """A text of one to four words. It may have capitals, punctuation or an unknown word."""
        length = self.integer(1, 4)
        return " ".join(self.pick(*VOCABULARY, "WIN", "you!", "zebra") for _ in range(length))

    def bag(self) -> dict[str, int]:
        """A bag of one to three different words, each with its count."""
        words = self.random.sample(VOCABULARY, self.integer(1, 3))
        return {word: self.pick(1, 1, 2, 3) for word in words}

    def split(self) -> tree.Split:
        """A split on a random feature, at a whole number, which a value of X may equal."""
        return tree.Split(self.integer(0, self.d - 1), self.integer(-3, 3))

    def tree_with_leaves(self, leaves: list[T], branch_type: type) -> T:
        """A tree of random splits with these leaves, in which x goes down to the first of them."""
        node = leaves[0]
        for leaf in leaves[1:]:
            split = self.split()
            goes_left = self.x[split.feature] <= split.threshold
            node = branch_type(split, node, leaf) if goes_left else branch_type(split, leaf, node)
        return node

    def classification_tree(self, most_leaves: int = 12) -> tree.Tree:
        """A `tree_of` a random number of leaves, which is mostly small."""
        return self.tree_of(self.pick(1, 2, 2, 3, 4, most_leaves // 2, most_leaves))

    def tree_of(self, leaf_count: int) -> tree.Tree:
        """A random tree for a student's function to work on. Each leaf counts some training rows
        of each class, and at least one of class 0.
        """
        leaves: list[tree.Tree] = []
        for _ in range(leaf_count):
            counts = [self.integer(0, 30) for _ in range(self.m)]
            counts[0] += 1
            leaves.append(tree.Leaf(counts))
        return self.tree_with_leaves(leaves, tree.Branch)

    def regression_tree(self, most_leaves: int = 12) -> boosting.Tree:
        """A random tree whose leaves are numbers."""
        leaf_count = self.pick(1, 2, 2, 3, most_leaves // 2, most_leaves)
        return self.tree_with_leaves(self.decimals(leaf_count), boosting.Branch)
