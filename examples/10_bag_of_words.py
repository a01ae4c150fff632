"""A spam filter: count the words, and let each be a piece of evidence.

python examples/10_bag_of_words.py [FILE [TARGET]]

The bundled messages are made up and model-labelled, and far easier than real ones.
"""

import sys
from statistics import mean

import pyclf
from pyclf.chapters import bag_of_words
from pyclf.maths.text import words

data = pyclf.read_csv(sys.argv[1]) if len(sys.argv) > 1 else pyclf.load_dataset("messages")
table, labels = data.split_target(*sys.argv[2:3])
classes = sorted(set(labels), key=str)
messages, y = [str(row[0]) for row in table], [classes.index(label) for label in labels]

model = bag_of_words.learn(messages, y)
print(len(model.likelihoods[0]), "different words in", len(messages), "messages")

# Each word moves the log odds by a fixed amount, wherever it stands.
curves = {}
for message in ("Claim your free prize now", "See you at lunch tomorrow"):
    print(f"{message}: {classes[bag_of_words.predict(model, message)]}")
    starts = [" ".join(words(message)[:count]) for count in range(6)]
    scores = [bag_of_words.scores(model, start) for start in starts]
    curves[message] = [(count, score[-1] - score[0]) for count, score in enumerate(scores)]

# TF-IDF: a rare word that comes once weighs about as much as a common one that comes twice.
rarity = bag_of_words.idf([bag_of_words.bag(words(message)) for message in messages])
x = bag_of_words.bag(words("Your prize, your cruise"))
print("\nword    count   idf  TF-IDF")
for word, weight in bag_of_words.tf_idf(x, rarity).items():
    print(f"{word:6}  {x[word]:5}  {rarity[word]:.2f}  {weight:6.2f}")

# The estimators. Multinomial Bayes asks how often each word came; Bernoulli, whether it came.
print()
for bayes in (pyclf.BernoulliNB(), pyclf.MultinomialNB()):
    estimator = pyclf.make_pipeline(pyclf.CountVectorizer(), bayes)
    accuracy = mean(pyclf.cross_val_score(estimator, table, labels))
    print(f"{bayes}: cross-validated accuracy {accuracy:.2f}")

message = "Claim your free zebra tomorrow"  # "zebra" is not in the vocabulary, and is no evidence
print("", message, "", estimator.fit(table, labels).explain(message), sep="\n")

odds = f"log odds of {classes[-1]}"
pyclf.plot_curves(curves, title="Evidence adds up", x="words read", y=odds).save("bag_of_words.svg")
print("\nWrote bag_of_words.svg")
