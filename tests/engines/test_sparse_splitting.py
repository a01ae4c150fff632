"""The laws of `engines/sparse_splitting.py`: it grows the very tree that every cell would."""

from random import Random

from hypothesis import given
from hypothesis import strategies as st
from strategies import labels, seeds
from support import close, criteria, vectors

from pyclf.engines import forest, tree
from pyclf.engines.baseline import class_counts
from pyclf.engines.sparse import SparseColumn
from pyclf.engines.sparse_splitting import SparseSearch
from pyclf.engines.splitting import search_by_sweeps
from pyclf.models.tree import CRITERIA

counts = st.sampled_from([0.0] * 6 + [1.0, 1.0, 2.0, -0.5])
KINDS = [counts] * 4 + [
    counts | st.none(),
    st.sampled_from([0, 0, 0, 1, 2]),
]  # the last: categories


def without_zeros(cells):
    indices = [i for i, cell in enumerate(cells) if cell != 0]
    return SparseColumn(indices, [cells[i] for i in indices])


@given(labels(most=25), criteria, st.sampled_from([0, 2, 3]), st.integers(2, 6), seeds, st.data())
def test_it_grows_the_tree_of_the_dense_search(y, name, least, offered, seed, data):
    columns = [data.draw(vectors(len(y), kind)) for kind in KINDS]
    weights = data.draw(vectors(len(y), st.sampled_from([0.0, 0.1, 1.0, 1.0, 3.5])).filter(any))
    cost, sweep, cost_of_counts = CRITERIA[name]
    dense = tree.Recipe(
        cost,
        leaf=lambda y, weights: class_counts(3, y, weights),
        columns=lambda: range(len(KINDS)),
        search=search_by_sweeps(sweep),
        categories={5},
        min_rows_in_leaf=least,
    )
    table = SparseSearch(list(map(without_zeros, columns)), y, {5}, sweep, cost_of_counts)
    sparse = dense._replace(search=table.search, divide=table.divide)

    def grown(X, recipe):
        recipe = forest.with_random_features(recipe, offered, Random(seed))
        return forest.grow_on_sample(X, y, weights, recipe)

    assert grown(range(len(y)), sparse) == grown(list(zip(*columns)), dense)


@given(labels(), criteria, st.data())
def test_the_cost_of_counts_is_the_criterions_and_no_row_lowers_it(y, name, data):
    weights = data.draw(vectors(len(y), st.sampled_from([0.25, 1, 3.5])))
    cost, _, cost_of_counts = CRITERIA[name]
    assert close(cost_of_counts(class_counts(3, y, weights)), cost(y, weights))
    assert cost(y[1:], weights[1:]) <= cost(y, weights) + 1e-9
