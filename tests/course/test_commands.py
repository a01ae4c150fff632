"""The commands `exercise` and `check`, for a student and for a teacher."""

import csv
import doctest
import json
import os
import re
import runpy
from xml.etree import ElementTree

import pytest
from course.papers import BLANK, answered, body_of, changed, marked
from support import CHAPTERS, ROOT, command, python

from pyclf.course import checking, running
from pyclf.course.blanks import chapter_functions, chapter_module, exercise


@pytest.fixture
def check(tmp_path):
    def check(source, *options):
        (tmp_path / "mine.py").write_bytes(source if isinstance(source, bytes) else source.encode())
        code, out, err = command("check", tmp_path / "mine.py", *options)
        assert "Traceback" not in out + err and str(ROOT / "pyclf") not in out + err
        return code, out if "--json" in options else out + err

    return check


def test_every_chapter_is_listed_in_reading_order():
    code, out, _ = command("exercise")
    assert code == 0 and [line.split()[0] for line in out.splitlines()[2:-1]] == CHAPTERS


@pytest.mark.parametrize("chapter", CHAPTERS)
def test_an_exercise_is_its_chapter_without_any_answer(chapter, check):
    text, names = exercise(chapter), list(chapter_functions(chapter))
    assert (
        text.count(BLANK) == text.count("\ndef ") and chapter_module(chapter).__doc__[:300] in text
    )
    assert not any(body_of(chapter, name) in text for name in names)
    code, out = check(text)
    assert (code, marked("not written", out)) == (1, names)


@pytest.mark.parametrize("chapter", CHAPTERS)
def test_the_books_own_answers_are_marked_scored_and_drawn(chapter, check, tmp_path):
    code, out = check(answered(chapter), "--json", "-o", tmp_path / "mine.svg")
    found = json.loads(out)
    assert (code, found["chapter"]) == (0, chapter)
    assert found["marks"] == dict.fromkeys(chapter_functions(chapter), "right")
    yours, ours, baseline = (found["accuracy"][key] for key in ("yours", "book", "baseline"))
    assert yours == ours and (
        yours == baseline if chapter == "baseline" else yours > 0.85 > baseline
    )
    texts = [element.text for element in ElementTree.parse(tmp_path / "mine.svg").iter()]
    assert "Yours" in texts and "The book's" in texts
    names = runpy.run_path(str(tmp_path / "mine.py"))
    examples = doctest.DocTestParser().get_doctest(names["__doc__"], names, chapter, None, 0)
    failed, tried = doctest.DocTestRunner().run(examples)
    assert tried and not failed


def test_the_score_is_that_of_the_students_own_code(check):
    only_small = "return 0 if 50 < len(model.X) < 290 else argmax(scores(model, x))"
    found = json.loads(check(answered("neighbours", predict=only_small), "--json")[1])["accuracy"]
    assert found["yours"] == found["baseline"] < 0.5 < 0.95 < found["book"]
    assert "far below the book's" in check(answered("neighbours", predict=only_small))[1]
    assert "far below" not in check(answered("neighbours"))[1]


def test_code_that_fails_only_on_real_data_is_told_so(check, monkeypatch):
    monkeypatch.setattr(checking, "EXTRA_SECONDS", 0.1)
    monkeypatch.setattr(checking, "SLOWDOWN_ALLOWED", 1)
    for trouble, expected, said in (
        ("1 / 0", 1, "failed       on penguins"),
        ("while True: pass", 0, "too slow     on penguins"),
    ):
        body = f"if 50 < len(X) < 290:\n    {trouble}\nreturn Model(X, y, k, distance)"
        code, out = check(answered("neighbours", learn=body))
        assert code == expected and "5 of 5 right" in out and said in out and trouble in out


def test_an_answer_that_is_slow_on_the_large_case_is_right(check, impatient):
    body = "while len(X) == 300: pass\nreturn Model(X, y, k, distance)"
    assert check(answered("neighbours", learn=body))[0] == 0


def own_data(path):
    """Labels that are text, a category, a missing value, a huge unit, and a class too small."""
    rows = [[i % 7, 1e6 * (i % 2) + i, "xyz"[i % 3], ["no", "yes"][i % 2]] for i in range(40)]
    rows[3][0], rows[5][-1] = "", "rare"
    path.write_text("a;b;kind;answer\n" + "".join(";".join(map(str, row)) + "\n" for row in rows))
    return path


