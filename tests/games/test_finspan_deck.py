"""Our deck has the mix of the published one. The figures were counted in the fan card database."""

import csv
from bisect import bisect
from collections import Counter
from statistics import mean, median

import pytest

from support import ROOT

with open(ROOT / "games" / "finspan-fish.csv", encoding="utf-8", newline="") as table:
    CARDS = list(csv.DictReader(table))
MAIN = [card for card in CARDS if card["group"] == "main"]
STARTERS = [card for card in CARDS if card["group"] == "starter"]
KINDS_OF_FISH = ["blue", "purple", "green", "bottom", "small", "medium", "large", "predator"]


def tally(cards, column):
    return Counter(card[column] for card in cards)


def points(cards):
    return [int(card["points"]) for card in cards]


def in_ranges(cards, starts):
    found = Counter(bisect(starts, int(card["length"])) for card in cards)
    return [found[index + 1] for index in range(len(starts))]


def having(cards, trigger, for_all=""):
    return [card for card in cards if (card["trigger"], card["for_all"]) == (trigger, for_all)]


def abilities(cards):
    return Counter(card["ability"].removeprefix("may ") for card in cards if card["ability"])


def aimed(effect, *filters):
    return Counter(f"{effect}({name})" for name in filters)


def listed(text):
    return Counter(map(str.strip, text.split(";")))


def test_the_box_holds_125_main_cards_and_10_starters():
    """F2"""
    assert (len(MAIN), len(STARTERS), len(tally(CARDS, "name"))) == (125, 10, 135)


def test_every_card_has_a_cost_a_depth_and_one_ability():
    """F15, F18"""
    for card in CARDS:
        assert card["cost"] and card["lives"] and card["trigger"], card["id"]
        assert bool(card["ability"]) != bool(card["bonus_if"]), card["id"]


def test_points():
    counts = [7, 14, 27, 29, 17, 10, 9, 8, 2, 1, 0, 1]
    assert Counter(points(MAIN)) == Counter(dict(enumerate(counts, 1)))
    assert Counter(points(STARTERS)) == {1: 5, 2: 1, 3: 1, 4: 2, 5: 1}


def test_lengths():
    starts = [2, 10, 20, 30, 50, 75, 100, 150, 250, 500, 1000]
    assert in_ranges(MAIN, starts) == [3, 17, 11, 20, 20, 11, 12, 14, 8, 7, 2]
    assert in_ranges(STARTERS, starts) == [2, 2, 0, 3, 1, 1, 1, 0, 0, 0, 0]
    assert median(int(card["length"]) for card in MAIN) == 60


@pytest.mark.parametrize(
    ("lengths", "usual"), [(range(50), 3.5), (range(50, 150), 4.1), (range(150, 2001), 6.1)]
)
def test_longer_fish_are_worth_more(lengths, usual):
    sized = [card for card in MAIN if int(card["length"]) in lengths]
    assert round(mean(points(sized)), 1) == usual


@pytest.mark.parametrize(
    ("lives", "main", "starters"),
    [
        ("sunlight", 54, 6),
        ("sunlight + twilight", 23, 1),
        ("anywhere", 12, 0),
        ("twilight", 4, 1),
        ("twilight + midnight", 25, 2),
        ("midnight", 5, 0),
        ("bottom", 2, 0),
    ],
)
def test_depths(lives, main, starters):
    assert (tally(MAIN, "lives")[lives], tally(STARTERS, "lives")[lives]) == (main, starters)


def test_a_banded_fish_gives_its_owner_what_its_site_gives():
    assert tally(MAIN, "band") == {"": 99, "blue": 13, "purple": 7, "green": 6}
    assert tally(STARTERS, "band") == {"": 7, "blue": 1, "purple": 1, "green": 1}
    gifts = {"blue": ("recover", "tuck"), "purple": ("egg",), "green": ("hatch",)}
    for card in (card for card in CARDS if card["band"]):
        assert having([card], "activated") and card["ability"].endswith(gifts[card["band"]])


def test_tags():
    tags = [card["tags"].split(" + ") for card in MAIN if card["tags"]]
    assert Counter(map(len, tags)) == {1: 45, 2: 19, 3: 3}
    assert Counter(tag for each in tags for tag in each) == {
        "predator": 38,
        "2 predator": 9,
        "camouflage": 18,
        "bioluminescent": 13,
        "venomous": 12,
        "electric": 1,
        "2 electric": 1,
    }
    assert tally(STARTERS, "tags") == {"": 8, "bioluminescent": 2}


def test_a_double_predator_shares_its_ability():
    """F17"""
    doubles = [card for card in MAIN if "2 predator" in card["tags"]]
    assert having(doubles, "played", "true") == doubles


