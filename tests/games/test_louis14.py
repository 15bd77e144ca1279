"""What Louis XIV's YAML rule tests cannot state. Names cite the rules of docs/louis14.md."""

import re
from collections import Counter
from functools import cache
from itertools import combinations
from pathlib import Path

import pytest
import yaml

import boardwright
from boardwright.api import compiled
from boardwright.runtime.batches import Batches, game_seeds
from boardwright.runtime.names import plain
from boardwright.validation.coverage import Coverage
from support import ROOT, bundled, game_from, random_states

PAGE = (ROOT / "docs" / "louis14.md").read_text("utf-8")
BOARDS = [f"b{number}" for number in range(1, 13)]
PLAIN_CHIPS = ["sceptre", "letter", "ring", "helmet"]
OPTIONS = ["discard_last_card", "threshold_flips", "king_rewards_ties"]
HIDDEN = {"hidden": {}}


def louis(players=4):
    return bundled("louis14", players, "python")


def printed(kind):
    """Each item's `copies` and plain fields, by id."""
    items = compiled(louis()).rules.symbols.kinds[kind].items
    return {
        name: {"copies": item.copies} | {f.name: plain(v) for f, v in item.printed.items()}
        for name, item in items.items()
    }


def table_rows(id_pattern):
    rows = re.findall(rf"(?m)^ *\| ({id_pattern} \|.*) \|$", PAGE)
    return [row.split(" | ") for row in rows]


@cache
def titles():
    files = (ROOT / "games").glob("louis14.*tests.yaml")
    return [title for path in files for title in yaml.safe_load(path.read_text("utf-8"))["tests"]]


def cited(pattern):
    return set(re.findall(rf"\b{pattern}\b", "\n".join(titles())))


# Coverage


def test_every_numbered_rule_has_a_test():
    rules = re.findall(r"\*\*(L\d+)\.\*\*", PAGE)
    here = re.findall(r"_(L\d+)(?=_)", Path(__file__).read_text("utf-8"))
    assert rules == [f"L{number}" for number in range(1, 58)]
    assert cited(r"L\d+") | set(here) == set(rules)


def test_every_mission_example_and_board_side_has_a_test():
    assert cited(r"[ABC]\d\d") == set(printed("Mission"))
    assert cited(r"E\d+") == {f"E{number}" for number in range(1, 16)}
    assert len(cited(r"board \d+ (?:red|black)")) == 24


# Components


def test_L1_the_box():
    copies = {
        kind: {name: item["copies"] for name, item in printed(kind).items()}
        for kind in ("Board", "Influence", "Intrigue", "Coat", "Income")
    }
    assert copies["Board"] == copies["Intrigue"] == dict.fromkeys(BOARDS, 1)
    assert copies["Influence"] == dict.fromkeys(BOARDS, 2) | {"jester": 6}
    assert list(copies["Coat"].values()) == [10] * 6
    assert sum(copies["Income"].values()) == 8
    levels = Counter(card["level"] for card in printed("Mission").values())
    assert levels == {"light": 20, "medium": 12, "dark": 8}
    stock = louis().new_state(1).view(0)["table"]["stock"]
    assert stock == dict.fromkeys(PLAIN_CHIPS, 6) | {"crown": 10}


def test_L4_L5_boards_are_linked_where_their_corners_touch():
    court = [row.split() for row in re.findall(r"(?m)^(?: +[.\d]+){5}$", PAGE)]
    spots = {f"b{n}": (y, x) for y, row in enumerate(court) for x, n in enumerate(row) if n != "."}
    touching = {
        (a, b)
        for a, (ay, ax) in spots.items()
        for b, (by, bx) in spots.items()
        if abs(ay - by) == abs(ax - bx) == 1
    }
    assert len(touching) == 2 * 16
    assert {(a, b) for a, board in printed("Board").items() for b in board["links"]} == touching


def test_L7_the_page_lists_the_boards_as_played():
    sides = {name: side["name"] for name, side in printed("Side").items()}
    listed = [(id, name, red, black) for id, name, _, red, black in table_rows(r"b\d+")]
    assert listed == [
        (id, board["name"], sides[board["red"]], sides[board["black"]])
        for id, board in printed("Board").items()
    ]


def test_L10_the_income_cards():
    cards = [(card["board"], card["money"]) for card in printed("Income").values()]
    paid = {"b1": (3, 6), "b2": (4, 5), "b3": (4, 5), "b4": (3, 6)}
    assert cards == [(board, money) for board, sums in paid.items() for money in sums]


def test_L53_costs_are_spread_evenly():
    costs = {level: Counter() for level in ("light", "medium", "dark")}
    for card in printed("Mission").values():
        costs[card["level"]][card["chip"], card["plus"]] += 1
    assert costs["light"] == {(chip, None): 5 for chip in PLAIN_CHIPS}
    assert costs["medium"] == dict.fromkeys(combinations(PLAIN_CHIPS, 2), 2)
    assert costs["dark"] == {(chip, chip): 2 for chip in PLAIN_CHIPS}


def test_L56_the_page_lists_the_missions_as_played():
    decks = {"A": "light", "B": "medium", "C": "dark"}
    listed = [(id, name, cost, decks[id[0]]) for id, name, cost, *_ in table_rows(r"[ABC]\d\d")]
    assert listed == [
        (id, card["name"], f"{card['chip']} + {card['plus'] or 'any'}", card["level"])
        for id, card in printed("Mission").items()
    ]


