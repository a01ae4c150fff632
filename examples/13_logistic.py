"""Logistic regression by gradient descent: the learning rate, and one row at a time."""

from random import Random

from plain import as_numbers, standardised

import pyclf
from pyclf.chapters import evaluation, logistic
from pyclf.chapters.perceptron import with_ones

penguins = pyclf.load_dataset("penguins")
two = penguins.take([i for i, name in enumerate(penguins.column("species")) if name != "Gentoo"])
table, species = two.split_target()
raw, y = as_numbers(table.select(["bill_length_mm", "bill_depth_mm"]), species)  # 1 is Chinstrap
raw_train, raw_test, y_train, y_test = pyclf.train_test_split(raw, y, stratify=y)
X_train, X_test = standardised(raw_train, raw_test)
rows = with_ones(X_train)

# Too low a learning rate crawls, and too high a one overshoots.
print("learning rate  loss after 10 steps")
for rate in (0.05, 0.5, 5, 100):
    w = logistic.descend(rows, y_train, alpha=1, rate=rate, steps=10)
    print(f"{rate:13}  {logistic.loss(rows, y_train, 1, w):.3f}")

# An epoch reads every row once. Gradient descent makes one step of that, and SGD one for each row.
print("\nepochs  loss by descent  loss by SGD")
for epochs in (1, 3, 10, 100):
    w = logistic.descend(rows, y_train, 1, 0.5, epochs)
    v = logistic.descend_stochastically(rows, y_train, 1, 0.1, epochs, Random(0))
    descent, sgd = logistic.loss(rows, y_train, 1, w), logistic.loss(rows, y_train, 1, v)
    print(f"{epochs:6}  {descent:15.3f}  {sgd:11.3f}")

model = logistic.learn(X_train, y_train, steps=5000)
accuracy = evaluation.accuracy(y_test, [logistic.predict(model, x) for x in X_test])
print(f"\nThe test accuracy is {accuracy:.2f}. The weights of length and depth, and the intercept:")
print("chapter  ", [round(w_j, 2) for w_j in model.weights[0]])

# The estimator minimises the same loss, by a faster method.
estimator = pyclf.LogisticRegression().fit(X_train, y_train)
print("estimator", [round(w_j, 2) for w_j in [*estimator.coef_[0], *estimator.intercept_]])

# With one feature, the whole model is one sigmoid through the classes 0 and 1.
estimator.fit([x[:1] for x in raw], y)
grid = [[32 + i / 4] for i in range(105)]
curve = [(length, p) for [length], (_, p) in zip(grid, estimator.predict_proba(grid))]
dots = {
    name: [(x[0], c) for x, label in zip(raw, y) if label == c]
    for c, name in enumerate(["Adelie", "Chinstrap"])
}
title = "A score as a probability"
picture = pyclf.plot_curves(
    {"sigmoid": curve}, dots=dots, title=title, x="bill_length_mm", y="P(Chinstrap)"
)
picture.save("logistic.svg")
print("\nWrote logistic.svg")
