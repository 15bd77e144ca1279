"""The agents cope with games that use every construct, and with every way to keep a secret."""

import contextlib
import itertools
import os
from dataclasses import replace

import numpy as np
import pytest
from hypothesis import Phase, assume, given, settings

import boardwright
from agents.probing import any_policy, logits
from boardwright.agents import asking
from boardwright.agents.arena import Arena
from boardwright.agents.kernel.cells import ONE, W
from boardwright.agents.players import Player
from boardwright.agents.settings import Expert, Greedy, Learned, Mcts
from boardwright.agents.training import Trainer
from boardwright.api import compiled, position_of
from oracle.generator.games import games
from secrecy import loading
from secrecy.fragments import FRAGMENTS, Part, build
from support import game_from, random_states

EXAMPLES = int(os.environ.get("BOARDWRIGHT_AGENT_EXAMPLES", 8))


def check_sight(game, seed, most):
    """Gives the last state that it reached."""
    arena = Arena(compiled(game), [[Player(Learned(), any_policy(game))]])
    following, other = arena.machine(), arena.machine()
    for state in itertools.islice(random_states(game, seed), most):
        if len(state.legal_actions()) > 1:
            sample = state.sample(state.current_player, seed)
            found = logits(arena, following, position_of(state))
            assert logits(arena, other, position_of(sample)) == found
    if state.is_over:
        asking.load_position(arena, other, position_of(state))
        other.calls["judge"]()
        shares = other.memory[W.SHARES + 1 :][: game.players]
        assert np.flatnonzero(shares).tolist() == state.winners
        if compiled(game).rules.wins:  # each who meets it has a whole win
            assert set(shares.tolist()) <= {0, ONE}
        else:
            assert shares.sum() <= ONE
    return state


@settings(max_examples=EXAMPLES, phases=[Phase.generate])
@given(games())
def test_generated_games(written):
    try:
        game = game_from(written.text, written.players)
    except boardwright.RulesError:
        assume(False)
    with contextlib.suppress(boardwright.RulesError):  # these games may break their own rules
        check_sight(game, 1, 40)
        first, policy = position_of(game.new_state(1)), replace(any_policy(game), previews=True)
        for each in Greedy(1), Mcts(2), Learned(), Expert(iterations=2):
            player = Player(each, policy if isinstance(each, Learned) else None)
            assert first.is_over or asking.choose(player, first, 1) < len(first.offered())
        assert sum(Trainer(compiled(game), 1, 0).run()) == 1


@pytest.mark.parametrize("fragment", FRAGMENTS)
def test_no_secret_reaches_a_policy(fragment):
    game = loading.game_from(build([Part(fragment)], "copies", 1)[0])
    for seed in range(2):
        check_sight(game, seed, 30)
