"""Whole games in Chromium, played only by the mouse, a finger or the keys."""

import itertools
import json
import random
import re

import pytest

import boardwright
from accessibility import serious_faults
from serving import SECONDS, fetch
from support import ROOT

MARKET_TOWN = ROOT / "tests/web/scene/market_town.yaml"
PHONE = {"width": 390, "height": 800, "has_touch": True, "is_mobile": True}
NAME = ":scope > .visually-hidden"  # what a screen reader says of a thing

# The middle of one legal pick once it is in sight, with whatever else lies on top of it there.
AIM = """([share, clicks]) => {
  const table = document.getElementById("table");
  if (window.clicks < clicks) return false; // a tap becomes a click only some time later
  if (table.dataset.state !== "asking") return table.dataset.state === "over" && { over: true };
  const picks = [...table.querySelectorAll("[data-pick]")];
  const pick = picks[Math.floor(share * picks.length)];
  pick.scrollIntoView({ block: "nearest" });
  const box = pick.getBoundingClientRect();
  const [x, y] = [box.x + box.width / 2, box.y + box.height / 2];
  const top = document.elementFromPoint(x, y);
  return { x, y, label: pick.textContent, cover: pick.contains(top) ? null : top?.className ?? "" };
}"""
COUNT_CLICKS = """() => {
  window.clicks = 0;
  addEventListener("click", (window.count ??= () => window.clicks++), { capture: true });
}"""


def opened(page, link, state="asking"):
    page.goto(link)
    page.wait_for_selector(f"#table[data-state={state}]")
    return page


def play_out(page, seed, press=None, most=1000):
    """Clicks legal picks at random, and gives the number of clicks once the page is at rest."""
    rng = random.Random(seed)
    page.evaluate(COUNT_CLICKS)
    for clicks in itertools.count():
        aim = page.wait_for_function(AIM, arg=[rng.random(), clicks], polling=10).json_value()
        if aim.get("over") or clicks == most:
            return clicks
        assert aim["cover"] is None, aim
        (press or page.mouse.click)(aim["x"], aim["y"])


def thing(page, name):
    return page.locator(f'[data-thing="{name}"]')


def pick(page, name):
    page.locator(f'[data-thing="{name}"][data-pick]').click()


def lit(page):
    page.wait_for_selector("#table[data-state=asking]")
    return set(page.eval_on_selector_all(".lit", "all => all.map((one) => one.dataset.thing)"))


def assert_sheet_is_the_records(page, links, game):
    """The server's record, played again by the engine alone, must give the scores on the page."""
    page.wait_for_selector("#table[data-state=over]")
    record = fetch(links.host + "record").body.decode()
    end = game.load_state(record)
    assert end.is_over
    assert page.locator(".result .total td").all_inner_texts() == [*map(str, end.scores)]
    assert page.locator(".result .total .winner").count() == len(end.winners)
    return json.loads(record)


def test_finspan_by_mouse(server, new_page):
    links = server.table("finspan", ["link", "random"], seed=1, names=["Ada"])
    page = opened(new_page(), links.seats[0])
    assert play_out(page, 1, most=30) == 30
    assert serious_faults(page) == []
    play_out(page, 2)
    record = assert_sheet_is_the_records(page, links, boardwright.load("finspan"))
    turns = [step for step in record["steps"] if re.match("0: (play|dive) ", step)]
    assert len(turns) >= 24


def test_louis_xiv_on_a_phone(server, new_page):
    expect = pytest.importorskip("playwright.sync_api").expect
    links = server.table("louis14", ["link", "random", "random"], seed=1)
    page = opened(new_page(**PHONE), links.seats[0])
    assert play_out(page, 1, page.touchscreen.tap, most=25) == 25
    assert page.evaluate("document.documentElement.scrollWidth") == PHONE["width"]
    for name in "Player 3", "Player 1":  # the row of players leads to each, and stays in sight
        (button := page.locator(".roster button", has_text=name)).tap()
        place = page.locator(".player h2", has_text=name)
        for each in place, button:
            expect(each).to_be_in_viewport(timeout=1000 * SECONDS)
    scrolled = page.evaluate("scrollY")
    page.get_by_role("button", name="Hint").focus()
    assert page.evaluate("scrollY") == scrolled
    assert serious_faults(page) == []
    play_out(page, 2, page.touchscreen.tap)
    assert_sheet_is_the_records(page, links, boardwright.load("louis14", 3))


