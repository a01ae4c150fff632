"""The data that both sides are timed on."""

from sklearn import datasets
from sklearn.model_selection import train_test_split
from sklearn.preprocessing import StandardScaler

REAL = {
    "iris": datasets.load_iris,
    "breast cancer": datasets.load_breast_cancer,
    "digits": datasets.load_digits,
}


def whole(name):
    """A data set by its name, or a made-up one of two classes by a size such as "10000x20"."""
    if name in REAL:
        return REAL[name](return_X_y=True)
    rows, columns = map(int, name.split("x"))
    return datasets.make_classification(
        rows, columns, n_informative=max(3, columns // 2), n_redundant=0, random_state=0
    )


def arrays(name):
    """Training rows, training labels and test rows: standardised, and split 80/20."""
    X, y = whole(name)
    X = StandardScaler().fit_transform(X)
    train, test, labels, _ = train_test_split(X, y, test_size=0.2, random_state=0)
    return train, labels, test


def lists(name):
    return [array.tolist() for array in arrays(name)]
