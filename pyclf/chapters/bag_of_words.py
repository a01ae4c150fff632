"""Naive Bayes for text: forget the order of a message's words, and keep only their counts.

Cutting a message into words is called tokenisation, and `words` does it for us: it takes the runs
of two or more letters or digits, in lower case. The message x then becomes a bag of words: a
mapping from each word w in it to its count x_w. All the different words of the training messages
are the vocabulary, and V is their number. Each is a feature. There are two ways to describe how a
class produces a bag, and so two likelihoods for the previous chapter's equation (3).

Multinomial naive Bayes
-----------------------

The class draws one word after another, independently, and each from the same probability
distribution over the vocabulary. If the training messages of class c held N_c words in all, and
N_cw of those were the word w, then with Laplace smoothing, as before,

    P(w | c)     = (N_cw + alpha) / (N_c + alpha V)                      (1)
    log P(x | c) = sum over the words w of x_w log P(w | c)              (2)

(The number of orders in which the words could have come is the same for every class, and is left
out.) A word with x_w = 0 adds nothing, so only the message's own words are visited.

Below, V = 4, and each class has N_c = 3, counting repeats. So by (1), "win" has the
probability (0 + 1) / (3 + 4) in class 0 and (2 + 1) / (3 + 4) in class 1:

    >>> from ..maths.functions import softmax
    >>> messages = ["see you now", "WIN, win now!"]
    >>> model = learn(messages, [0, 1])
    >>> [round(p, 4) for p in softmax(scores(model, "Win"))], predict(model, "Win")
    ([0.25, 0.75], 1)

Bernoulli naive Bayes
---------------------

For each of the V words, the class decides at random whether it is present. (A random choice between
yes and no is called a Bernoulli trial.) If n_cw of the n_c messages of class c held w, then w is
present with the probability p_cw:

    p_cw         = (n_cw + alpha) / (n_c + 2 alpha)                      (3)
    log P(x | c) = sum_present log p_cw + sum_absent log(1 - p_cw)       (4)

Here an absent word is evidence too, and repeats are not. Use (4) instead of (2), and the rest is
the same.

TF-IDF
------

Other models can take the counts as features too, but raw counts mislead a distance: "the" is in
every message and says nothing, yet has the largest count. So multiply each word's count, its term
frequency (TF), by how rare the word is, its inverse document frequency (IDF). If n_w of the n
messages hold w,

    idf_w    = log((1 + n) / (1 + n_w)) + 1                              (5)
    weight_w = x_w idf_w                                                 (6)

The 1s in the fraction smooth it, as if one more message held every word, and the last 1 keeps the
commonest words from counting for nothing. Last, divide the weights by their length, the square root
of the sum of their squares, so that long and short messages can be compared. "now" is in both
messages above, so its idf is 1, and that of "win" is log(3/2) + 1:

    >>> rarity = idf([bag(words(message)) for message in messages])
    >>> rarity["now"], round(rarity["win"], 3)
    (1.0, 1.405)
    >>> {w: round(weight, 2) for w, weight in tf_idf({"win": 2, "now": 1}, rarity).items()}
    {'win': 0.94, 'now': 0.34}

Cost and limits
---------------

Cost: one pass over the words to learn, and one over a message's words to predict; for Bernoulli,
one over the vocabulary.

A bag fails where order carries the meaning ("not good"). Counting pairs of neighbouring words too,
which are called bigrams, brings a little of it back.

Origin: IDF is from Sparck Jones (1972). McCallum and Nigam (1998) compare the two kinds of naive
Bayes.

Engine: `engines/bag_of_words.py` takes sample weights, lets bags stand beside other features, and
finds (4) from the message's own words alone.
"""

from collections.abc import Sequence
from math import log, sqrt
from typing import NamedTuple

from ..maths.functions import argmax
from ..maths.text import words
from .baseline import Classes, class_counts, shares

Bag = dict[str, int]  # x_w, for each word that is present
ByWord = dict[str, float]  # a number for each word of the vocabulary


def bag(found: Sequence[str]) -> Bag:
    """The x_w of (2): count some words.

    >>> bag(words("WIN, win now!"))
    {'win': 2, 'now': 1}
    """
    counts: Bag = {}
    for w in found:
        counts[w] = counts.get(w, 0) + 1
    return counts


def fit_multinomial(bags: Sequence[Bag], vocabulary: set[str], alpha: float) -> ByWord:
    """Equation (1), from the bags of one class."""
    N = dict.fromkeys(vocabulary, 0)  # 0 for each word
    for x in bags:
        for w in x:
            N[w] += x[w]
    total = sum(N.values())
    return {w: (N[w] + alpha) / (total + alpha * len(vocabulary)) for w in vocabulary}


def log_multinomial(P: ByWord, x: Bag) -> float:
    """Equation (2), for one class. A word that is not in the vocabulary is skipped."""
    return sum([x[w] * log(P[w]) for w in x if w in P])


def fit_bernoulli(bags: Sequence[Bag], vocabulary: set[str], alpha: float) -> ByWord:
    """Equation (3), from the bags of one class."""
    n_cw = bag([w for x in bags for w in x])  # each word once for each bag that holds it
    return {w: (n_cw.get(w, 0) + alpha) / (len(bags) + 2 * alpha) for w in sorted(vocabulary)}


def log_bernoulli(p: ByWord, x: Bag) -> float:
    """Equation (4), for one class."""
    return sum([log(p[w] if w in x else 1 - p[w]) for w in p])


def idf(bags: Sequence[Bag]) -> ByWord:
    """Equation (5), for every word in these bags."""
    n_w = bag([w for x in bags for w in x])
    return {w: log((1 + len(bags)) / (1 + n_w[w])) + 1 for w in n_w}


def tf_idf(x: Bag, rarity: ByWord) -> ByWord:
    """Equation (6) divided by its length, for those words of x that have an idf in `rarity`."""
    weights = {w: x[w] * rarity[w] for w in x if w in rarity}
    length = sqrt(sum([weight**2 for weight in weights.values()]))
    return {w: weights[w] / length for w in weights}


class Model(NamedTuple):
    priors: list[float]
    likelihoods: list[ByWord]  # equation (1), for each class


def learn(messages: Sequence[str], y: Classes, alpha: float = 1.0) -> Model:
    """Multinomial naive Bayes: make the bags, and fit each class to its own."""
    bags, m = [bag(words(message)) for message in messages], max(y) + 1
    vocabulary = {w for x in bags for w in x}
    by_class = [[x for x, label in zip(bags, y) if label == c] for c in range(m)]
    likelihoods = [fit_multinomial(members, vocabulary, alpha) for members in by_class]
    return Model(shares(class_counts(m, y)), likelihoods)


def scores(model: Model, message: str) -> list[float]:
    """The log of the prior plus equation (2), for each class."""
    x = bag(words(message))
    return [log(prior) + log_multinomial(P, x) for prior, P in zip(model.priors, model.likelihoods)]


def predict(model: Model, message: str) -> int:
    """The class most likely to have written this message."""
    return argmax(scores(model, message))
