"""Naive Bayes on categories and on numbers: count, multiply, divide."""

from math import exp

from plain import as_numbers

import pyclf
from pyclf.chapters import naive_bayes
from pyclf.maths.functions import softmax

weather, play = pyclf.load_dataset("weather").split_target()
days = [[str(value) for value in row] for row in weather]
played = [int(label == "yes") for label in play]

# No overcast day was a "no". Without smoothing, that count of 0 vetoes "no", however bad the rest
# of the weather is. Laplace smoothing adds alpha pretended days to every count.
sunny, overcast = ["sunny", "cool", "high", "true"], ["overcast", "hot", "high", "true"]
print("alpha  P(no | sunny, cool, humid, windy)  P(no | overcast, hot, humid, windy)")
for alpha in (1e-9, 1):  # the chapter cannot take the log of 0
    model = naive_bayes.learn(days, played, alpha)
    first, second = [softmax(naive_bayes.scores(model, day))[0] for day in (sunny, overcast)]
    print(f"{alpha:5}  {first:33.4f}  {second:35.4f}")

# For numbers, each class has a Gaussian in each feature.
table, species = pyclf.load_dataset("penguins").split_target()
table = table.select(["bill_length_mm", "bill_depth_mm"])
X, y = as_numbers(table, species)
lengths, bells = [30 + i / 4 for i in range(120)], {}
print("\nbill length    mu  sigma")
for c, name in enumerate(["Adelie", "Chinstrap", "Gentoo"]):
    gaussian = naive_bayes.fit_gaussian([x[0] for x, label in zip(X, y) if label == c])
    bells[name] = [(v, exp(naive_bayes.log_density(gaussian, v))) for v in lengths]
    print(f"{name:11}  {gaussian.mu:.1f}  {gaussian.sigma:5.1f}")
posteriors = softmax(naive_bayes.scores(naive_bayes.learn(X, y), [44, 18]))
print("The posteriors of a bill of 44 by 18 mm:", [round(p, 2) for p in posteriors])

# The estimators show their working. With these counts and a pencil, check the 0.7954 above.
print("", pyclf.CategoricalNB(alpha=0).fit(weather, play).tables(), sep="\n")
estimator = pyclf.GaussianNB().fit(table, species)
print("", estimator.explain([44, 18]), sep="\n")

# Within a species, longer bills are deeper too. The model cannot see that slant, since it takes
# the features one at a time.
pyclf.side_by_side(
    pyclf.plot_curves(bells, title="One feature's Gaussians", x="bill_length_mm", y="likelihood"),
    pyclf.plot_decision_regions(estimator, table, species, title="Two features, multiplied"),
).save("naive_bayes.svg")
print("\nWrote naive_bayes.svg")
