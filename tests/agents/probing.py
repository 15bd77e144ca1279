"""Looks into the agents' network."""

import numpy as np

from boardwright.agents import asking
from boardwright.agents.arena import game_tables
from boardwright.agents.kernel.cells import P
from boardwright.agents.policy import MadeFor, Policy
from boardwright.api import compiled
from boardwright.backends.vectors import WIDTH


def any_policy(game):
    """Every feature counts."""
    names = game_tables(compiled(game), True).names[1:]
    weights = np.random.default_rng(1).integers(-300, 300, (len(names), WIDTH), np.int16)
    return Policy(MadeFor.of(compiled(game)), 1, 1.0, names, weights)


def logits(arena, machine, position):
    asking.load_position(arena, machine, position)
    machine.calls["choose_here"](len(position.snapshot.cells), 0)
    count = len(position.offered())
    ids = arena.room(machine, P.IDS)[:count].tolist()
    assert ids == [action.id for action in position.offered()]
    return dict(zip(ids, arena.room(machine, P.LOGITS)[:count].tolist(), strict=True))
