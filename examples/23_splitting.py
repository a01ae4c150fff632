"""The cost of every threshold of two features, found in one sweep over each."""

from plain import as_numbers

import pyclf
from pyclf.chapters import splitting, tree

table, species = pyclf.load_dataset("iris").split_target()
table = table.select(["sepal_length", "petal_length"])
X, y = as_numbers(table, species)

curves, lowest = {}, []
for j, name in enumerate(table.columns):
    found = splitting.sweep([x[j] for x in X], y, tree.gini)
    cost, threshold = min(found)
    print(f"{name}: of {len(found)} thresholds, {threshold} costs least, {cost:.2f}")
    curves[name] = [(t, cost) for cost, t in found]
    lowest.append((threshold, cost))
print("Counting each split afresh grows the same tree:", splitting.learn(X, y) == tree.learn(X, y))

# The estimator sweeps too.
print("", pyclf.DecisionTreeClassifier(max_depth=1).fit(table, species).rules(), sep="\n")

pyclf.plot_curves(
    curves, dots={"best split": lowest}, title="Iris, split once", x="threshold, cm", y="Gini cost"
).save("splitting.svg")
print("\nWrote splitting.svg")
