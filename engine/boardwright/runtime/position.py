"""All that a game is at one decision. A position never changes: playing on gives a new one."""

from __future__ import annotations

import random
from functools import partial
from typing import TYPE_CHECKING, Any, SupportsIndex

from boardwright import limits
from boardwright.backends.machine import Cells
from boardwright.compiler.kernel.machine import mix
from boardwright.compiler.layout import cells
from boardwright.diagnostics import Note, RulesError, noting, suggest
from boardwright.language import tree as n
from boardwright.runtime.actions import ID, RECENT_PICKS, Action, IllegalAction
from boardwright.runtime.chance import ChanceStep, play_to_chance
from boardwright.runtime.compiled import CompiledGame
from boardwright.runtime.executor import Call, Snapshot
from boardwright.runtime.observe.view import SeatView
from boardwright.runtime.results import Result
from boardwright.runtime.trace.history import History, PlayError, replay, replay_until_fault, root
from boardwright.runtime.trace.story import Story

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray

SEED_MASK = 2**62 - 1
_STRETCH = 250

SealedPick = tuple[int, Action]


def fresh_seed(seed: int | None) -> int:
    return random.SystemRandom().randrange(2**31) if seed is None else seed.__index__()


def begin(
    game: CompiledGame,
    seed: int | None,
    script: tuple[str, ...] = (),
    start: Cells | None = None,
    label: str = "",
) -> Position:
    """The first decision. A rule test gives its own `start`, and the `label` of a phase or turn."""
    origin = Snapshot(start or game.executor.start, ())
    position = Position(game, seed, origin, root(origin, start is None))
    segment = game.program.labels[label] if label else game.program.addresses.main
    call = Call("begin", ((seed or 0) & SEED_MASK, segment, 1))
    return position.played(History(position.history, call, script))


