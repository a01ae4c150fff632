"""Leakage: when one patient is in two folds, the model need only recognise her."""

from random import Random
from statistics import mean

from pyclf import KNeighborsClassifier, cross_val_score

# Forty patients, each measured five times. Whether one is ill is the toss of a coin, so nothing
# can be learnt from the measurements, and an honest score is near 0.5.
random = Random(0)
X: list[list[float]] = []
y: list[str] = []
patients: list[int] = []
for patient in range(40):
    usual, state = [random.random() for _ in range(3)], "ill" if random.random() < 0.5 else "well"
    X += [[value + 0.02 * random.random() for value in usual] for _ in range(5)]
    y += [state] * 5
    patients += [patient] * 5

model = KNeighborsClassifier(n_neighbors=3)
print(f"Rows dealt out one by one:  {mean(cross_val_score(model, X, y, random_state=0)):.2f}")
print(f"Each patient in one fold:   {mean(cross_val_score(model, X, y, groups=patients)):.2f}")
