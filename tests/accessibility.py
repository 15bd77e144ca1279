"""Runs axe-core on a page."""

import pytest

from support import ROOT

AXE = ROOT / "tests/web/lint/node_modules/axe-core/axe.min.js"


def serious_faults(page):
    """Each as its rule's name, with the elements that break it."""
    if not AXE.exists():
        pytest.skip("Chromium needs axe-core: run `npm --prefix tests/web/lint ci`")
    page.evaluate(AXE.read_text("utf-8") + ";0")
    found = page.evaluate("axe.run({iframes: false, preload: false, resultTypes: ['violations']})")
    return [
        (fault["id"], [(node["target"], node["failureSummary"]) for node in fault["nodes"][:3]])
        for fault in found["violations"]
        if fault["impact"] in ("serious", "critical")
    ]