@pytest.mark.parametrize("seat", range(3))
def test_after_picks_made_at_once_the_bar_has_those_of_both_others(server, page, seat):
    seats, names = ["random"] * 3, ["Ada", "Bruno", "Chen"]
    seats[seat] = "link"
    opened(page, server.table("lanterns", seats, seed=1, names=names).seats[seat])
    play_out(page, 1, most=2)
    told = page.locator(".recent .who").all_inner_texts()
    assert len(told) == len(set(told)) == 2 and names[seat] not in told


def test_hex_is_won_by_joining_two_sides(server, page):
    links = server.table("hex", ["screen"] * 2, options={"size": 5}, names=["Ada", "Bruno"])
    opened(page, links.screen)
    assert len(lit(page)) == 25
    for row in range(1, 5):
        pick(page, f"Cell:cell_3_{row}")
        pick(page, f"Cell:cell_1_{row}")
    page.wait_for_selector("#table[data-state=asking]")
    thing(page, "Cell:cell_3_1").click()
    assert "stone" in page.locator(".dock-notice p").first.inner_text()
    pick(page, "Cell:cell_3_5")
    assert page.locator(".result h2").inner_text() == "Ada wins"
    assert serious_faults(page) == []


def test_chess_with_a_change_of_mind_an_undo_and_scholars_mate(server, page):
    def square(name):
        return f"Square:square_{'abcdefgh'.index(name[0]) + 1}_{name[1]}"

    def move(*moves):
        for start, end in map(str.split, moves):
            pick(page, square(start))
            pick(page, square(end))

    links = server.table("chess", ["screen"] * 2, names=["Ada", "Bruno"])
    opened(page, links.screen)
    assert lit(page) == {square(name) for name in ["b1", "g1", *(f"{f}2" for f in "abcdefgh")]}
    pick(page, square("g1"))
    assert lit(page) == {square("f3"), square("h3")}
    thing(page, square("e2")).click()
    pick(page, square("e4"))
    assert "Ada" in page.locator(".recent .who").inner_text()
    assert "touched" in thing(page, square("e4")).get_attribute("class")
    move("a7 a5")
    page.wait_for_selector(f'[data-thing="{square("d2")}"][data-pick]')
    page.get_by_role("button", name="Undo").click()
    pick(page, square("a6"))
    move("f1 c4", "b7 b6", "d1 h5", "g8 f6")
    assert square("h5") in lit(page)
    assert re.search("Ada.*Queen", thing(page, square("h5")).locator(NAME).text_content())
    assert serious_faults(page) == []
    move("h5 f7")
    assert page.locator(".result h2").inner_text() == "Ada wins"


def test_a_piece_with_one_move_is_taken_up_like_any_other(server, page):
    king, ahead, knight = (f"Square:square_{place}" for place in ("5_1", "5_2", "7_1"))
    opened(page, server.table("chess", ["screen"] * 2).screen)
    for place in "5_2", "5_4", "1_7", "1_6":
        pick(page, f"Square:square_{place}")
    pieces = lit(page)
    pick(page, king)
    assert lit(page) == {ahead}
    thing(page, king).click()
    assert lit(page) == pieces
    pick(page, king)
    thing(page, knight).click()
    assert len(lit(page)) == 3
    thing(page, king).click()
    page.get_by_role("button", name="Put it down").wait_for()
    pick(page, ahead)
    assert "Square:square_1_6" in lit(page)
    assert "King" in thing(page, ahead).locator(NAME).text_content()


