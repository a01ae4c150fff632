"""The functions that go into an exported file, as source.

They repeat the predicting half of each chapter in a Python plain enough for MicroPython: only
`math`, no reliance on the order of a dict or the stability of a sort, and no Unicode tables.
A property in the tests holds each equal to its chapter.
"""

import re
from collections.abc import Callable

SOURCE = '''
def best(scores):
    """The place of the highest score; the first, if only rounding parts them."""
    top = max(scores)
    enough = top if math.isinf(top) else top - 1e-12 * max(1, abs(top))
    return [score >= enough for score in scores].index(True)


def total(terms):
    """A sum that keeps what each addition rounds away."""
    result = lost = 0.0
    for term in terms:
        after = result + term
        lost += (result - after) + term if abs(result) >= abs(term) else (term - after) + result
        result = after
    return result if math.isinf(result) else result + lost


def dot(u, v):
    return total([a * b for a, b in zip(u, v)])


def log(p):
    return math.log(p) if p > 0 else -float("inf")


def lower(text, folds):
    return "".join([folds.get(c, c.lower() if c < "\\x80" else c) for c in text])


def number(name, value):
    if value is None or value != value or str(value).strip().lower() in GAPS:
        return None
    try:
        if abs(float(value)) < 1e100 and "_" not in str(value):
            return float(value)
    except ValueError:
        pass
    raise ValueError("Column %r holds %r. Give a finite number, or None." % (name, value))


def category(value, known, spellings):
    """The value as training spelled it."""
    if value is None or value != value:
        return None
    if value in known:
        return value
    text = str(int(value) if isinstance(value, float) and value % 1 == 0 else value)
    return spellings.get(lower(text.strip(" \\t\\r\\n"), CATEGORY_FOLDS), value)


def complete(row):
    if None in row:
        raise ValueError("A value is missing, and this model has no way to fill it.")
    return row


def is_letter(c):
    """Is c a letter, a digit or _? LETTERS lists where each run of them starts and stops."""
    low, high = 0, len(LETTERS)
    while low < high:
        middle = (low + high) // 2
        low, high = (middle + 1, high) if LETTERS[middle] <= ord(c) else (low, middle)
    return low % 2 == 1


def count_words(text, vocabulary):
    counts = {}
    text = "" if text is None or text != text else lower(str(text), WORD_FOLDS)
    for word in "".join([c if is_letter(c) else " " for c in text]).split(" "):
        if word in vocabulary:
            counts[word] = counts.get(word, 0) + 1
    return counts


def spread(row, vocabularies):
    """Give each word a column."""
    result = []
    for value, words in zip(row, vocabularies):
        result += [value] if words is None else [value.get(word, 0) for word in words]
    return result


def gather(row, names):
    """Make one bag of words from all the columns."""
    counts = {}
    for name, value in zip(names, row):
        if isinstance(value, dict):
            counts.update({name + ":" + word: n for word, n in value.items()})
        else:
            counts[name] = value
    return [counts]


def impute(row, fillings):
    return [filling if value is None else value for value, filling in zip(row, fillings)]


def scale(row, scalings):
    """Each scaling is a mean and a deviation, or None."""
    return [x if x is None or s is None else (x - s[0]) / s[1] for x, s in zip(row, scalings)]


def one_hot(row, categories):
    result = []
    for value, known in zip(row, categories):
        result += [value] if known is None else [float(value == own) for own in known]
    return result


def shares(counts):
    return [count / sum(counts) for count in counts]


def logistic(row, weights, intercepts):
    return [dot(w, row) + b for w, b in zip(weights, intercepts)]


def euclidean(u, v):
    size = max([abs(a - b) for a, b in zip(u, v)]) or 1.0  # taken out, lest squares underflow
    return size * math.sqrt(total([((a - b) / size) ** 2 for a, b in zip(u, v)]))


def manhattan(u, v):
    return total([abs(a - b) for a, b in zip(u, v)])


def chebyshev(u, v):
    return max([abs(a - b) for a, b in zip(u, v)])


def cosine(u, v):
    lengths = euclidean(u, [0] * len(u)) * euclidean(v, [0] * len(v))
    return round((1 - dot(u, v) / lengths) / 1e-12) * 1e-12 if lengths else 1.0


def neighbours(row, rows, labels, k, distance, weighted):
    """For each class, its share of the votes and its summed distance."""
    found = sorted([(distance(row, other), c) for other, c in zip(rows, labels)])
    last = found[k - 1][0]
    found = [pair for pair in found if pair[0] <= last * (1 + 1e-12)]
    nearer = len([d for d, _ in found if d < last * (1 - 1e-12)])
    votes, sums = [0.0] * (max(labels) + 1), [0.0] * (max(labels) + 1)
    for i, (d, c) in enumerate(found):
        place = 1.0 if i < nearer else (k - nearer) / (len(found) - nearer)
        sums[c] += place * d
        if not weighted or d < 1e-300:
            votes[c] += place
        elif found[0][0] >= 1e-300:  # an exact match would silence the others
            votes[c] += place / d
    return shares(votes), sums


def nearest_leader(votes, sums):
    """The class with most votes; of several, the nearest; of those, the first."""
    leaders = [c for c in range(len(votes)) if votes[c] >= max(votes) - 1e-12]
    least = min([sums[c] for c in leaders])
    return [c for c in leaders if sums[c] <= least * (1 + 1e-12)][0]


def bayes(counts, likelihoods):
    """The log prior of each class plus its log likelihoods."""
    priors = [log(share) for share in shares(counts)]
    scores = [total(terms) for terms in zip(priors, *likelihoods)]
    return priors if math.isinf(max(scores)) else scores


def gaussian(row, columns, means, deviations):
    scores = []
    for own_means, own_deviations in zip(means, deviations):
        terms = []
        for j, m, s in zip(columns, own_means, own_deviations):
            if row[j] is not None:
                z = (row[j] - m) / s
                terms.append(-math.log(s * math.sqrt(2 * math.pi)) - z * z / 2)
        scores.append(total(terms))
    return scores


def smoothed(count, out_of, alpha, choices):
    below = out_of + alpha * choices
    return log((count + alpha) / below if below else 1 / choices)


def frequency(value, counts, totals, alpha):
    if value not in counts:
        return [0.0] * len(totals)
    return [smoothed(count, n, alpha, len(counts)) for count, n in zip(counts[value], totals)]


def multinomial(message, counts, totals, alpha):
    words = [(counts[word], x) for word, x in message.items() if x and word in counts]
    return [
        total([x * smoothed(own[c], n, alpha, len(counts)) for own, x in words])
        for c, n in enumerate(totals)
    ]


def bernoulli(message, counts, totals, fewer, alpha):
    """`fewer` has the totals of those words whose count was sometimes missing."""
    terms = [[] for _ in totals]
    for word, own in counts.items():
        x = message.get(word, 0)
        for c, n in enumerate(() if x is None else fewer.get(word, totals)):
            terms[c].append(smoothed(own[c] if x > 0 else n - own[c], n, alpha, 2))
    return [total(own) for own in terms]


def linear(x, z, gamma, coef0, degree):
    return dot(x, z)


def poly(x, z, gamma, coef0, degree):
    return (gamma * dot(x, z) + coef0) ** degree


def rbf(x, z, gamma, coef0, degree):
    return math.exp(-gamma * total([(a - b) * (a - b) for a, b in zip(x, z)]))


def svm(row, kernel, settings, centre, vectors, coefficients, biases):
    """The margin of each machine. The support vectors are centred already."""
    x = [value - shift for value, shift in zip(row, centre)] if centre else row
    values = [kernel(x, z, *settings) for z in vectors]
    return [dot(a, values) + b for a, b in zip(coefficients, biases)]


def tally(margins, classes):
    """One vote from each pair of classes, and less than a vote to break ties."""
    votes, sums = [0] * classes, [[] for _ in range(classes)]
    pairs = [(a, b) for a in range(classes) for b in range(a + 1, classes)]
    for (a, b), z in zip(pairs, margins):
        votes[b if z > 1e-12 else a] += 1
        sums[a].append(-z)
        sums[b].append(z)
    return [v + total(t) / (3 * (abs(total(t)) + 1)) for v, t in zip(votes, sums)]


def tree(row, nodes):
    """A leaf is a list of counts. A question is a tuple: the column, a threshold or None,
    the values known to go the other way than the usual, the usual way, and the two branches.
    """
    node = nodes[0]
    while isinstance(node, tuple):
        column, threshold, unusual, usually_left, left, right = node
        value = row[column]
        if threshold is not None and value is not None:
            node = nodes[left if value <= threshold else right]
        else:
            node = nodes[left if usually_left != (value in unusual) else right]
    return shares(node)


def difference(scores):
    return scores[1] - scores[0]


def log_odds(probabilities):
    return log(probabilities[1]) - log(probabilities[0])


def lead(scores):
    """From two scores in logs, by how much the second probability is the larger."""
    return math.tanh(max(-99, min(99, difference(scores))) / 2)


def either(score):
    return [-score, score]
'''

FUNCTIONS = {part[4 : part.index("(")]: part for part in SOURCE.strip().split("\n\n\n")}


def needed(code: str) -> list[str]:
    """The source of the functions that some code uses, and of those that they use."""
    found: set[str] = set()
    waiting = [code]
    while waiting:
        text = re.sub(r'(?s)""".*?"""|#[^\n]*', "", waiting.pop())
        for name in set(re.findall(r"(?<![.\w])\w+", text)) & FUNCTIONS.keys() - found:
            found.add(name)
            waiting.append(FUNCTIONS[name])
    return [source for name, source in FUNCTIONS.items() if name in found]


def foldings(fold: Callable[[str], str], known: set[str]) -> dict[str, str]:
    """What `fold` makes of each character past ASCII, where that can give a known value."""
    alphabet = set("".join(known))
    changed = ((c, fold(c)) for c in map(chr, range(128, 0x30000)))
    return {c: to for c, to in changed if to != c and alphabet.issuperset(to)}


def letter_runs() -> list[int]:
    """Where each run of the characters that make up words starts, and where it stops."""
    everything = "".join(map(chr, range(0x110000)))
    return [edge for run in re.finditer(r"\w+", everything) for edge in run.span()]
