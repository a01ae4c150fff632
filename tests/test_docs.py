"""The examples and every snippet in the docs run, and print what they are said to."""

import doctest
import os
import re
import shlex
import shutil
from importlib import import_module

import pytest
from support import CHAPTERS, ROOT, python

import pyclf
from pyclf.cli.main import COMMANDS
from pyclf.course.blanks import exercise

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
EXAMPLES = sorted((ROOT / "examples").glob("[0-9]*.py"))


def blocks(page, language):
    return re.findall(rf"(?ms)^```{language}\n(.*?)^```", page.read_text(encoding="utf-8"))


def check_against(path, text):
    if os.environ.get("PYCLF_UPDATE"):
        path.write_text(text, encoding="utf-8")
    assert text == path.read_text(encoding="utf-8")


@pytest.mark.parametrize("example", EXAMPLES, ids=lambda path: path.stem)
def test_an_example_prints_what_it_should_with_nothing_installed(example, tmp_path):
    done = python("-S", example, cwd=tmp_path, env={"PYTHONPATH": ""})
    assert (done.returncode, done.stderr) == (0, "")
    check_against(ROOT / "tests/examples" / f"{example.stem}.txt", done.stdout)
    assert sorted(os.listdir(tmp_path)) == sorted(re.findall(r"\w+\.svg", done.stdout))
    for picture in tmp_path.iterdir():
        if picture.stem in CHAPTERS:
            check_against(ROOT / "docs/figures" / picture.name, picture.read_text(encoding="utf-8"))


def test_each_chapter_has_a_figure_that_one_example_draws():
    printed = "".join(path.read_text("utf-8") for path in (ROOT / "tests/examples").iterdir())
    drawn = [name for name in re.findall(r"(\w+)\.svg", printed) if name in CHAPTERS]
    shown = re.findall(r"figures/(\w+)\.svg", (ROOT / "docs/book.md").read_text("utf-8"))
    assert shown == CHAPTERS and sorted(drawn) == sorted(shown)
    assert sorted(path.stem for path in (ROOT / "docs/figures").iterdir()) == sorted(shown)


@pytest.mark.parametrize("chapter", CHAPTERS)
def test_each_chapter_has_an_example_that_runs_its_own_code(chapter):
    example = ROOT / "examples" / f"{CHAPTERS.index(chapter) + 1:02}_{chapter}.py"
    source = example.read_text(encoding="utf-8")
    assert re.search(rf"(?m)^from pyclf\.chapters import .*\b{chapter}\b", source)


def test_no_example_imports_an_engine():
    assert [path.name for path in EXAMPLES if "engines" in path.read_text(encoding="utf-8")] == []


def test_the_book_stars_the_chapters_that_their_list_does():
    book = (ROOT / "docs/book.md").read_text(encoding="utf-8")
    headings = re.findall(r"(?m)^## \d+\. .*", book)
    starred = [name for name, heading in zip(CHAPTERS, headings) if heading.endswith("★")]
    assert starred == re.findall(r"(?m)^    (\w+) +\* ", pyclf.chapters.__doc__)


def test_each_term_of_the_glossary_occurs_in_the_chapter_that_it_links_to():
    lines = (ROOT / "docs/glossary.md").read_text(encoding="utf-8").splitlines()
    rows = [line for line in lines if line.startswith("| ")][1:]
    absent = []
    for row in rows:
        term, chapter = re.fullmatch(r"\| (.+?) \|.*/chapters/(\w+)\.py\) \|", row).groups()
        prose = " ".join(import_module(f"pyclf.chapters.{chapter}").__doc__.split())
        if not re.search(rf"(?i)\b{re.escape(term)}s?\b", prose):
            absent.append((term, chapter))
    assert rows and absent == []


def test_the_examples_are_typed_like_the_source(tmp_path):
    pytest.importorskip("mypy")
    # Away from examples/pyclf.py, which would hide the package.
    for example in [*EXAMPLES, ROOT / "examples/plain.py"]:
        shutil.copy(example, tmp_path)
    done = python(
        "-m", "mypy", "--strict", ".", cwd=tmp_path, env={"MYPYPATH": str(ROOT), "PYTHONPATH": ""}
    )
    assert done.returncode == 0, done.stdout


def test_the_readme_quotes_a_real_chapter():
    [quoted] = blocks(ROOT / "README.md", "python")
    assert quoted in (ROOT / "pyclf/chapters/perceptron.py").read_text(encoding="utf-8")


