"""What a user does on the web page, for its tests."""

import os
from pathlib import Path

from support import ROOT

PAGE = Path(os.environ.get("PYCLF_PAGE", "")).resolve()
PHONE = {"width": 360, "height": 740}
ATTACK = "<img src=x onerror=alert(1)>"


def expect(subject):
    from playwright import sync_api  # without it the tests skip, and must still be collected

    return sync_api.expect(subject)


def go(page, address):
    """Open an address, and return its page."""
    page.evaluate(
        """address => new Promise(done => {
            if (location.hash === "#" + address) done()
            addEventListener("hashchange", () => setTimeout(done), { once: true })
            location.hash = address
        })""",
        address,
    )
    section = page.locator(f"section#{address.split('/')[0].split('?')[0]}")
    expect(section).to_be_visible()
    return section


def button(place, name):
    return place.get_by_role("button", name=name, exact=True)


def saved(page, button):
    """The name and the text of the file that a button downloads."""
    with page.expect_download() as download:
        button.click()
    return download.value.suggested_filename, Path(download.value.path()).read_bytes().decode()


def upload(field, name, content):
    content = content.encode() if isinstance(content, str) else content
    field.set_input_files({"name": name, "mimeType": "text/plain", "buffer": content})


def write(place, source):
    """Replace the text of the first editor in this place."""
    place.locator(".cm-content").first.click()
    place.page.keyboard.press("Control+a")
    place.page.keyboard.insert_text(source)


def ended(place, state="done"):
    """Wait until the job whose outcome stands in this place has ended, and return the place."""
    outcome = place.locator(".outcome:not([data-state=none], [data-state=running])").first
    outcome.wait_for(state="attached")
    assert outcome.get_attribute("data-state") == state, outcome.inner_text()
    return place


def rows_of(table):
    return table.locator("tr").evaluate_all(
        "rows => rows.map(row => [...row.cells].map(cell => cell.textContent))"
    )


def book_code(chapter):
    return (ROOT / f"pyclf/chapters/{chapter}.py").read_text(encoding="utf-8")


def pass_exercise(page, chapter, source=None):
    desk = go(page, f"{chapter}/exercise").locator(".desk")
    write(desk, source or book_code(chapter))
    button(desk, "Check").click()
    expect(ended(desk)).to_contain_text("Passed")
    return desk
