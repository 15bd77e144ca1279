"""The HTML page, as text and in a real browser."""

import os
import re
import shlex
import shutil
from html.parser import HTMLParser

import pytest

from support import cli, cli_json

HOSTILE = "<img src=x onerror=alert(1)>"
NAMES = f"""
name: "深海 </title><script>alert(1)</script>"
components:
  Card:
    items:
      c01: {{points: 14, name: "{HOSTILE}"}}
      c02: {{points: 9, name: ジンベエザメ}}
      c03: {{points: 6, name: "$5 or $\\\\frac"}}
"""


class Page(HTMLParser):
    def __init__(self, path):
        super().__init__()
        self.tags, self.attributes, self.texts = [], [], []
        self.feed(path.read_text("utf-8"))

    def handle_starttag(self, tag, attributes):
        self.tags.append(tag)
        self.attributes += attributes

    def handle_data(self, data):
        self.texts.append((self.lasttag, data))


@pytest.fixture(params=["simulate", "compare", "sweep"])
def command(request, variant, cards):
    return {
        "simulate": ["simulate", variant(NAMES), "--set", "luck=4"],
        "compare": ["compare", cards, variant(NAMES), "--set", "luck=4", "--set-b", "rounds=3"],
        "sweep": ["sweep", variant(NAMES), "--vary", "rounds=1..3"],
    }[request.param]


def test_a_page_is_self_contained_keeps_names_as_text_and_says_how_to_repeat_it(command, tmp_path):
    path = tmp_path / "report.html"
    result = cli_json(*command, "--games", 300, "--players", 3, "--report", path)
    page = Page(path)
    texts = [text for _, text in page.texts]
    assert page.tags.count("script") == 1 and "img" not in page.tags
    assert page.tags.count("svg") > 3 and HOSTILE in texts
    links = [value for name, value in page.attributes if name.endswith(("src", "href"))]
    assert all(link.startswith("#") for link in links)
    assert set(result["findings"]) <= set(texts)
    assert ("text", "deal") in page.texts and any("shuffle deck" in text for text in texts)
    (repeat,) = (text for text in texts if text.startswith("boardwright "))
    assert cli_json(*shlex.split(repeat)[1:])["findings"] == result["findings"]


def test_the_phase_graph_has_an_arrow_for_each_way_on(variant, tmp_path):
    rules = "phases: {play: {next: [{if: count(deck) < 3, to: play}, {to: end}]}}"
    cli("simulate", variant(rules), "--games", 1, "--report", tmp_path / "report.html")
    page = Page(tmp_path / "report.html")
    assert page.attributes.count(("class", "arrow")) == 3
    assert ("text", "if count(deck) < 3 → play") in page.texts


@pytest.fixture
def browser():
    playwright = pytest.importorskip("playwright.sync_api")
    if not (chromium := shutil.which("chromium") or shutil.which("chromium-browser")):
        pytest.skip("there is no Chromium")
    flags = ["--disable-background-networking", "--disable-component-update", "--disable-quic"]
    flags += ["--no-first-run"] + ["--no-sandbox"] * (os.geteuid() == 0)
    with playwright.sync_playwright() as driver:
        yield (browser := driver.chromium.launch(executable_path=chromium, args=flags))
        browser.close()


def test_in_a_browser_the_table_sorts_and_the_page_fits_a_phone(browser, variant, tmp_path):
    path = tmp_path / "report.html"
    result = cli_json("simulate", variant(NAMES), "--games", 2000, "--seed", 1, "--report", path)
    page, events = browser.new_page(viewport={"width": 360, "height": 700}), []
    for event in "console", "pageerror", "dialog":
        page.on(event, lambda what: events.append(what))
    page.goto(path.as_uri())

    def press(heading):
        page.locator("#items").get_by_role("button", name=re.compile(f"^{heading}")).click()
        return page.locator("#items td:first-child").all_text_contents()

    def titles(key):
        return [item["title"] for item in sorted(result["items"], key=lambda item: item[key])]

    assert press("Effect") == titles("effect")
    assert press("Effect")[:2] == [HOSTILE, "ジンベエザメ"]
    assert press("Win rate when played") == titles("win_rate_when_played")[::-1]
    plain = [title for title in press("Item") if title.startswith("c")]
    assert plain == sorted(plain)
    labels = page.locator("figure text").all_text_contents()
    assert "ジンベエザメ" in labels and "$5 or $\\frac" in labels
    assert page.evaluate("document.documentElement.scrollWidth") <= 360
    assert events == []
