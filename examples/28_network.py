"""No line separates a chessboard of four squares. A few hidden units can."""

from random import Random

import pyclf
from pyclf.chapters import evaluation, network

uniform = Random(0).uniform
X = [[uniform(-1, 1), uniform(-1, 1)] for _ in range(360)]
y = [int(a * b > 0) for a, b in X]
X_train, X_test, y_train, y_test = X[:160], X[160:], y[:160], y[160:]

print("hidden units  test accuracy")
for hidden in ([], [2], [8]):  # with no hidden layer, it is softmax regression
    model = network.learn(X_train, y_train, hidden, rate=0.05, epochs=40)
    accuracy = evaluation.accuracy(y_test, [network.predict(model, x) for x in X_test])
    print(f"{sum(hidden):12}  {accuracy:13.2f}")

# The forward pass. The hidden units are the features that the network has learnt.
x, h, z = network.forward(model, [0.5, -0.5])
print(f"\nx = {x}\nh = {[round(h_k, 1) for h_k in h]}\nz = {[round(z_k, 1) for z_k in z]}")

# The estimator learns from mini-batches, with Adam.
signs = ["same sign" if label else "other sign" for label in y]
estimator = pyclf.MLPClassifier((8,), learning_rate_init=0.05, tol=0, max_iter=150)
estimator.fit(X_train, signs[:160])
print(f"\nThe estimator: test accuracy {estimator.score(X_test, signs[160:]):.2f}")
print("", estimator.explain([0.5, -0.5]), sep="\n")

title = "Eight hidden units"
pyclf.plot_decision_regions(estimator, X_train, signs[:160], title=title).save("network.svg")
print("\nWrote network.svg")
