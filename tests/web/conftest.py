"""The web page in Chromium, offline, from a file. `PYCLF_PAGE` is the page that was built."""

import re
import shutil

import pytest
from steps import PAGE


@pytest.fixture(scope="module")
def browser():
    api = pytest.importorskip("playwright.sync_api")
    if not PAGE.is_file() or not shutil.which("chromium"):
        pytest.skip("needs Chromium and PYCLF_PAGE")
    api.expect.set_options(timeout=120_000)
    with api.sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=shutil.which("chromium"))


@pytest.fixture
def page(browser):
    """Whatever a test does, the page has no error, and asks for nothing but itself."""
    context, faults = browser.new_context(offline=True), []
    context.on("request", lambda it: re.match("file|data|blob", it.url) or faults.append(it.url))
    page = context.new_page()
    page.set_default_timeout(120_000)
    page.on("pageerror", lambda error: faults.append(error))
    page.goto(PAGE.as_uri())
    yield page
    attacks = page.locator("img[src=x]").count()
    context.close()
    assert not faults and not attacks
