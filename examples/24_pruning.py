"""Pruning cuts the branches that only learnt noise, and cross-validation says how many."""

from statistics import mean

from plain import as_numbers

import pyclf
from pyclf.chapters import evaluation, pruning, splitting, tree
from pyclf.chapters.baseline import shares

table, diagnoses = pyclf.load_dataset("wisconsin").split_target()
X, y = as_numbers(table, diagnoses)
X_train, X_test, y_train, y_test = pyclf.train_test_split(X, y, test_size=0.5, stratify=y)


def leaves(node: tree.Tree) -> int:
    return 1 if isinstance(node, tree.Leaf) else leaves(node.left) + leaves(node.right)


# Raise alpha in small steps, and note each new tree: that is the pruning path.
full = splitting.learn(X_train, y_train)
training: dict[int, float] = {}
test: dict[int, float] = {}
print(" alpha  leaves  training error  test error")
for step in range(100):
    model = pruning.prune(full, len(X_train), alpha=step / 2000)
    size = leaves(model)
    if size not in training:
        training[size] = 1 - evaluation.accuracy(y_train, [tree.predict(model, x) for x in X_train])
        test[size] = 1 - evaluation.accuracy(y_test, [tree.predict(model, x) for x in X_test])
        print(f"{step / 2000:.4f}  {size:6}  {training[size]:14.3f}  {test[size]:10.3f}")

# A feature with no importance may still be useful: another one just said the same thing first.
importances = shares(pruning.gains(pruning.learn(X_train, y_train), len(X_train), len(X[0])))
print("\nimportance  feature")
for importance, name in sorted(zip(importances, table.columns), reverse=True)[:3]:
    print(f"{importance:10.2f}  {name}")

# The estimator calls it ccp_alpha.
print("\nccp_alpha  leaves  cross-validated accuracy")
for alpha in (0, 0.002, 0.005, 0.01, 0.1):
    estimator = pyclf.DecisionTreeClassifier(ccp_alpha=alpha).fit(table, diagnoses)
    accuracy = mean(pyclf.cross_val_score(estimator, table, diagnoses))
    print(f"{alpha:9}  {estimator.get_n_leaves():6}  {accuracy:.3f}")

errors = {"training error": list(training.items()), "test error": list(test.items())}
pyclf.plot_curves(errors, title="Along the pruning path", x="leaves", y="error").save("pruning.svg")
print("\nWrote pruning.svg")
