"""Redoing the arithmetic of an explanation gives the model's own score and label."""

import math
import re
from fractions import Fraction
from statistics import NormalDist

import pytest
from hypothesis import given
from hypothesis import strategies as st
from support import (
    MESSAGE_LABELS,
    MESSAGES,
    NAMES,
    blobs,
    close,
    dataset,
    holds,
    labelled_rows,
    mixed_row,
    mixed_rows,
    prepared_rows,
)

import pyclf
from pyclf import default_pipeline
from pyclf.core.explanation import MOST_EXPLANATION_LINES
from pyclf.core.sections import normalisation_section
from pyclf.models.tree import path_section

narrow = st.tuples(mixed_rows(), mixed_row)
wide = labelled_rows(width=15, least=16, most=22).map(lambda rows: (rows, rows[0][0][::-1]))


def explained(name, case, **settings):
    (X, y), x = case
    model = default_pipeline(name).set_params(**settings).fit(X, y)
    explanation = model.explain(x)
    assert [explanation.label] == model.predict([x])
    assert list(explanation.scores) == model.classes_
    assert all(len(section.rows) <= 16 for section in explanation.sections)
    return model, x, explanation, {section.title: section for section in explanation.sections}


def wins(label, scores):
    return scores[label] >= max(scores.values()) - 1e-9


@given(narrow | wide)
def test_logistic_is_scaled_values_times_weights_summed_and_squashed(case):
    model, x, explanation, sections = explained("logistic", case)
    for _, value, mean, deviation, scaled in sections["Scaling"].rows:
        assert close((value - mean) / deviation, scaled)
    scores = dict.fromkeys(model.classes_, 0)
    for c in model.classes_[len(model.classes_) == 2 :]:
        *lines, total = sections[f"Score of {c}"].rows
        scores[c] = sum(line[4] if line[3] == "" else line[2] * line[3] for line in lines)
        assert close(scores[c], total[4]) and close(scores[c], explanation.scores[c])
    shares = [math.exp(z) / sum(map(math.exp, scores.values())) for z in scores.values()]
    assert close(shares, explanation.sections[-1].column("probability"))
    assert close(shares, model.predict_proba([x])[0]) and wins(explanation.label, scores)


@given(narrow | wide, st.sampled_from(["uniform", "distance"]), st.booleans())
def test_knn_is_the_votes_of_the_rows_that_it_names(case, weights, many):
    (X, y), _ = case
    k = len(X) - 1 if many else 3
    model, x, explanation, sections = explained("knn", case, n_neighbors=k, weights=weights)
    lines, rows, [query] = (
        sections["Neighbours"].rows,
        prepared_rows(model, X),
        prepared_rows(model, [x]),
    )
    for number, _, label, distance, _ in lines[:12]:
        assert label == y[number - 1] and close(distance, math.dist(rows[number - 1], query))
    votes = {c: sum(line[4] for line in lines if line[2] == c) for c in model.classes_}
    assert close(list(votes.values()), sections["Votes"].column("votes"))
    shares = [vote / sum(votes.values()) for vote in votes.values()]
    assert close(shares, model.predict_proba([x])[0]) and wins(explanation.label, votes)
    assert close(shares, sections["Votes"].column("share"))


def check_products(model, x, explanation):
    sections, products = {section.title: section for section in explanation.sections}, {}
    for c in model.classes_:
        *lines, total = sections[f"Prior and likelihoods of {c}"].rows
        for _, value, text, factor, log in lines:
            assert close(factor, math.exp(log))
            if match := re.fullmatch(r"\(?(\d+/\d+)\)?\^?(\d*)", text):
                assert close(Fraction(match[1]) ** int(match[2] or 1), factor)
            elif match := re.fullmatch(r"normal\((.*), (.*)\)", text):
                curve = NormalDist(*map(float, match.groups()))  # printed to four digits
                slack = 0.01 * (1 + curve.zscore(value) ** 2)
                assert factor < 1e-200 or close(math.log(curve.pdf(value)), log, slack)
        products[c] = sum(line[4] for line in lines)
        assert math.isclose(products[c], total[4], abs_tol=1e-9)
        assert math.isclose(products[c], explanation.scores[c], abs_tol=1e-9)
    *_, powers, shares = zip(*sections["Posterior"].rows)
    assert close([p / sum(powers) for p in powers], shares)
    assert close(shares, model.predict_proba([x])[0]) and wins(explanation.label, products)


@given(narrow | wide)
def test_bayes_is_the_prior_times_the_likelihoods_over_their_sum(case):
    check_products(*explained("bayes", case)[:3])


@pytest.mark.parametrize("kind", [pyclf.MultinomialNB, pyclf.BernoulliNB])
@pytest.mark.parametrize("message", ["", "win win a prize, friend", " ".join(MESSAGES) * 40])
def test_bayes_on_words_adds_up_however_long_the_message(kind, message):
    model = pyclf.make_pipeline(pyclf.CountVectorizer(), kind()).fit(MESSAGES, MESSAGE_LABELS)
    check_products(model, message, model.explain(message))


