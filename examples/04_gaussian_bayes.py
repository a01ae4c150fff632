"""Naive Bayes on numbers: a bell curve for each class in each column."""

from pyclf import GaussianNB, load_dataset, plot_decision_regions, train_test_split

X, y = load_dataset("penguins").split_target()
X = X.select(["bill_length_mm", "bill_depth_mm"])
train, test, y_train, y_test = train_test_split(X, y, stratify=y)

model = GaussianNB().fit(train, y_train)
print(model.tables(), end="\n\n")  # this is the whole model
print(model.explain([44, 18]), end="\n\n")
print(f"Accuracy on {len(test)} new rows: {model.score(test, y_test):.2f}")

# Within a species, longer bills are deeper too. The model cannot see that slant, since it takes
# the columns one at a time.
plot_decision_regions(model, X, y).save("gaussian_bayes.svg")
print("Wrote gaussian_bayes.svg")
