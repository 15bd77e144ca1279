import itertools
import json
import random
import re
from pathlib import Path

import pytest
from rich.cells import cell_len

from boardwright.cli.terminal.console import Terminal
from session.kit import SUSHI


@pytest.fixture
def sushi(play):
    def run(entries):
        Path("sushi.yaml").write_text(SUSHI, encoding="utf-8")
        return play("sushi.yaml", "--agents", "human,greedy", "--seed", 1, entries=entries)

    return run


def squeezed(text):
    return " ".join(text.split())


@pytest.mark.parametrize(("name", "players"), [("finspan", 2), ("louis14", 4)])
def test_a_whole_game_fits_80_columns(play, monkeypatch, name, players):
    rng = random.Random(1)
    entries = itertools.cycle(["score", "look 1", *[""] * 30])
    monkeypatch.setattr(Terminal, "ask", lambda *_: next(entries) or str(rng.randint(1, 4)))
    said = play(name, "--agents", "human" + ",random" * (players - 1), "--seed", 2)
    assert re.search(r"\n.* (wins|share the win)", said)
    assert [line for line in said.splitlines() if cell_len(line) > 80] == []


def test_a_grid_is_drawn_as_a_grid(play):
    said = play("connect_four", "--agents", "human", entries="4|4|5")
    assert (
        "  3  .  .  .  .  .  .  .\n  2  .  .  .  Y  .  .  .\n  1  .  .  .  R  R  .  .\n"
    ) in said


def test_a_number_that_is_picked_is_its_own_key(play):
    said = play("connect_four", "--agents", "human", entries="2|2|2|2|2|2|2|3")
    assert "`2` is not a choice" in said
    assert json.loads(Path("connect_four-save-1.json").read_text())["steps"][-1] == "0: drop 3"


@pytest.mark.parametrize("entry", ["5", "５", "mark cell_2_2", "MARK Cell 2 2", "2 2", "2,2"])
def test_a_choice_goes_by_number_or_name(play, entry):
    assert "x: mark cell_2_2" in play("tic_tac_toe", "--agents", "human", entries=entry)


def test_a_mistake_asks_again(play):
    said = play("tic_tac_toe", "--agents", "human", entries="|0|10|-1|²³|mark|udno|undo|/5|\x1b[A")
    assert said.count("is not a choice") == 7
    assert "Which one? 1) mark cell_1_1" in said
    assert "Did you mean `undo`?" in said
    assert "nothing to undo" in said
    assert json.loads(Path("tic_tac_toe-save-1.json").read_text())["steps"] == []


def test_a_hint_finds_the_win(play):
    assert (
        ") mark cell_1_3\n"
        in play("tic_tac_toe", "--agents", "human", entries="1 1|2 1|1 2|2 2|hint").partition(
            "Hint: "
        )[2]
    )


def test_cards_show_their_fields_and_rules_in_any_script(sushi):
    said = sushi("look まぐろ|look うなぎ|look creme|look worth|look blet|one いか")
    assert "本まぐろの大とろ握り (Card):" in said
    assert "points 5, Gain 2 coins." in squeezed(said)
    assert "[bold]うなぎ\ufffd[2J (Card): points 3" in said
    assert "Crème d'algue (Card): points 4" in said
    assert "worth(p Player): sum(card.points for card in p.hand)" in squeezed(said)
    assert "Did you mean `belt`?" in said
    assert "花子: one いか" in said
    assert "\x1b" not in said
    assert max(map(cell_len, said.splitlines())) <= 80


def test_an_action_hides_a_command_of_its_name(sushi):
    said = sushi("/undo|undo")
    assert said.index("nothing to undo") < said.index("花子: undo")


@pytest.mark.parametrize("entries", ["5 1", "5|5|1 2|1", "algue|本"])
def test_several_are_picked_in_any_order(sushi, entries):
    said = squeezed(sushi(f"pair|{entries}"))
    assert "本まぐろの大とろ握り, Crème d'algue from belt to 花子.hand" in said


