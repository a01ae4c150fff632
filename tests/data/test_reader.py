"""Files as people save them give the clean table, or a message that names the cause."""

import csv
import json
import unicodedata
from io import BytesIO, StringIO

import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st
from support import SHARED, needs_shared, read

import pyclf
from pyclf import PyclfError, PyclfWarning
from pyclf.core.folds import checked_stratified_folds
from pyclf.data.description import describe_table
from pyclf.guards.limits import LIMITS

CLEAN = "mass,price,kind\n1.5,1200.5,café\n-2.25,900,tea\n3.5,15000.25,café\n4,1100,café\n"
EUROPEAN = CLEAN.replace(",", ";").replace(".", ",")
SAME = {
    "crlf": CLEAN.replace("\n", "\r\n"),
    "cr": CLEAN.replace("\n", "\r"),
    "bom": "\ufeff" + CLEAN,
    "semicolons": EUROPEAN,
    "tabs": CLEAN.replace(",", "\t"),
    "bars": CLEAN.replace(",", "|"),
    "aligned": CLEAN.replace(",", "   ").replace("\n", " \n  "),
    "aligned, decimal commas": EUROPEAN.replace(";", "  "),
    "spaced": CLEAN.replace(",", " , "),
    "sep line": "sep=;\n" + EUROPEAN,
    "title": "Sales, 2024\n\n" + CLEAN,
    "title above semicolons": "Sales, 2024\n" + EUROPEAN,
    "padded title": "Sales,,\n,,\n" + CLEAN,
    "fence": f"```csv\n{CLEAN}```\n",
    "empty rows": CLEAN.replace("tea\n", "tea\n\n,,\n \n"),
    "trailing separators": CLEAN.replace("\n", ",\n"),
    "totals": CLEAN + "Total,18200.75,\n",
    "full width": CLEAN.replace("1100,caf", "1100,\uff43\uff41\uff46"),
    "case": CLEAN.replace("1100,café", "1100,CAFÉ "),
    "nfd": unicodedata.normalize("NFD", CLEAN),
    "thousands": CLEAN.replace("15000.25", '"15,000.25"').replace("1100", '"1,100"'),
    "thousands points": EUROPEAN.replace("15000", "15.000").replace("1100", "1.100"),
    "thousands spaces": EUROPEAN.replace("15000", "15\u00a0000"),
    "minus sign": CLEAN.replace("-", "\u2212"),
    "exponent": CLEAN.replace("900", "9E+02"),
    "single quotes": "".join("'" + "','".join(row.split(",")) + "'\n" for row in CLEAN.split()),
}


@pytest.mark.parametrize("name", SAME)
def test_an_ordinary_variant_gives_the_clean_table(name):
    table = read(SAME[name])
    assert (table.columns, table.kinds) == (
        ["mass", "price", "kind"],
        ["number", "number", "category"],
    )
    assert table.rows == [
        [1.5, 1200.5, "café"],
        [-2.25, 900, "tea"],
        [3.5, 15000.25, "café"],
        [4, 1100, "café"],
    ]


KILOS = "mass,kind\n1.5 kg,a\n2 kg,b\n3.25 kg,a\n4 kg,b\n"
RATINGS = "".join(f"{i % 5},a\n" for i in range(40))


@pytest.mark.parametrize(
    "content, message, options, first_row",
    [
        (KILOS + "5,a\n", "'1.5 kg' at line 2.*--unit 'kg'", {"units": ["kg"]}, [1.5, "a"]),
        ("a,b,k\nkg,cm,\n1,2,x\n3,4,y\n", "line 2.*units", {"skip": 2}, [1, 2, "x"]),
        ('a,k\n"1,234",x\n5,y\n', "1234 or 1.234", {"decimal": "."}, [1234, "x"]),
        ("a;k\n1.234;x\n950;y\n", "1.234 or 1234", {"decimal": ","}, [1234, "x"]),
        ("a;b,c\nx;y,z\n", "semicolon and at each comma", {"separator": "comma"}, ["x;y", "z"]),
        ('a,k\n"1,x\n2,y\n', "line 2.*quote", {"quote": "none"}, ['"1', "x"]),
        ("a,k\n1.5,x\n-,y\n2.5,x\n3.5,y\n", "--missing '-'", {"missing": ["-"]}, [1.5, "x"]),
        ("a,k\n1.5,x\n2.5-,y\n3.5,x\n4.5,y\n", "line 3", {"kinds": {1: "id"}}, ["1.5", "x"]),
        ("a,k\nl,b\n" + RATINGS, "'l' at line 2", {"kinds": {"a": "category"}}, ["l", "b"]),
        ("a,k\n1,x\n#DIV/0!,y\n1,x\n", "#DIV/0!", {"missing": "#DIV/0!"}, [1, "x"]),
        ("a,k\n1,x\n2,y\nSource: me\n", "1 fields at line 4", {"footer": 1}, [1, "x"]),
        ("a,k\nu,x\na,k\nv,y\n", "header comes again at line 3", {"header": True}, ["u", "x"]),
        ("a,k\n", "no rows", {"header": False}, ["a", "k"]),
    ],
)
def test_an_ambiguous_file_names_the_cause_and_an_option_settles_it(
    content, message, options, first_row
):
    with pytest.raises(PyclfError, match=message):
        read(content)
    assert read(content, **options).rows[0] == first_row


