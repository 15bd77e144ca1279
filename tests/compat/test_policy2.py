"""A policy stored in format 2 opens whole, with its previews, and rates every pick as it did."""

import json
from pathlib import Path

import boardwright
from agents.probing import logits
from boardwright.agents.arena import Arena, game_tables
from boardwright.agents.players import Player
from boardwright.agents.policy import check_made_for, read_policy
from boardwright.agents.settings import Learned
from boardwright.api import compiled, position_of

FOLDER = Path(__file__).with_name("policy2")


def test_the_same_logits_through_a_game():
    game = boardwright.load(FOLDER / "stalls.yaml", backend="python")
    policy = read_policy(FOLDER / "stalls.policy")
    check_made_for(policy, compiled(game), "stalls.policy")
    assert policy.previews and set(policy.features) <= set(game_tables(compiled(game), True).names)
    arena = Arena(compiled(game), [[Player(Learned(), policy)]])
    state = game.new_state(chance="manual")
    for step, stored in map(json.loads, (FOLDER / "logits.jsonl").read_text().splitlines()):
        if not state.is_chance and state.legal_actions()[1:]:
            assert [*logits(arena, arena.machine(), position_of(state)).values()] == stored
        state.apply(step)
    assert state.is_over
