"""The baseline is right for two tumours in three, and finds no malignant one."""

from plain import as_numbers

import pyclf
from pyclf.chapters import baseline

table, diagnoses = pyclf.load_dataset("wisconsin").split_target()
X, y = as_numbers(table, diagnoses)  # 0 is benign, and 1 malignant

model = baseline.learn(X, y)
benign, malignant = model.priors
print(f"The priors are {benign:.2f} for benign and {malignant:.2f} for malignant.")
print("The classes that it ever predicts:", sorted({baseline.predict(model, x) for x in X}))

# The estimator, beside one that looks at the features. Both are tested on rows that were held back.
train, test, y_train, y_test = pyclf.train_test_split(
    table, diagnoses, test_size=0.4, stratify=diagnoses
)
estimators = {"Baseline": pyclf.DummyClassifier(), "Logistic": pyclf.default_pipeline("logistic")}
pictures = []
print("\nestimator  test accuracy")
for name, estimator in estimators.items():
    estimator.fit(train, y_train)
    print(f"{name:9}  {estimator.score(test, y_test):13.2f}")
    pictures.append(pyclf.plot_confusion_matrix(y_test, estimator.predict(test), title=name))
pyclf.side_by_side(*pictures).save("baseline.svg")
print("\nWrote baseline.svg")
