"""What a column's cells are read as."""

import re
from datetime import datetime, timedelta
from statistics import fmean

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from support import CASES, NAMES, close, read, small_pipeline

import pyclf
from pyclf import PyclfError, PyclfWarning
from pyclf.data.cells import plain_numbers
from pyclf.data.description import describe_table
from pyclf.table.reading import Reading, read_cell


def column(cells, name="x", **options):
    text = f"{name};k\n" + "".join(f"{cell};{'pq'[i % 2]}\n" for i, cell in enumerate(cells))
    table = read(text.replace(";", "\t"), header=True, **options)
    return table.kinds[0], table.column(1)


@pytest.mark.parametrize(
    "cells, values",
    [
        (
            ["$3,201.32", "($3,179.76)", "-$5", "$-6", "$(7)", "0"],
            [3201.32, -3179.76, -5, -6, -7, 0],
        ),
        (["12.6%", "8 %", "12.6%", "NA"], [12.6, 8, 12.6, None]),
        (["1.250,5 €", "3,25 €", "7 €"], [1250.5, 3.25, 7]),
        (["1.5 km/h", "2km/h", "3.25 km/h", "4 km/h"], [1.5, 2, 3.25, 4]),
        (["1.5", "(2.5)", "3"], [1.5, -2.5, 3]),
        (["0.5", "0.50", "1.5", "1.50"] * 2, [0.5, 0.5, 1.5, 1.5] * 2),
    ],
)
def test_ordinary_numbers_need_no_option(cells, values):
    assert column(cells) == ("number", values)


@pytest.mark.parametrize(
    "cells",
    [
        ["1st", "2nd", "3rd", "4th"],
        ["5 mg", "10 mg"] * 3,
        ["1.1", "1.10", "1.2"] * 2,
        ["(1)", "(2)"],
        ["1.2.10", "1.3.11"],
        [f"{n}-Feb" for n in range(1, 20)],
        [f"{n} Feb" for n in range(1, 20)],
        ["A", "a", "B", "b"],
    ],
)
def test_what_only_looks_like_a_number_or_a_date_is_a_category(cells):
    assert column(cells) == ("category", cells)


@pytest.mark.parametrize(
    "cells, message",
    [
        (["1.5 kg", "2 lb", "3 kg", "4 lb"], "one unit"),
        (["1.2k", "900", "3.5k", "4k", "750"], "--unit"),
        (["0.4", "<0.1", "0.7", "0.4"], "'<0.1' at line 3"),
        (["0.4", "<0.1", "<0.1"], "'<0.1' at line 3"),
        (["5", "47", "120", "<1"], "'<1' at line 5"),
        (["1.5", "2.25", "3,5"], "one decimal mark"),
    ],
)
def test_a_measurement_with_other_cells_is_refused(cells, message):
    with pytest.raises(PyclfError, match=message):
        column(cells)


@pytest.mark.parametrize("beside", ["", ",0.5"])
def test_a_column_of_choices_says_nothing_of_the_decimal_mark(beside):
    rows = "".join(
        f'"{55_123 + 1001 * i:,}","{["1,3", "2,4", "2"][i % 3]}"{beside}\n' for i in range(12)
    )
    table = read("pay,ticked" + ",rate" * bool(beside) + "\n" + rows)
    assert table.rows[0][:2] == [55123, "1,3"]


def test_each_column_has_its_own_mark_and_others_settle_only_a_doubt():
    assert read("a;b\n1,5;2.25\n2,75;3.5\n").rows == [[1.5, 2.25], [2.75, 3.5]]
    assert read("a;b\n1,5;55.123\n2,75;7\n").rows == [[1.5, 55123], [2.75, 7]]


numerals = st.text("0123456789.,eE+- ", max_size=6) | st.sampled_from(["NA", "?", "1e999", "nan"])


@settings(max_examples=settings().max_examples * 20)
@given(st.lists(numerals, min_size=1, max_size=2), st.sampled_from([".", ",", None]))
def test_the_short_cut_for_plain_numbers_changes_no_value(cells, decimal):
    quick = plain_numbers("\0".join(cells), decimal)
    assert quick is None or quick == [read_cell(Reading("number", decimal), cell) for cell in cells]


