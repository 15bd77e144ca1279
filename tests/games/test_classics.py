"""The classics against OpenSpiel's figures for the same games."""

from collections import defaultdict
from fractions import Fraction

import pytest

from support import bundled, cli_json

PERFT = {
    "tic_tac_toe": [9, 72, 504, 3024, 15120, 54720, 148176, 200448, 127872],
    "connect_four": [7, 49, 343, 2401, 16807, 117649, 823536, 5673234],
    "breakthrough": [22, 484, 11132, 256036],
}


@pytest.mark.parametrize("name", PERFT)
@pytest.mark.parametrize("backend", ["python", "native", "auto"])
def test_perft(name, backend):
    counts = [count for count in PERFT[name] if backend != "python" or count < 20_000]
    assert cli_json("perft", name, "--depth", len(counts), "--backend", backend)["counts"] == counts


def histories(state, probability=Fraction(1)):
    """Every state under manual chance, with how likely uniform play is to reach it."""
    yield state, probability
    uniform = [(action, 1 / len(state.legal_actions())) for action in state.legal_actions()]
    for action, share in state.chance_outcomes() or uniform:
        after = state.clone()
        after.apply(action)
        yield from histories(after, probability * Fraction(share).limit_denominator(100))


def test_kuhn_poker():
    states = list(histories(bundled("kuhn_poker").new_state(chance="manual")))
    ends = [(state, probability) for state, probability in states if state.is_over]
    assert len(ends) == 30
    assert sum(state.scores[0] * probability for state, probability in ends) == Fraction(1, 8)
    logs, tensors = defaultdict(set), defaultdict(set)
    for state, _ in states:
        if (seat := state.current_player) is not None:
            logs[seat].add(tuple(state.log(seat)))
            tensors[seat].add(state.tensor(seat).tobytes())
    assert [len(found) for found in (*logs.values(), *tensors.values())] == [6, 6, 6, 6]


def test_pig_follows_openspiel_roll_for_roll():
    pyspiel = pytest.importorskip("pyspiel")
    for seed in range(20):
        ours, theirs = bundled("pig").new_state(seed).playout(seed), pyspiel.load_game("pig")
        state = theirs.new_initial_state()
        for line in (line for line in ours.log(0) if ": " in line):
            who, pick = line.split(": ")
            if who != "chance":
                assert state.current_player() == int(who[1])
            action = int(pick) - 1 if who == "chance" else ["roll", "hold"].index(pick)
            assert action in state.legal_actions()
            state.apply_action(action)
        assert state.is_terminal()
        assert [seat for seat in (0, 1) if state.returns()[seat] > 0] == ours.winners
