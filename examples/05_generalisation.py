"""Overfitting, bias and variance, on made-up rows whose true probabilities are known."""

from math import sin
from random import Random
from statistics import mean

import pyclf
from pyclf.chapters import generalisation, neighbours
from pyclf.maths.functions import sigmoid


def truth(x: list[float]) -> float:
    """P(class 1 | x). The best boundary is a wave, and the classes overlap near it."""
    return sigmoid(12 * (x[1] - 0.5 - 0.3 * sin(9 * x[0])))


random = Random(0)
X = [[random.random(), random.random()] for _ in range(2000)]
y = [int(random.random() < truth(x)) for x in X]
X_train, y_train, X_test, y_test = X[:200], y[:200], X[-600:], y[-600:]

bayes = generalisation.bayes_error([[1 - truth(x), truth(x)] for x in X_test])
print(f"The Bayes error is {bayes:.3f}.\n\n k  training error  test error  bias^2  variance")
training, test, biases, variances = [], [], [], []
for k in (1, 3, 7, 15, 31, 55, 91):
    model = neighbours.learn(X_train, y_train, k)
    training.append((k, generalisation.error(model, X_train, y_train)))
    test.append((k, generalisation.error(model, X_test, y_test)))

    # Learn from 40 other training sets, and see how the estimates at 40 test rows move.
    models = generalisation.resampled(X[:-600], y[:-600], k, size=200, count=40, random=random)
    terms = []
    for x in X_test[:40]:
        estimates = [neighbours.scores(each, x)[1] for each in models]
        terms.append(generalisation.bias_and_variance(estimates, truth(x)))
    biases.append((k, mean([bias for bias, _ in terms])))
    variances.append((k, mean([variance for _, variance in terms])))
    print(f"{k:2}  {training[-1][1]:14.3f}  {test[-1][1]:10.3f}", end="  ")
    print(f"{biases[-1][1]:6.3f}  {variances[-1][1]:8.3f}")

print("\nA learning curve, for k = 7\nrows  training error  test error")
sizes = [25, 100, 400]
for n, errors in zip(sizes, generalisation.learning_curve(X, y, X_test, y_test, 7, sizes)):
    print(f"{n:4}  {errors[0]:14.3f}  {errors[1]:10.3f}")

# The test set may not choose k. The chapter holds back a validation set for that, and the
# estimator cross-validates.
print("\nA validation set chooses k =", generalisation.learn(X_train, y_train).k)
search = pyclf.GridSearchCV(pyclf.KNeighborsClassifier(), {"n_neighbors": [1, 3, 7, 15, 31]})
print("GridSearchCV chooses k =", search.fit(X_train, y_train).best_params_["n_neighbors"])

curves = {"training error": training, "test error": test, "Bayes error": [(1, bayes), (91, bayes)]}
parts = {"bias^2": biases, "variance": variances}
pyclf.side_by_side(
    pyclf.plot_curves(curves, title="From overfitting to underfitting", x="k", y="error"),
    pyclf.plot_curves(parts, title="Bias and variance", x="k", y="squared error of P(c | x)"),
).save("generalisation.svg")
print("\nWrote generalisation.svg")