@given(narrow | wide, st.sampled_from(["linear", "poly", "rbf"]))
def test_the_svm_is_kernel_values_times_coefficients_and_then_votes(case, kernel):
    model, x, explanation, sections = explained("svm", case, kernel=kernel)
    sums = {}
    for title, section in sections.items():
        if match := re.fullmatch(r"Support vectors of (\d) against (\d)", title):
            *lines, total = section.rows
            f = sum(line[5] if line[4] == "" else line[3] * line[4] for line in lines)
            assert close(f, total[5])
            assert all(line[2] == case[0][1][line[0] - 1] for line in lines if line[4] != "")
            sums[int(match[1]), int(match[2])] = f
    assert len(sums) == len(model.classes_) - 1
    if len(model.classes_) == 2:
        assert close(list(sums.values()), model.decision_function([x]))
        return
    contests = sections["Pairs"].rows
    assert all(
        close(sums.get((a, b), z), z) and vote == (b if z > 1e-12 else a)
        for a, b, z, vote in contests
    )
    scores = {}
    for c, votes, t, score in sections["Votes"].rows:
        assert votes == [line[3] for line in contests].count(c)
        assert close(t, sum(z * ((c == b) - (c == a)) for a, b, z, _ in contests))
        scores[c] = votes + t / (3 * (abs(t) + 1))
        assert close(scores[c], score)
    assert close(list(scores.values()), model.decision_function([x])[0]) and wins(
        explanation.label, scores
    )


@given(mixed_rows(), st.sampled_from([None, 2]))
def test_the_tree_counts_the_training_rows_that_answer_alike(rows, depth):
    X, y = rows
    model, x, _, sections = explained("tree", (rows, X[-1]), max_depth=depth)
    alike = list(zip(X, y))
    for step, (answer, _, *counts) in enumerate(sections["Path"].rows):
        if step:
            assert holds(answer, x)
            alike = [(row, c) for row, c in alike if holds(answer, row)]
        assert counts == [[c for _, c in alike].count(label) for label in model.classes_]
    shares = [count / len(alike) for count in counts]
    assert shares == model.predict_proba([x])[0] == sections["Leaf"].column("share")


@pytest.mark.parametrize("kind", [pyclf.OneVsRestClassifier, pyclf.OneVsOneClassifier])
@pytest.mark.parametrize("inner", [pyclf.SVC(), default_pipeline("bayes")], ids=repr)
def test_a_wrapper_shows_its_parts_and_then_its_own_scores(kind, inner):
    X, y = blobs(30, classes=3)
    model = kind(inner).fit(X, y)
    sections = model.explain(X[0]).sections
    assert sections[-1].column("score") == model.decision_function(X[:1])[0]
    questions = {section.title.partition("?")[0] for section in sections if "?" in section.title}
    assert len(questions) == (3 if kind is pyclf.OneVsRestClassifier else 2)


def test_rows_are_shown_in_the_users_names_and_units():
    X, y = dataset("penguins")
    assert "Torgersen, 39.1, 18.7, 181, 3750, male, 2007" in str(
        default_pipeline("knn").fit(X, y).explain(X[0])
    )
    text = str(default_pipeline("logistic").fit(X, y).explain(X[8]))
    assert re.search(r"body_mass_g +3475 +-0\.9", text) and re.search(r"sex +\(missing\)", text)


@pytest.mark.parametrize("name", NAMES)
def test_names_and_labels_stay_text_in_a_notebook_and_a_terminal(name):
    X = pyclf.Table(["<i>\x1b[2J"], [["<script>"], ["b"]] * 3)
    explanation = default_pipeline(name).fit(X, ["<u>\x07", "&"] * 3).explain(["<script>"])
    assert not re.search("<i>|<script>|<u>", explanation._repr_html_())
    assert "&lt;u&gt;" in explanation._repr_html_()
    assert not re.search("[\x1b\x07]", str(explanation))


def test_the_tables_of_a_fitted_bayes_model_hold_its_counts_and_fractions():
    prior, outlook, *_ = pyclf.CategoricalNB().fit(*dataset("weather")).tables().sections
    assert prior.rows == [("no", 5, 5 / 14), ("yes", 9, 9 / 14)]
    assert outlook.rows[0] == ["overcast", 0, 4, "1/8", "5/12"]
    _, curves = pyclf.GaussianNB().fit([[1], [3], [10], [16]], list("aabb")).tables().sections
    assert close(curves.rows[0][1:], [2, 1, 13, 3], 1e-7)
    model = default_pipeline("bayes").fit(MESSAGES, MESSAGE_LABELS)[-1]
    words = model.tables().sections[1]
    assert len(words.rows) == 12 and words.rows[0][0] == "now"
    assert [sum(words.column(c)) for c in ("ham", "spam")] == model.likelihoods_[0].totals


