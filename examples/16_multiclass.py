"""Three classes from a binary classifier: one-vs-rest, and one-vs-one."""

from plain import as_numbers, standardised

import pyclf
from pyclf import LogisticRegression, OneVsOneClassifier, OneVsRestClassifier
from pyclf.chapters import evaluation, logistic, multiclass
from pyclf.chapters.perceptron import one_vs_rest

table, species = pyclf.load_dataset("iris").split_target()
table = table.select(["petal_length", "petal_width"])
X, y = as_numbers(table, species)
X_train, X_test, y_train, y_test = pyclf.train_test_split(X, y, test_size=0.4, stratify=y)
X_train, X_test = standardised(X_train, X_test)
names = ["setosa", "versicolor", "virginica"]

# Versicolor lies between the others, so no line separates it from the rest.
for name, answers, truth in zip(names, one_vs_rest(y_train), one_vs_rest(y_test)):
    binary = logistic.learn(X_train, answers)
    accuracy = evaluation.accuracy(truth, [logistic.predict(binary, x) for x in X_test])
    print(f"Is it {name}? Test accuracy {accuracy:.2f}")

# One-vs-one never has to ask that.
model = multiclass.learn(X_train, y_train)
accuracy = evaluation.accuracy(y_test, [multiclass.predict(model, x) for x in X_test])
print(f"\nOne-vs-one: test accuracy {accuracy:.2f}")
print("Its votes on an average iris:", dict(zip(names, multiclass.scores(model, [0, 0]))))

# The estimators. One-vs-rest squeezes the middle class, yet its highest score is mostly right.
ways = {"One-vs-rest": OneVsRestClassifier, "One-vs-one": OneVsOneClassifier}
pictures = []
print("\nestimator    test accuracy")
for title, way in ways.items():
    estimator = way(LogisticRegression())
    print(f"{title:11}  {estimator.fit(X_train, y_train).score(X_test, y_test):.2f}")
    estimator.fit(table, species)
    pictures.append(pyclf.plot_decision_regions(estimator, table, species, title=title))
print(f"Softmax      {LogisticRegression().fit(X_train, y_train).score(X_test, y_test):.2f}")
pyclf.side_by_side(*pictures).save("multiclass.svg")
print("\nWrote multiclass.svg")
