"""A column is read one way, everywhere: a row's label depends on that row alone."""

import csv
import json
import random
import re
import shutil
from datetime import date, timedelta
from io import StringIO
from unicodedata import normalize

import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st
from support import MESSAGE_LABELS, MESSAGES, command, on_micropython, read, vectors

import pyclf
from pyclf import PyclfError


def german(text):
    return text.translate(str.maketrans(",.", ".,"))


def day(n):
    return date(2024, 1, 1) + timedelta(9 * n)


# Ways to write a column, from a whole number; and the options that it needs.
FORMATS = {
    "whole": (lambda n: str(7 * n), []),
    "points": (lambda n: f"{n / 8:.3f}", []),
    "commas": (lambda n: german(f"{n / 4:.2f}"), []),
    "thousands": (lambda n: f"{20_123 + 977 * n:,}", []),
    "german thousands": (lambda n: german(f"{20_123 + 977 * n:,}"), ["--decimal", ","]),
    "money": (lambda n: f"${99.5 * n:,.2f}" if n % 3 else f"(${99.5 * n:,.2f})", []),
    "percent": (lambda n: f"{n * 1.5}%", []),
    "kilos": (lambda n: f"{n} kg", []),
    "nines": (lambda n: "-9999" if n % 5 == 0 else f"{n / 2}", []),
    "told gaps": (
        lambda n: ["-77.0", "-77", "-"][n % 3] if n % 4 == 0 else str(n),
        ["--missing=-77", "--missing=-"],
    ),
    "markers": (lambda n: "NA" if n % 4 == 0 else str(n), []),
    "iso": (lambda n: day(n).isoformat(), []),
    "day first": (lambda n: day(n).strftime("%d/%m/%Y"), []),
    "month first": (lambda n: day(n).strftime("%m/%d/%y 5:30 PM"), []),
    "month names": (lambda n: day(n).strftime("%d-%b-%Y"), []),
    "regions": (lambda n: ["NA", "EU", "AS"][n % 3], []),
    "sections": (lambda n: ["1.1", "1.10", "1.2"][n % 3], []),
    "grades": (lambda n: ["1", "2", "01", "X"][n % 4], []),
    "choices": (lambda n: ["1,3", "2", "2,4"][n % 3], []),
    "spellings": (lambda n: ["Café", normalize("NFD", "café"), "tea", "TEA ", "NA"][n % 5], []),
}
SLIPS = [
    "51,50",
    "1.234",
    "1,234",
    "NA",
    "",
    "x",
    "-9999",
    "1.10",
    "Total",
    "13/13/2024",
    "a",
    "5 lb",
]


def write(path, rows, separator):
    with open(path, "w", encoding="utf-8", newline="") as file:
        csv.writer(file, delimiter=separator).writerows(rows)
    return str(path)


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    return tmp_path_factory.mktemp("files")


def cells(formats, numbers):
    return [FORMATS[name][0](n) for name, n in zip(formats, numbers)]


