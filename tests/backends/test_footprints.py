"""The Python back end skips an invariant whose cells are as they were."""

from types import FunctionType

import pytest

from boardwright import RulesError, limits, simulate, vector_env
from boardwright.api import compiled, position_of
from boardwright.backends.footprints import footprint, remembering
from boardwright.compiler.layout.cells import STEPS
from boardwright.validation.playing import random_faults
from support import bundled, game_from, random_states

RULES = """\
players: 1
components:
  Cell:
    grid: {x: 1..12}
    state: {coins: 0, pile: {zone: Card}}
  Card:
    fields: {size: int}
    items: {small: {size: 1}, large: {size: 2}}
table: {pot: 0, cap: 5, deck: {zone: Card, starts_with: all}}
formulas:
  is_fine(c Cell): c.coins <= cap
phases:
  play:
    turns: {until: pot > 9, do: offer turn}
    next: end
actions:
  turn:
    wait: pot += 1
    other: pot += 1
    spoil: %s
invariants:
  holds: %s
"""


def runs_of(game):
    program = compiled(game).program
    return {name: footprint(name, program.functions, False) for name in program.invariants}


@pytest.mark.parametrize(
    ("change", "invariant"),
    [
        ("Cell[0].coins = 6", "all(c.coins < 6 for c in Cell)"),
        ("Cell[11].coins = 6", "all(c.coins < 6 for c in Cell)"),
        ("cap = -1", "all(is_fine(c) for c in Cell)"),
        ("move deck to Cell[11].pile", "all(k.size < 2 for c in Cell, k in c.pile)"),
    ],
)
def test_an_invariant_fails_as_soon_as_a_cell_that_it_reads_changes(change, invariant):
    game = game_from(RULES % (change, invariant))
    assert all(runs_of(game).values())
    state = game.new_state(1)
    state.apply("wait")
    state.apply("wait")
    with pytest.raises(RulesError, match="`holds` does not hold"):
        state.clone().apply("spoil")
    state.apply("wait")
    assert any(random_faults(game, 3, 1, None, None))


def test_it_fails_too_where_a_driver_has_the_game_in_its_own_memory():
    game = game_from(RULES % ("Cell[0].coins += 6", "all(c.coins < 6 for c in Cell)"))
    env = vector_env(game, 1)
    env.reset()
    with pytest.raises(RulesError, match="`holds` does not hold"):
        for name in ["wait"] * 10 + ["spoil"] + ["wait"] * 10:
            env.step([env.action_names.index(name)])
    with pytest.raises(RulesError, match="`holds` does not hold"):
        simulate(game, 4, agents="greedy:favour=wait+spoil", seed=1, jobs=1)


@pytest.mark.parametrize("invariant", ["pot < 99", "count(most(c.coins for c in Cell)) > 0"])
def test_one_that_is_short_or_builds_a_list_is_simply_run(invariant):
    assert runs_of(game_from(RULES % ("pot += 1", invariant))) == {"invariant_1": None}


class Noting(list):
    def __getitem__(self, at):
        self.read.add(at)
        return super().__getitem__(at)


def test_finspans_invariants_read_nothing_outside_their_footprints():
    game = bundled("finspan", 2, "python")
    footprints = runs_of(game)
    assert sum(map(bool, footprints.values())) == 5
    plain = {}
    exec(
        compiled(game).executor.python_text,
        plain | {"remembering": lambda f, *_: f, "M": []},
        plain,
    )
    for state in [*random_states(game, 1)][::10]:
        memory = Noting(position_of(state).snapshot.cells)
        for name, runs in footprints.items():
            memory.read = set()
            scope = plain | {"M": memory, "T": compiled(game).program.tables}
            assert FunctionType(plain[name].__code__, scope)()
            assert memory.read <= {STEPS}.union(*(range(*run) for run in runs))


def test_a_skipped_invariant_spends_its_steps_and_is_run_near_the_limit():
    memory, calls = [0] * (STEPS + 2), []

    def invariant():
        calls.append(memory[STEPS])
        memory[STEPS] += 7
        return 1

    check = remembering(invariant, {"M": memory}, [(STEPS + 1, STEPS + 2)])
    assert (check(), check(), memory[STEPS], calls) == (1, 1, 14, [0])
    memory[STEPS] = limits.STEPS - 6
    assert (check(), calls) == (1, [0, limits.STEPS - 6])