@pytest.mark.parametrize(
    "pattern, exact",
    [
        ("%Y-%m-%d", False),
        ("%Y/%m/%d %H:%M:%S", True),
        ("%Y-%m-%dT%H:%M:%S.000Z", True),
        ("%d/%m/%Y", False),
        ("%m/%d/%y %I:%M:%S %p", True),
        ("%d.%m.%Y", False),
        ("%d-%b-%y", False),
        ("%B %d, %Y", False),
        ("%a, %d %b %Y %H:%M:%S GMT", True),
    ],
)
@given(st.lists(st.datetimes(datetime(1970, 1, 1), datetime(2068, 1, 1)), max_size=4))
def test_a_date_in_any_usual_form_is_its_day_number(pattern, exact, moments):
    moments = [moment.replace(microsecond=0) for moment in [datetime(1999, 12, 31), *moments]]
    if "%y" in pattern:  # two digits tell years apart only if they span under half a century
        moments = [item.replace(year=1980 + (item.year - 1980) % 48) for item in moments]
    days = [(moment - datetime(1970, 1, 1)) / timedelta(1) for moment in moments]
    kind, values = column([moment.strftime(pattern) for moment in moments])
    assert kind == "date" and close(values, days if exact else list(map(int, days)))


def test_time_zones_and_ordinals():
    assert (
        column(["1970-01-02T06:00+06:00", "1970-01-01 18:00 -0600", "January 2nd, 1970"])[1]
        == [1] * 3
    )


def test_dates_in_doubt_stay_text_unless_an_option_or_another_column_settles_them():
    cells = ["01/02/1970", "03/01/1970"] * 2
    with pytest.warns(PyclfWarning, match="--dates day-first or --dates month-first"):
        assert column(cells) == ("category", cells)
    assert column(cells, dates="month-first") == ("date", [1, 59] * 2)
    assert read("a,b\n01/02/1970,13/01/1970\n").rows == [[31, 12]]
    for bad in (["13/01/1970", "01/13/1970"], ["1970-01-01", "1970-01-02", "1970-02-30"]):
        with pytest.warns(PyclfWarning, match="read as text"):
            assert column(bad)[1] == bad


@pytest.mark.parametrize("name", NAMES[1:])
def test_dates_are_shown_as_dates(name):
    table = pyclf.read_csv(CASES / "dates.csv")
    X, y = table.split_target()
    model = small_pipeline(name).fit(X, y)
    text = str(model.explain(X[:1])) + (model[-1].rules() if name == "tree" else "")
    assert "2023-01-28" in text and not re.search(r"(?<![.\d])19\d\d\d\b", text)
    assert re.search(
        r"joined +date +0 +202\d-\d\d-\d\d to 202", str(describe_table(table).tables())
    )


@pytest.mark.parametrize(
    "rest, code, is_gap",
    [
        (range(20, 60), "999", True),
        (range(-9, 9), "-99.9", True),
        (range(20_000, 90_000, 999), "-9999", True),
        (range(0, 41_310, 999), "99999", False),
        (range(-300, 9, 9), "-99", False),
        ([0, 1, 2] * 4, "9", False),
    ],
)
def test_repeated_nines_far_from_the_rest_are_a_gap(rest, code, is_gap):
    cells = [code, code, *rest, *rest]
    assert (column(cells)[1][0] is None) == is_gap
    assert column(cells[1:])[1][0] == column(cells, kinds={1: "number"})[1][0] == float(code)


def test_a_gap_that_is_a_number_is_one_in_any_form():
    assert column(["-99999.0", "-99999", "1.5"], missing=["-99999"])[1] == [None, None, 1.5]


@pytest.mark.parametrize(
    "name, kind",
    [
        ("zip", "category"),
        ("Area Code", "category"),
        ("postcode", "category"),
        ("lines_of_code", "number"),
        ("unzipped", "number"),
    ],
)
def test_whole_numbers_under_the_name_of_a_code_are_categories(name, kind):
    assert column([10115, 80331] * 3, name)[0] == kind