@pytest.mark.parametrize(
    "content, message",
    [
        ("", "empty"),
        ("sep=\r", "no rows"),
        ("400,410,class\n" + "1.5,2,0\n" * 30, "--header"),
        ("x,k\n1,2,a\n2,3,b\n3,4,a\n", "fields at line"),
        ("1,a\n2,5,b\n3,6,a\n4,7,b\n", "3 fields at line 2, but 2"),
        ("a,k\n1,x\0\n", "NUL character at line 2"),
        ("a,k\n1.5,x\n1e999,y\n2.5,x\n", "'1e999' at line 3"),
    ],
)
def test_a_damaged_file_is_refused(content, message):
    with pytest.raises(PyclfError, match=message):
        read(content)


@pytest.mark.parametrize("encoding, line", [("cp1252", 2), ("utf-16", 1)])
def test_another_encoding_must_be_named(encoding, line):
    with pytest.raises(PyclfError, match=f"line {line}.*--encoding"):
        pyclf.read_csv(BytesIO(CLEAN.encode(encoding)))
    assert (
        pyclf.read_csv(BytesIO(CLEAN.encode(encoding)), encoding=encoding).rows == read(CLEAN).rows
    )


@pytest.mark.parametrize(
    "content, columns, first",
    [
        ("0,1,2,label\n1.5,2.5,3.5,a\n4,5,6,b\n", ["0", "1", "2", "label"], [1.5, 4]),
        ("town,2023,2024,k\nA,5,6,x\nB,7,9,x\n", ["town", "2023", "2024", "k"], ["A", "B"]),
        ("1,2,x\n3,5,y\n4,7,x\n", ["column1", "column2", "column3"], [1, 3, 4]),
        ("1.5,rare\n2.5,y\n3.5,y\n", ["column1", "column2"], [1.5, 2.5, 3.5]),
        (",a,a\n0,1,x\n1,2,y\n", ["unnamed1", "a", "a_2"], [0, 1]),
        ("n,k\n0,a\n1,b\n2,a\n3+,b\n", ["n", "k"], ["0", "1", "2", "3+"]),
        ("gene,k\nAA,a\nAa,b\naa,a\n", ["gene", "k"], ["AA", "Aa", "aa"]),
        ("sex,n\nNA,NA\nf,1\n.,2\n", ["sex", "n"], [None, "f", "."]),
        ("a,dose\n1,5 mg\n2,5 mg\n", ["a", "dose"], [1, 2]),
        ("x, y;k\nKing, A;u\nBell, G;u\n", ["x, y", "k"], ["King, A", "Bell, G"]),
        ("name\nAda King\nAlan Turing\n", ["name"], ["Ada King", "Alan Turing"]),
        (
            '"so\tham\nand"\tspam\n"so" on\tham\n',
            ["column1", "column2"],
            ['"so', 'and"', '"so" on'],
        ),
    ],
)
def test_what_the_first_column_holds(content, columns, first):
    table = read(content)
    assert (table.columns, table.column(1)) == (columns, first)


def test_identifiers_and_free_text_are_left_out_unless_asked_for():
    rows = [f"{i},P{i},a note about row {i},{i * i % 7},{'ab'[i % 2]}\n" for i in range(12)]
    table = read("n,code,note,x,k\n" + "".join(rows))
    assert table.kinds == ["id", "id", "text", "number", "category"]
    with pytest.warns(PyclfWarning, match="Left out column"):
        assert table.split_target()[0].columns == ["x"]
    X, _ = table.split_target("K", keep=["n"], text=[3], drop=["x"])
    assert (X.columns, X.kinds) == (["n", "note"], ["number", "text"])
    assert table.split_target(drop=["x"])[0].kinds == ["text"]


@pytest.mark.parametrize(
    "target, message",
    [
        ("bill_length_mm", "measurement"),
        ("body_mass_g", "measurement"),
        ("specis", "Did you mean 'species'"),
        (9, "1 to 8"),
    ],
)
def test_a_wrong_target_is_refused_with_the_reason(target, message):
    with pytest.raises(PyclfError, match=message):
        pyclf.load_dataset("penguins").split_target(target)


