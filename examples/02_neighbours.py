"""kNN: how many neighbours should vote, and what does "near" mean?"""

from math import dist
from random import Random
from statistics import mean

from plain import as_numbers

import pyclf
from pyclf.chapters import neighbours

table, species = pyclf.load_dataset("penguins").split_target()
table = table.select(["bill_length_mm", "bill_depth_mm"])
X, y = as_numbers(table, species)

bill = [45.03, 17.21]
print("The votes on one bill\n  k  Adelie  Chinstrap  Gentoo")
for k in (1, 5, 25, len(X)):  # when every row votes, it is the baseline
    adelie, chinstrap, gentoo = neighbours.scores(neighbours.learn(X, y, k), bill)
    print(f"{k:3}  {adelie:6.2f}  {chinstrap:9.2f}  {gentoo:6.2f}")

# The curse of dimensionality: with many features, the nearest row is nearly as far as the farthest.
random = Random(0).random
print("\nfeatures  nearest / farthest, of 500 random rows")
for d in (2, 10, 100, 1000):
    x, *rows = [[random() for _ in range(d)] for _ in range(501)]
    order = neighbours.nearest(rows, x, 500, dist)
    print(f"{d:8}  {dist(rows[order[0]], x) / dist(rows[order[-1]], x):.2f}")

# The estimator, which standardises the features first. The cosine sees only the direction from
# the mean, and so loses the distance from it.
print("\ndistance   cross-validated accuracy")
for metric in ("euclidean", "manhattan", "chebyshev", "cosine"):
    estimator = pyclf.default_pipeline("knn").set_params(metric=metric)
    print(f"{metric:9}  {mean(pyclf.cross_val_score(estimator, table, species)):.2f}")

print("", pyclf.default_pipeline("knn").fit(table, species).explain(bill), sep="\n")
pictures = []
for k in (1, 25):
    estimator = pyclf.default_pipeline("knn").set_params(n_neighbors=k).fit(table, species)
    pictures.append(pyclf.plot_decision_regions(estimator, table, species, title=f"k = {k}"))
pyclf.side_by_side(*pictures).save("neighbours.svg")
print("\nWrote neighbours.svg")
