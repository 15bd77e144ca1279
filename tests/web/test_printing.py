"""The print page, measured in Chromium."""

import re

import pytest

from accessibility import serious_faults

PIXELS = 96 / 25.4  # to the millimetre
POINTS = 72 / 25.4


def open_print_page(server, page, game, seats=2):
    page.goto(server.table(game, ["link"] * seats, seed=1).seats[0] + "print")
    page.wait_for_selector(".sheet")


def test_every_copy_is_printed_at_real_size_on_both_papers(server, page):
    open_print_page(server, page, "hanabi")
    assert page.inner_text("#count") == "50 cards on 6 sheets."
    assert page.locator('[data-title="Red 1"]').count() == 3
    assert serious_faults(page) == []
    for paper, size in ("a4", (210, 297)), ("letter", (215.9, 279.4)):
        page.emulate_media(media="screen")
        page.check(f"[value={paper}]")
        page.emulate_media(media="print")
        sheet = page.locator(".sheet").first
        boxes = [card.bounding_box() for card in sheet.locator(".card-face").all()]
        assert len(boxes) == 9 and sheet.locator(".cut").count() == 8
        for box in boxes:
            assert (box["width"], box["height"]) == pytest.approx(
                (63 * PIXELS, 88 * PIXELS), abs=0.1
            )
        pdf = page.pdf(prefer_css_page_size=True)
        pages = re.findall(rb"/MediaBox \[0 0 ([\d.]+) ([\d.]+)\]", pdf)
        assert [[float(side) / POINTS for side in each] for each in pages] == [
            pytest.approx(size, abs=0.5)
        ] * 6


def test_backs_lie_behind_their_fronts(server, page):
    open_print_page(server, page, "louis14")
    for box in page.locator("[name=deck]:checked").all()[::-1]:
        if not box.evaluate("box => box.parentNode.innerText").strip().startswith("Mission"):
            box.uncheck()
    page.check("[name=backs]")
    assert page.inner_text("#count") == "40 cards on 5 sheets."
    assert not page.is_visible("#crowded")
    backs = page.locator(".sheet").nth(5).locator(".sheet-card")  # A19, A20, B01, B02…
    levels = [back.get_attribute("aria-label").split()[-1] for back in backs.all()[:3]]
    assert levels == ["Medium.", "Light.", "Light."]


def test_text_stays_text_and_too_much_of_it_is_pointed_out(server, page, tmp_path):
    name = "</script><img src=x>"
    (rules := tmp_path / "long.yaml").write_text(
        "players: 2\ncomponents:\n  Card:\n    fields: {name: text, lore: text}\n"
        f"    items: {{a: {{name: '{name}', lore: {'word ' * 600}}}, "
        f"b: {{lore: {'word ' * 90}}}}}\n"
        "table: {deck: {zone: Card, starts_with: all}}\n"
        "phases: {play: {do: each do choose c in deck do shuffle deck, next: end}}\n"
    )
    open_print_page(server, page, str(rules))
    assert page.locator(".card-title").first.inner_text() == name
    assert f"on {name}. Give" in page.inner_text("#crowded")
