"""Cells that list several choices, words of one character, and comments above a table."""

import random

import pytest
from support import CASES, ROOT, compared, exported, read

import pyclf


@pytest.mark.parametrize("name, right", [("multi-select", 0.957), ("one-letter", 1.0)])
def test_choices_and_single_characters_count(name, right):
    result = compared(CASES / f"{name}.csv", "--models", "logistic")
    assert abs(result["models"]["logistic"]["accuracy"] - right) < 0.03


@pytest.mark.parametrize("separator", [",", ";", ", ", "|"])
@pytest.mark.parametrize("choices", ["123456789", ["by bus", "on foot", "car", "tram", "taxi"]])
def test_choices_in_any_form_through_every_interface(choices, separator):
    draw = random.Random(0)
    ticked = [sorted(draw.sample(choices, draw.randint(1, 4))) for _ in range(200)]
    lines = [f'{i % 7},"{separator.join(t)}",{choices[2] in t}' for i, t in enumerate(ticked)]
    X, y = read("\n".join(["age,ways,k", *lines])).split_target()
    model = pyclf.default_pipeline("logistic").fit(X, y)
    new = [[1, choices[2]], [1, separator.join(choices[:2])]]
    assert X.kinds == ["number", "text"] and model.score(X, y) == 1
    assert model.predict(new) == list(map(exported(model), new)) == ["True", "False"]


@pytest.mark.parametrize(
    "cell, kind",
    [
        (lambda i: f"{i % 5 + 1},{i % 4}00" + ",000" * (i % 3 == 0), "number"),
        (lambda i: f"Town{i % 6}, State{i % 5}", "category"),
    ],
)
def test_commas_that_list_no_choices(cell, kind):
    assert read("a,k\n" + "".join(f'"{cell(i)}",{i % 2}\n' for i in range(120))).kinds[0] == kind


def test_the_vectorizers_keep_scikit_learns_default():
    assert list(pyclf.CountVectorizer().fit(["vitamin A"]).vocabulary_) == ["vitamin"]
    pairs = pyclf.CountVectorizer(single_characters=True, ngram_range=(1, 2)).fit(["vitamin A"])
    assert list(pairs.vocabulary_) == ["a", "vitamin", "vitamin a"]


@pytest.mark.parametrize("any_script", [True, False])
def test_a_stop_word_is_cut_as_the_text_is(any_script):
    words = pyclf.CountVectorizer(stop_words=["Don't", "e-mail"], any_script=any_script)
    assert list(words.fit(["don't E-mail us"]).vocabulary_) == ["us"]


def test_a_saved_model_keeps_the_stop_words_that_it_had_in_effect():
    assert pyclf.load(ROOT / "tests/format3/tf-idf.json")[0].stop_words == ["at", "The"]


TABLE = "length,width,tree\n5.8,2.3,ash\n6.4,3.8,oak\n6.7,1.6,oak\n"


@pytest.mark.parametrize(
    "comments",
    ["# a, b, c\n", "# a, b, c, d\n# e\n\n#\n", '"# a, b",,\n', "# it's; \"odd\n", "# x\n" * 300],
)
def test_lines_that_begin_with_a_hash_above_the_header_are_a_title(comments):
    table = read(comments + TABLE)
    assert (table.columns, table.rows) == (read(TABLE).columns, read(TABLE).rows)
    assert any("above the table" in note for note in table.notes)
    model = pyclf.default_pipeline("tree").fit(*table.split_target())
    assert model.predict(read(comments + TABLE, like=model)) == ["ash", "oak", "oak"]


def test_the_comment_lines_case():
    assert len(pyclf.read_csv(CASES / "comment-lines.csv")) == 60


@pytest.mark.parametrize(
    "text, first_name, rows",
    [
        ("#,mass,k\n1,2.5,a\n2,3.5,b\n", "#", 2),
        ("# made by hand\n# x,y,k\n1,2.5,a\n2,3.5,b\n", "# x", 2),
        ("#ff0000,1.5,a\n#00ff00,2.5,b\nblue,3.5,a\nteal,4.5,b\n", "column1", 4),
    ],
)
def test_a_header_or_a_row_may_begin_with_a_hash(text, first_name, rows):
    assert (read(text).columns[0], len(read(text))) == (first_name, rows)
