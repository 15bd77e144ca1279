"""States that remember what each seat has known, for information states with perfect recall."""

from __future__ import annotations

import hashlib
import json
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any

from boardwright.api import State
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


@dataclass(frozen=True, eq=False)
class Recalled:
    """Never changes, so clones share it. A sample's own log starts where it was made, so `logs`
    has what each seat had seen before that."""

    state: State
    memories: tuple[_Memory, ...]
    logs: tuple[tuple[str, ...], ...]
    views: dict[int, str] = field(default_factory=dict, init=False)

    @classmethod
    def first(cls, state: State) -> Recalled:
        players = state.game.players
        return cls(state, (_Memory(),) * players, ((),) * players)

    def after(self, action: int) -> Recalled:
        state, memories = self.state.clone(), list(self.memories)
        state.apply(action)
        if (seat := self.state.current_player) is not None:
            memories[seat] = _Memory(decision=(self, action))
        return Recalled(state, tuple(memories), self.logs)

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

    def sample(self, seat: int, seed: int) -> Recalled:
        """The other seats forget their past, which would tell of the true deal."""
        blank = Recalled.first(self.state.sample(seat, seed))
        memories, logs = list(blank.memories), list(blank.logs)
        memories[seat] = self.memories[seat]
        logs[seat] = self.log(seat)
        return replace(blank, memories=tuple(memories), logs=tuple(logs))

    @cached_property
    def text(self) -> str:
        return picture(self.state, None)

    def __deepcopy__(self, memo: object) -> Recalled:
        return self

    def __reduce__(self) -> tuple[Any, ...]:
        memories = tuple(_Memory(memory.settled(seat)) for seat, memory in enumerate(self.memories))
        return Recalled, (self.state, memories, self.logs)
