"""examples/import_finspan_cards.py, on invented cards in the fan database's format."""

import csv
import json
import runpy

import pytest

import boardwright
from support import ROOT

main = runpy.run_path(str(ROOT / "examples" / "import_finspan_cards.py"))["main"]


def card(name, ability="[DrawCard]", **columns):
    usual = {"id": 1, "group": "main", "expansion": "base", "points": 2, "length": 30, "band": None}
    usual |= {"sunlight": 1.0, "midnight": None, "cardCost": 1.0, "abilityType": "WhenPlayed"}
    return usual | {"name": name, "ability": ability} | columns


def run(folder, cards):
    """The exit status, or the message that stands for 1."""
    source = folder / "cards.json"
    source.write_bytes(cards if isinstance(cards, bytes) else json.dumps(cards).encode())
    try:
        main([str(source), str(folder / "out")])
    except SystemExit as stop:
        return stop.code
    return 0


def rows(folder):
    with open(folder / "out" / "finspan-published.csv", encoding="utf-8", newline="") as table:
        return {row["id"]: row for row in csv.DictReader(table)}


TRANSLATIONS = [
    (
        card("Moss Blenny", "[FishHatch][Discard][FishHatch]", group="starter", band="green"),
        "moss_blenny",
        {"ability": "may 2 hatch + recover", "group": "starter", "band": "green", "cost": "card"},
    ),
    (
        card(
            "King's Shark, Greater",
            "(all players) [FishEgg][ArrowDown][Predator] on each [AllPlayers]",
            **{"cardCost": None, "youngCost": 2.0, "consuming": 1.0, "Predator": 2.0},
        ),
        "kings_shark_greater",
        {
            "name": "King's Shark, Greater",
            "ability": "may eggs_on(predator)",
            "for_all": "true",
            "cost": "2 young + consume",
            "tags": "2 predator",
        },
    ),
    (
        card("Mud Cusk", "[FishEgg][ArrowDown][Estuary]", sunlight=None, midnight=2.0),
        "mud_cusk",
        {"ability": "may eggs_on(estuary)", "lives": "bottom", "for_all": ""},
    ),
    (
        card("Goby", "[FishFromHand][ArrowDown][Sun]", sunlight=4.0, twilight=1.0, midnight=1.0),
        "goby_2",  # a forage fish has the plain id
        {"ability": "may play_into(sunlight)", "lives": "sunlight + twilight + midnight"},
    ),
    (
        card("Sack Eel", "[ConsumeFish1]", abilityType="IfActivated", schoolFishCost=1, eggCost=2),
        "sack_eel",
        {"ability": "may tuck", "trigger": "activated", "cost": "card + 2 egg + school"},
    ),
    (
        card("Sack Eel", "4 [Wave] if [ConsumeFish1] (one or more)", abilityType="GameEnd"),
        "sack_eel_2",
        {"ability": "", "trigger": "game_end", "bonus": "4", "bonus_if": "ate_one"},
    ),
    (
        card("7-Spot アジ", "2 [Wave] if no tokens on this fish", abilityType="GameEnd"),
        "fish_7_spot_アジ",
        {"bonus": "2", "bonus_if": "bare", "points": "2", "length": "30"},
    ),
]


def test_cards_become_a_variant_that_plays(tmp_path, capsys):
    coral = card("Reef Thing", "[Coral]", expansion="sr")
    assert run(tmp_path, [given for given, _, _ in TRANSLATIONS] + [coral]) == 0
    assert "Imported 7 of 7" in capsys.readouterr().out
    found = rows(tmp_path)
    assert list(found) == [name for _, name, _ in TRANSLATIONS]
    for _, name, cells in TRANSLATIONS:
        assert {column: found[name][column] for column in cells} == cells

    game = boardwright.load(tmp_path / "out" / "finspan-published.yaml", 2, backend="python")
    state = game.new_state(1)
    assert {name for player in state.view(0)["players"] for name in player["hand"]} == set(found)
    assert state.playout(1).is_over


@pytest.mark.parametrize(
    ("columns", "cause"),
    [
        ({"ability": "[Coral][DrawCard]"}, "'Coral'"),
        ({"ability": "[DrawCard] or [FishEgg]"}, "has a form"),
        ({"ability": "[FishHatch][ArrowDown][Sun]"}, "'FishHatch'"),
        ({"ability": "[FishEgg][ArrowDown][Moon]"}, "'Moon'"),
        ({"ability": "3 [Wave] if it rains", "abilityType": "GameEnd"}, "'it rains'"),
        ({"ability": "3 [Wave] if no tokens"}, "only a game-end ability"),
        ({"ability": None}, "no ability"),
        ({"abilityType": ["Daily"]}, "Daily"),
        ({"points": 2.5}, "points is 2.5"),
        ({"points": float("nan")}, "points is nan"),
        ({"eggCost": "two"}, "eggCost is 'two'"),
        ({"length": None}, "no length"),
        ({"sunlight": None}, "no depth"),
        ({"band": "red"}, "'red'"),
        ({"coralCost": 1.0}, "coral"),
        ({"name": "=Odd Fish"}, "its name"),
    ],
)
def test_a_card_that_cannot_be_translated_is_named_and_left_out(tmp_path, capsys, columns, cause):
    assert run(tmp_path, [card("Odd Fish") | columns, card("Plain Fish")]) == 1
    said = capsys.readouterr().err
    assert "Odd Fish" in said and cause in said and "Plain Fish" not in said
    assert list(rows(tmp_path)) == ["plain_fish"]


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"", "is not JSON"),
        (b'[{"name": "Cut', "is not JSON"),
        (b"\x80\x81", "is not JSON"),
        (b'{"cards": []}', "is not the card database"),
        (b"[1, 2]", "is not the card database"),
        (b"[]", "nothing was written"),
        (b'[{"title": "A card of another game"}]', "nothing was written"),
    ],
)
def test_bad_input_gets_a_message_and_writes_nothing(tmp_path, content, cause):
    assert cause in run(tmp_path, content)
    assert not (tmp_path / "out").exists()


def test_a_missing_file_is_named(tmp_path):
    with pytest.raises(SystemExit, match=r"nowhere\.json cannot be read"):
        main([str(tmp_path / "nowhere.json"), str(tmp_path)])


@pytest.mark.parametrize("name", ["out", "out/finspan-published.csv", "out/finspan-published.yaml"])
def test_nothing_is_overwritten(tmp_path, name):
    mine = tmp_path / name
    mine.parent.mkdir(exist_ok=True)
    mine.write_text("mine")
    assert str(mine) in run(tmp_path, [card("Plain Fish")])
    assert mine.read_text() == "mine"
    assert {path.name for path in tmp_path.rglob("*")} == {"cards.json", "out", mine.name}