# Placing


def ends_of_turn(state, seat):
    if state.current_player != seat:
        yield state
        return
    for action in state.legal_actions():
        after = state.clone()
        after.apply(action)
        yield from ends_of_turn(after, seat)


@pytest.mark.parametrize(
    ("card", "placements"), [("b1", 23), ("b4", 23), ("b5", 13), ("b12", 13), ("jester", 40)]
)
def test_L25_the_number_of_different_placements(card, placements):
    starts = map(louis().new_state, range(100))
    state = next(s for s in starts if card in s.view(0)["players"][0]["hand"])
    state.apply(f"play {card}")
    results = {
        tuple(board["markers"]["p0"] for board in end.view(0)["items"]["Board"].values())
        for end in ends_of_turn(state, 0)
    }
    assert len(results - {(0,) * 12}) == placements


# Secrets


@cache
def one_game():
    return list(random_states(louis(), 5))


def test_L2_only_hands_and_coats_are_secret_and_a_mission_shows_its_deck():
    missions, concealed = printed("Mission"), Counter()
    for state in one_game()[:-1:10]:
        views = [state.view(seat)["players"] for seat in range(4)]
        for owner in range(1, 4):
            own, seen = views[owner][owner], views[0][owner]
            assert "hidden" not in str(own)
            for zone in "hand", "intrigues", "coats":
                assert seen.pop(zone) == [HIDDEN] * len(own[zone])
                concealed[zone] += len(own.pop(zone))
            backs = sorted(card["hidden"]["level"] for card in seen.pop("missions"))
            assert backs == sorted(missions[card]["level"] for card in own.pop("missions"))
            assert seen == own
    assert all(concealed.values())


def test_L2_the_log_names_no_mission_or_coat_that_another_player_holds():
    state = one_game()[-2]
    players = [state.view(seat)["players"][seat] for seat in range(4)]
    lines = state.log(0)
    for other in players[1:]:
        assert other["missions"]
        assert not [
            line
            for line in lines
            if any(card in line for card in other["missions"]) and "to piles" not in line
        ]
    coats = re.findall(r"\bk\d\b", "\n".join(lines))
    assert coats
    assert sorted(coats) == sorted(players[0]["coats"])


def test_L14_L45_the_end_shows_all_coats_and_four_income_cards_stay_unseen():
    view = one_game()[-1].view(0)
    assert all(player["coats"] and HIDDEN not in player["coats"] for player in view["players"])
    assert view["table"]["incomes"] == [HIDDEN] * 4
    assert len(view["table"]["old_incomes"]) == 4


def test_L14_every_deck_is_shuffled():
    zones = {}
    for seed in range(6):
        for line in louis().new_state(seed).playout(seed).log(0):
            if drawn := re.match(r"(\w+) from (\S+) to (?:p0\.|old_incomes)", line):
                zones.setdefault(drawn[2], {}).setdefault(seed, drawn[1])
    decks = [
        "deck",
        "plots",
        "incomes",
        "coat_pile",
        "piles[light]",
        "piles[medium]",
        "piles[dark]",
    ]
    for deck in decks:
        assert len(set(zones[deck].values())) > 1, deck


def test_L29_nobody_learns_which_intrigue_card_is_held_back():
    game = game_from(
        """
        extends: louis14
        phases:
          setup:
            do:
              plot after markers: as players[1] do take_intrigue
            next: audience
        """,
        4,
    )
    told, cards = set(), set()
    for seed in range(6):
        state, seen = game.new_state(seed), []
        cards.add(*state.view(1)["players"][1]["intrigues"])
        before = len(state.log(0))
        while state.view(0)["phase"] == "audience":
            view = state.view(0)
            seen.append((state.current_player, view["table"], view["players"][1]))
            state.apply("decline")
        assert len(seen) == 12
        told.add(str((seen, state.log(0)[before:])))
    assert len(cards) > 1
    assert len(told) == 1


# Whole games


@pytest.mark.parametrize("players", [2, 3, 4])
def test_L3_random_games_end_with_the_invariants_holding(players):
    assert Batches(compiled(louis(players))).random(game_seeds(1, 0, 15), checked=15).finished.all()


def test_random_games_end_with_every_option_on():
    game = boardwright.load("louis14", 4, dict.fromkeys(OPTIONS, True), backend="python")
    assert Batches(compiled(game)).random(game_seeds(1, 0, 15), checked=15).finished.all()


def test_every_power_fires_in_random_games_that_deal_missions_completed():
    """Plain random play completes a dark mission too seldom for a quick test."""
    game = game_from(
        """
        extends: louis14
        phases:
          setup:
            do:
              head_start after missions: |
                each
                  draw 3 from piles[light] to me.done
                  draw 1 from piles[medium] to me.done
                  draw 2 from piles[dark] to me.done
        """,
        4,
    )
    coverage = Coverage()
    for seed in range(20):
        coverage.add(game.new_state(seed).playout(seed))
    missions = set(printed("Mission"))
    assert missions <= {rule.title.split("`")[-2] for rule in coverage.rules}
    assert not missions & {rule.title.split("`")[-2] for rule in coverage.never_ran}
