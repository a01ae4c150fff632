"""The search of `splitting.py`, for a table with columns that are nearly all zeros, such as words.

A message has a dozen words out of a thousand, so to look at every cell is nearly all waste. Three
things avoid that, and none changes the tree.

- Only the rows that have a word are visited. The rest all hold 0, so they are merged into one row
  for each class. Its weight is the class's weight in the group, less that of the visited rows.
- No split separates those zeros, and to add rows to a side never lowers its cost. So any split on
  the word costs at least as much as its zeros alone. For most words that is too much already, and
  they need no sweep.
- A small group is searched only on the words that its rows have.
"""

from collections.abc import Callable, Container, Iterable, Sequence
from itertools import filterfalse
from math import inf
from typing import Optional

from ..maths.matrix import Vector
from .baseline import AnyRow
from .sparse import SparseColumn, as_dense
from .splitting import Sweep, best_split_in_column
from .tree import ROUNDING, Group, Recipe, ScoredSplit, Split, goes_left, items_by_side, side_masks

CostOfCounts = Callable[[Vector], float]  # from each class's weight in some rows, to their cost


class SparseSearch:
    """A table of n rows by its columns, to `search` for the splits of trees.

    The X of a group that is searched holds the indices of its rows, and not the rows themselves.
    """

    def __init__(
        self,
        columns: Sequence[SparseColumn],
        y: Sequence[int],
        categories: Container[int],
        sweep: Sweep,
        cost_of_counts: CostOfCounts,
    ) -> None:
        self.y, self.sweep, self.cost_of_counts = y, sweep, cost_of_counts
        self.dense: dict[int, AnyRow] = {}  # by column, the cell of every row
        self.sparse: dict[int, dict[int, float]] = {}  # by column and row, those that are not 0
        self.words_of_row: list[list[int]] = [[] for _ in y]  # its sparse columns that are not 0
        for j, column in enumerate(columns):
            if len(column.indices) == len(y) or j in categories or None in column.values:
                self.dense[j] = as_dense(column, len(y))
            else:
                self.sparse[j] = dict(zip(*column))
                for i in column.indices:
                    self.words_of_row[i].append(j)
        self.rows_with = {j: set(column) for j, column in self.sparse.items()}
        self.weight_of_row = [0.0] * len(y)  # in the tree that is being grown

    def columns_worth_trying(self, columns: Iterable[int], rows: Sequence[int]) -> list[int]:
        """These columns; but if they outnumber the rows, without the words that no row has."""
        columns = list(columns)
        if len(columns) <= len(rows):
            return columns
        present = set(self.dense).union(*[self.words_of_row[i] for i in rows])
        return list(filter(present.__contains__, columns))

    def search(self, group: Group, recipe: Recipe) -> Optional[Split]:
        """The best split on any of the recipe's columns, or None. Of equals, the first is taken."""
        if group.parent is None:  # a new tree
            for i, weight in zip(group.X, group.weights):
                self.weight_of_row[i] = weight
        rows = set(group.X)
        lowest_cost, cheapest_split = inf, None
        for j in self.columns_worth_trying(recipe.columns(), group.X):
            if j in self.dense:
                cells = list(map(self.dense[j].__getitem__, group.X))
                found = best_split_in_column(self.sweep, j, cells, group, recipe, lowest_cost)
            elif visited := rows & self.rows_with[j]:
                found = self.best_split_on_word(j, visited, group, recipe, lowest_cost)
            else:
                continue
            if found[1] is not None:
                lowest_cost, cheapest_split = found
                if lowest_cost < ROUNDING:  # both sides are pure, and nothing can beat that
                    break
        return cheapest_split

    def best_split_on_word(
        self, j: int, visited: set[int], group: Group, recipe: Recipe, lowest_cost: float
    ) -> ScoredSplit:
        """The cost and the best split of the sparse column j, which is 0 but in the `visited` rows;
        or if none beats `lowest_cost`, that and None.
        """
        y, weight_of_row = self.y, self.weight_of_row
        zeros = list(group.value)  # each class's weight in the other rows
        for i in visited:
            zeros[y[i]] -= weight_of_row[i]
        if self.cost_of_counts(zeros) >= lowest_cost - ROUNDING:
            return lowest_cost, None
        # What is left of a class with no such row is only rounding.
        classes = [c for c, n_c in enumerate(zeros) if n_c > ROUNDING * group.value[c]]
        rows = sorted(visited)
        merged = Group(
            X=[],
            y=classes + [y[i] for i in rows],
            weights=[zeros[c] for c in classes] + [weight_of_row[i] for i in rows],
            value=group.value,
        )
        if recipe.min_rows_in_leaf and classes:  # the first merged row counts for all the zeros
            others = [0] * (len(classes) - 1)
            merged.row_counts = [len(group.y) - len(rows), *others] + [1] * len(rows)
        cells = [0.0] * len(classes) + [self.sparse[j][i] for i in rows]
        return best_split_in_column(self.sweep, j, cells, merged, recipe, lowest_cost)

    def rows_by_side(self, rows: Sequence[int], split: Split) -> list[list[int]]:
        """Those of these rows that a split sends left, and those that it sends right."""
        j = split.column
        if j in self.dense:
            cells = list(map(self.dense[j].__getitem__, rows))
            return items_by_side(rows, side_masks(split, cells))
        column, zeros_go_left = self.sparse[j], goes_left(split, 0.0)
        visited = self.rows_with[j].intersection(rows)
        apart = {i for i in visited if goes_left(split, column[i]) != zeros_go_left}
        with_zeros = list(filterfalse(apart.__contains__, rows))
        return [with_zeros, sorted(apart)] if zeros_go_left else [sorted(apart), with_zeros]

    def divide(self, group: Group, split: Split, recipe: Recipe) -> list[Group]:
        """The group of the rows that a split sends left, and that of those it sends right."""
        class_of_row, weight_of_row = self.y, self.weight_of_row
        children = []
        for rows in self.rows_by_side(group.X, split):
            y, weights = [class_of_row[i] for i in rows], [weight_of_row[i] for i in rows]
            children.append(Group(rows, y, weights, recipe.leaf(y, weights)))
        return children