@pytest.mark.parametrize("chapter", ["preparation", "naive_bayes", "svm", "tree", "evaluation"])
def test_it_takes_a_file_as_it_comes(chapter, check, tmp_path):
    code, out = check(
        answered(chapter), "--data", own_data(tmp_path / "d.csv"), "--target", "answer"
    )
    assert code == 0 and "d.csv: 39 rows" in out and "'rare'" in out
    assert float(re.search(r"yours +(\S+)", out)[1]) > 0.8


def test_data_that_cannot_serve_is_refused_with_the_reason(check, tmp_path):
    wide = tmp_path / "wide.csv"
    wide.write_text(
        "".join(
            f"{','.join(str(i * j % 11 + 0.5) for j in range(1, 250))},{i % 2}\n" for i in range(20)
        )
    )
    for chapter, options, said in [
        ("bag_of_words", ["--data", "iris"], "needs text"),
        ("tree", ["--data", "messages"], "more than text"),
        ("tree", ["--data", "weather"], "two classes of 6 rows"),
        ("tree", ["--data", wide], "limit of 200"),
        (
            "tree",
            ["--data", "iris", "--drop", 1, "--drop", 2, "--drop", 3, "-o", tmp_path / "p.svg"],
            "two features",
        ),
        ("tree", ["--chapter", "tree"], "for a folder"),
        ("tree", ["-o", tmp_path / "mine.py"], "an input"),
    ]:
        code, out = check(answered(chapter), *options)
        assert code == 2 and said in out


def test_there_is_no_score_or_picture_until_all_is_right(check, tmp_path):
    code, out = check(exercise("tree"), "-o", tmp_path / "mine.svg")
    assert code == 1 and "when every function is right" in out
    assert json.loads(check(exercise("tree"), "--json")[1])["accuracy"] is None
    assert not (tmp_path / "mine.svg").exists()


def test_a_wrong_answer_shows_the_doctest_first_and_then_the_smallest_input(check):
    code, out = check(answered("baseline", shares="return None"))
    assert code == 1 and "counts = [1, 0, 3]\n" in out
    assert all(f"\n    {word} " in out for word in ("given", "expected", "but got", "See"))


@pytest.mark.parametrize(
    "body, said",
    [
        ("return counts +", "SyntaxError"),
        ("return count", "NameError"),
        ("raise SystemExit(0)", "SystemExit"),
        ("return shares(counts)", "RecursionError"),
        ("return argmax(None)", "TypeError"),
        ("yield 1 / 0", "ZeroDivisionError"),
        ("return input()", "no input()"),
    ],
)
def test_an_error_shows_the_students_own_line(body, said, check):
    source = answered("baseline", shares=body)
    code, out = check(source)
    assert code == 1 and said in out
    assert f"line {source.splitlines().index('    ' + body) + 1}: {body}\n" in out


@pytest.fixture
def impatient(monkeypatch):
    monkeypatch.setattr(running, "SECONDS_PER_CALL", 0.3)


@pytest.mark.parametrize(
    "loop",
    [
        "while True:\n    print('x' * 10**5)",
        "while True:\n    try:\n        while True: pass\n    except BaseException: pass",
        "seen = [1]\nfor _ in seen: seen.append(1)",
        "import itertools\nreturn [i for i in itertools.count() if i < 0]",
        "import itertools\nnumbers = itertools.count()\nreturn [i for i in numbers if i < 0]",
        "def twice(n): return n and twice(n - 1) + twice(n - 1)\nreturn twice(200)",
    ],
)
def test_an_endless_loop_is_stopped_and_named_and_costs_no_other_mark(loop, check, impatient):
    code, out = check(answered("baseline", shares=loop))
    assert (code, marked("wrong", out)) == (1, ["shares"]) and "4 of 5 right" in out
    assert "endless loop" in out and "at line" in out and len(out) < 5000


@pytest.mark.parametrize(
    "line",
    ["assert shares([1]) == [2]", "exit()", "input()", "while True: print(1)", "import nothing"],
)
def test_a_stray_line_outside_the_functions_costs_no_mark(line, check, impatient):
    code, out = check(answered("baseline").replace("\n\nclass Model", f"\n{line}\n\nclass Model"))
    assert code == 0 and out.startswith("passed over") and f": {line}\n" in out


