"""The text of the web page, and finding one's way in it."""

import ast
import json
import re

import pytest
from content import HELPERS
from steps import PAGE, PHONE, button, expect, go
from support import CHAPTERS, ROOT

# The text of an element, with each formula as its source, and without the code that was put in.
TEXT = """element => {
    const copy = element.cloneNode(true)
    for (const it of copy.querySelectorAll("math")) it.replaceWith(it.getAttribute("alttext"))
    for (const it of copy.querySelectorAll(".beside")) it.remove()
    return copy.textContent
}"""


def squeezed(text):
    return re.sub(r"[\s`]", "", text)


def docstring_text(path):
    """Without what only marks a heading, a table's columns, a list or a block of code."""
    docstring = ast.get_docstring(ast.parse((ROOT / path).read_text("utf-8")), clean=False)
    return re.sub(r"(?m)^[- ]+$|^  - |:(?=:$)", "", docstring)


def test_every_page_fits_a_phone_and_every_link_leads_somewhere(page):
    assert PAGE.stat().st_size <= 12_000_000
    page.set_viewport_size(PHONE)
    page.evaluate("document.querySelectorAll('details').forEach(it => it.open = true)")
    cut_off = """all => all.filter(it => {
        const frame = it.closest(".equation > div, p, li, td").getBoundingClientRect()
        return it.getBoundingClientRect().right > frame.right + 1
    }).map(it => it.getAttribute("alttext"))"""
    for address in page.eval_on_selector_all("section", "all => all.map(it => it.id)"):
        section = go(page, address)
        assert page.evaluate("document.documentElement.scrollWidth") <= 360, address
        assert not section.locator("math").evaluate_all(cut_off), address
        if address in CHAPTERS:
            parts = [".equation math", "h2", ".opening img", "pre.python", ".rest .cm-editor"]
            assert all(section.locator(part).count() for part in parts), address
    links = page.eval_on_selector_all("a", "all => all.map(it => it.hash.split('?')[0])")
    places = page.eval_on_selector_all("[id]", "all => all.map(it => '#' + it.id)")
    assert set(links) <= set(places) and len(places) == len(set(places))
    assert page.evaluate("""[...document.fonts].map(font => font.status)""") == ["loaded"]


def test_every_pages_text_equals_its_source(page):
    for name in CHAPTERS:
        shown = page.locator(f"#{name} .docstring").evaluate(TEXT)
        assert squeezed(shown) == squeezed(docstring_text(f"pyclf/chapters/{name}.py")), name
    helpers = squeezed(page.locator("#helpers").evaluate(TEXT))
    assert all(squeezed(docstring_text(f"pyclf/maths/{name}.py")) in helpers for name in HELPERS)
    markup = r"(?m)^#+ |^- |^```\w*|\*\*|</?(details|summary)>|^[-|]+$|\\?\|"
    for address, name in [("pencil", "exercises"), ("glossary", "glossary")]:
        source = (ROOT / f"docs/{name}.md").read_text("utf-8")
        source = re.sub(markup, "", re.sub(r"\[([^][]+)\]\([\w./#-]+\)", r"\1", source))
        shown = page.locator(f"#{address}").evaluate(TEXT)
        assert re.sub(r"\*\*|\|", "", squeezed(shown)) == squeezed(source), address
    openings = re.findall(
        r"(?s)\n## \d+\..*?\n\n(.*?)\n\n", (ROOT / "docs/book.md").read_text("utf-8")
    )
    shown = [page.locator(f"#{name} .opening").evaluate(TEXT) for name in CHAPTERS]
    assert list(map(squeezed, shown)) == list(map(squeezed, openings))


def test_a_number_leads_to_its_equation_and_back_to_the_readers_place(page):
    link = go(page, "logistic").locator("a.reference", has_text="(1)").last
    link.scroll_into_view_if_needed()
    page.wait_for_timeout(100)
    place = page.evaluate("scrollY")
    link.click()
    expect(page.locator("[id='logistic/1']")).to_be_in_viewport()
    assert page.evaluate("scrollY") < place
    page.go_back()
    expect(link).to_be_in_viewport()
    page.click("nav a[href='#baseline']")
    expect(page.locator("#baseline h1")).to_be_in_viewport()
    page.go_back()
    expect(link).to_be_in_viewport()
    assert page.evaluate("scrollY") == place


@pytest.mark.parametrize(
    "query, title",
    [
        ("regularization", "Regularisation"),
        ("nearest neighbor", "Nearest neighbours"),
        ("k-nn", "Glossary"),
        ("Novikoff", "Glossary|perceptron"),
        ("cross-entropy", "Glossary"),
    ],
)
def test_search_starts_at_its_best_hit_in_any_spelling(page, query, title):
    go(page, "svm/code")
    page.fill("#search", query)
    first = page.locator("#found a").first
    expect(first).to_be_in_viewport()
    assert re.search(title, first.locator("b").text_content())
    first.click()
    expect(page.locator("section:visible h1")).to_have_text(re.compile(title))
    assert page.input_value("#search") == ""


def test_search_is_near_by_keyboard_and_not_behind_the_contents(page):
    go(page, "tree")
    for _ in range(2):
        page.keyboard.press("Shift+Tab")
    page.keyboard.type("gini")
    for _ in range(2):
        page.keyboard.press("Tab")
    expect(page.locator("#found a").first).to_be_focused()
    page.set_viewport_size(PHONE)
    button(page, "Contents").click()
    expect(page.locator("nav")).to_be_visible()
    page.fill("#search", "entropy")
    expect(page.locator("nav")).to_be_hidden()
    expect(page.locator("#found a").first).to_be_in_viewport()


def test_printing_opens_no_answer(page):
    go(page, "pencil")
    page.pdf()
    assert page.locator("#pencil details[open]").count() == 0


def test_the_header_has_a_colour_in_old_browsers_too(page):
    style = page.evaluate("document.querySelector('style').textContent")
    assert not re.search(r"light-dark\(|:has\(|color-mix\(|&", style)
    colours = set()
    for _ in range(2):
        colours.add(page.locator("header").evaluate("it => getComputedStyle(it).backgroundColor"))
        page.click("#theme")
    assert len(colours) == 2 and all(colour.startswith("rgb(") for colour in colours)


def test_a_copy_carries_the_licences_of_its_parts(page):
    text = page.locator("#licences").text_content()
    for path in (ROOT / "docs/web/licences").iterdir():
        assert path.read_text("utf-8").strip() in text, path.name
    libraries = json.loads((ROOT / "docs/web/package.json").read_bytes())["dependencies"]
    for name in set(libraries) - {"esbuild", "markdown-it"}:  # which only the build uses
        assert f"{name} {libraries[name]}" in text.lower(), name
    assert "creativecommons.org/licenses/by/4.0" in text and "SIL OPEN FONT LICENSE" in text


def test_the_policy_forbids_the_page_and_python_to_send_anything(page):
    """A data: address needs no network, so only the policy can refuse it."""
    assert page.evaluate("fetch('data:,x').then(() => 'sent', () => 'refused')") == "refused"
    expect(page.locator("#python")).to_have_text("Python is ready")
    sending = """() => {
        const r = new XMLHttpRequest()
        try { r.open('GET', 'data:,x', false); r.send(); return r.status }
        catch { return 'refused' }
    }"""
    assert page.workers[0].evaluate(sending) == "refused"