def test_identifiers_are_known_by_their_names_or_by_counting_up():
    rows = "".join(f"{20 + i * 5 % 14},{9000 + 7 * i},{101 + i}\n" for i in range(14))
    assert read("age,Student Number,roll\n" + rows).kinds == ["number", "id", "id"]


def test_input_past_a_limit_is_refused(monkeypatch, tmp_path):
    with pytest.raises(PyclfError, match="limit of 20,000 columns"):
        read(",".join(["a"] * (LIMITS["columns"] + 1)) + "\n")
    with pytest.raises(PyclfError, match="limit of 131,072 characters"):
        read("a,b\n1," + "x" * 200_000)
    monkeypatch.setitem(LIMITS, "bytes in a file", 10)
    (tmp_path / "a.csv").write_bytes(CLEAN.encode())
    for file in (tmp_path / "a.csv", BytesIO(CLEAN.encode())):
        with pytest.raises(PyclfError, match="limit of 10 bytes"):
            pyclf.read_csv(file)


words = st.text("abé ,;|\t\n\"'", max_size=6).map(lambda middle: f"x{middle}z")
numbers = st.integers(-(10**6), 10**6) | st.floats(-1e9, 1e9)


@given(
    st.sampled_from(",;\t"),
    st.sampled_from(["\n", "\r\n"]),
    st.lists(st.tuples(numbers, st.none() | numbers, words), min_size=1, max_size=8),
)
@example("\t", "\n", [(0, None, "x\n\t\tz")])
@example("\t", "\n", [(0, None, "x\n;\t\tz")])
def test_a_table_from_csv_writer_reads_back_equal(separator, end, rows):
    rows = [[1.5, 2, "xz"], *map(list, rows)]
    written = StringIO()
    csv.writer(written, delimiter=separator, lineterminator=end).writerows([["a", "b", "c"], *rows])
    table = read(written.getvalue())
    assert (table.columns, table.rows) == (["a", "b", "c"], rows)


pieces = st.sampled_from(
    [
        *",;\t|\n\n\r \"'.?-\ufeff",
        "1",
        "0",
        "2.5",
        "1,234",
        "NA",
        "a",
        "Total",
        "sep=",
        "5 kg",
        "```",
    ]
)


@settings(max_examples=settings().max_examples * 20)
@given(
    st.binary(max_size=40) | st.lists(pieces, max_size=30).map(lambda item: "".join(item).encode())
)
def test_any_bytes_give_a_table_or_our_own_error(data):
    try:
        table = pyclf.read_csv(BytesIO(data))
    except PyclfError as error:
        assert str(error)
    else:
        assert {len(row) for row in table} == {len(table.columns)} == {len(table.kinds)}
        assert f"{len(table)} rows" in str(describe_table(table).tables())


@needs_shared
def test_the_csv_spectrum():
    files = sorted((SHARED / "csv-spectrum").glob("*.csv"))
    assert len(files) == 11
    for path in files:
        content = path.read_text(encoding="utf-8")  # some copies have lost their Windows line ends
        table = read(content.replace("\n", "\r\n") if "crlf" in path.name else content)
        cells = [
            dict(zip(table.columns, ("" if c is None else str(c) for c in row))) for row in table
        ]
        assert cells == json.loads(path.with_suffix(".json").read_bytes()), path.name


REAL = {  # the rows, the target, and scikit-learn's accuracy after cleaning with pandas
    "penguins_size.csv": (344, "species", 0.991),
    "manchots.csv": (334, "espèces", 0.991),
    "iris_holes.csv": (150, "Species", 0.952),
    "titanic.csv": (891, "survived", 0.791),
    "mushrooms.csv": (8124, "m_class", 1.0),
    "breast-cancer-wisconsin.data": (699, None, 0.964),
    "ecoli.data": (336, None, 0.872),
    "recurrence.csv": (286, None, 0.706),
    "adult.csv": (32561, None, 0.852),
    "sms.tsv": (5574, 1, 0.987),
}


@needs_shared
@pytest.mark.parametrize("name", REAL)
def test_a_real_file_gives_its_rows_and_its_accuracy(name):
    rows, target, expected = REAL[name]
    table = pyclf.read_csv(SHARED / "real" / name)
    assert len(table) == rows
    X, y = table.split_target(target)
    model = pyclf.default_pipeline("bayes" if name == "sms.tsv" else "logistic")
    folds = checked_stratified_folds(y, 5, 0)
    scores = pyclf.cross_val_score(model, X, y, cv=folds[:1] if rows > 8000 else folds)
    accuracy = sum(scores) / len(scores)
    assert abs(accuracy - expected) < 0.03 and (name != "sms.tsv" or accuracy >= 0.98)
