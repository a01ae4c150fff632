"""The book: each algorithm as a student would write it. In reading order:

    baseline        always answer with the majority class
    neighbours      sort by distance, and vote
    laws            how to test code when you do not know the right answer
    evaluation      metrics and cross-validation: how good is a model?
    generalisation  overfitting, bias and variance, and how to choose a hyperparameter
    confidence      confidence intervals, comparing two models, and nested cross-validation
    kdtree          * the same neighbours, without measuring every row
    preparation     missing values, standardisation and one-hot encoding
    naive_bayes     multiply the likelihood of each feature
    bag_of_words    naive Bayes for text, and TF-IDF
    discriminant    Gaussian Bayes without the naive step
    perceptron      move the line after every mistake
    logistic        a weighted sum as a probability, learnt by gradient descent
    regularisation  where the penalty comes from, and L1 against L2
    newton          * the weights of logistic regression in far fewer steps
    multiclass      many classes from a classifier for two
    margin          the linear SVM: the widest margin between two classes
    svm             the dual problem, and kernels for a curved boundary
    smo             * the standard solver for that dual problem
    calibration     from a model's scores to probabilities that can be trusted
    decisions       costs and thresholds, rare classes, and error rates for groups of people
    tree            ask one question after another, with every split tried
    splitting       * the same splits, found in one sweep
    pruning         cut the branches that only learnt noise
    forest          average many trees that are wrong in different ways
    adaboost        add stumps, each trained mostly on the mistakes so far
    boosting        add small trees, each fitted to the residuals so far
    network         logistic regression on features that it learns for itself

A star marks a faster way, which a first reading can skip.

What you need to know first:

  - Python: lists, dicts, loops, comprehensions, functions, recursion and named tuples.
  - Algebra: sums, powers and logarithms, and the formula for the roots of a quadratic.
  - Probability: the mean and the variance, independence, and conditional probability.
  - From `naive_bayes` on, calculus: derivatives, the chain rule, and that a minimum has the
    derivative 0. A partial derivative is a derivative with all the other variables held fixed.
  - For `discriminant` and `newton`, how to multiply matrices, and what an inverse is.

The works that a chapter names under "Origin" are listed in `docs/bibliography.md`. Exercises for a
pencil, and questions that ask for a reason or a proof, are in `docs/exercises.md`.

A chapter imports only `maths/`, earlier chapters and the standard library, and checks no input. In
all of them X is a list of n rows with d features each, x is one row, and y holds the class of each
row as a number from 0 to m - 1. There are two classes or more, and each has at least two rows.
Every model's chapter ends in the same three functions, whose defaults suit features of a like size
(see `preparation.py`):

    model = learn(X, y)
    scores(model, x)       # a number for each class, and the highest wins
    predict(model, x)      # a class

In the equations, x_j is entry j of x, sum_j adds up over all j, and max_j takes the largest.
Symbols side by side are multiplied, ^ is a power (`**` in Python), |a| is the size of a, ~ means
"is about", e is 2.718..., and log is the natural logarithm.

In the code, what follows a `:` or a `->` is a type hint, which tells the reader what kind of value
to expect, and does nothing. A `Vector` is a list of numbers, a `Matrix` a list of vectors, a
`Callable` a function, `Union[A, B]` an A or a B, and `Optional[A]` an A or None.

For real work pyclf has estimators, classes such as `KNeighborsClassifier`. They run on `engines/`,
which adds what real data needs: missing values, ties, speed, and sample weights, which let some
rows count for more than others. You need not read that.
"""
