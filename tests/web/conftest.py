import contextlib
import os
import shutil

import pytest

from serving import SECONDS, Client, Server


@pytest.fixture(scope="session")
def server(tmp_path_factory):
    """One for all the tests of a process. Every `tmp_path` lies under its folder."""
    with Server(tmp_path_factory.getbasetemp()) as running:
        yield running


@pytest.fixture
def join():
    """Opens a link without a browser."""
    with contextlib.ExitStack() as clients:
        yield lambda link, **settings: clients.enter_context(Client(link, **settings))


@pytest.fixture(scope="module")
def browser():
    """Playwright keeps an event loop running, so it must be gone before other tests start one."""
    playwright = pytest.importorskip("playwright.sync_api")
    if not (chromium := shutil.which("chromium") or shutil.which("chromium-browser")):
        pytest.skip("there is no Chromium")
    flags = ["--disable-background-networking", "--disable-component-update", "--disable-quic"]
    flags += ["--no-first-run", "--no-proxy-server"] + ["--no-sandbox"] * (os.geteuid() == 0)
    with playwright.sync_playwright() as driver:
        yield (browser := driver.chromium.launch(executable_path=chromium, args=flags))
        browser.close()


@pytest.fixture
def new_page(browser):
    """Each page has a browser profile of its own. A script's error, or anything that the content
    policy stops, fails the test. Nothing is animated, or axe-core could judge a colour halfway."""
    faults = []

    def on_console(message):
        if "Content Security Policy" in message.text or "Trusted" in message.text:
            faults.append(message.text)

    def make(width=1280, height=800, **settings):
        size = {"width": width, "height": height}
        context = browser.new_context(viewport=size, reduced_motion="reduce", **settings)
        contexts.callback(context.close)
        page = context.new_page()
        page.set_default_timeout(1000 * SECONDS)
        page.on("pageerror", lambda fault: faults.append(fault.stack or fault.message))
        page.on("console", on_console)
        return page

    with contextlib.ExitStack() as contexts:
        yield make
    assert not faults


@pytest.fixture
def page(new_page):
    return new_page()
