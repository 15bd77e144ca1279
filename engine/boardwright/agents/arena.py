"""Sets the agents' kernel up for one game and some lineups of built-in agents."""

from __future__ import annotations

import threading
import weakref
from collections.abc import Sequence
from functools import cache

import numpy as np
from numpy.typing import NDArray

from boardwright.agents.kernel import cells as at
from boardwright.agents.kernel import machine
from boardwright.agents.kernel.cells import GAME, ROW, Agent, Eye, Node, P
from boardwright.agents.players import Player, is_perfect, record
from boardwright.agents.policy import Policy
from boardwright.agents.tables.curves import curves
from boardwright.agents.tables.features import Features
from boardwright.agents.tables.restrictions import restriction_table
from boardwright.backends.driver import Driver, DriverMachine, TableBuilder, aligned_zeros
from boardwright.backends.vectors import WIDTH
from boardwright.compiler.kernel.translator import read_modules
from boardwright.runtime.compiled import CompiledGame
from boardwright.runtime.naming import add_action_tables
from boardwright.runtime.stakes import stakes_of

_EXPORTS = ("choose_here", "play_games", "learn")
_TAPE = 1_500_000  # cells
_LOCK = threading.Lock()


def driver() -> Driver:
    with _LOCK:
        return _translated()


@cache
def _translated() -> Driver:
    modules = read_modules(str(machine.__package__), ("__init__", "cells", "machine"))
    return Driver(modules, _EXPORTS, machine, GAME)


class GameTables:
    """All that depends on the game alone. Search needs features only to sample a `together`."""

    def __init__(self, game: CompiledGame, with_features: bool) -> None:
        builder = TableBuilder(P.COUNT)
        for parameter, curve in curves().items():
            builder.set(parameter, curve)
        builder.cells[P.NAMING], builder.cells[P.REPEATS] = add_action_tables(game.actions, builder)
        features = Features(game, builder) if with_features else None
        self.names = features.names if features else []
        self.first_pick = features.first_pick if features else 0
        self.most_changes = features.most_changes if features else 0
        self.cells = np.array(builder.cells, np.int32)


_TABLES: weakref.WeakKeyDictionary[CompiledGame, dict[bool, GameTables]]
_TABLES = weakref.WeakKeyDictionary()


def game_tables(game: CompiledGame, with_features: bool) -> GameTables:
    with _LOCK:
        made = _TABLES.setdefault(game, {})
        if with_features not in made:
            made[with_features] = GameTables(game, with_features)
        return made[with_features]


