"""The perceptron stops if the classes are linearly separable, and a proof says how soon."""

from math import hypot

from plain import as_numbers

import pyclf
from pyclf.chapters import perceptron

table, species = pyclf.load_dataset("iris")[:100].split_target()
table = table.select(["sepal_length", "sepal_width"])
X, y = as_numbers(table, species)

print("epochs  rows wrong  weights, and last the intercept")
for epochs in (1, 10, 100, 1000):
    model = perceptron.learn(X, y, epochs)
    wrong = sum([perceptron.predict(model, x) != label for x, label in zip(X, y)])
    print(f"{epochs:6}  {wrong:10}  {[round(w_j, 1) for w_j in model.weights[0]]}")

# The estimator counts its mistakes.
estimator = pyclf.Perceptron(shuffle=False, tol=None).fit(table, species)
print(f"\nThe estimator stopped after {estimator.mistakes_[0]:,} mistakes.")

# Any line that separates the classes gives a bound, (R / margin)^2. An SVM finds a wide margin.
line = pyclf.SVC(kernel="linear", C=1000).fit(table, species)
margin = 1 / hypot(*line.coef_[0], line.intercept_[0])
R = max([hypot(*x) for x in perceptron.with_ones(X)])
print(f"The proof allows about {round((R / margin) ** 2, -3):,.0f}.")

title = "The first line that works"
pyclf.plot_decision_regions(estimator, table, species, title=title).save("perceptron.svg")
print("\nWrote perceptron.svg")
