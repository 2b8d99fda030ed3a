"""A real browser for tests of pages. Import `browser` and `page` into a test module or conftest."""

import shutil

import pytest

_OFFLINE = ["--disable-background-networking", "--disable-component-update", "--disable-sync"]


@pytest.fixture(scope="module")
def browser():
    playwright = pytest.importorskip("playwright.sync_api", reason="Playwright is not installed")
    found = next(filter(None, map(shutil.which, ("chromium", "google-chrome"))), None)
    if found is None:
        pytest.skip("Chromium is not on PATH")
    with playwright.sync_playwright() as driver:
        chromium = driver.chromium.launch(executable_path=found, args=_OFFLINE, timeout=120_000)
        yield chromium
        chromium.close()


@pytest.fixture
def page(browser):
    """A page of its own. The test fails if a script on it throws."""
    context = browser.new_context(viewport={"width": 1200, "height": 900})
    context.set_default_timeout(120_000)
    tab = context.new_page()
    errors = []
    tab.on("pageerror", errors.append)
    yield tab
    context.close()
    assert errors == []
