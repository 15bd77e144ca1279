"""Sets the agents' kernel up for one game and some lineups of built-in agents."""

from __future__ import annotations

import inspect
import threading
import weakref
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from functools import cache

import numpy as np
from numpy.typing import NDArray

from boardwright.agents import settings as agents
from boardwright.agents.kernel import cells as at
from boardwright.agents.kernel import machine
from boardwright.agents.kernel.cells import GAME, ROW, Agent, Eye, Kind, Node, P
from boardwright.agents.players import Player, is_perfect, record
from boardwright.agents.tables.actions import add_action_tables
from boardwright.agents.tables.builder import TableBuilder
from boardwright.agents.tables.curves import curves
from boardwright.agents.tables.features import Features
from boardwright.agents.tables.restrictions import restriction_table
from boardwright.backends import vectors
from boardwright.backends.driver import Driver, DriverMachine, aligned_zeros
from boardwright.backends.vectors import WIDTH
from boardwright.compiler.kernel.translator import read_modules, translate
from boardwright.compiler.passes.simplify import simplify
from boardwright.compiler.passes.verify import verify_if_asked
from boardwright.runtime.compiled import CompiledGame

_EXPORTS = ("choose_here", "play_games", "learn")
_MOST_NODES = 2_000_000
_NODES_AN_ITERATION = 32  # where all of a node's children are made at once
_TAPE = 1_500_000  # cells
_LOCK = threading.Lock()


def driver() -> Driver:
    with _LOCK:
        return _translated()


@cache
def _translated() -> Driver:
    modules = read_modules(str(machine.__package__), ("__init__", "cells", "machine"))
    functions = {function.name: function for function in translate(modules, {})}
    for function in functions.values():
        function.body = simplify(function.body)
    imports = {
        name: len(inspect.signature(function).parameters)
        for name, function in vars(machine).items()
        if name.startswith("game_")
    }
    verify_if_asked(functions, (), imports | vectors.ARITIES)
    return Driver(
        functions, _EXPORTS, {k.removeprefix("game_"): n for k, n in imports.items()}, GAME
    )


class GameTables:
    """All that depends on the game alone. Search needs features only to sample a `together`."""

    def __init__(self, game: CompiledGame, with_features: bool) -> None:
        builder = TableBuilder()
        for parameter, curve in curves().items():
            builder.set(parameter, curve)
        add_action_tables(game, builder)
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
        self.shared = shared = game_tables(game, bool(policies) or game.program.layout.has_together)
        flags, restrictions = list[int](), dict[agents.Restriction | None, int]()
        for restriction in dict.fromkeys(player.settings.restriction for player in players):
            restrictions[restriction] = len(shared.cells) + len(flags) if restriction else 0
            flags += restriction_table(game, restriction) if restriction else []
        self.first_agent = len(shared.cells) + len(flags)
        first_lineup = self.first_agent + len(players) * Agent.SIZE
        first_weights = _rounded(first_lineup + sum(map(len, lineups)))
        size = len(shared.names) * ROW
        self.tables = tables = aligned_zeros(first_weights + len(policies) * size)
        tables[: len(shared.cells)] = shared.cells
        tables[len(shared.cells) : self.first_agent] = flags
        starts = {policy: first_weights + index * size for index, policy in enumerate(policies)}
        self.weights: list[NDArray[np.int16]] = []
        for policy, start in starts.items():
            self.weights.append(tables[start : start + size].view(np.int16).reshape(-1, WIDTH))
            self.weights[-1][:] = policy.weights_for(shared.names)
        records = [
            record(
                game, p, starts[p.policy] if p.policy else 0, restrictions[p.settings.restriction]
            )
            for p in players
        ]
        seats = [players.index(player) for lineup in lineups for player in lineup]
        numbers = [x for record in records for x in record]
        numbers += [self.first_agent + seat * Agent.SIZE for seat in seats]
        tables[self.first_agent :][: len(numbers)] = numbers
        tables[P.LINEUPS] = first_lineup
        searches = [r[Agent.MOST] for r in records if r[Agent.KIND] in (Kind.MCTS, Kind.EXPERT)]
        self._lay_out_memory(max(searches, default=0), bool(policies), learning)

    def _lay_out_memory(self, iterations: int, has_eyes: bool, learning: bool) -> None:
        game, tables = self.game, self.tables
        layout, addresses, players = game.program.layout, game.program.addresses, game.players
        entries = addresses.entry_room
        rows, state = len(self.shared.names) * learning, addresses.entries
        eye = _rounded(Eye.CODES + int(tables[P.SLOT_COUNT]) + layout.stack + 16) * has_eyes
        values = entries + (addresses.end - addresses.open_picks) * bool(game.program.shown_picks)
        step = self.shared.most_changes + values * (at.MOST_TRAITS + 5) + 1_000
        rooms = dict.fromkeys((P.IDS, P.LOGITS, P.WORTH, P.ROOT_IDS), addresses.entry_room) | {
            P.ROOT_ENTRIES: 2 * addresses.entry_room,
            P.OFFERS: 2 * len(game.actions.by_name) + 2,
            P.SEALED: 2 * at.MOST_SEALED,
            P.ROOT: state,
            P.SAMPLE: state,
            P.PATH: at.DEEPEST,
            P.NODES: (1 + min(_NODES_AN_ITERATION * iterations + entries, _MOST_NODES)) * Node.SIZE,
            P.NODES_END: Node.SIZE,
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
            P.CATEGORIES: len(game.rules.categories),
            P.RESULT_WIDTH: addresses.result_count // players,
            P.EYE_SIZE: eye,
            P.ROW_SIZE: self.row_size,
            P.ENTRY_COUNT: len(game.actions.entries),
            P.IS_PERFECT: is_perfect(game),
            P.MOVABLE: layout.codes.movable,
            P.WORLD: GAME + layout.world,
            P.STACK: GAME + layout.stack,
            P.SEEN: GAME + layout.seen,
            P.ENTRIES: GAME + addresses.entries,
            P.OPEN_PICKS: GAME + addresses.open_picks,
            P.RESULTS: GAME + addresses.results,
        }.items():
            tables[parameter] = value

    def machine(self, row_cells: int = 0) -> DriverMachine:
        """On the back end that the game is on now."""
        executor, size = self.game.executor, int(self.tables[P.ROWS]) + row_cells
        made = DriverMachine(driver(), executor.new_machine(), size, self.tables)
        made.game_memory[self.game.program.addresses.start :][: len(executor.start)] = (
            executor.start
        )
        return made

    def room(self, machine: DriverMachine, parameter: P) -> NDArray[np.int32]:
        """A machine's memory from an address on."""
        return machine.memory[int(self.tables[parameter]) :]


def call_interruptibly(machine: DriverMachine, name: str, *arguments: int) -> int:
    """Native code cannot hear Ctrl-C, so it runs beside the main thread, which can."""
    if machine.name != "native" or threading.current_thread() is not threading.main_thread():
        return machine.calls[name](*arguments)
    with ThreadPoolExecutor(1) as pool:
        future = pool.submit(machine.calls[name], *arguments)
        try:
            return future.result()
        except BaseException:
            machine.interrupt()
            raise


def _rounded(address: int) -> int:
    """Up to the start of a cache line."""
    return -(-address // 16) * 16