TOLLS = """
format: 1
name: Tolls
players: 2
components:
  Gate: {fields: {name: text}, items: {north: {name: North Gate}}}
  Card: {fields: {rank: int}, grid: {rank: 1..30}}
table:
  deck: {zone: Card, seen_by: nobody, starts_with: all}
player:
  hand: {zone: Card, seen_by: owner}
  paid: 0
phases:
  play:
    do: |
      shuffle deck
      repeat 2
        each
          may "draw" do draw 1 from deck to me.hand
          else do toll(north, 2, first(deck).rank)
    next: end
effects:
  toll(gate Gate, most int, secret int): |
    choose coins in 1..min(most, 5) do me.paid += coins + secret
scoring: {categories: {paid: me.paid}}
"""


def test_a_question_says_why_it_is_asked_but_keeps_secret_arguments(play):
    Path("tolls.yaml").write_text(TOLLS)
    said = play("tolls.yaml", "--agents", "human,random", entries="decline")
    asked = "p0 to choose Toll: North Gate Toll: choose how many coins"
    assert f"{asked} 1) coins = 1 2) coins = 2" in squeezed(re.sub("--+", "", said))


def test_undo_between_people_with_secrets_gives_nothing_away(play):
    Path("tolls.yaml").write_text(TOLLS)
    entries = "|draw|undo|draw|||undo|draw|||undo|draw"
    said = play("tolls.yaml", "--agents", "human", "--seed", 1, entries=entries)
    screens = re.split(r"Hand the screen to (p\d)", said)[1:]
    assert screens[::2] == ["p0", "p1", "p0"]
    first, second, third = (set(re.findall(r"card_\d+", text)) for text in screens[1::2])
    assert len(first) == 2  # the card that was put back is not the one to come next
    assert len(second) == 1
    assert second.isdisjoint(first | third)
    assert "nothing to undo" in screens[3]
    assert "p0 has used undo" in screens[3]


DICE = """
format: 1
name: Dice
players: 1
components:
  Die: {state: {face: 1..6}, items: {white: {copies: 2}}}
  Card: {state: {tapped: false}, items: {ox: {copies: 2}}}
player:
  farm: {zone: Card}
phases:
  play:
    do: |
      each
        move Card to me.farm
        top(me.farm).tapped = true
        choose die in Die do die.face = 5
        choose die in Die do die.face += 1
    next: end
scoring: {categories: {pips: sum(die.face for die in Die)}}
"""


def test_copies_that_differ_are_told_apart(play):
    Path("dice.yaml").write_text(DICE)
    said = squeezed(play("dice.yaml"))
    assert "Die face white 1 white 5" in said
    assert "farm: ox, ox [tapped]" in said
    assert "1) white face 5 2) white#2 face 1" in said


def test_a_later_pick_is_asked_in_the_games_words(play):
    said = play("breakthrough", "--agents", "human", entries="1")
    assert "Which pawn do you move?\n" in said and "Where does it go?\n" in said


def test_an_action_that_is_not_on_offer_gets_the_reason_and_no_other_move(play):
    said = play("quoridor", "--agents", "human,random", "--seed", 1, entries="walk 5 9")
    assert "`walk cell_5_9` is not on offer" in said
    assert "Did you mean" not in said


def test_the_end_says_what_wins_and_who_the_traitor_was(play):
    Path("spy.yaml").write_text(
        "players: 2\ntable: {harm: 0}\nplayer: {spy: {type: bool, seen_by: owner}}\n"
        "phases: {play: {do: 'p1.spy = true; as p0 do choose n in 0..1 do harm = n', next: end}}\n"
        "scoring: {wins: me.spy == (harm >= 1)}\n"
    )
    said = squeezed(play("spy.yaml", "--agents", "human,random", entries="0"))
    assert "you are marked “spy” exactly when the harm is at least 1. p0 p1 spy no yes" in said


def test_a_long_menu_names_each_action_once(play):
    said = squeezed(play("quoridor", "--agents", "human,random", entries="quit"))
    assert "walk: 1) cell_4_1 2) cell_5_2 3) cell_6_1 across: 4) post_1_1_ne" in said
