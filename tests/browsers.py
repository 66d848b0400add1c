"""Fixtures that drive Chromium: the one in TUSSLE_CHROMIUM, or else the one on the PATH.

Playwright's sync API keeps an event loop running in this thread while it is open, which would
break async tests. So it is closed after each module: keep async tests out of those that use it.
"""

import os
import shutil
from urllib.parse import urlsplit

import pytest

NAMES = ("chromium", "chromium-browser", "google-chrome", "google-chrome-stable")
PATIENCE_MS = 20_000

# Each new window would start two pages for its address bar and a spare process, which takes as long
# as the page under test. This switch replaces Playwright's own, so it repeats what matters of that.
UNWANTED = (
    *("WebUIOmniboxPopup", "WebUIOmniboxAimPopup", "WebUIOmniboxFullPopup", "InitialWebUI"),
    *("WebUIReloadButton", "PreloadTopChromeWebUI", "SpareRendererForSitePerProcess"),
    *("MediaRouter", "OptimizationHints", "NetworkTimeServiceQuerying", "PreconnectToSearch"),
    *("AimEnabled", "LensOverlay", "HttpsUpgrades", "HttpsFirstBalancedModeAutoEnable"),
    *("PaintHolding", "DestroyProfileOnBrowserClose", "ThirdPartyStoragePartitioning"),
)


def chromium_path():
    found = os.environ.get("TUSSLE_CHROMIUM") or next(filter(None, map(shutil.which, NAMES)), None)
    if not found:
        pytest.fail("The page tests need Chromium. Install it, or name it in TUSSLE_CHROMIUM.")
    return found


@pytest.fixture(scope="module")
def browser():
    from playwright.sync_api import expect, sync_playwright

    expect.set_options(timeout=PATIENCE_MS)
    path = chromium_path()
    with sync_playwright() as playwright:
        args = ["--disable-gpu", f"--disable-features={','.join(UNWANTED)}"]
        browser = playwright.chromium.launch(executable_path=path, args=args)
        yield browser
        browser.close()


@pytest.fixture
def open_page(browser):
    """Makes a page, given the options of a Playwright context, such as `viewport`.

    The test fails if the page logs an error, opens a dialog or asks anything of another host. A
    test that expects one of these takes it out of `page.faults`. `page.urls` has every request.
    """
    pages = []

    def open_page(**options):
        page = browser.new_context(**options).new_page()
        page.set_default_timeout(PATIENCE_MS)
        page.faults, page.urls = [], []

        def on_request(request):
            page.urls.append(request.url)
            url = urlsplit(request.url)
            local = url.scheme in ("file", "data", "blob")
            if not (local or url.hostname in ("127.0.0.1", "localhost")):
                page.faults.append(f"A request to another host: {request.url}")

        def on_console(message):
            if message.type == "error":
                page.faults.append(message.text)

        def on_dialog(dialog):
            page.faults.append(f"A dialog: {dialog.message}")
            dialog.dismiss()

        page.on("request", on_request)
        page.on("console", on_console)
        page.on("dialog", on_dialog)
        page.on("pageerror", lambda error: page.faults.append(error.stack or error.message))
        pages.append(page)
        return page

    yield open_page
    faults = [fault for page in pages for fault in page.faults]
    for page in pages:
        page.context.close()
    assert faults == []


@pytest.fixture
def page(open_page):
    return open_page()
