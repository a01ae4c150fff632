"""A reading must suit its whole column, and hold in `predict` and the export."""

import csv
import json
from datetime import date, timedelta
from io import BytesIO

import pytest
from hypothesis import given
from hypothesis import strategies as st
from support import CASES, command

import pyclf
from pyclf.table.dates import parse_date
from pyclf.table.values import Day


def column(*cells, **options):
    """The kind, the values and the notes of a column."""
    text = "a\tk\n" + "".join(f"{cell}\t{'pq'[i % 2]}\n" for i, cell in enumerate(cells))
    table = pyclf.read_csv(BytesIO(text.encode()), **options)
    return table.kinds[0], table.column("a"), " ".join(table.notes)


def shown(values):
    return [None if value is None else repr(Day(value)) for value in values]


@pytest.mark.parametrize(
    "name, kind, accuracy",
    [
        ("century", "date", 0.983),
        ("placeholder-date", "date", 0.896),
        ("version-as-date", "category", 0.945),
        ("clock-time", "number", 0.967),
        ("duration", "number", 0.963),
        ("numeric-header", "number", 0.98),
        ("letter-codes", "category", 1.0),
        ("plural-unit", "number", 0.967),
        ("category-gap", "number", 0.938),
        ("compact-date", "date", None),
        ("year-first", "date", None),
        ("short-offset", "date", None),
        ("forms-timestamp", "date", None),
        ("swiss-thousands", "number", None),
        ("second-header", "id", None),
        ("r-escaped-quote", "number", None),
    ],
)
def test_a_case_through_every_interface(name, kind, accuracy, tmp_path):
    [path], saved = CASES.glob(f"{name}.?sv"), tmp_path / "m.json"
    table = pyclf.read_csv(path)
    X, y = table.split_target()
    assert table.kinds[0] == kind and len(set(y)) in (2, 3)
    if accuracy:
        found = pyclf.compare(X, y, models=["logistic"]).models["logistic"]["accuracy"]
        assert abs(found - accuracy) < 0.03
    assert command("train", path, "--model", "logistic", "-o", saved)[0] == 0
    model, names = pyclf.load(saved), {}
    _, out, err = command("predict", saved, path)
    rows = list(csv.DictReader(out.splitlines()))
    exec(pyclf.export_python(model), names)
    assert [row["prediction"] for row in rows] == model.predict(X) == model.predict(rows)
    assert list(map(names["predict"], rows)) == model.predict(X)
    assert "this is no test" in err and "Column" not in err


@given(
    st.integers(1925, 2025),
    st.integers(0, 9),
    st.sampled_from(["%d/%m/%y", "%m/%d/%y", "%y/%m/%d", "%y-%m-%d", "%d-%b-%y", "%Y%m%d"]),
)
def test_dates_with_two_digit_years_come_out_as_they_were(year, years, form):
    days = [date(year, 1, 3) + timedelta(i * 11 * (years + 1)) for i in range(32)]
    kind, values, _ = column(*(day.strftime(form) for day in days))
    century = 100 * (
        "Y" not in form and year + years / 2 < 1935
    )  # nothing shows that these are not in the future
    if abs(year + years / 2 - 1935) > 1:
        assert shown(values) == [day.replace(year=day.year + century).isoformat() for day in days]
    assert kind == "date"


def test_orders_that_scatter_alike_name_the_option():
    cells = [f"{1 + i * 7 % 28:02}/{1 + i % 12:02}/{1 + i * 11 % 28:02}" for i in range(40)]
    kind, _, notes = column(*cells)
    assert kind != "date" and "--dates day-first or --dates year-first" in notes
    assert column(*cells, dates="day-first")[0] == "date"


def test_years_all_round_the_century_get_a_warning():
    with pytest.warns(pyclf.PyclfWarning, match="four digits"):
        column(*(f"25/12/{year:02}" for year in range(0, 100, 3)))


@pytest.mark.parametrize("mark", ["9999-12-31", "1900-01-01", "1970-01-01", "0000-00-00"])
def test_a_placeholder_date_is_missing(mark):
    days = [f"2021-03-{day:02}" for day in range(1, 21)]
    _, values, notes = column(*days, mark, mark)
    assert shown(values) == [*days, None, None] and "missing value" in notes


def test_a_real_old_date_stays_and_so_does_one_that_the_user_keeps():
    days = [f"2021-03-{day:02}" for day in range(1, 21)]
    assert None not in column(*days, "2015-01-01", "2015-01-01")[1]
    assert shown(column(*days, "9999-12-31", kinds={"a": "number"})[1])[-1] == "9999-12-31"


