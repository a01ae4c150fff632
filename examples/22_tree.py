"""A shallow tree can be read aloud. A deep one overfits: it gains only on the training set."""

from plain import as_numbers

import pyclf
from pyclf.chapters import evaluation, tree

table, diagnoses = pyclf.load_dataset("wisconsin").split_target()
X, y = as_numbers(table, diagnoses)
X_train, X_test, y_train, y_test = pyclf.train_test_split(X, y, test_size=0.5, stratify=y)


def show(node: tree.Tree, indent: str = "") -> None:
    """Print a tree as the questions that it asks."""
    if isinstance(node, tree.Leaf):
        print(f"{indent}{node.counts[0]} benign, {node.counts[1]} malignant")
    else:
        print(f"{indent}if {table.columns[node.split.feature]} <= {node.split.threshold}:")
        show(node.left, indent + "    ")
        print(f"{indent}else:")
        show(node.right, indent + "    ")


show(tree.learn(X_train, y_train, depth=2))
print("\ndepth  training accuracy  test accuracy")
for depth in (1, 2, 3, 5, 10):
    model = tree.learn(X_train, y_train, depth)
    training = evaluation.accuracy(y_train, [tree.predict(model, x) for x in X_train])
    test = evaluation.accuracy(y_test, [tree.predict(model, x) for x in X_test])
    print(f"{depth:5}  {training:17.3f}  {test:13.3f}")

# The estimator, on all the rows. It takes those with missing values too.
estimator = pyclf.DecisionTreeClassifier(max_depth=2).fit(table, diagnoses)
print("", estimator.rules(), sep="\n")
pyclf.plot_tree(estimator).save("tree.svg")
print("\nWrote tree.svg")
