"""A real browser for the pages: the Chromium on PATH, driven by Playwright."""

import shutil
from contextlib import contextmanager
from typing import NamedTuple

import pytest

_NAMES = ("chromium", "chromium-browser", "google-chrome", "chrome")


class Visit(NamedTuple):
    page: object
    requests: list[str]
    """Everything that the page asked for, itself included. None of it leaves the machine."""
    complaints: list[str]
    """Console messages, dialogs and script errors."""


@contextmanager
def chromium():
    """The browser, or a skipped test if there is none."""
    playwright = pytest.importorskip("playwright.sync_api", reason="needs the `dev` extra")
    executable = next(filter(None, map(shutil.which, _NAMES)), None)
    if executable is None:
        pytest.skip("needs Chromium or Chrome on PATH")
    with playwright.sync_playwright() as driver:
        browser = driver.chromium.launch(executable_path=executable)
        try:
            yield browser
        finally:
            browser.close()


@contextmanager
def visit(browser, file, width=1200, **options):
    """Open a file, offline, as a reader would."""
    viewport = {"width": width, "height": 800}
    with browser.new_context(viewport=viewport, offline=True, **options) as context:
        page = context.new_page()
        seen = Visit(page, [], [])
        page.on("request", lambda request: seen.requests.append(request.url))
        page.on("console", lambda message: seen.complaints.append(message.text))
        page.on("pageerror", lambda error: seen.complaints.append(str(error)))
        page.on("dialog", lambda box: (seen.complaints.append(box.message), box.dismiss()))
        page.goto(file.as_uri())
        yield seen
