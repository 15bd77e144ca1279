"""A game's steps under edited rules, and a position as a rule test."""

import itertools

import pytest

import boardwright
from boardwright import limits
from boardwright.api import position_of
from boardwright.session.replaying import carried_over, forget_earlier_stories, state_after
from boardwright.session.rule_tests import save_as_test
from support import bundled, cli, game_from, random_states

RULES = """
    players: 2
    player: {points: 0}
    phases:
      play:
        turns:
          until: me.points > 50
          do: offer turn
        next: end
    actions:
      turn:
        roll: chance die in 1..6 do me.points += die
        take: choose n in 1..3 do me.points += n
    scoring: {categories: {points: me.points}}
"""
STEPS = ["0: roll", "chance: 6", "1: take 3", "0: roll", "chance: 2", "1: take 1"]


def carried(old, new):
    assert old in RULES
    return carried_over(game_from(RULES.replace(old, new)), 5, STEPS)


def test_the_same_picks_and_rolls_count_under_the_new_rules():
    found = carried("points += die", "points += 2 * die")
    assert (found.kept, found.of, found.refused, found.state.scores) == (4, 4, None, [16, 4])


def test_it_stops_at_the_first_pick_that_is_refused_and_says_why():
    found = carried("n in 1..3", "n in 1..3 where n > 1")
    assert (found.kept, found.refused, found.state.scores) == (3, "1: take 1", [8, 3])
    assert "take 1" in found.reasons[0].message


def test_a_roll_that_can_no_longer_come_up_is_made_afresh_and_later_ones_stand():
    found = carried("die in 1..6", "die in 1..2")
    assert found.refused is None and found.state.scores[0] in (1 + 2, 2 + 2)


def test_a_game_that_now_ends_sooner_stops_there():
    found = carried("> 50", "> 5")
    assert (found.kept, found.refused, found.state.is_over) == (2, "0: roll", True)


def test_a_rule_that_now_fails_stops_it_before_that_pick():
    found = carried("points += n", "points += 3 // (n - 1)")
    assert (found.kept, found.reasons[0].code) == (3, "divide-by-zero")


def test_a_pick_that_is_now_the_only_one_is_no_obstacle():
    rules = RULES.replace("1..3 do me.points += n", "1..3 where n == 3 do me.points += n")
    rules = rules.replace(
        "roll: chance", "roll: |\n          require me == start_player\n          chance"
    )
    found = carried_over(game_from(rules), 5, STEPS[:5])
    assert (found.refused, found.state.scores[0]) == (None, 8)


def test_a_story_is_the_same_when_the_earlier_ones_are_forgotten():
    *_, early, late = itertools.islice(random_states(bundled("harbour"), 1), 30)
    logs = early.log(0), late.log(0)
    forget_earlier_stories(late)
    assert sum(bool(step.replayed) for step in position_of(late).history.calls()) == 2
    assert (early.log(0), late.log(0)) == logs
    assert state_after(late.game, 1, position_of(late).story().steps).view(0) == late.view(0)


@pytest.mark.parametrize("name", ["harbour", "kuhn_poker", "lanterns", "tic_tac_toe"])
def test_saved_positions_pass_as_rule_tests(name, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    states = list(random_states(bundled(name), 3))
    paths = [
        save_as_test(states[at], 'a "title": with # marks') for at in (0, len(states) // 2, -1)
    ]
    assert len(set(paths)) == 3
    assert cli("test", ".").stdout.endswith("3 passed, 0 failed\n")


def test_a_saved_test_lies_beside_the_rules_and_fails_once_they_change(tmp_path):
    rules = tmp_path / "mine.yaml"
    rules.write_text("extends: pig\n")
    state = state_after(boardwright.load(rules, options={"target": 9}), 1, STEPS[:2])
    assert save_as_test(state, "a six") == tmp_path / "mine.position-1.tests.yaml"
    assert cli("test", rules).exit_code == 0
    rules.write_text("extends: pig\ntable: {pot: 1}\n")
    assert "`pot`: expected 6, but it is 7" in cli("test", rules).stderr


def test_it_stops_at_a_refused_pick_even_if_the_only_way_on_never_ends(monkeypatch):
    """A decision that rests on a secret is put even with one entry."""
    monkeypatch.setattr(limits, "DECISIONS", 50)
    rules = RULES.replace("{points: 0}", "{points: 0, most: {type: 1..3, seen_by: owner}}")
    rules = rules.replace("roll: chance die in 1..6 do me.points += die", "")
    rules = rules.replace("1..3 do me.points += n", "1..3 where n <= me.most do me.most = n")
    found = carried_over(game_from(rules), 5, ["0: take 1", "1: take 3"])
    assert (found.kept, found.state.decisions, found.refused) == (1, 1, "1: take 3")
