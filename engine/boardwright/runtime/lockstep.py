"""Many games that are stepped together, each at a decision, and what their deciders see."""

from __future__ import annotations

import copy
import itertools
import os
import time
import weakref
from concurrent.futures import ThreadPoolExecutor, wait
from functools import partial
from typing import Any, NamedTuple, NoReturn

import numpy as np
from numpy.typing import NDArray

from boardwright.backends.driver import DriverMachine, aligned_zeros
from boardwright.compiler.layout import cells
from boardwright.diagnostics import Note, RulesError, WrongUse, noting
from boardwright.runtime.actions import RECENT_PICKS, IllegalAction
from boardwright.runtime.compiled import CompiledGame
from boardwright.runtime.executor import Call
from boardwright.runtime.naming import add_action_tables
from boardwright.runtime.position import SEED_MASK, Position, begin
from boardwright.runtime.trace.history import root
from boardwright.runtime.vector.encoder import driver, encoder_of
from boardwright.runtime.vector.kernel.cells import (
    GAME,
    HEAD,
    LINE,
    MOST_DEALS,
    OFFER,
    P,
    Status,
    W,
)

_WORTH_A_THREAD = 150e-6  # seconds of work in a step; waking a thread takes a third of that
_TIMED = 8  # one step in so many, while a single thread does them
_SMALL_TABLES = 3_000  # cells. Code made for such a game alone is a fifth quicker, and takes 0.2 s
_KEPT_ARRAYS = 3
_CACHED = 2_000_000  # floats; more than these would only push the games out of the cache


class Sight(NamedTuple):
    observations: NDArray[np.float32]
    masks: NDArray[np.bool_]


class _Recycler:
    """Arrays of one shape. The system takes longer to map fresh memory than we take to fill it, so
    an array's memory is used again, but only once nothing refers to it or to a view of it."""

    def __init__(self, shape: tuple[int, int], dtype: type[np.generic]) -> None:
        self.shape, self.dtype = shape, dtype
        self.kept: list[tuple[weakref.ref[Any], memoryview, int]] = []

    def take(self) -> tuple[NDArray[Any], int]:
        """An array with anything in it, and its address."""
        for index, (user, memory, address) in enumerate(self.kept):  # noqa: B007
            if user() is None:
                del self.kept[index]
                break
        else:
            fresh = np.empty(self.shape, self.dtype)
            memory, address = fresh.data, fresh.ctypes.data
            del self.kept[: 1 - _KEPT_ARRAYS]
        array = np.asarray(memory)  # as its base is no array, every view of it keeps it alive
        self.kept.append((weakref.ref(array), memory, address))
        return array, address