@pytest.mark.parametrize("page", [p for p in PAGES if blocks(p, "pycon")], ids=lambda p: p.name)
def test_the_python_snippets(page, tmp_path, monkeypatch):
    source = "\n".join(blocks(page, "pycon"))
    source = re.sub(r"\n\n(?!\n|>>>|$)", "\n<BLANKLINE>\n", source)
    if "sklearn" in source:
        pytest.importorskip("sklearn")
    monkeypatch.chdir(tmp_path)
    failed, tried = doctest.DocTestRunner().run(
        doctest.DocTestParser().get_doctest(source, {}, page.name, None, 0)
    )
    assert tried and not failed
    for picture in tmp_path.glob("*.svg"):
        check_against(ROOT / "docs" / picture.name, picture.read_text(encoding="utf-8"))


@pytest.mark.parametrize("page", [p for p in PAGES if blocks(p, "console")], ids=lambda p: p.name)
def test_the_command_snippets(page, tmp_path):
    shutil.copy(ROOT / "examples/loans.csv", tmp_path)
    (tmp_path / "class").mkdir()
    for folder in (tmp_path, tmp_path / "class"):
        shutil.copy(ROOT / "pyclf/chapters/neighbours.py", folder / "done.py")
    for name, chapter in (("blank", "neighbours"), ("tree", "tree")):
        (tmp_path / "class" / f"{name}.py").write_text(exercise(chapter), encoding="utf-8")
    for step in ("\n" + "".join(blocks(page, "console"))).split("\n$ ")[1:]:
        command, _, expected = step.partition("\n")
        program, *arguments = shlex.split(command)
        done = python(*(["-m", "pyclf"] if program == "pyclf" else []), *arguments, cwd=tmp_path)
        assert (done.stdout + done.stderr).strip() == expected.strip()
        assert done.returncode == ("not written" in expected)


def test_no_snippet_escapes_the_tests():
    """The one `sh` block is the test command itself, which `.ci/run` runs. The first
    `python` block is a quotation, and the other is the guide's model.
    """
    languages = [
        name
        for page in PAGES
        for name in re.findall(r"(?m)^```(\w*)", page.read_text(encoding="utf-8"))[::2]
    ]
    others = [name for name in languages if name not in ("pycon", "console")]
    assert others == ["python", "sh", "python", "sh"]


NEW_FAMILY = """
import pyclf
from pyclf.cli.main import main
for command in (
    "compare weather --models centres", "report weather --models centres -o r.html",
    "train iris --model centres -o m.json",
    "explain m.json iris", "export m.json -o m.py",
):
    assert main(command.split()) == 0
import m
X, y = pyclf.load_dataset("iris").split_target()
assert list(map(m.predict, X)) == pyclf.load("m.json").predict(X)
assert pyclf.NearestCentre().fit(X, y).score(X, y) > 0.9
"""
GUIDE = ROOT / "docs/development.md"


def guide_table(heading):
    """The cells of the table under a heading of the guide, without their outer backticks."""
    section = GUIDE.read_text("utf-8").partition(f"## {heading}\n")[2].partition("\n## ")[0]
    rows = re.findall(r"(?m)^\| (`.*) \|$", section)
    cells = [[cell.replace("\\|", "|") for cell in row.split(" | ")] for row in rows]
    return [[re.sub(r"^(`+)(.*)\1$", r"\2", cell) for cell in row] for row in cells]


def follow_the_guide(copy):
    """Copy the project, and add the guide's model to the copy, step by step."""
    for name in ("pyclf", "tests", "docs", "examples"):
        shutil.copytree(ROOT / name, copy / name, ignore=shutil.ignore_patterns("node_modules"))
    for name in ("README.md", "CHANGELOG.md", "pyproject.toml"):
        shutil.copy(ROOT / name, copy)
    [source] = blocks(GUIDE, "python")
    (copy / "pyclf/models/centres.py").write_text(source, encoding="utf-8")
    for path, below, line in guide_table("Adding a model"):
        text = (copy / path).read_text("utf-8")
        found = re.search(rf"(?m)^( *){re.escape(below)}", text)
        text = f"{text[: found.start()]}{found[1]}{line}\n{text[found.start() :]}"
        (copy / path).write_text(text, "utf-8")