def test_hanabi_between_two_browsers(server, new_page):
    links = server.table("hanabi", ["link", "link"], seed=1, names=["Ada", "Bruno"])
    ada = opened(new_page(), links.seats[0])
    bruno = opened(new_page(**PHONE), links.seats[1], "waiting")
    hand = boardwright.load("hanabi").new_state(1).view(0)["players"][1]["hand"]
    colour = hand[0].partition("_")[0].capitalize()

    def labels(page, place):
        return page.locator(f"{place} .card.thing").locator(NAME).all_text_contents()

    ada.locator('[data-pick="tell_colour p1"]').click()
    ada.locator(f'[data-pick="{colour.lower()}"]').click()
    bruno.wait_for_selector(".own .clue")
    ada.wait_for_selector(".ring .clue")
    for name, own, seen in zip(hand, labels(bruno, ".own"), labels(ada, ".ring"), strict=True):
        assert name.replace("_", " ").capitalize() in seen
        assert not re.search(r"\d", own.partition("Known")[0])
        for label in own, seen:
            assert (colour in label.partition("Known")[2]) == name.startswith(colour.lower())
    assert serious_faults(bruno) == []

    bruno.locator(".own .card.thing").first.click()  # it may be played or discarded
    bruno.locator('[data-pick="discard hidden"]').click()
    for turn in range(50):  # blind play soon burns the fuses
        page = (ada, bruno)[turn % 2]
        page.wait_for_selector("#table:not([data-state=waiting])")
        if page.locator("#table[data-state=over]").count():
            break
        if page.locator(".choices .filter").count():  # with all hints in hand, none may discard
            page.locator(".choices .filter").first.click()
        page.locator(".own [data-pick]").first.click()
    record = assert_sheet_is_the_records(ada, links, boardwright.load("hanabi"))
    assert "1: discard hidden" in record["steps"]


def test_a_game_with_no_display(server, page):
    assert "display:" not in MARKET_TOWN.read_text()
    links = server.table(MARKET_TOWN, ["link", "random"], seed=1, names=["<i>Ada</i>"])
    opened(page, links.seats[0])
    assert page.locator(".own h2").inner_text() == "<i>Ada</i>"
    pick(page, "Road:spur")
    confirm = page.get_by_role("button", name="Confirm")
    for town in "Town:ash", "Town:dale":
        assert confirm.is_disabled()
        pick(page, town)
    assert serious_faults(page) == []
    confirm.click()
    assert len(lit(page) & {"Town:bay", "Town:cove", "Town:dale", "Road:spur"}) == 2
    assert "Stalls <i>Ada</i> 1" in thing(page, "Town:dale").locator(NAME).text_content()
    assert "Ada" in thing(page, "Road:spur").locator(NAME).text_content()

    page.locator(".own [data-pick]").first.click(button="right")
    assert page.locator("dialog[open] .card").count() > 0
    assert serious_faults(page) == []
    page.get_by_role("button", name="Close").click()
    play_out(page, 1)
    assert_sheet_is_the_records(page, links, boardwright.load(MARKET_TOWN))


@pytest.mark.parametrize("game", ["brooks", "fenland"])
def test_tiles_edges_and_corners_can_be_hit_on_a_phone(server, new_page, game):
    links = server.table(game, ["link", "random"], seed=1)
    page = opened(new_page(**PHONE), links.seats[0])
    play_out(page, 1, page.touchscreen.tap)
    assert_sheet_is_the_records(page, links, boardwright.load(game))


def test_a_first_tap_shows_where_a_shape_would_lie(server, new_page):
    links = server.table(MARKET_TOWN.with_name("quilt.yaml"), ["link"])
    page = opened(new_page(**PHONE), links.seats[0])
    for name in "hook", "0", "square_2_3":
        page.locator(f'[data-pick="{name}"]').tap()
    page.get_by_role("button", name="Lay it here").wait_for()
    covered = page.locator(".covered").evaluate_all("all => all.map((one) => one.dataset.thing)")
    assert covered == [f"Square:square_{place}@0" for place in ("2_2", "2_3", "3_2")]
    page.get_by_role("button", name="Lay it here").tap()
    assert page.locator(".result .total td").inner_text() == "3"


def test_a_game_by_keyboard_alone(server, page):
    def press(*keys):
        for key in keys:
            page.wait_for_selector("#table[data-state=asking]")
            page.keyboard.press(key)

    def focused():
        return page.evaluate("document.activeElement.dataset.thing")

    links = server.table("tic_tac_toe", ["screen"] * 2, names=["Ada", "Bruno"])
    opened(page, links.screen)
    for _ in range(12):
        if not focused():
            press("Tab")
    assert focused() == "Cell:cell_1_1"
    press("Enter", "ArrowUp", "Enter", "ArrowDown", "ArrowRight", "Space", "ArrowUp", "Enter", "h")
    page.wait_for_selector(".hinted")
    assert focused() == "Cell:cell_3_1"
    press("n")
    assert focused() == "Cell:cell_3_2"
    press("Shift+N", "Enter")
    assert page.locator(".result h2").inner_text() == "Ada wins"