class Arena:
    """The tables, which threads share. Each needs a machine of its own. A batch's rows have
    `row_size` cells. `weights` has each policy's, by row, where the kernel reads them."""

    def __init__(
        self,
        game: CompiledGame,
        lineups: Sequence[Sequence[Player]],
        row_size: int = 0,
        learning: bool = False,
    ) -> None:
        self.game, self.row_size = game, row_size
        players = list(dict.fromkeys(player for lineup in lineups for player in lineup))
        policies = list(dict.fromkeys(player.policy for player in players if player.policy))
        self.shared = game_tables(game, bool(policies) or game.program.layout.has_together)
        seats = [players.index(player) for lineup in lineups for player in lineup]
        self._lay_out_tables(players, policies, seats)
        nodes = self.tables[self.first_agent + Agent.NODES :: Agent.SIZE][: len(players)]
        self._lay_out_memory(int(nodes.max()), bool(policies), learning)

    def _lay_out_tables(
        self, players: list[Player], policies: list[Policy], seats: list[int]
    ) -> None:
        """After the game's own: restrictions, agents, lineups and weights."""
        shared, own, restrictions = self.shared, list[int](), list[int]()
        for player in players:
            restriction = player.settings.restriction
            restrictions.append(len(shared.cells) + len(own) if restriction else 0)
            own += restriction_table(self.game, restriction) if restriction else []
        self.first_agent = len(shared.cells) + len(own)
        first_lineup = self.first_agent + len(players) * Agent.SIZE
        first_weights, size = _rounded(first_lineup + len(seats)), len(shared.names) * ROW
        starts = {policy: first_weights + index * size for index, policy in enumerate(policies)}
        for player, address in zip(players, restrictions, strict=True):
            own += record(self.game, player, starts[player.policy] if player.policy else 0, address)
        own += [self.first_agent + seat * Agent.SIZE for seat in seats]

        self.tables = tables = aligned_zeros(first_weights + len(policies) * size)
        tables[: len(shared.cells)] = shared.cells
        tables[len(shared.cells) :][: len(own)] = own
        tables[P.LINEUPS] = first_lineup
        self.weights: list[NDArray[np.int16]] = []
        for policy, start in starts.items():
            self.weights.append(tables[start : start + size].view(np.int16).reshape(-1, WIDTH))
            self.weights[-1][:] = policy.weights_for(shared.names)

    def _lay_out_memory(self, nodes: int, has_eyes: bool, learning: bool) -> None:
        game, tables = self.game, self.tables
        layout, addresses, players = game.program.layout, game.program.addresses, game.players
        entries = addresses.entry_room
        rows, state = len(self.shared.names) * learning, addresses.entries
        eye = _rounded(Eye.CODES + int(tables[P.SLOT_COUNT]) + layout.stack + 16) * has_eyes
        # The tape must have room for one more step. `open_picks` has fewer than lie after it.
        values = entries + (addresses.end - addresses.open_picks) * bool(game.program.shown_picks)
        step = self.shared.most_changes + values * at.ENTRY_ROWS + 1_000
        rooms = dict.fromkeys((P.IDS, P.LOGITS, P.WORTH, P.ROOT_IDS), addresses.entry_room) | {
            P.ROOT_ENTRIES: 2 * addresses.entry_room,
            P.OFFERS: 2 * len(game.actions.by_name) + 2,
            P.SEALED: 2 * at.MOST_SEALED,
            P.ROOT: state,
            P.SAMPLE: state,
            P.PREVIEWS: len(game.actions.by_name) + 1,
            P.BRANCHES: state + 2 * entries,
            P.FOLLOWERS: state + 2 * entries,
            P.PATH: at.DEEPEST,
            P.NODES: nodes * Node.SIZE,
            P.EYES: 2 * players * eye,
            P.GRADIENTS: rows * WIDTH,
            P.TOUCHED: rows,
            P.TAKEN: at.LONGEST_LESSON * learning,
            P.CARRIED: players * WIDTH,
            P.TAPE: _TAPE * learning,
            P.TAPE_END: step * learning,
            P.ROWS: 0,
        }
        end = GAME + addresses.end
        for parameter, room in rooms.items():
            tables[parameter] = end = _rounded(end)
            end += room
        for parameter, value in {
            P.PLAYERS: players,
            P.SCORED: len(game.rules.scored),
            P.HAS_CONDITION: stakes_of(game).has_condition,
            P.IS_COMMON: stakes_of(game).is_common,
            P.CATEGORIES: len(game.rules.categories),
            P.RESULT_WIDTH: addresses.result_width,
            P.EYE_SIZE: eye,
            P.ROW_SIZE: self.row_size,
            P.ENTRY_COUNT: len(game.actions.entries),
            P.IS_PERFECT: is_perfect(game),
            P.MOVABLE: layout.codes.movable,
            P.WORLD: GAME + layout.world,
            P.STACK: GAME + layout.stack,
            P.SEEN: GAME + layout.seen,
            P.BOTTOM: GAME + layout.bottom,
            P.ABOVE: GAME + layout.above,
            P.ENTRIES: GAME + addresses.entries,
            P.OPEN_PICKS: GAME + addresses.open_picks,
            P.RESULTS: GAME + addresses.results,
        }.items():
            tables[parameter] = value

    def machine(self, row_cells: int = 0) -> DriverMachine:
        """On the back end that the game is on now."""
        executor, size = self.game.executor, int(self.tables[P.ROWS]) + row_cells
        made = DriverMachine(driver(), executor.new_machine(), size, self.tables)
        start = self.game.program.addresses.start
        made.game_memory[start : start + len(executor.start)] = executor.start
        return made

    def room(self, machine: DriverMachine, parameter: P) -> NDArray[np.int32]:
        """A machine's memory from an address on."""
        return machine.memory[int(self.tables[parameter]) :]


def _rounded(address: int) -> int:
    """Up to the start of a cache line."""
    return -(-address // 16) * 16