def test_the_fish_that_must_consume_are_big_enough():
    hungry = [card for card in MAIN if "consume" in card["cost"]]
    assert sum("predator" in card["tags"] for card in hungry) == 13
    assert min(int(card["length"]) for card in hungry) >= 25


@pytest.mark.parametrize(
    ("cost", "count", "least", "most", "usual"),
    [
        ("card", 5, 1, 4, 1.6),
        ("2 card", 14, 1, 6, 3.4),
        ("3 card", 10, 1, 6, 3.3),
        ("egg", 6, 1, 5, 2.3),
        ("card + egg", 12, 2, 5, 3.2),
        ("2 card + egg", 7, 4, 5, 4.3),
        ("2 egg", 12, 2, 4, 3.4),
        ("card + 2 egg", 16, 3, 7, 5.0),
        ("3 egg", 1, 5, 5, 5.0),
        ("young", 6, 2, 4, 3.3),
        ("card + young", 2, 4, 6, 5.0),
        ("2 card + young", 6, 5, 7, 5.8),
        ("egg + young", 2, 5, 6, 5.5),
        ("card + egg + young", 6, 6, 8, 7.0),
        ("2 egg + young", 2, 7, 9, 8.0),
        ("2 young", 2, 8, 8, 8.0),
        ("card + 2 young", 1, 9, 9, 9.0),
        ("consume", 7, 2, 4, 3.0),
        ("young + consume", 6, 7, 8, 7.7),
        ("2 young + consume", 1, 10, 10, 10.0),
        ("school", 1, 12, 12, 12.0),
    ],
)
def test_what_each_cost_buys(cost, count, least, most, usual):
    bought = points(card for card in MAIN if card["cost"] == cost)
    assert (len(bought), min(bought), max(bought)) == (count, least, most)
    assert round(mean(bought), 1) == usual


def test_a_starter_can_be_paid_for_on_the_first_turn():
    assert tally(STARTERS, "cost") == {"card": 2, "2 card": 4, "egg": 3, "2 egg": 1}


def test_when_played_abilities():
    plain = listed(
        """3 draw; 3 hatch; 3 move; 3 recover; 3 recover; 4 recover; 2 tuck; young; 2 young;
        3 young; 2 draw + hatch; 3 draw + hatch; 2 draw + move; 3 draw + move; 2 draw + 2 recover;
        2 egg + hatch; 2 egg + 2 hatch; hatch + move; 2 hatch + move; hatch + young;
        2 recover + move; 3 recover + move; recover + young; young + move; draw + recover + move;
        draw + egg + hatch + move"""
    )
    eggs = aimed("eggs_on", *KINDS_OF_FISH)
    plays = aimed("play_into", "sunlight", "green", "purple", "purple", "estuary", "bottom")
    assert abilities(having(MAIN, "played")) == plain + eggs + aimed("eggs_on", "estuary") + plays
    assert abilities(having(MAIN, "played", "true")) == listed("2 move; hatch + move") + eggs
    assert abilities(having(STARTERS, "played")) == listed(
        "4 draw; 3 draw + egg; 2 draw + 2 egg; 3 draw + recover"
    )


def test_activated_abilities():
    single = Counter(egg=7, hatch=6, move=7, recover=6, tuck=5)
    assert abilities(having(MAIN, "activated")) == single + Counter(f"2 {it}" for it in single)
    assert abilities(having(MAIN, "activated", "true")) == Counter(draw=3, egg=2, hatch=3, move=4)
    assert abilities(having(STARTERS, "activated")) == listed("egg; hatch; recover")
    assert abilities(having(STARTERS, "activated", "true")) == listed("draw; egg; hatch")


def test_game_end_abilities():
    cards = having(MAIN, "game_end")
    assert abilities(cards) == (
        listed("2 tuck; 3 hatch + move; young + move")
        + aimed("eggs_on", "estuary", *KINDS_OF_FISH)
        + aimed("play_into", "sunlight", "blue", "purple", "green", "estuary", "bottom")
    )
    bonuses = Counter(f"{card['bonus']} {card['bonus_if']}" for card in cards if card["bonus"])
    assert bonuses == listed(
        "3 bare; 3 schooled; 6 two_young; 10 family; 5 bottom; 3 ate_one; 6 ate_two; 10 ate_three"
    )


@pytest.mark.parametrize(
    ("trigger", "for_all", "usual"),
    [
        ("played", "", 4.3),
        ("played", "true", 7.9),
        ("activated", "", 4.3),
        ("activated", "true", 5.2),
        ("game_end", "", 2.8),
    ],
)
def test_shared_abilities_earn_points_and_game_end_ones_cost_them(trigger, for_all, usual):
    assert round(mean(points(having(MAIN, trigger, for_all))), 1) == usual
