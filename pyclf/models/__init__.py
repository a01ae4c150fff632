"""The list of models: each file and its classes, in the order in which `compare` shows them.

It imports none of them, so a program that uses one model does not load the others. The public
names, the commands, the report, model files and the contract tests all come from this list.
"""

# For each module of this folder, the names of its public classes.
HOMES = {
    "baseline": "DummyClassifier",
    "logistic": "LogisticRegression",
    "neighbours": "KNeighborsClassifier",
    "naive_bayes": "BernoulliNB CategoricalNB GaussianNB MixedNB MultinomialNB",
    "svm": "SVC",
    "tree": "DecisionTreeClassifier",
    "discriminant": "LinearDiscriminantAnalysis QuadraticDiscriminantAnalysis",
    "forest": "RandomForestClassifier",
    "boosting": "GradientBoostingClassifier",
    "perceptron": "Perceptron",
    "network": "MLPClassifier",
    "multiclass": "OneVsOneClassifier OneVsRestClassifier",
    "calibration": "CalibratedClassifierCV",
    "threshold": "FixedThresholdClassifier",
}