def trained(folder, formats, separator, name):
    """A model for which every column matters. Training may refuse a file that is in doubt."""
    draw = random.Random(0)
    numbers = [[draw.randrange(1, 40) for _ in formats] for _ in range(48)]
    rows = [
        [*cells(formats, item), "pq"[sum(n // 7 + n % 3 for n in item) % 2]] for item in numbers
    ]
    data = write(folder / "train.csv", [[*"abc"[: len(formats)], "k"], *rows], separator)
    options = [option for item in formats for option in FORMATS[item][1]]
    code, _, err = command("train", data, "--model", name, "-o", folder / "m.json", *options)
    assert code == 0 or re.search("--decimal|No column is left", err)
    assume(code == 0)
    return pyclf.load(folder / "m.json")


formats = st.lists(st.sampled_from(list(FORMATS)), min_size=1, max_size=3)
new_numbers = st.lists(vectors(3, st.integers(1, 45)), min_size=1, max_size=5)
separators = st.sampled_from(",;\t")
names = st.sampled_from(["tree", "bayes", "logistic"])


@settings(max_examples=settings().max_examples * 2)
@given(formats, separators, names, new_numbers)
def test_the_command_the_library_and_the_export_agree(folder, formats, separator, name, numbers):
    model = trained(folder, formats, separator, name)
    rows = [["x", *cells(formats, item)] for item in numbers]
    new = write(folder / "new.csv", [["extra", *"ABC"[: len(formats)]], *rows], separator)
    code, out, err = command("predict", folder / "m.json", new)
    assert code == 0, err
    _, *lines = csv.reader(StringIO(out))
    labels = [line.pop() for line in lines]
    assert [[cell.removeprefix("'") for cell in line] for line in lines] == rows

    table = pyclf.read_csv(new, like=model)
    names = {}
    exec(pyclf.export_python(model), names)
    with open(new, encoding="utf-8", newline="") as file:
        records = list(csv.DictReader(file, delimiter=separator))
    assert model.predict(table) == list(map(names["predict"], records)) == labels
    assert model.predict(records) == labels

    try:
        guessed = pyclf.read_csv(new, separator=separator, header=True)
    except PyclfError:
        return
    for i in range(len(rows)):  # not only the labels, but the very values
        assert model[0].read(guessed[i : i + 1]) == model[0].read(table)[i : i + 1]


@settings(max_examples=settings().max_examples * 3)
@given(
    formats,
    separators,
    new_numbers,
    st.lists(vectors(3, st.none() | st.sampled_from(SLIPS)), max_size=3),
    st.booleans(),
)
def test_other_rows_never_change_a_label(folder, formats, separator, numbers, slips, first):
    model = trained(folder, formats, separator, "bayes")
    header, rows = (
        ["extra", *"abc"[: len(formats)]],
        [["x", *cells(formats, item)] for item in numbers],
    )
    others = [["x", *(a if b is None else b for a, b in zip(rows[0][1:], item))] for item in slips]
    alone = [
        model.predict_proba(
            pyclf.read_csv(write(folder / "1.csv", [header, row], separator), like=model)
        )[0]
        for row in rows
    ]
    new = write(
        folder / "new.csv", [header, *(others + rows if first else rows + others)], separator
    )
    try:
        found = model.predict_proba(pyclf.read_csv(new, like=model))
    except PyclfError as error:
        line = int(re.search(r"at line (\d+), column", str(error))[1])
        assert line - 2 - (0 if first else len(rows)) in range(len(others))
    else:
        assert len(found) == len(rows + others)
        assert (found[len(others) :] if first else found[: len(rows)]) == alone


ODD_LINES = [
    "Sales",
    "",
    ",,",
    "Total,9,",
    "sep=,",
    "```",
    "Notes,,",
    '7,"open,p',
    '8,shut",q',
    "a,b,k",
]


@settings(max_examples=settings().max_examples * 5)
@given(
    st.lists(
        st.tuples(st.integers(0, 12) | st.sampled_from([0, 13]), st.sampled_from(ODD_LINES)),
        max_size=3,
    ),
    st.sampled_from([[], ["--footer", "1"]]),
)
def test_every_line_is_a_row_or_the_header_or_is_named(folder, odd, options):
    lines = ["a,b,k", *(f"{i * 7 % 11}.5,{'uv'[i % 3 > 0]},{'pq'[i % 2]}" for i in range(12))]
    for place, line in odd:
        lines.insert(place, line)
    text = "\n".join(lines).rstrip() + "\n"
    (folder / "odd.csv").write_text(text)
    code, _, err = command(
        "train", folder / "odd.csv", "--model", "tree", "-o", folder / "m.json", *options
    )
    assume(code == 0)
    named = set()
    for spans in re.findall(
        r"(?:Left out|Passed over|Joined) lines? ((?:\d+(?: to \d+)?, )+)", err
    ):
        for start, end in re.findall(r"(\d+)(?: to (\d+))?", spans):
            named.update(range(int(start), int(end or start) + 1))
    rows = int(re.search(r"on (\d+) rows", err)[1]) + sum(
        map(int, re.findall(r"Left out (\d+) row", err))
    )
    header = pyclf.load(folder / "m.json").schema_.source.header
    assert rows + header + len(named) == text.count("\n")


def labels_for(folder, training, new, *options, name="tree"):
    (folder / "t.csv").write_text(training, encoding="utf-8")
    (folder / "n.csv").write_text(new, encoding="utf-8")
    assert (
        command("train", folder / "t.csv", "--model", name, "-o", folder / "m.json", *options)[0]
        == 0
    )
    code, out, err = command("predict", folder / "m.json", folder / "n.csv", "--json")
    return json.loads(out)["predictions"] if code == 0 else err


INCOMES = "pay,k\n" + "".join(f'"{20_123 + 2977 * i:,}",{"lh"[i >= 10]}\n' for i in range(20))
TEXTS = "message,k\n" + "".join(f'"{text}",{c}\n' for text, c in zip(MESSAGES, MESSAGE_LABELS))


def test_a_slip_among_thousands_is_named_in_a_new_file_and_in_training(folder):
    assert labels_for(folder, INCOMES, 'pay\n"75,123"\n"21,500"\n') == ["h", "l"]
    assert "'51,50' at line 3" in labels_for(folder, INCOMES, 'pay\n"75,123"\n"51,50"\n')
    with pytest.raises(PyclfError, match="'51,50' at line 42"):
        read(
            INCOMES
            + "".join(f'"9{i},001",h\n' for i in range(10))
            + "".join(f'"8{i},001",h\n' for i in range(10))
            + '"51,50",h\n'
        )


def test_a_new_file_in_the_other_style_is_read_unless_a_cell_is_in_doubt(folder):
    training = "x,n,k\n" + "".join(f"{i}.5,{i * i},{'lh'[i >= 5]}\n" for i in range(10))
    assert labels_for(folder, training, "x;n\n8,5;1\n0,5;1\n") == ["h", "l"]
    assert "'8,5' at line 2" in labels_for(folder, training, "x;n\n8,5;1\n1,234;1\n")
    assert "1234 or 1.234" in labels_for(folder, training, "x;n\n1,234;1\n")
    model = pyclf.load(folder / "m.json")
    for like in (model, None):
        assert model.predict(read("x;n\n1,234;1\n", decimal=",", like=like)) == ["l"]


@pytest.mark.parametrize(
    "new, count",
    [
        ("win a prize\nsee you\nmessage\nat home\n", 4),
        ("hello\nwin, now\n", 2),
        ("win, win\nsee, you\n", 2),
        ('message\n"win a\nprize"\nsee you\n', 2),
        ('"win a\nprize"\nsee you\n', 2),
    ],
)
def test_a_text_model_gives_one_label_for_each_message(folder, new, count):
    labels = labels_for(folder, TEXTS, new, name="bayes")
    assert isinstance(labels, list) and len(labels) == count


def test_a_table_with_other_names_is_not_taken_for_messages(folder):
    assert "'message'" in labels_for(folder, TEXTS, "text,k\nwin a prize,spam\n", name="bayes")


def test_a_table_that_was_guessed_keeps_what_was_changed_in_it(folder):
    labels_for(folder, "g,k\n1.10,p\n1.1,q\nX,r\n1.10,p\n1.1,q\nX,r\n", "g\nX\n")
    model, table = pyclf.load(folder / "m.json"), read("g\n1.1\n1.10\n1.1\n")
    table.rows[2][0] = "X"
    assert model.predict(table) == ["q", "p", "r"] and model.predict(table.take([1])) == ["p"]


def test_columns_with_no_names_are_not_matched_by_their_made_up_ones(folder):
    labels_for(
        folder,
        "p,1.5,9,7\nq,7.5,8,6\np,2.5,8,5\nq,8.5,9,4\n",
        "1,9,7\n",
        "--target",
        "1",
        "--drop",
        "4",
    )
    model = pyclf.load(folder / "m.json")
    with pytest.raises(PyclfError, match="like=model"):
        model.predict(read("1.5,9,7\n"))
    assert model.predict(read("1.5,9,7\n", like=model)) == ["p"]


def test_a_model_keeps_nothing_of_a_column_that_it_does_not_use(folder):
    labels_for(folder, "who,x,k\n" + "Ada,1,p\nADA,2,q\nBob,1,p\n" * 3, "x\n1\n", "--drop", "who")
    assert "ada" not in (folder / "m.json").read_text().lower()


@pytest.mark.skipif(not shutil.which("micropython"), reason="no micropython")
@pytest.mark.parametrize("item", FORMATS)
def test_every_format_is_read_alike_on_micropython(folder, item):
    draw = random.Random(0)
    rows = [[FORMATS[item][0](n), "pq"[draw.random() < 0.5]] for n in [*range(1, 40)] * 2]
    data = write(folder / "train.csv", [["a", "k"], *rows], ";" if "," in FORMATS[item][1] else ",")
    assert (
        command(
            "train",
            data,
            "--model",
            "tree",
            "--keep",
            "a",
            "-o",
            folder / "m.json",
            *FORMATS[item][1],
        )[0]
        == 0
    )
    model = pyclf.load(folder / "m.json")
    expected = model.predict(pyclf.read_csv(data, like=model))
    assert on_micropython(model, [{"a": cell} for cell, _ in rows], folder) == expected
