"""Naive Bayes, LDA and QDA: three ways to lay a Gaussian over each class."""

from statistics import mean

from plain import as_numbers

import pyclf
from pyclf.chapters import discriminant, evaluation, naive_bayes

table, species = pyclf.load_dataset("penguins").split_target()
table = table.select(["bill_length_mm", "bill_depth_mm"])
X, y = as_numbers(table, species)

# Within a species, long bills are deep too. So of two bills that are equally far from the mean,
# the one that lies along that slant is nearer by the Mahalanobis distance.
gentoo = discriminant.learn(X, y, quadratic=True).gaussians[2]
length, depth = gentoo.mu
along = discriminant.mahalanobis(gentoo, [length + 3, depth + 1])
across = discriminant.mahalanobis(gentoo, [length + 3, depth - 1])
print(f"From the mean Gentoo, longer and deeper is {along:.1f} away; shallower, {across:.1f}.")

accuracies = {
    "naive Bayes": evaluation.cross_validate(naive_bayes.learn, naive_bayes.predict, X, y),
    "LDA": evaluation.cross_validate(discriminant.learn, discriminant.predict, X, y),
    "QDA": evaluation.cross_validate(
        lambda X, y: discriminant.learn(X, y, quadratic=True), discriminant.predict, X, y
    ),
}
print("\nmodel        cross-validated accuracy")
for name, folds in accuracies.items():
    print(f"{name:11}  {mean(folds):.3f}")

# The estimators. Where the classes differ in shape, as the irises' sepals do, QDA's boundaries
# curve.
print("", pyclf.default_pipeline("qda").fit(table, species).explain([45, 17]), sep="\n")
table, species = pyclf.load_dataset("iris").split_target()
table = table.select(["sepal_length", "sepal_width"])
pictures = []
for name in ("lda", "qda"):
    estimator = pyclf.default_pipeline(name).fit(table, species)
    pictures.append(pyclf.plot_decision_regions(estimator, table, species, title=name.upper()))
pyclf.side_by_side(*pictures).save("discriminant.svg")
print("\nWrote discriminant.svg")