class Position:
    """With no `seed`, chance is manual, and `weights` has the outcomes of a pending chance step.
    `recent` has the decider's last picks this turn, and `sealed` those of a `together`."""

    __slots__ = (
        "_offered", "_results", "chance", "game", "history", "recent", "sealed", "seed",
        "snapshot", "weights",
    )  # fmt: skip

    def __init__(
        self,
        game: CompiledGame,
        seed: int | None,
        snapshot: Snapshot,
        history: History,
        chance: ChanceStep | None = None,
    ) -> None:
        self.game, self.seed, self.snapshot, self.history = game, seed, snapshot, history
        self.recent: tuple[Action, ...] = ()
        self.sealed: tuple[SealedPick, ...] = ()
        self.chance = chance  # None at a chance step that the narrator has reached
        self.weights = chance.weights if chance else history.replayed and history.replayed.weights
        self._offered: list[Action] | None = None
        self._results: list[Result] | None = None

    @property
    def is_over(self) -> bool:
        return not self.snapshot.cells[cells.DECIDER] and not self.weights

    @property
    def decider(self) -> int | None:
        seat = self.snapshot.cells[cells.DECIDER]
        return int(seat) - 1 if seat and not self.weights else None

    @property
    def decisions(self) -> int:
        return self.snapshot.cells[cells.DECISIONS]

    @property
    def has_past(self) -> bool:
        """Whether it was played from the start, unlike a sample or a rule test."""
        return self.history.calls()[0].call.name == "start"

    def offered(self) -> list[Action]:
        """In the order of the decision's entries."""
        if self._offered is None:
            actions = self.game.actions
            if self.weights:
                self._offered = [actions.outcomes[name] for name in self.weights]
            else:
                self._offered = actions.offered(*self.snapshot)
        return self._offered

    def legal_actions(self) -> list[Action]:
        return sorted(self.offered(), key=ID)

    def find(self, action: Action | str | SupportsIndex) -> int:
        """An action's place among those `offered`."""
        offered = self.offered()
        for index, each in enumerate(offered):
            if each is action:
                return index
        if isinstance(action, Action | str):
            keys: list[Any] = [each.name for each in offered]
            key: Any = str(action)
        else:
            keys = [each.id for each in offered]
            is_id = hasattr(action, "__index__") and not isinstance(action, bool)
            key = action.__index__() if is_id else None
        if key in keys:
            return keys.index(key)
        hint = suggest(str(action), map(str, self.legal_actions())) or "the game is over"
        raise IllegalAction(f"`{action}` is not a legal action here: {hint}")

    def random_index(self, rng: random.Random) -> int:
        """The pick of a player who plays at random, which favours no subset of a `choose n of`."""
        memory = self.snapshot.cells
        if self.weights or not memory[cells.POOL]:
            return self.find(rng.choice(self.legal_actions()))
        executor = self.game.executor
        return executor.call(
            executor.machine(), memory, Call("random_pick", (rng.getrandbits(62),))
        )

    def after(self, index: int, script: tuple[str, ...] = ()) -> Position:
        """Takes one of the actions `offered`. `script` names the chance outcomes that follow."""
        action = self.offered()[index]
        if self.weights:
            step = self.history
            new = self.played(History(step.before, step.call, (*step.script, action.name)))
            told = step.before and step.before.replayed
            before = self.chance.before.cells if self.chance else told and told.snapshot.cells
            recent, sealed = self.recent, self.sealed
        else:
            before = self.snapshot.cells
            new = self.played(History(self.history, Call("resume", (index,)), script))
            recent = (*self.recent[1 - RECENT_PICKS :], action)
            sealed = (*self.sealed, (before[cells.DECIDER] - 1, action))
        if before:
            now = new.snapshot.cells
            if new.weights or (
                now[cells.DECIDER] == before[cells.DECIDER]
                and now[cells.TURNS] == before[cells.TURNS]
                and now[cells.STAGES] == before[cells.STAGES]
            ):
                new.recent = recent
            if before[cells.TOGETHER_SEAT] and now[cells.TOGETHERS] == before[cells.TOGETHERS]:
                new.sealed = sealed
        return new

    def played(self, history: History) -> Position:
        """Makes the history's last call, from here."""
        game, (memory, entries), call = self.game, self.snapshot, history.call
        executor, chance, reached = game.executor, None, None
        is_manual = self.seed is None and call.name != "playout"
        if call.name == "resume" and not self.weights:
            at = 2 * call.arguments[0]
            call = Call("resume_with", (entries[at], entries[at + 1]))
        try:
            if step := self.chance:
                script = step.script_with(history.script[-1])
                reached = play_to_chance(
                    executor, game.actions.names, step.before, step.call, script
                )
            elif is_manual and not history.script:
                reached = play_to_chance(executor, game.actions.names, self.snapshot, call)
            if reached:
                snapshot, chance = reached
            elif is_manual or history.script:  # the narrator also words what has failed above
                snapshot = replay(executor, game.actions, history, is_manual).snapshot
            else:
                snapshot = executor.run(memory, call)
            executor.check_invariants(snapshot.cells)
        except RulesError as problem:
            story = partial(replay_until_fault, executor, game.actions, history)
            raise PlayError(story, *self.with_seed(problem).diagnostics) from None
        return Position(game, self.seed, snapshot, history, chance)

    def with_seed(self, problem: RulesError) -> RulesError:
        """The error, with the seed that repeats it if there is one."""
        if self.seed is None or not self.has_past:
            return problem
        return noting(problem, Note(f"in the game with seed {self.seed}"))

    def too_long(self) -> RulesError:
        return self.game.too_long(self.snapshot.cells)

    def played_randomly(self, last_decision: int) -> Position:
        """Plays on as a batch's `random` agents do, in stretches so that Ctrl-C is heard."""
        assert self.seed is not None
        position, agent_seed = self, mix(self.seed & SEED_MASK, 0)
        while not position.is_over and position.decisions < last_decision:
            last = min(last_decision, position.decisions + _STRETCH)
            call = Call("play_on", (agent_seed, last, position.snapshot.cells[cells.SEGMENT]))
            position = position.played(History(position.history, call))
        return position

    def playout(self, seed: int, max_decisions: int | None) -> Position:
        end = self
        if end.weights:
            rng = random.Random(seed)
            while weights := end.weights:
                outcomes = end.legal_actions()
                (outcome,) = rng.choices(outcomes, [weights[each.name] for each in outcomes])
                end = end.after(end.find(outcome))
        if not end.is_over:
            last = limits.DECISIONS if max_decisions is None else min(max_decisions, 2**31 - 1)
            end = end.played(History(end.history, Call("playout", (seed & SEED_MASK, last))))
        if max_decisions is None and not end.is_over:
            raise end.too_long()
        return end

    def results(self) -> list[Result]:
        """The players', then those of the neutrals if they are scored."""
        if self._results is None:
            try:
                self._results = self.game.measure(self.snapshot.cells)
            except RulesError as problem:
                raise self.with_seed(problem) from None
        return self._results

    def scores(self) -> list[int]:
        return [result.score for result in self.results()[: self.game.players]]

    def winners(self) -> list[int]:
        results = self.results()[: self.game.players] if self.is_over else []
        return [seat for seat, result in enumerate(results) if result.wins]

    def seat_view(self, seat: int | None) -> SeatView:
        return SeatView(self.game.program, self.game.actions.names, self.snapshot.cells, seat)

    def view(self, seat: int) -> dict[str, Any]:
        decision = None
        if seat == self.decider:
            actions = [*map(str, self.legal_actions())]
            decision = {"after": [*map(str, self.recent)], "actions": actions}
        view = self.seat_view(seat).view() | {"current_player": self.decider, "decision": decision}
        return view | {"in_use": self.in_use(seat)}

    def open_picks(self, seat: int | None) -> list[tuple[n.Binder, int]]:
        """The picks and rolls that a paused rule still needs and the seat knows, earliest first."""
        found, binders = self._open_picks(seat), self.game.program.shown_picks
        return [(binders[i], value) for i, value in zip(found[::2], found[1::2], strict=True)]

    def _open_picks(self, seat: int | None) -> Cells:
        program, executor = self.game.program, self.game.executor
        if not program.shown_picks or self.decider is None:
            return []
        machine, call = executor.machine(), Call("open_picks", (0 if seat is None else seat + 1,))
        count = executor.call(machine, self.snapshot.cells, call)
        start = program.addresses.open_picks
        found: Cells = machine.memory[start : start + 2 * count]
        return found

    def in_use(self, seat: int | None) -> list[dict[str, Any]]:
        decode = self.game.actions.names.decode
        return [
            {"name": binder.local.name, "value": decode(value, binder.local.type)}
            for binder, value in self.open_picks(seat)
        ]

    def known_point(self, seat: int) -> int | None:
        """The point of the seat's own decision, unless which rule asks is a secret to it."""
        executor, point = self.game.executor, self.snapshot.cells[cells.POINT]
        if seat == self.decider and self.game.program.addresses.has_restarts:
            call = Call("known_point", (seat + 1,))
            point = executor.call(executor.machine(), self.snapshot.cells, call)
        return point if seat == self.decider and point >= 0 else None

    def tensor(self, seat: int, is_compact: bool = False) -> NDArray[np.float32]:
        from boardwright.runtime.vector.encoder import can_be_native, encoder_of  # needs NumPy

        game, seat_view = self.game, self.seat_view(seat)
        decider = 0 if self.decider is None else self.decider + 1
        asked = decider, self.known_point(seat), [action.id for action in self.recent]
        if not (is_compact or can_be_native(game.executor)):
            return game.tensors.encode(seat_view, *asked, self.open_picks(seat))
        return encoder_of(game, is_compact).encode(
            game.executor, seat_view.memory, seat + 1, *asked, self._open_picks(seat)
        )

    def story(self) -> Story:
        return replay(self.game.executor, self.game.actions, self.history, bool(self.weights)).story
