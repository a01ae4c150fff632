"""The laws of `engines/bag_of_words.py`."""

from hypothesis import given
from hypothesis import strategies as st
from strategies import messages, text_sets
from support import close

from pyclf.chapters import bag_of_words as chapter
from pyclf.engines import bag_of_words


@given(text_sets(), messages, st.sampled_from([0.5, 1, 3]))
def test_the_engine_is_the_chapter(rows, message, alpha):
    (texts, y), x = rows, chapter.bag(message.split())
    bags = [chapter.bag(text.split()) for text in texts]
    X, vocabulary = [[bag] for bag in bags], set().union(*bags)
    by_class = [[bag for bag, label in zip(bags, y) if label == c] for c in range(max(y) + 1)]
    hats = [chapter.fit_multinomial(item, vocabulary, alpha) for item in by_class]
    coins = [chapter.fit_bernoulli(item, vocabulary, alpha) for item in by_class]
    assert close(
        bag_of_words.log_multinomial(bag_of_words.count_words(X, y, 0, alpha), [x]),
        [chapter.log_multinomial(P, x) for P in hats],
    )
    assert close(
        bag_of_words.log_bernoulli(bag_of_words.count_presence(X, y, 0, alpha), [x]),
        [chapter.log_bernoulli(p, x) for p in coins],
    )
