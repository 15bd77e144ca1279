"""What Finspan's rule tests cannot say. A docstring cites the rules of docs/finspan.md it shows."""

import ast
import re
from pathlib import Path

import pytest
import yaml

import boardwright
from boardwright.api import compiled
from boardwright.runtime.batches import Batches, game_seeds
from support import ROOT, bundled, cli_json

RULE_TESTS = sorted((ROOT / "games").glob("finspan.*tests.yaml"))


def titles():
    return [
        title for path in RULE_TESTS for title in yaml.safe_load(path.read_text("utf-8"))["tests"]
    ]


def docstrings():
    return [
        ast.get_docstring(node) or ""
        for path in Path(__file__).parent.glob("test_finspan*.py")
        for node in ast.parse(path.read_text("utf-8")).body
        if isinstance(node, ast.FunctionDef)
    ]


def test_every_numbered_rule_has_a_test_and_every_test_a_rule():
    page = (ROOT / "docs" / "finspan.md").read_text("utf-8")
    numbered = re.findall(r"(?m)^- \*\*(F\d+)\*\*", page)
    assert numbered == [f"F{number}" for number in range(1, 68)]
    assert set(re.findall(r"\bF\d+\b", " ".join(titles() + docstrings()))) == set(numbered)
    assert [title for title in titles() if not re.search(r"\(F\d+(, F\d+)*\)$", title)] == []


def test_every_worked_example_is_there():
    numbers = re.findall(r"(?m)^example (\d+),", "\n".join(titles()))
    assert set(map(int, numbers)) == set(range(1, 16))


@pytest.mark.parametrize("players", [1, 6])
def test_two_to_five_play(players):
    """F1"""
    with pytest.raises(boardwright.RulesError, match="players"):
        boardwright.load("finspan", players)


def test_only_undealt_cards_are_secret():
    """F4"""
    state = bundled("finspan", 2, "python").new_state(1).playout(1, max_decisions=60)
    first, second = state.view(0), state.view(1)
    assert first["players"] == second["players"]
    assert any(player["hand"] for player in first["players"])
    assert any(player["discard"] for player in first["players"])
    assert "hidden" not in str(first["players"])
    assert all("hidden" in card for card in first["table"]["deck"] + first["table"]["starters"])


def test_anyone_may_begin_and_each_week_has_its_own_tiles():
    """F12, F61, F63"""
    game = boardwright.load("finspan", 3, {"side": "B"}, backend="python")
    state, steps = game.new_state(chance="manual"), []
    while state.is_chance:
        steps.append({str(outcome): odds for outcome, odds in state.chance_outcomes()})
        state.apply(state.legal_actions()[0])
    assert [len(step) for step in steps[:-4]] == [*range(10, 4, -1), *range(125, 116, -1)]
    assert steps[-4:] == [
        dict.fromkeys(pool, 1 / 3)
        for pool in (
            ["p0", "p1", "p2"],
            ["small_fish", "with_tokens", "active_fish"],
            ["medium_fish", "predator_tags", "consumed_fish"],
            ["large_fish", "many_schools", "egg_sets"],
        )
    ]


@pytest.mark.parametrize(
    ("name", "players", "options", "turns_each"),
    [
        ("finspan", 2, {}, 24),
        ("finspan", 3, {"side": "B", "weeks": 3, "school_points": 12}, 18),
        ("finspan", 4, {"weeks": 1, "turns_a_week": 1, "opening_cards": 0, "school_points": 0}, 1),
        ("finspan", 5, {"turns_a_week": 9, "opening_cards": 6}, 36),
        ("finspan-short", 5, {}, 12),
        ("finspan-draft", 4, {}, 24),
        ("finspan-pearls", 3, {}, 24),
    ],
)
def test_random_games_finish_with_every_invariant_holding(name, players, options, turns_each):
    """F2, F13"""
    game = boardwright.load(name, players, options, backend="python")
    assert game.warnings == []
    batch = Batches(compiled(game), counting=False).random(game_seeds(1, 0, 5), checked=5)
    assert batch.finished.all()
    assert set(batch.turns) == {turns_each * players}


def test_random_play_reaches_every_ability():
    arguments = ["--players", 5, "--set", "turns_a_week=9", "--backend", "python"]
    result = cli_json("validate", "finspan", "--playouts", 40, "--coverage", *arguments)
    idle = [found["rule"] for found in result["games"][0]["never_ran"]]
    idle = [rule for rule in idle if "when_empty" not in rule]  # random play seldom ends the deck
    assert len(idle) == 9 and all(rule.startswith("`counts`") for rule in idle)  # side B's tiles
