"""Naive Bayes with a pencil: count, multiply, divide. And what one count of zero does."""

from fractions import Fraction

from pyclf import CategoricalNB, load_dataset

X, y = load_dataset("weather").split_target()
model = CategoricalNB(alpha=0).fit(X, y)
print(model.tables(), end="\n\n")

today = ["sunny", "cool", "high", "true"]
products = {}
for play in ("no", "yes"):
    days = [row for row, label in zip(X, y) if label == play]
    products[play] = Fraction(len(days), len(y))
    for j, value in enumerate(today):
        products[play] *= Fraction(sum(day[j] == value for day in days), len(days))
    print(f"P({play}) P(today | {play}) = {products[play]}")
print(f"By hand,  P(no | today) = {float(products['no'] / sum(products.values())):.4f}")
print(f"By pyclf, P(no | today) = {model.predict_proba([today])[0][0]:.4f}\n")

# No overcast day was a "no". That zero vetoes "no", however bad the rest of the weather is.
# Laplace's smoothing adds one pretended day to every count.
for alpha in (0, 1):
    model = CategoricalNB(alpha=alpha).fit(X, y)
    no, _ = model.predict_proba([["overcast", "hot", "high", "true"]])[0]
    print(f"alpha = {alpha}: P(no | overcast, hot, humid, windy) = {no:.4f}")