def test_an_answer_may_not_change_its_arguments(check):
    body = "n = sum(counts)\ncounts[:] = [count / n for count in counts]\nreturn counts"
    assert "left as they were" in check(answered("baseline", shares=body))[1]


def test_a_file_as_an_editor_on_windows_saves_it(check):
    source = answered("baseline").replace("\n", "\r\n")
    assert check(source.encode("utf-8-sig"))[0] == 0
    code, out = check(source.encode("utf-16"))
    assert code == 1 and "UTF-8" in out


@pytest.mark.parametrize("source", ["", "print('hello')", "def scores(): ...\ndef learn(): ..."])
def test_another_file_is_no_exercise(source, check):
    code, out = check(source)
    assert code == 2 and ("is no exercise" if source else "is empty") in out


@pytest.mark.parametrize(
    "source",
    [
        "# An exercise. Replace each `raise NotImplementedError` with\ndef gini(y, weights): ...",
        "from pyclf.chapters.baseline import Row\ndef nearest(): ...\ndef seats(distances, k): ...",
    ],
)
def test_a_file_of_the_last_version_gets_one_message(source, check):
    code, out = check(source)
    assert code == 2 and out.count("\n") == 1 and "0.2.0" in out and "pyclf exercise" in out


def test_an_exercise_never_overwrites(tmp_path):
    path = tmp_path / "knn.py"
    assert command("exercise", "neighbours", "-o", path)[0] == 0
    path.write_text("my work")
    code, _, err = command("exercise", "neighbours", "-o", path)
    assert (code, path.read_text()) == (2, "my work") and "exists" in err
    assert "Did you mean 'neighbours'" in command("exercise", "neighbors", "-o", path)[2]
    assert command("exercise", "tree")[0] == command("exercise", "-o", tmp_path / "x.py")[0] == 2


def test_a_failed_write_leaves_no_file(tmp_path, monkeypatch):
    def full_disk(_):
        raise OSError(28, "No space left on device")

    monkeypatch.setattr(os, "fsync", full_disk)
    code, _, err = command("exercise", "tree", "-o", tmp_path / "mine.py")
    assert (code, os.listdir(tmp_path)) == (2, []) and "No space" in err


def test_ctrl_c_names_the_function(check):
    code, out = check(answered("baseline", shares="raise KeyboardInterrupt"))
    assert code == 130 and "pyclf: stopped in shares, at line" in out


def test_the_course_works_from_the_bundle_alone(tmp_path):
    assert command("bundle", "-o", tmp_path / "pyclf.pyz")[0] == 0
    run = ["-I", "-S", "pyclf.pyz"]
    assert python(*run, "exercise", "tree", "-o", "mine.py", cwd=tmp_path).returncode == 0
    assert (tmp_path / "mine.py").read_text() == exercise("tree")
    assert python(*run, "check", "mine.py", cwd=tmp_path).returncode == 1
    (tmp_path / "mine.py").write_text(answered("tree"))
    assert python(*run, "check", "mine.py", "-o", "mine.svg", cwd=tmp_path).returncode == 0
    assert python(*run, "check", ".", "-o", "marks.csv", cwd=tmp_path).returncode == 0


def mark_class(folder, files, *options):
    for name, source in files.items():
        (folder / name).parent.mkdir(exist_ok=True)
        (folder / name).write_text(source, encoding="utf-8")
    done = python("-m", "pyclf", "check", folder, "-o", folder / "marks.csv", *options)
    assert "Traceback" not in done.stderr
    with open(folder / "marks.csv", newline="", encoding="utf-8") as file:
        return done, {row["file"]: row for row in csv.DictReader(file)}


