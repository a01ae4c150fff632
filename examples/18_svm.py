"""The SVM: C sets the width of the margin, a kernel lets it curve, and gamma says how sharply."""

from math import hypot
from statistics import mean

from plain import as_numbers, standardised

import pyclf
from pyclf import SVC
from pyclf.chapters import evaluation, svm
from pyclf.maths.kernels import linear, polynomial, rbf
from pyclf.maths.matrix import dot, transpose

table, species = pyclf.load_dataset("iris")[50:].split_target()
table = table.select(["petal_length", "petal_width"])
X, y = as_numbers(table, species)
X, _ = standardised(X, [])

print("   C  margin  support vectors")
for C in (0.01, 0.1, 1, 10):  # the price of each unit of hinge loss
    [machine] = svm.learn(X, y, C=C).machines
    w = [dot(machine.a, column) for column in transpose(machine.vectors)]  # equation (2)
    print(f"{C:4}  {2 / hypot(*w):6.2f}  {len(machine.vectors):15}")

# No line separates a ring from its middle.
points, rings = pyclf.make_circles(160, noise=0.15, factor=0.4, random_state=0)
X_train, X_test, y_train, y_test = pyclf.train_test_split(points, rings, test_size=0.5)
print("\nkernel      test accuracy")
for kernel in (linear, polynomial, rbf):
    model = svm.learn(X_train, y_train, kernel)
    accuracy = evaluation.accuracy(y_test, [svm.predict(model, x) for x in X_test])
    print(f"{kernel.__name__:10}  {accuracy:.2f}")

# The estimator. Too large a gamma overfits: each row gets an island of its own.
print("\ngamma  training accuracy  cross-validated")
for gamma in (1, 30, 1000):
    estimator = SVC(gamma=gamma).fit(X_train, y_train)
    validated = mean(pyclf.cross_val_score(estimator, X_train, y_train))
    print(f"{gamma:5}  {estimator.score(X_train, y_train):17.2f}  {validated:15.2f}")

straight = SVC(kernel="linear", tol=1e-9).fit(table, species)
names = ["middle" if label else "ring" for label in y_train]
curved = SVC(gamma=1, tol=1e-9).fit(X_train, names)
pyclf.side_by_side(
    pyclf.plot_decision_regions(straight, table, species, title="A soft margin"),
    pyclf.plot_decision_regions(curved, X_train, names, title="The RBF kernel curves it"),
).save("svm.svg")
print("\nWrote svm.svg")