class Games:
    """After each call, `seats` has the deciders. `endings` has a row for the games that ended and
    one for those cut short. `scores` and `splits` have the players' results in those that ended,
    with 1 added to each split, and else 0. The next call overwrites these four.

    With no number of `threads`, it takes as many of the `cores` as the work is worth."""

    def __init__(
        self,
        game: CompiledGame,
        count: int,
        is_compact: bool,
        last_decision: int,
        threads: int | None,
        cores: int,
    ) -> None:
        self.game, self.count, self.encoder = game, count, encoder_of(game, is_compact)
        self.actions = len(game.actions.by_name)
        self.seats, self.picks = np.zeros((2, count), np.int64)
        self.picks_at = self.picks.ctypes.data
        self.endings = np.zeros((2, count), np.bool_)
        self.scores, self.splits = np.zeros((2, count, game.players), np.int64)
        self.rows = _Recycler((count, self.encoder.size), np.float32)
        self.masks = _Recycler((count, self.actions), np.bool_)
        self.tables, self.driver = self._tables(), driver()
        if len(self.tables) <= _SMALL_TABLES and game.executor.machine().is_optimised:
            self.driver = self.driver.fixed_to(self.tables.tolist())
        self.machines: list[DriverMachine] = []
        self.settings = np.zeros(W.STOPPED_AT, np.int32)  # the first cells of each machine
        self.settings[[W.GAMES, W.LAST_DECISION]] = count, last_decision
        arrays = self.seats, self.endings, self.scores, self.splits
        for cell, array in zip((W.SEATS, W.ENDINGS, W.SCORES, W.SPLITS), arrays, strict=True):
            self._set_wide(cell, array.ctypes.data)
        self.seed = 0
        self.head = OFFER * self.actions  # in a slot
        self.banks: list[tuple[NDArray[np.int32], int]] = []  # the first has the games
        self._make_room(game.program.layout.stack + 8)
        self.stamp = 0

        self.most_threads = min(threads or cores, count) if game.executor.is_native else 1
        self.is_timed = threads is None and self.most_threads > 1
        self.threads, self.work = 1 if self.is_timed else self.most_threads, 0.0
        self._add_machine()
        self.pool: tuple[int, ThreadPoolExecutor] | None = None

    def _tables(self) -> NDArray[np.int32]:
        program, builder = self.game.program, copy.copy(self.encoder.builder)
        builder.cells = builder.cells.copy()
        naming, repeats = add_action_tables(self.game.actions, builder)
        for parameter, value in {
            P.NAMING: naming,
            P.REPEATS: repeats,
            P.HAS_ALIASES: any(self.game.actions.may_be_hidden)
            or any(builder.cells[repeats : repeats + self.actions]),
            P.ENTRIES: GAME + program.addresses.entries,
            P.IDS: self.encoder.memory_size,
            P.ACTIONS: self.actions,
            P.PLAYERS: self.game.players,
            P.CATEGORIES: program.addresses.categories,
            P.RESULT_WIDTH: program.addresses.result_width,
            P.HAS_OPEN_PICKS: bool(program.shown_picks),
            P.HAS_RESTARTS: program.addresses.has_restarts,
            P.IS_STREAMED: self.encoder.size > LINE and self.encoder.size * self.count > _CACHED,
        }.items():
            builder.cells[parameter] = value
        return np.array(builder.cells, np.int32)

    def _set_wide(self, cell: int, value: int) -> None:
        self.settings[cell : cell + 2] = value & 0x7FFFFFFF, value >> 31
        self._tell_machines()

    def _tell_machines(self) -> None:
        for machine in self.machines:
            machine.memory[W.SEED : W.STOPPED_AT] = self.settings[W.SEED :]

    def _add_machine(self) -> None:
        executor, addresses = self.game.executor, self.game.program.addresses
        size = self.encoder.memory_size + addresses.entry_room
        made = DriverMachine(self.driver, executor.new_machine(), size, self.tables)
        made.game_memory[addresses.start :][: len(executor.start)] = executor.start
        self.machines.append(made)
        self._tell_machines()

    def _make_room(self, room: int) -> None:
        """Slots start small, since few games ever use the stack that they are allowed."""
        width = self.head + HEAD + room
        banks = [aligned_zeros(self.count * width).reshape(-1, width) for _ in range(2)]
        for old, _ in self.banks[:1]:
            banks[0][:, : old.shape[1]] = old
        self.banks, self.settings[W.ROOM] = [(bank, bank.ctypes.data) for bank in banks], room
        self._tell_machines()

    def reset(self, seed: int) -> Sight:
        """Game `i` gets the seed `seed + i`."""
        self._set_wide(W.SEED, seed & SEED_MASK)
        try:
            sight = self.step(None)
            self.seed = seed & SEED_MASK
        finally:  # if it has failed, the old games go on
            self._set_wide(W.SEED, self.seed)
        return sight

    def step(self, actions: NDArray[Any] | None) -> Sight:
        """If this raises, every game is as it was."""
        (rows, rows_at), (masks, masks_at) = self.rows.take(), self.masks.take()
        if actions is not None:
            self.picks[:] = actions
        actions_at = 0 if actions is None else self.picks_at
        while True:
            self.stamp = self.stamp % 0x7FFFFFFF + 1
            (_, source), (_, target) = self.banks
            try:
                statuses = self._call(self.stamp, source, target, actions_at, rows_at, masks_at)
            except BaseException:
                self.encoder.clear(self.machines[0])
                raise
            if max(statuses) <= Status.ASIDE:
                break
            share = next(share for share, status in enumerate(statuses) if status > Status.ASIDE)
            status, machine = statuses[share], self.machines[share]
            if status != Status.NO_ROOM:
                self._explain(status, machine.memory, actions)
            stack = self.game.program.layout.stack
            self._make_room(stack + (int(machine.memory[W.LENGTH]) - stack) * 3 // 2)
        self.banks.reverse()
        if Status.ASIDE in statuses:
            self._encode_aside(rows)
        return Sight(rows, masks)

    def _call(self, *arguments: int) -> list[int]:
        """Gives the status of each thread's share."""
        if (threads := self.threads) == 1 and not (self.is_timed and self.stamp % _TIMED == 1):
            return [self.machines[0].calls["step_games"](0, self.count, *arguments)]
        while len(self.machines) < threads:
            self._add_machine()
        ends = itertools.pairwise(self.count * share // threads for share in range(threads + 1))
        own, *others = [
            partial(machine.calls["step_games"], *share, *arguments)
            for machine, share in zip(self.machines, ends, strict=False)
        ]
        futures = [self._pool().submit(call) for call in others]
        try:
            started = time.thread_time()
            statuses = [own()]
            work = (time.thread_time() - started) * threads
            for future, call in zip(futures, others, strict=True):
                # A thread that has not even begun is not waited for.
                statuses.append(call() if future.cancel() else future.result())
        except BaseException:  # such as Ctrl-C: nothing may write to the arrays after this
            wait([future for future in futures if not future.cancel()])
            raise
        if self.is_timed:
            self.work += (work - self.work) / 2
            self.threads = max(1, min(self.most_threads, int(self.work / _WORTH_A_THREAD)))
        return statuses

    def _pool(self) -> ThreadPoolExecutor:
        if not self.pool or self.pool[0] != os.getpid():  # a fork has none of its parent's threads
            self.pool = os.getpid(), ThreadPoolExecutor(self.most_threads - 1)
        return self.pool[1]

    def close(self) -> None:
        if self.pool:
            self.pool[1].shutdown()
        self.pool = None

    def column(self, cell: int) -> NDArray[np.int32]:
        """A cell of every game's state."""
        return self.banks[0][0][:, self.head + HEAD + cell]

    def seeds(self) -> NDArray[np.int64]:
        low, high = (self.column(cells.SEED + half).astype(np.int64) for half in (0, 1))
        return low | high << 31

    def position(self, index: int) -> Position:
        """One of the games. Like a sample, it has no past."""
        slot = self.banks[0][0][index, self.head :].tolist()
        head = dict(enumerate(slot[:HEAD], W.LENGTH))
        memory = slot[HEAD : HEAD + head[W.LENGTH]]
        memory[cells.CHECKING] = 1
        snapshot = self.game.executor.run(memory, Call("relist"))
        seed = memory[cells.SEED] | memory[cells.SEED + 1] << 31
        position = Position(self.game, seed, snapshot, root(snapshot, False))
        picks, count = list(self.game.actions.by_name.values()), head[W.PICK_COUNT]
        recent = range(max(0, count - RECENT_PICKS), count)
        position.recent = tuple(picks[head[W.PICKS + at % RECENT_PICKS]] for at in recent)
        return position

    def _encode_aside(self, rows: NDArray[np.float32]) -> None:
        acting = self.column(cells.TOGETHER_SEAT)
        for index in np.flatnonzero((acting != 0) & (acting != self.seats + 1)).tolist():
            seat = int(self.seats[index])
            rows[index] = self.position(index).tensor(seat, self.encoder.compact is not None)

    def _explain(self, status: int, memory: NDArray[np.int32], actions: Any) -> NoReturn:
        """Does again, by the ordinary means, what a call has stopped at."""
        index = int(memory[W.STOPPED_AT])
        if status == Status.NO_DECISIONS:
            raise WrongUse(
                f"{MOST_DEALS:,} games in a row were over before anybody had to decide: "
                "a learner needs a decision with more than one action"
            )
        if status == Status.FAILED_TO_OPEN:
            low, high = memory[W.FAILED_SEED : W.FAILED_SEED + 2].tolist()
            begin(self.game, low | high << 31)
        else:
            position, action = self.position(index), int(actions[index])
            if status == Status.ILLEGAL:
                raise IllegalAction(_refusal(position, index, action))
            try:
                position.after(position.find(action)).scores()
            except RulesError as problem:
                note = Note(f"in game {index} of the batch, with seed {position.seed}")
                raise noting(problem, note) from None
        raise AssertionError("a game failed only in a batch")


def _refusal(position: Position, index: int, action: int) -> str:
    names, legal = list(position.game.actions.by_name), position.legal_actions()
    name = f" (`{names[action]}`)" if 0 <= action < len(names) else ""
    ids = ", ".join(str(each.id) for each in legal[:10]) + ", …" * (len(legal) > 10)
    return (
        f"action {action}{name} is not legal in game {index} of the batch, where the mask allows "
        f"{ids}. No game has moved"
    )