def test_the_oddities_of_a_prediction_are_named():
    tree = pyclf.DecisionTreeClassifier().fit([["bus"], ["bus"], ["car"]], list("aab"))
    assert "larger branch" in str(tree.explain(["tram"])) and "larger" not in str(
        tree.explain(["car"])
    )
    bayes = pyclf.CategoricalNB(alpha=0).fit([["a", "a"], ["b", "b"]], [0, 1])
    assert "priors decide" in str(bayes.explain(["a", "b"])) and "no evidence" in str(
        bayes.explain(["a", "c"])
    )
    knn = pyclf.KNeighborsClassifier(1).fit([[-1], [1]], [0, 1])
    assert "share the places" in str(knn.explain([0])) and "share the places" not in str(
        knn.explain([1])
    )


def numbered(section):
    return [int(name[6:]) for name, *_ in section.rows if name.startswith("column")]


def test_the_columns_that_are_shown_are_those_that_matter_most_in_their_own_order():
    X, y = blobs(30, 16)
    model = pyclf.LogisticRegression().fit(X, y)
    sizes = [abs(w * x) for w, x in zip(model.coef_[0], X[0])]
    largest = sorted(sorted(range(1, 17), key=lambda j: -sizes[j - 1])[:11])
    assert numbered(model.explain(X[0]).sections[0]) == largest

    alone = [pyclf.GaussianNB().fit([[row[j]] for row in X], y) for j in range(16)]
    sizes = [
        abs(math.fsum([1, -1][c] * z for c, z in m.explain([x]).scores.items()))
        for m, x in zip(alone, X[0])
    ]
    largest = sorted(sorted(range(1, 17), key=lambda j: -sizes[j - 1])[:11])
    assert numbered(pyclf.GaussianNB().fit(X, y).explain(X[0]).sections[0]) == largest


def test_a_veto_is_never_folded_away_and_does_not_hand_the_choice_to_the_priors():
    X = [["a"] * 15, ["a"] * 14 + ["b"]]
    explanation = pyclf.CategoricalNB(alpha=0).fit(X, [0, 1]).explain(X[0])
    assert 15 in numbered(explanation.sections[1]) and explanation.sections[-1].title == "Posterior"
    terms = [row[0] for row in explanation.sections[0].rows]
    assert "column15" in terms and any(term.endswith("others") for term in terms)


def test_the_support_vectors_that_weigh_most_come_first():
    X, y = blobs(60)
    sizes = list(map(abs, pyclf.SVC().fit(X, y).explain(X[0]).sections[1].column("product")[:11]))
    assert sizes == sorted(sizes, reverse=True)


def test_the_footers_give_formulas_that_can_be_followed():
    model = pyclf.LogisticRegression().fit([[0], [1]], ["no", "yes"])
    z = model.decision_function([[5]])[0]
    assert f"P(yes) = 1 / (1 + e^-{z:.4g})," in str(model.explain([5]))
    text = str(pyclf.MixedNB().fit([[1 / 3, "a"], [2, "b"], [3, "b"]], [0, 1, 1]).explain([1, "a"]))
    assert "normal(0.3333333, 0.2887)" in text and "normal(m, s) = " in text
    knn = pyclf.KNeighborsClassifier(2).fit([[0], [-1], [1]], [0, 0, 1])
    assert "share the places" in str(knn.explain([0]))


@pytest.mark.parametrize(
    "logs, powers",
    [
        ([-1.0, -900.0], [1 / math.e, 0]),
        ([-900.0, -901.0], [1, 1 / math.e]),
        ([900.0, 2.0], [1, 0]),
    ],
)
def test_a_common_factor_is_taken_out_only_where_a_float_could_not_hold_it(logs, powers):
    assert close(
        [row[2] for row in normalisation_section("", "ab", logs, "log", "product").rows], powers
    )


def test_bernoulli_counts_the_absent_words():
    model = pyclf.BernoulliNB().fit([{"a": 1, "b": 1}, {"c": 1}], [0, 1])
    assert model.explain({"a": 1}).sections[0].rows[-2][:2] == ("2 words", "absent")


@pytest.mark.parametrize("steps", [MOST_EXPLANATION_LINES, 5 * MOST_EXPLANATION_LINES])
def test_a_long_path_keeps_both_ends_and_counts_the_rest(steps):
    counts = [[100 - i] for i in range(steps + 1)]
    rows = path_section(["a"], [(i, f"step {i}") for i in range(steps)], counts).rows
    if steps == MOST_EXPLANATION_LINES:
        assert [row[2:] for row in rows] == list(map(tuple, counts))
    else:
        assert [[row[2]] for row in rows] == counts[:MOST_EXPLANATION_LINES] + counts[
            -MOST_EXPLANATION_LINES - 1 :
        ]
        assert (
            rows[MOST_EXPLANATION_LINES][0]
            == f"{len(counts) - 2 * MOST_EXPLANATION_LINES} other steps"
        )
