"""Why scaling matters: to a distance, 100 grams is more than 10 millimetres."""

from statistics import mean

import pyclf
from pyclf import SimpleImputer, StandardScaler, cross_val_score, make_pipeline
from pyclf.chapters import preparation

table, species = pyclf.load_dataset("penguins").split_target()
train, test = pyclf.train_test_split(table.select(["island", "bill_length_mm", "body_mass_g"]))

model = preparation.learn(train.rows)
for name, feature in zip(train.columns, model):
    if isinstance(feature, preparation.Numerical):
        print(f"{name:14}  mean {feature.mean:.0f}, deviation {feature.deviation:.0f}")
    else:
        print(f"{name:14}  mode {feature.mode}, of {', '.join(feature.categories)}")

# A test row, one with missing values, and one from an island that training never saw.
rows: list[list[preparation.Cell]] = [test[0], [None, 50.0, None], ["Anvers", 40.0, 3000]]
print()
for x in rows:
    print(x, "becomes", [round(value, 2) for value in preparation.prepare(model, x)])

# Estimators do the same in a pipeline. kNN and the SVM measure distances, and so see little but
# the mass. Naive Bayes and the tree take each feature alone, and do not care.
X, y = table.select(["bill_length_mm", "bill_depth_mm", "body_mass_g"]), species
print(f"\n{'cross-validated accuracy':24}   raw  standardised")
for kind in (pyclf.KNeighborsClassifier, pyclf.SVC, pyclf.GaussianNB, pyclf.DecisionTreeClassifier):
    raw = mean(cross_val_score(make_pipeline(SimpleImputer(), kind()), X, y))
    scaled = mean(cross_val_score(make_pipeline(SimpleImputer(), StandardScaler(), kind()), X, y))
    print(f"{kind.__name__:24}  {raw:.2f}  {scaled:12.2f}")

X = X.select(["bill_length_mm", "body_mass_g"])
before = make_pipeline(SimpleImputer(), pyclf.KNeighborsClassifier()).fit(X, y)
after = pyclf.default_pipeline("knn").fit(X, y)
pyclf.side_by_side(
    pyclf.plot_decision_regions(before, X, y, title="kNN in millimetres and grams"),
    pyclf.plot_decision_regions(after, X, y, title="kNN on standardised features"),
).save("preparation.svg")
print("\nWrote preparation.svg")
