"""Both back ends give the same views, samples and errors. tests/oracle checks the rules."""

import json
import random

import numpy as np
import pytest

import boardwright
from boardwright.api import compiled
from boardwright.runtime.batches import Batches, game_seeds
from oracle.generator.games import game_for
from support import BUNDLED, bundled, game_from, on_back_end, random_states


@pytest.mark.parametrize("name", BUNDLED)
def test_bundled_games(name):
    python = bundled(name, backend="python")
    # A variant shares most of its code with its base.
    native = on_back_end(python, "native", optimised="-" not in name)
    assert compiled(native).executor.machine().name == "native"
    for one, other in zip(random_states(python, 1), random_states(native, 1), strict=True):
        assert one.legal_actions() == other.legal_actions()
        assert one.scores == other.scores
        if one.decisions % 20 == 0:
            last = python.players - 1
            assert one.sample(0, 1).view(last) == other.sample(0, 1).view(last)
    slow, fast = (Batches(compiled(game)).random(game_seeds(2, 0, 15)) for game in (python, native))
    for column, values in vars(slow).items():
        assert np.array_equal(values, vars(fast)[column]), column


def transcript(game, seed):
    """All that can be seen of one game, down to the words of its error."""
    rng, told = random.Random(seed), []
    try:
        state = game.new_state(seed)
        while not state.is_over and state.decisions < 40:
            seat = state.current_player
            told.append((state.view(seat), state.legal_actions()))
            assert state.legal_actions()
            if state.decisions % 3 == 0:
                told.append(sampled(state, seat))
            state.apply(rng.choice(state.legal_actions()))
        told += [state.log(0), state.scores]
        assert game.load_state(state.save()).view(1) == state.view(1)
    except boardwright.RulesError as problem:
        assert problem.diagnostics[0].line
        told.append(str(problem))
    return told


def sampled(state, seat):
    try:
        sample = state.sample(seat, 1)
        assert json.dumps(sample.view(seat)) == json.dumps(state.view(seat))
        return sample.playout(1, 60).view(0)
    except boardwright.RulesError as problem:
        return str(problem)


@pytest.mark.parametrize("seed", range(6))
def test_generated_games(seed):
    python = game_from(*game_for(seed))
    native = on_back_end(python, "native", optimised=seed == 0)
    for game_seed in range(6):
        assert transcript(python, game_seed) == transcript(native, game_seed)