def test_one_bad_file_never_stops_the_rest(tmp_path):
    def with_gini(body):
        return answered("tree", gini=body)

    files = {
        "ada/tree.py": answered("tree"),
        "blank.py": exercise("tree"),
        "exits.py": answered("tree", cost="import os\nos._exit(0)"),
        "sleeps.py": answered("tree", cost="import time\ntime.sleep(1000)"),
        "loud.py": with_gini("import os\nos.write(1, b'\\x1b[2J' * 10**5)\nreturn 0"),
        "syntax.py": with_gini("return ("),
        "wrong.py": changed("tree", "gini", "1 - ", ""),
        "other.py": answered("baseline"),
        "notes.py": "raise SystemExit(open('ran', 'w'))",
        "notes.txt": "",
    }
    done, rows = mark_class(tmp_path, files, "--chapter", "tree", "--seconds", 4)
    assert done.returncode == 1 and "notes.txt" in done.stderr and "\x1b" not in done.stdout
    assert list(rows["blank.py"]) == [
        "file",
        "chapter",
        "right",
        "of",
        "remark",
        *chapter_functions("tree"),
    ]
    assert {name: (int(row["right"]), row["of"]) for name, row in rows.items()} == {
        name: (right, "10") for name, right in zip(files, [10, 0, 2, 2, 9, 0, 9, 0, 0])
    }
    for name, said in [
        ("exits.py", "before cost was marked"),
        ("sleeps.py", "ran out of time"),
        ("syntax.py", "SyntaxError"),
        ("other.py", "another chapter"),
        ("notes.py", "no exercise"),
    ]:
        assert said in rows[name]["remark"]
    assert [rows[name]["gini"] for name in ("ada/tree.py", "blank.py", "wrong.py")] == [
        "right",
        "not written",
        "wrong",
    ]
    assert re.search(r"Most often wrong\n.*\n  gini +tree +2 +1 +6\n", done.stdout)


def test_a_long_body_that_is_the_books_own_gets_a_remark(tmp_path):
    relaid = body_of("tree", "best_split").replace("\n", "  # mine\n\n")
    files = {
        "all.py": answered("neighbours"),
        "long.py": exercise("tree").replace(BLANK, "    pass\n", 4).replace(BLANK, relaid, 1),
        "short.py": exercise("tree").replace(BLANK, body_of("tree", "gini"), 1),
    }
    _, rows = mark_class(tmp_path, files)
    assert [row["remark"] for row in rows.values()] == [
        "Every body is the book's own.",
        "The book's own body: best_split.",
        "",
    ]
    assert (rows["all.py"]["nearest"], rows["all.py"]["gini"]) == ("right", "")


@pytest.mark.skipif(os.name == "nt", reason="such names cannot be made there")
def test_names_and_output_stay_text(tmp_path):
    loud = answered("baseline") + "\nraise ValueError('\\x1b[2J')  # =1+1\x1b[2J\n"
    done, rows = mark_class(tmp_path, {"=1+1.py": loud, "a\x1b[2J\nb,é.py": loud})
    assert done.returncode == 0 and list(rows) == ["'=1+1.py", "a\\x1b[2J\\nb,é.py"]
    assert "\x1b" not in done.stdout + (tmp_path / "marks.csv").read_text(encoding="utf-8")


def test_a_folders_mistakes_are_refused_before_anything_runs(tmp_path):
    assert "no .py file" in command("check", tmp_path)[2]
    (tmp_path / "ada.py").write_text("work")
    for options, said in [
        (["-o", tmp_path / "ada.py"], "ends in .csv"),
        (["--chapter", "tre"], "Did you mean 'tree'"),
        (["--seconds", "0"], "above 0"),
        (["--json"], "for one file"),
    ]:
        code, _, err = command("check", tmp_path, *options)
        assert code == 2 and said in err
    assert (tmp_path / "ada.py").read_text() == "work"


def test_each_student_imports_the_helper_module_beside_their_own_file(tmp_path):
    source = answered("baseline", shares="from helpers import fractions\nreturn fractions(counts)")
    files = {
        "ada/work.py": source,
        "ada/helpers.py": "def fractions(v): return [c / sum(v) for c in v]",
        "__anna__/work.py": source,
        "__anna__/helpers.py": "def fractions(v): return v",
        ".bob/work.py": source,
    }
    done, rows = mark_class(tmp_path, files)
    assert {name: row["shares"] for name, row in rows.items()} == {
        "ada/work.py": "right",
        "__anna__/work.py": "wrong",
    }
    assert ".bob" in done.stderr and not list(tmp_path.rglob("__pycache__"))
    codes = [
        command("check", tmp_path / name / "work.py")[0] for name in ("ada", "__anna__", "ada")
    ]
    assert codes == [0, 1, 0]
    assert command("bundle", "-o", tmp_path / "p.pyz")[0] == 0
    assert python("-I", "-S", "p.pyz", "check", "ada/work.py", cwd=tmp_path).returncode == 0
