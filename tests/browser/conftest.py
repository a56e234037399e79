"""A real Chromium from the PATH. Without one these tests fail."""

import shutil

import pytest
from playwright.sync_api import sync_playwright

LAPTOP = {"width": 1280, "height": 620}


@pytest.fixture(scope="session")
def chromium():
    path = shutil.which("chromium") or shutil.which("google-chrome")
    assert path, "install Chromium"
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=path)


@pytest.fixture
def page(chromium):
    """A tab on a small laptop, whose scripts must not fail, nor reach beyond this computer."""
    permissions = ["clipboard-read", "clipboard-write"]
    with chromium.new_context(viewport=LAPTOP, permissions=permissions) as context:
        page, faults, addresses = context.new_page(), [], []
        page.on("pageerror", lambda error: faults.append(error))
        page.on("request", lambda request: addresses.append(request.url[:80]))
        yield page
    assert faults == []
    assert [a for a in addresses if not a.startswith(("http://127.0.0.1:", "file:", "data:"))] == []
