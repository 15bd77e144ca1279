"""A policy stored in format 1 opens whole, and rates every pick as it did."""

import json
from pathlib import Path

import boardwright
from agents.probing import logits
from boardwright.agents.arena import Arena, game_tables
from boardwright.agents.players import Player
from boardwright.agents.policies import prepare
from boardwright.agents.specs import agent_spec
from boardwright.api import compiled, position_of

FOLDER = Path(__file__).with_name("policy1")


def ratings(steps):
    """Gives the logit of each pick by name, before each of some steps."""
    game = boardwright.load(FOLDER / "harbour.yaml", backend="python")
    (spec,) = prepare([(agent_spec(f"learned:file={FOLDER / 'harbour.policy'}"), game)])
    assert set(spec.policy.features) <= set(game_tables(compiled(game), True).names)
    arena = Arena(compiled(game), [[Player(spec.settings, spec.policy)]])
    machine, state = arena.machine(), game.new_state(chance="manual")
    for step in steps:
        actions = [] if state.is_chance else state.legal_actions()
        found = logits(arena, machine, position_of(state)) if actions[1:] else {}
        yield {action.name: found[action.id] for action in actions if found}
        state.apply(step)


def test_the_same_logits_through_a_game():
    lines = (FOLDER / "logits.jsonl").read_text().splitlines()
    steps, stored = zip(*map(json.loads, lines), strict=True)
    assert tuple(ratings(steps)) == stored
