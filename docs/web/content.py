"""The pages, made from the chapters, their laws and examples, the figures and the docs."""

from __future__ import annotations

import re
from collections.abc import Iterator
from html import escape, unescape
from typing import NamedTuple

from bridge.lessons import BORROWED, LESSONS
from credits import licences_page
from docstrings import SourceFile
from documents import ROOT, read, sections, with_formulas
from sentences import Context, typeset

from pyclf.course.blanks import CHAPTERS

HELPERS = [path.stem for path in sorted((ROOT / "pyclf/maths").glob("[a-z]*.py"))]
LINKS = {
    **{f"{name}.py": name for name in CHAPTERS},
    **{f"maths/{name}.py": f"helpers/{name}" for name in HELPERS},
}


class Page(NamedTuple):
    address: str
    title: str
    html: str


class Chapter(NamedTuple):
    name: str
    title: str  # with its number
    opening: str  # the paragraph of docs/book.md, as HTML
    figure: str
    examples: dict[str, str]  # what each is about, by its file's name

    def source(self) -> SourceFile:
        return SourceFile(f"pyclf/chapters/{self.name}.py", self.name, LINKS)


def chapters_of(book: dict[str, str]) -> list[Chapter]:
    """The chapters, from the numbered sections of docs/book.md."""
    titles = [title for title in book if title[:1].isdigit()]
    link_lines = re.findall(r"(?m)^\[Read\].*", read("docs/book.md"))
    assert len(titles) == len(CHAPTERS), "docs/book.md needs a section for each chapter"
    chapters = []
    for name, title, links in zip(CHAPTERS, titles, link_lines):
        opening, figure, *_ = re.findall(r"(?s)<p>.*?</p>", book[title])
        examples = re.findall(r"\[([^]]+)\]\(\.\./examples/(\w+\.py)\)", links)
        about = {file: words for words, file in examples}
        chapters.append(Chapter(name, unescape(title), opening, figure[3:-4], about))
    return chapters


def lesson_link(name: str) -> str:
    """The address of the setting in Play that shows a chapter's lesson, or "" if there is none."""
    model = BORROWED.get(name, name)
    return f"#play?data={LESSONS[model].data}&amp;model={model}" if model in LESSONS else ""


def chapter_page(chapter: Chapter, before: str, after: str) -> Page:
    name, source, play = chapter.name, chapter.source(), lesson_link(chapter.name)
    laws = SourceFile(f"tests/chapters/test_{name}.py", name, LINKS)
    parts = {"Read": f"#{name}", "Code": f"#{name}/code", "Example": f"#{name}/example"}
    parts.update({"Play": play, "Write it yourself": f"#{name}/exercise"})
    parts.update({"Pencil": f"#pencil/{name}"})
    links = " ".join(f'<a href="{to}">{words}</a>' for words, to in parts.items() if to)
    examples = "".join(
        f"<details {'open' * (i == 0)}><summary>{escape(words[0].upper() + words[1:])}</summary>"
        f'<div data-island="example" data-name="{file}"></div></details>'
        for i, (file, words) in enumerate(chapter.examples.items())
    )
    lesson = LESSONS.get(BORROWED.get(name, name))
    advice = typeset(lesson.advice, Context()) if lesson else ""
    watch = f'<h2>Watch it</h2><p><a href="{play}">Open its lesson in Play.</a> {advice}</p>'
    html = f"""
<p class="parts">{links}</p>
<div class="text">
<div class="opening">{with_formulas(chapter.opening, Context())}{chapter.figure}</div>
<div class="docstring">{source.prose(with_functions=True)}</div>
<div class="answer"><h2 id="{name}/code">The whole code</h2>{source.code()}</div>
<div class="rest">
<h2 id="{name}/laws">The laws</h2>
<p>These tests hold for any data. <code>hypothesis</code> makes up the inputs.</p>
<details><summary>Show the laws</summary>{laws.code()}</details>
<h2 id="{name}/example">Run the example</h2>
{examples}
{watch * bool(lesson)}
<p class="steps"><a href="#{before}">← Back</a>
<a href="#{name}/exercise" class="button main">Write it yourself</a>
<a href="#{after}">Next →</a></p>
</div>
</div>
<div class="desk" id="{name}/exercise" data-island="exercise" data-name="{name}"></div>"""
    return Page(name, chapter.title, html)


def start_page(chapters: list[Chapter], needs: str) -> Page:
    questions = [re.split(r"(?<=[.?])\s", chapter.opening[3:])[0] for chapter in chapters]
    items = [
        f'<li><a href="#{chapter.name}">{escape(chapter.title)}</a> {question}</li>'
        for chapter, question in zip(chapters, questions)
    ]
    start = sections("docs/web/start.md")
    html = f"""{start[""]}<h2>Contents</h2>{start["Contents"]}
<ul class="listing">{"".join(items)}</ul><h2>Before you start</h2>{needs}"""
    return Page("start", "Classification, in plain Python", html)


def pencil_exercises(chapters: list[Chapter]) -> Iterator[str]:
    (_, opening), *exercises = sections("docs/exercises.md").items()
    assert len(exercises) == len(chapters), "docs/exercises.md needs a section for each chapter"
    yield opening
    for chapter, (title, html) in zip(chapters, exercises):
        yield f'<h2 id="pencil/{chapter.name}"><a href="#{chapter.name}">{title}</a></h2>'
        yield with_formulas(html, chapter.source().context)


def helpers() -> Iterator[str]:
    yield "<p>The chapters and your answers may use these. They take numbers and give numbers.</p>"
    for name in HELPERS:
        source = SourceFile(f"pyclf/maths/{name}.py", f"helpers/{name}", LINKS)
        yield from (f'<h2 id="helpers/{name}">{name}</h2>', source.prose(), source.code())


def glossary() -> str:
    """Only the meanings hold formulas. The I of "type I error" is none."""
    html = sections("docs/glossary.md")[""]
    html = re.sub(r"<tr>\n<td>(.*)</td>\n<td>", r'<tr><th>\1</th>\n<td class="also">', html)
    return with_formulas(html, Context())


def notation(html: str) -> str:
    """In its table, what stands in backticks is a formula, and is set as the chapters set it."""
    above, table, below = re.split(r"(?s)(<table>.*</table>)", html)
    table = re.sub(r"<code>(\w\w+|[^<]*\W[^<]*)</code>", r"\1", table)
    return above + with_formulas(table, Context()) + below


def pages(chapters: list[Chapter], book: dict[str, str], inputs: list[str]) -> list[Page]:
    """Every page, in the order of the contents. `inputs` are the files in the page's script."""
    names = ["start", *CHAPTERS, "glossary"]
    bibliography = sections("docs/bibliography.md")
    return [
        start_page(chapters, book["Before you start"]),
        Page("play", "Play", '<div data-island="play"></div>'),
        Page("data", "Your own CSV", '<div data-island="data"></div>'),
        *map(chapter_page, chapters, names, names[2:]),
        Page("glossary", "Glossary", glossary()),
        Page("notation", "Notation", notation(book["Notation"])),
        Page("pencil", "Pencil exercises", "\n".join(pencil_exercises(chapters))),
        Page("helpers", "The helpers", "\n".join(helpers())),
        Page(
            "bibliography",
            "Bibliography",
            "".join(f"<h2>{title}</h2>{html}" for title, html in bibliography.items() if title),
        ),
        Page("licences", "Licences", licences_page(inputs)),
    ]
