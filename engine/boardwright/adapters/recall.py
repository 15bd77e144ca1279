"""States that remember what each seat has known, for information states with perfect recall."""

from __future__ import annotations

import hashlib
import json
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import NDArray

from boardwright.api import Game, State, compiled, position_of
from boardwright.compiler.layout import cells
from boardwright.display.board import picture


def _digest(*parts: str) -> str:
    return hashlib.blake2b(json.dumps(parts).encode(), digest_size=12).hexdigest()


@dataclass(slots=True, eq=False)
class _Memory:
    """A seat's decisions so far: what it knew at each, and what it did. Most states are never
    asked for this, so the digest is worked out late."""

    digest: str = ""
    decision: tuple[Recalled, int] | None = None

    def settled(self, seat: int) -> str:
        pending, memory = [], self
        while memory.decision:
            pending.append((memory, *memory.decision))
            memory = memory.decision[0].memories[seat]
        for memory, recalled, action in reversed(pending):
            memory.digest, memory.decision = _digest(recalled.knowledge(seat), str(action)), None
        return self.digest


class Rows:
    """The shape of an information state's tensor: a row for now, then one for each of the seat's
    own decisions. A row has the seat's tensor, how often its log had shown each seat's picks and
    each outcome of chance, and the action that it took."""

    def __init__(self, game: Game, decisions: int) -> None:
        inner = compiled(game)
        lines = [f"{seat}: {name}" for seat in game.seats for name in inner.actions.by_name]
        lines += [f"chance: {name}" for name in inner.actions.outcomes]
        self.columns = {line: column for column, line in enumerate(lines, inner.tensors.size)}
        self.first_action = inner.tensors.size + len(lines)
        self.shape = 1 + decisions, self.first_action + game.num_actions

    def row(self, recalled: Recalled, seat: int, action: int | None) -> NDArray[np.float32]:
        row, seen = np.zeros(self.shape[1], np.float32), recalled.state.tensor(seat)
        row[: len(seen)] = seen
        for line in recalled.log(seat):
            if line in self.columns:
                row[self.columns[line]] += 1
        if action is not None:
            row[self.first_action + action] = 1
        return row


@dataclass(slots=True, eq=False)
class _Decision:
    """Its row is made when it is first asked for."""

    recalled: Recalled
    action: int
    row: NDArray[np.float32] | None = None


@dataclass(frozen=True, eq=False)
class Recalled:
    """Never changes, so clones share it. A sample's own log starts where it was made, so `logs`
    has what each seat had seen before that. `decisions` are by seat, and kept only for a tensor."""

    state: State
    memories: tuple[_Memory, ...]
    logs: tuple[tuple[str, ...], ...]
    decisions: tuple[tuple[_Decision, ...], ...] = ()
    views: dict[int, str] = field(default_factory=dict, init=False)

    @classmethod
    def first(cls, state: State, has_tensor: bool) -> Recalled:
        players = state.game.players
        return cls(state, (_Memory(),) * players, ((),) * players, ((),) * players * has_tensor)

    def after(self, action: int) -> Recalled:
        state, memories = self.state.clone(), list(self.memories)
        decisions = list(self.decisions)
        state.apply(action)
        if (seat := self.state.current_player) is not None:
            memories[seat] = _Memory(decision=(self, action))
            if decisions:
                decisions[seat] += (_Decision(self, action),)
        return Recalled(state, tuple(memories), self.logs, tuple(decisions))

    def log(self, seat: int) -> tuple[str, ...]:
        return (*self.logs[seat], *self.state.log(seat))

    def observation(self, seat: int) -> str:
        if seat not in self.views:
            view = self.state.view(seat)
            self.views[seat] = json.dumps(view, ensure_ascii=False, separators=(",", ":"))
        return self.views[seat]

    def knowledge(self, seat: int) -> str:
        return _digest(self.memories[seat].settled(seat), self.observation(seat))

    def information_state(self, seat: int) -> str:
        """The log is for people to read. The digest also tells apart what the log does not: the
        view and the actions on offer, now and at each of the seat's earlier decisions."""
        return "\n".join([f"seat {seat}", *self.log(seat), self.knowledge(seat)])

    def write_tensor(self, seat: int, rows: Rows, tensor: NDArray[np.float32]) -> None:
        tensor[0], tensor[1:] = rows.row(self, seat, None), 0
        for index, decision in enumerate(self.decisions[seat], 1):
            if decision.row is None:
                decision.row = rows.row(decision.recalled, seat, decision.action)
            tensor[index] = decision.row

    def sample(self, seat: int, seed: int) -> Recalled:
        """The other seats forget their past, which would tell of the true deal."""
        blank = Recalled.first(self.state.sample(seat, seed), bool(self.decisions))
        memories, logs = list(blank.memories), list(blank.logs)
        memories[seat] = self.memories[seat]
        logs[seat] = self.log(seat)
        kept = tuple(own if other == seat else () for other, own in enumerate(self.decisions))
        return replace(blank, memories=tuple(memories), logs=tuple(logs), decisions=kept)

    @cached_property
    def text(self) -> str:
        """OpenSpiel takes states with the same text to be equal, so it also says what is asked."""
        position, lines = position_of(self.state), [picture(self.state, None)]
        if position.weights:
            made = ", ".join([*map(str, position.recent), *position.history.script])
            lines.append("chance" + f", after {made}" * bool(made))
        elif position.decider is not None:
            lines.append(f"decision {position.snapshot.cells[cells.POINT]} of the rules")
        return "\n".join(lines)

    def __deepcopy__(self, memo: object) -> Recalled:
        return self

    def __reduce__(self) -> tuple[Any, ...]:
        memories = tuple(_Memory(memory.settled(seat)) for seat, memory in enumerate(self.memories))
        return Recalled, (self.state, memories, self.logs, self.decisions)
