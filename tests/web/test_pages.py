"""The start page, the lab and the host's tools, in Chromium."""

import pytest

from accessibility import serious_faults
from serving import Server

MARKUP = "<img src=x onerror=alert(1)>"
PHONE = {"width": 360, "height": 740}


def asked(page):
    page.wait_for_selector("#table[data-state=asking]")
    return page


def click_a_pick(page):
    asked(page).locator("[data-pick]").first.click()


def button(page, name):
    return page.get_by_role("button", name=name)


def fits(page):
    return page.evaluate("document.documentElement.scrollWidth <= innerWidth")


def test_three_browsers_share_a_game_through_a_killed_server(tmp_path, new_page):
    (tmp_path / "three.yaml").write_text(
        "name: Three\nplayers: 3\ntable: {left: 9}\nplayer: {points: 0}\n"
        "phases: {play: {turns: {until: left == 0, do: offer turn}, next: end}}\n"
        'actions: {turn: {take: "choose n in 1..2 do chance die in 1..6 do score(n * die)"}}\n'
        "effects:\n  score(n int): |\n    me.points += n\n    left -= 1\n"
        "scoring: {categories: {points: me.points}}\n"
    )
    with Server(tmp_path, "three.yaml") as server:
        host, *guests = pages = [new_page(), new_page(), new_page(**PHONE)]
        host.goto(server.url)
        for seat in "Player 2", "Player 3":
            host.get_by_role("combobox", name=seat).select_option("link")
        button(host, "Start the game").click()
        for seat, guest in zip(("Player 2", "Player 3"), guests, strict=True):
            guest.goto(host.get_by_role("textbox", name=seat, exact=True).input_value())
        button(host, "Close").click()

        def play(*turns):
            for turn in turns:
                click_a_pick(pages[turn % 3])
                pages[(turn + 1) % 3].wait_for_selector("#table:not([data-state=waiting])")

        play(0, 1, 2, 3)
        server.kill()
        for page in pages:
            page.get_by_text("The connection is lost").wait_for()
        click_a_pick(pages[1])  # it is kept, and made once the server is back
        server.start()
        asked(pages[2]).reload()
        play(5, 6, 7, 8)
        for page in pages:
            page.wait_for_selector("#table[data-state=over]")
        sheets = [page.locator(".result").inner_text() for page in pages]
        (listed,) = server.ask("tables")["tables"]
    assert len({sheet.replace(" (you)", "").split("\n", 1)[1] for sheet in sheets}) == 1
    assert (tmp_path / "boardwright-tables" / listed["record"]).read_text().count("take 1") == 9


def test_markup_in_names_and_rules_stays_text(server, page, tmp_path):
    rules = tmp_path / "marked.yaml"
    rules.write_text(f"extends: pig\nname: '{MARKUP}</title>'\n")
    links = server.table(rules, ["screen", "link"], names=[MARKUP, f"\u202e{MARKUP}"])
    for address, count in (links.host + "#links", 4), (server.url, 2):
        page.goto(address)
        page.get_by_text(MARKUP).nth(count - 1).wait_for(state="attached")
        assert page.locator("img[src=x]").count() == 0 and "\u202e" not in page.content()


@pytest.mark.parametrize("size", [{}, PHONE], ids=["desktop", "phone"])
def test_a_game_is_set_up_shared_at_one_screen_and_stepped_through(server, new_page, size):
    page = new_page(**size)

    def check():
        assert serious_faults(page) == [] and fits(page)

    page.goto(server.url)
    page.get_by_role("combobox", name="Game").select_option("pig")
    page.get_by_text("Options", exact=True).click()
    page.get_by_label("Target").fill("7")
    page.get_by_label("Changes to cards").fill("nothing=1")
    button(page, "Start the game").click()
    page.get_by_text("`nothing` is not an option").wait_for()
    check()
    page.get_by_role("combobox", name="Game").select_option("kuhn_poker")
    page.get_by_label("Target").wait_for(state="detached")
    page.get_by_role("combobox", name="Player 2").select_option("screen")
    page.get_by_label("Name of Player 2").fill("Bo")
    button(page, "Start the game").click()
    button(page, "I am Player 1").wait_for()
    button(page, "Menu").click()
    button(page, "See all secrets").click()
    asked(page)  # the table is uncovered
    button(page, "Hide them").click()
    button(page, "I am Player 1").click()
    click_a_pick(page)
    button(page, "pass the screen").click()
    button(page, "I am Bo").click()
    click_a_pick(page)
    button(page, "Step through the game").click()
    button(page, "Next").click()
    page.get_by_text("1 of 2").wait_for()
    button(page, "Menu").click()
    check()
    button(page, "See all secrets").click()
    page.get_by_text("You see all secrets").wait_for()
    page.locator(".log button").last.click()
    page.get_by_role("heading", name="kuhn_poker.yaml, line").wait_for()
    check()
    button(page, "Close").click()
    button(page, "Menu").click()
    button(page, "rule test").click()
    page.get_by_label("What does it show?").fill("after one pick")
    page.keyboard.press("Enter")
    page.get_by_text("boardwright test kuhn_poker.position-").wait_for()


def test_the_lab_compares_two_games_and_shows_the_report(tmp_path, new_page):
    with Server(tmp_path, "pig", "--set", "target=20", "--seed", 1) as server:
        page = new_page(**PHONE)
        page.goto(server.url + "lab")
        page.locator("#options").get_by_label("Target").wait_for(state="attached")
        page.get_by_label("Compare with").select_option("pig")
        page.get_by_text("Options of the second game").click()
        page.locator("#other-options").get_by_label("Target").fill("30")
        page.get_by_label("Games", exact=True).fill("200")
        button(page, "Compare").click()
        page.get_by_role("progressbar").wait_for()
        command = page.frame_locator("#report").get_by_text("boardwright compare pig pig")
        assert "--set target=20 --set-b target=30" in command.text_content()
        assert serious_faults(page) == [] and fits(page)