@given(st.integers(12, 60), st.data(), st.booleans())
def test_row_numbers_are_known_although_one_is_repeated_or_missing(n, data, repeated):
    numbers, at = list(range(1, n + 1)), data.draw(st.integers(0, n - 1))
    if repeated:
        numbers.insert(data.draw(st.integers(0, n)), numbers[at])
    else:
        numbers[at] = ""
    assert read("x,n\n" + "".join(f"0.5,{number}\n" for number in numbers)).kinds[1] == "id"


def labels(cells):
    return read(
        "x\tk\n" + "".join(f"{i}.5\t{cell}\n" for i, cell in enumerate(cells * 4)), header=True
    ).split_target()[1]


@pytest.mark.parametrize(
    "cells, expected",
    [
        (["oak", "NULL", "n/a", "nan", "NA", "elm"], ["oak", "elm"]),
        (["EU", "NA", "AS"], ["EU", "NA", "AS"]),
        (["YES", "NA", "NO"], ["YES", "NO"]),
        (["A", "a", "B", "b"], ["A", "a", "B", "b"]),
        (["1.1", "1.10", "1.2"], ["1.1", "1.10", "1.2"]),
        (["1", "2", "99"], [1, 2, 99]),
        (["10%", "20%"], ["10%", "20%"]),
        (["2024-01-01", "2024-07-01"], ["2024-01-01", "2024-07-01"]),
    ],
)
def test_the_labels_of_a_target(cells, expected):
    assert labels(cells) == expected * 4


@pytest.mark.parametrize("cells", [["Yes", "yes", "No"], ["1", "1.0", "0"], ["Y", "y", "N", "n"]])
def test_every_merge_of_labels_is_named(cells):
    with pytest.warns(PyclfWarning) as caught:
        assert len(set(labels(cells))) == 2
    assert any(f"'{cells[0]}', '{cells[1]}' in 'k' are one class" in str(w.message) for w in caught)


def test_a_constant_column_is_no_feature_but_a_tick_box_is():
    table = read("same,ticked,k,\n" + "1,x,p,\n1,,q,\n" * 5 + "1,x,p,oops\n")
    assert table.split_target()[0].columns == ["ticked"]
    assert table.split_target(keep=["same"])[0].columns == ["same", "ticked"]


@pytest.mark.parametrize(
    "name, target, rows, columns, least",
    [
        ("rows-as-title.csv", 1, 40, ["message"], 0.97),
        ("stray-drops-text.csv", "queue", 80, ["ticket"], 0.97),
        ("r-row-names.txt", None, 30, ["len", "wid"], 0.97),
        ("bracket-negatives.csv", None, 60, ["balance", "rate"], 0.95),
        ("date-as-unit.csv", None, 160, ["sown", "depth"], 0.95),
        ("dates.csv", None, 120, ["joined", "fee"], 0.953),
        ("sentinel.csv", None, 150, ["soil_temp", "wind"], 0.937),
        ("na-label.csv", None, 80, ["height", "girth"], 0.97),
        ("integer-codes.csv", None, 150, ["zip_code", "weight"], 0.97),
        ("informative-gap.csv", None, 160, ["lactate", "age"], 0.895),
        ("indic-words.csv", None, 80, ["review"], 0.97),
        ("emoji.csv", None, 80, ["post"], 0.958),
    ],
)
def test_a_case_is_read_and_learnt(name, target, rows, columns, least):
    X, y = pyclf.read_csv(CASES / name).split_target(target)
    assert (len(y), X.columns) == (rows, columns)
    assert fmean(pyclf.cross_val_score(pyclf.default_pipeline("logistic"), X, y)) >= least


def test_the_cases_that_are_refused_and_the_one_of_bare_messages():
    with pytest.raises(PyclfError, match="line 7 .*--quote none"):
        pyclf.read_csv(CASES / "quote-swallow.csv")
    assert len(pyclf.read_csv(CASES / "quote-swallow.csv", quote="none")) == 40
    with pytest.raises(PyclfError, match="ARFF"):
        pyclf.read_csv(CASES / "arff.arff")
    X, y = pyclf.read_csv(CASES / "stray-needed.csv").split_target("v1")
    model = pyclf.default_pipeline("bayes").fit(X, y)
    assert model.predict(pyclf.read_csv(CASES / "stray-needed.new.txt", like=model)) == [
        "spam",
        "ham",
    ]