@pytest.mark.parametrize(
    "cells, kind",
    [
        (["1:10", "1:20", "1:50"] * 5, "category"),
        (["16:9", "4:3", "21:9", "3:2"], "category"),
        ([f"{year}-{year % 100 + 1:02}" for year in range(2000, 2012)] * 2, "category"),
        ([f"1990-{month:02}" for month in range(1, 13)] * 2, "date"),
        ([f"1234-{month:02}" for month in range(1, 13)] * 2, "category"),
        ([12340101 + 7 * i % 28 for i in range(4)], "number"),
        (["20210101", "20210102", "20210103"] * 5, "number"),
        (["2021-01-01", "2021-01-02", "2021-01-03"] * 5, "date"),
        (["1 day", "2 days"] * 5, "category"),
    ],
)
def test_innocent_columns(cells, kind):
    assert column(*cells)[0] == kind


@pytest.mark.parametrize(
    "cells, seconds",
    [
        (["9:05", "13:08:30", "1:30 PM", "12:00 am"], [32700, 47310, 48600, 0]),
        (["58:41", "1:02:10", "59:59.5", "-0:05"], [3521, 3730, 3599.5, -5]),
        (["25:41", "9:00"], [1541, 540]),
    ],
)
def test_times_are_numbers(cells, seconds):
    kind, values, _ = column(*cells)
    assert kind == "number" and [round(value * 86400, 3) for value in values] == seconds


@pytest.mark.parametrize("family", ["tree", "logistic", "knn"])
def test_times_are_shown_as_they_were_written(family, tmp_path):
    data, saved = CASES / "clock-time.csv", tmp_path / "m.json"
    command("train", data, "--model", family, "-o", saved)
    assert "11:12" in command("explain", saved, data)[1]
    assert json.loads(command("describe", data, "--json")[1])["columns"][0]["max"] == "21:59"


@pytest.mark.parametrize(
    "time, utc",
    [
        ("11:30 +5:30", "06:00:00"),
        ("11:30:00 GMT+5:30", "06:00:00"),
        ("11:30:00 UTC+02:00", "09:30:00"),
        ("11:30:00-0800", "19:30:00"),
        ("11:30:00 AM GMT+1", "10:30:00"),
        ("11:30:00,25Z", "11:30:00.250"),
        ("1:30\u202fPM", "13:30:00"),
        ("1:30\u2009p.m.", "13:30:00"),
        ("11:30+24:00", None),
        ("11:30+05:60", None),
        ("24:30", None),
    ],
)
def test_offsets_and_spaces(time, utc):
    assert shown([parse_date(f"2024-01-12 {time}", "")]) == [utc and f"2024-01-12 {utc}"]


@pytest.mark.parametrize("mark", "\u2009\u202f\u00a0\u2007\u2019")
def test_marks_between_thousands(mark):
    assert column(f"1{mark}295.5", "7.25")[1] == [1295.5, 7.25]


def survey(*top):
    rows = [
        f"{i},{'Bus' if i % 3 else 'Car'},{20 + i * 7 % 23},{'Yes' if i % 2 else 'No'}"
        for i in range(30)
    ]
    return BytesIO("\n".join(["id,Q1,Q2,Q3", *top, *rows]).encode())


def test_a_header_of_three_lines_also_in_a_new_file_of_one_row():
    more = ["Response ID,How do you travel?,Age,Would you join?", "{id},{Q1},{Q2},{Q3}"]
    table = pyclf.read_csv(survey(*more))
    assert len(table) == 30 and "lines 2 to 3" in " ".join(table.notes)
    model = pyclf.default_pipeline("tree").fit(*table.split_target())
    new = BytesIO(b"Q2,Q1\nAge,How do you travel?\n{Q2},{Q1}\n33,Bus\n")
    assert pyclf.read_csv(new, like=model).rows == [[33, "Bus"]]


def test_a_first_row_of_a_rare_class_is_still_a_row():
    assert len(pyclf.read_csv(survey("99,Tram,31,Maybe"))) == 31


def test_a_backslash_before_a_closing_quote_is_no_escape():
    assert pyclf.read_csv(BytesIO(b'a,k\n"C:\\dir\\",p\n"x",q\n')).column("a") == ["C:\\dir\\", "x"]
    assert pyclf.read_csv(CASES / "r-escaped-quote.tsv").rows[0] == [1.5, '6" pipe', "p"]


@pytest.mark.parametrize("family", ["logistic", "knn", "bayes", "svm", "lda", "tree", "boosting"])
def test_a_missing_category_is_a_value_of_its_own(family):
    X, y = pyclf.read_csv(CASES / "category-gap.csv").split_target()
    assert pyclf.default_pipeline(family).fit(X, y).score(X, y) > 0.9