def test_the_guide_adds_a_model_that_works_and_fails_no_test(tmp_path):
    follow_the_guide(tmp_path)
    done = python("-c", NEW_FAMILY, cwd=tmp_path, env={"PYTHONPATH": ""})
    assert done.returncode == 0 and "\n  centres  " in done.stdout, done.stderr
    assert "worked by centres" in (tmp_path / "r.html").read_text(encoding="utf-8")
    # Every test that is run for the new model, and those that look at the package as a whole.
    chosen = "centre or docs_name or test_book or test_restricted and (import or public_names)"
    done = python("-m", "pytest", "-k", chosen, cwd=tmp_path, env={"PYTHONPATH": ""})
    assert done.returncode == 0, done.stdout


@pytest.mark.parametrize("number, chapter", list(enumerate(CHAPTERS, 1)))
def test_every_chapter_has_what_the_guide_lists(number, chapter):
    for paths, _ in guide_table("Adding a chapter"):
        for path in paths.replace("NAME", chapter).replace("NN", f"{number:02}").split("`, `"):
            text = (ROOT / path).read_text("utf-8")
            assert chapter in path or chapter in text, path


def test_every_link_leads_somewhere():
    for page in PAGES:
        for path, anchor in re.findall(
            r"\]\(([\w./-]*)#?([\w-]*)\)", page.read_text(encoding="utf-8")
        ):
            target = page.parent / path if path else page
            assert target.is_file(), (page, path)
            text = target.read_text(encoding="utf-8") if anchor else ""
            headings = re.findall(r"(?m)^#+ (.*)", text.lower())
            anchors = [re.sub(r"[^\w -]", "", heading).replace(" ", "-") for heading in headings]
            assert not anchor or anchor in anchors, (page, anchor)


def test_the_docs_name_every_chapter_example_public_name_and_option():
    book, library, commands, files = (
        (ROOT / "docs" / f"{name}.md").read_text(encoding="utf-8")
        for name in ("book", "library", "commands", "files")
    )
    links = re.findall(r"\]\(\.\./([\w./]+)\)", book)
    for pattern in ("pyclf/chapters/{}.py", "tests/chapters/test_{}.py"):
        paths = [pattern.format(name) for name in CHAPTERS]
        assert [link for link in dict.fromkeys(links) if link in paths] == paths
    assert [path.name for path in EXAMPLES if f"examples/{path.name}" not in links] == []
    assert [name for name in pyclf.__all__ if not re.search(rf"`{name}\b", library)] == []
    helps = "".join(python("-m", "pyclf", command, "--help").stdout for command in COMMANDS)
    flags = re.compile(r"--[a-z][a-z-]*")
    assert set(flags.findall(helps)) - set(flags.findall(commands + files)) == {"--help"}


def flat(text):
    return " ".join(text.split())


def test_every_chapter_names_its_origin_and_the_bibliography_lists_just_those_works():
    listed = re.findall(
        r"(?m)^- (.*?) \((\d{4})\)\.", (ROOT / "docs/bibliography.md").read_text("utf-8")
    )
    prose = [flat(import_module(f"pyclf.chapters.{name}").__doc__) for name in CHAPTERS]
    assert all(" Origin: " in text for text in prose)
    book = " ".join(prose).replace("(Novikoff, 1962)", "Novikoff (1962)")
    for authors, year in sorted(listed, key=lambda work: -len(work[0])):
        assert f"{authors} ({year})" in book
        book = book.replace(f"{authors} ({year})", "")
    assert re.findall(r"\w+ \(\d{4}\)", book) == []


def test_every_chapter_has_a_sum_and_two_questions_that_the_teachers_page_answers():
    questions = (ROOT / "docs/exercises.md").read_text("utf-8").split("\n## ")[1:]
    answers = (ROOT / "docs/teaching.md").read_text("utf-8").split("\n### ")[1:]
    assert len(questions) == len(answers) == len(CHAPTERS)
    for asked, answered in zip(questions, answers):
        assert asked.splitlines()[0] == answered.splitlines()[0] and "**a.**" in asked
        assert [re.findall(r"\*\*(\d)\.", text) for text in (asked, answered)] == [["1", "2"]] * 2


def test_the_ten_weeks_read_every_chapter_in_order():
    weeks = re.findall(r"(?m)^\| \d+ \| (.*?) \|", (ROOT / "docs/teaching.md").read_text("utf-8"))
    assert len(weeks) == 10
    assert ", ".join(weeks).replace("★", "").split(", ") == [
        f"{number} {name}" for number, name in enumerate(CHAPTERS, 1)
    ]
