"""A game in play."""

from __future__ import annotations

import random
from functools import partial
from typing import TYPE_CHECKING, Any, SupportsIndex

from boardwright import limits
from boardwright.compiler.kernel import cells
from boardwright.compiler.kernel.machine import mix
from boardwright.diagnostics import Note, RulesError, error, suggest
from boardwright.runtime.actions import ID, Action, IllegalAction
from boardwright.runtime.engine import Call, Snapshot
from boardwright.runtime.history import History, PlayError, Told, root, tell, tell_until_fault
from boardwright.runtime.views import Sight

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray

    from boardwright.runtime.game import Game

SEED_MASK = 2**62 - 1
_RECENT_PICKS = 8
_STRETCH = 250
Pick = tuple[int, Action]


class Moment:
    """All that a state is at one decision. It never changes, so copies of a state share it.
    `recent` has the decider's last picks this turn, and `sealed` those of a `together`."""

    __slots__ = ("actions", "history", "recent", "results", "sealed", "snapshot", "weights")

    def __init__(
        self,
        snapshot: Snapshot,
        history: History,
        recent: tuple[Action, ...] = (),
        sealed: tuple[Pick, ...] = (),
    ) -> None:
        self.snapshot, self.history, self.recent, self.sealed = snapshot, history, recent, sealed
        self.weights = history.told.weights if history.told else None
        self.actions: list[Action] | None = None
        self.results: list[list[int]] | None = None


class State:
    """One position of a game. Get one from `Game.new_state`."""

    __slots__ = ("_game", "_moment", "_seed")

    def __init__(self, game: Game, moment: Moment, seed: int | None) -> None:
        """With no `seed`, chance is manual."""
        self._game, self._moment, self._seed = game, moment, seed

    @property
    def game(self) -> Game:
        return self._game

    @property
    def is_over(self) -> bool:
        return not self._moment.snapshot.cells[cells.DECIDER] and not self._moment.weights

    @property
    def is_chance(self) -> bool:
        """Whether a chance outcome must be applied next. Only manual chance stops for one."""
        return bool(self._moment.weights)

    @property
    def current_player(self) -> int | None:
        """The seat to decide; None at a chance step and at the end."""
        seat = self._moment.snapshot.cells[cells.DECIDER]
        return int(seat) - 1 if seat and not self._moment.weights else None

    @property
    def decisions(self) -> int:
        """How many decisions have been put and answered."""
        return self._moment.snapshot.cells[cells.DECISIONS]

    @property
    def turns(self) -> int:
        """How many turns have ended in which an action was taken."""
        return self._moment.snapshot.cells[cells.TURNS]

    def _offered(self) -> list[Action]:
        moment, actions = self._moment, self._game._actions
        if moment.actions is None:
            if moment.weights:
                moment.actions = [actions.outcomes[name] for name in moment.weights]
            else:
                moment.actions = actions.offered(*moment.snapshot)
        return moment.actions

    def legal_actions(self) -> list[Action]:
        """In order of id. At a chance step, these are its outcomes."""
        return sorted(self._offered(), key=ID)

    def chance_outcomes(self) -> list[tuple[Action, float]]:
        weights = self._moment.weights
        return (
            [(a, weights[a.name] / weights.total()) for a in self.legal_actions()]
            if weights
            else []
        )

    def _find(self, action: Action | str | SupportsIndex) -> int:
        offered = self._offered()
        for index, each in enumerate(offered):
            if each is action:
                return index
        if isinstance(action, Action | str):
            keys: list[Any] = [each.name for each in offered]
            key: Any = str(action)
        else:
            keys = [each.id for each in offered]
            key = (
                action.__index__()
                if hasattr(action, "__index__") and not isinstance(action, bool)
                else None
            )
        if key in keys:
            return keys.index(key)
        hint = suggest(str(action), map(str, self.legal_actions())) or "the game is over"
        raise IllegalAction(f"`{action}` is not a legal action here: {hint}")

    def apply(self, action: Action | str | SupportsIndex) -> None:
        """Takes an action, given as itself, its name or its id, and plays on to the next decision.
        After `IllegalAction` or `RulesError`, the state is as it was."""
        self._take(self._find(action))

    def _take(self, index: int, script: tuple[str, ...] = ()) -> None:
        old = self._moment
        if old.weights:
            step = old.history
            new = self._play(
                History(step.before, step.call, (*step.script, self._offered()[index].name))
            )
            before = step.before.told.snapshot.cells if step.before and step.before.told else None
            recent, sealed = old.recent, old.sealed
        else:
            before, action = old.snapshot.cells, self._offered()[index]
            new = self._play(History(old.history, Call("resume", (index,)), script))
            recent, sealed = (
                (*old.recent[1 - _RECENT_PICKS :], action),
                (*old.sealed, (before[cells.DECIDER] - 1, action)),
            )
        after = new.snapshot.cells
        if before and (
            new.weights
            or (
                after[cells.DECIDER] == before[cells.DECIDER]
                and after[cells.TURNS] == before[cells.TURNS]
            )
        ):
            new.recent = recent
        if before and before[cells.ALONE] and after[cells.TOGETHERS] == before[cells.TOGETHERS]:
            new.sealed = sealed
        self._moment = new

    def _play(self, history: History) -> Moment:
        """Makes the history's last call, from this state."""
        engine, (memory, entries), call = self._game._engine, self._moment.snapshot, history.call
        try:
            if self._seed is None or history.script:
                snapshot = tell(
                    engine,
                    self._game._actions,
                    history,
                    self._seed is None and call.name != "playout",
                ).snapshot
            elif call.name == "resume":
                at = 2 * call.arguments[0]
                snapshot = engine.run(memory, Call("resume_with", (entries[at], entries[at + 1])))
            else:
                snapshot = engine.run(memory, call)
            engine.check_invariants(snapshot.cells)
        except RulesError as problem:
            story = partial(tell_until_fault, engine, self._game._actions, history)
            raise PlayError(story, *self._placed(problem).diagnostics) from None
        return Moment(snapshot, history)

    def _placed(self, problem: RulesError) -> RulesError:
        if self._seed is None or self._moment.history.calls()[0].call.name != "start":
            return problem
        return problem._noting(Note(f"in the game with seed {self._seed}"))

    def _play_randomly(self, last_decision: int) -> None:
        """Plays on as a batch's `random` agents do, in stretches so that Ctrl-C is heard."""
        assert self._seed is not None
        while not self.is_over and self.decisions < last_decision:
            last = min(last_decision, self.decisions + _STRETCH)
            segment = self._moment.snapshot.cells[cells.SEGMENT]
            call = Call("play_on", (mix(self._seed & SEED_MASK, 0), last, segment))
            self._moment = self._play(History(self._moment.history, call))

    def clone(self) -> State:
        return State(self._game, self._moment, self._seed)

    def __copy__(self) -> State:
        return self.clone()

    def __deepcopy__(self, memo: object) -> State:
        return self.clone()

    def __reduce__(self) -> tuple[Any, ...]:
        from boardwright.runtime.records import pack, unpack

        return unpack, pack(self)

    def __repr__(self) -> str:
        doing = (
            "over"
            if self.is_over
            else "chance"
            if self.is_chance
            else f"seat {self.current_player} to decide"
        )
        return f"<State of {self._game.name} after {self.decisions} decisions: {doing}>"

    def _results(self) -> list[list[int]]:
        moment = self._moment
        if moment.results is None:
            try:
                moment.results = self._game._measure(moment.snapshot.cells)
            except RulesError as problem:
                raise self._placed(problem) from None
        return moment.results

    @property
    def categories(self) -> dict[str, list[int]]:
        """Each scoring category's points by seat, as if the game ended now."""
        results = self._results()
        return {
            name: [row[index] for row in results]
            for index, name in enumerate(self._game.categories)
        }

    @property
    def scores(self) -> list[int]:
        """Each seat's total, as if the game ended now. It may depend on secrets."""
        count = len(self._game.categories)
        return [sum(row[:count]) for row in self._results()]

    @property
    def winners(self) -> list[int]:
        """The seats that share the win; none until the game is over."""
        return winners_of(self._results(), len(self._game.categories)) if self.is_over else []

    def _check_seat(self, seat: int) -> int:
        if not 0 <= (seat := seat.__index__()) < self._game.players:
            raise ValueError(
                f"seats go from 0 to {self._game.players - 1}, so there is no seat {seat}"
            )
        return seat

    def _sight(self, seat: int | None) -> Sight:
        game = self._game
        return Sight(game._engine.program, game._actions.names, self._moment.snapshot.cells, seat)

    def view(self, seat: int) -> dict[str, Any]:
        """What a seat knows now, as JSON-ready data."""
        decision = None
        if self._check_seat(seat) == self.current_player:
            decision = {
                "after": [*map(str, self._moment.recent)],
                "actions": [*map(str, self.legal_actions())],
            }
        return self._sight(seat).view() | {
            "current_player": self.current_player,
            "decision": decision,
        }

    def tensor(self, seat: int) -> NDArray[np.float32]:
        """The view and the pending choice, as an array whose shape is fixed for the game."""
        decider = -1 if self.current_player is None else self.current_player
        picks = [action.id for action in self._moment.recent]
        return self._game._tensors.encode(self._sight(self._check_seat(seat)), decider + 1, picks)

    def _told(self) -> Told:
        return tell(self._game._engine, self._game._actions, self._moment.history)

    def log(self, seat: int) -> list[str]:
        """All that a seat has seen happen. A sample's log starts where the sample was made."""
        return [line.read(seat) for line in self._told().story.known_to(self._check_seat(seat))]

    def sample(self, seat: int, seed: int | None = None) -> State:
        """A state with the same view and legal actions for a seat, and all else dealt afresh."""
        seat, seed, engine = self._check_seat(seat), fresh_seed(seed), self._game._engine
        if self.is_chance:
            raise ValueError(
                "a state can be sampled at a decision or at the end, not at a chance step"
            )
        reason = ""
        for attempt in range(limits.SAMPLE_TRIES):
            new_seed = mix(seed, attempt) & SEED_MASK
            try:
                snapshot = engine.run(
                    self._moment.snapshot.cells, Call("sample", (seat + 1, new_seed))
                )
                engine.check_invariants(snapshot.cells)
                if found := self._matching(snapshot, seat, new_seed):
                    return found
                reason = "each changes what the seat can do"
            except RulesError as problem:
                reason = problem.diagnostics[0].message
        message = f"no sample fits what seat {seat} knows, in {limits.SAMPLE_TRIES} tries: {reason}"
        hint = "samples are random, so an invariant must not tie hidden state closely to the rest"
        raise error("no-sample", message, self._game._rules.span, hint)

    def _matching(self, snapshot: Snapshot, seat: int, seed: int) -> State | None:
        true = self._moment.snapshot.cells
        other = State(self._game, Moment(snapshot, root(snapshot, False)), seed)
        if true[cells.ALONE]:
            if not self._redo_sealed(other, seat, random.Random(seed)):
                return None
            other._moment.history = root(other._moment.snapshot, False)
        if not (self.is_over or other._moment.snapshot.entries):
            return None
        if self.current_player == seat:
            other._moment.recent = self._moment.recent
            if (
                other._moment.snapshot.entries != self._moment.snapshot.entries
                or true[cells.SITE] in self._game._actions.veiled_sites
            ) and other.legal_actions() != self.legal_actions():
                return None
        if true[cells.ALONE] and other.view(seat) != self.view(seat):
            return None
        other._seed = None if self._seed is None else seed
        return other

    def _redo_sealed(self, other: State, seat: int, rng: random.Random) -> bool:
        """Plays a `together` again as far as here, with the seat's own picks and random others."""
        true = self._moment.snapshot.cells
        own = [action for picker, action in self._moment.sealed if picker == seat]
        while (now := other._moment.snapshot.cells)[cells.ALONE] and now[cells.TOGETHERS] == true[
            cells.TOGETHERS
        ]:
            if other.current_player == seat and own:
                if own[0] not in other._offered():
                    return False
                other.apply(own.pop(0))
            elif now[cells.ALONE] == true[cells.ALONE]:
                return not own
            else:
                other.apply(rng.choice(other.legal_actions()))
        return False

    def playout(self, seed: int | None = None, max_decisions: int | None = None) -> State:
        """The end of a random game from here; this state is unchanged. The seed also decides the
        chance still to come. With `max_decisions`, it stops once the game has had that many."""
        seed, end = fresh_seed(seed), self.clone()
        if end.is_chance:
            rng = random.Random(seed)
            while outcomes := end.chance_outcomes():
                end.apply(rng.choices(*zip(*outcomes, strict=True))[0])
        if not end.is_over:
            last = limits.DECISIONS if max_decisions is None else min(max_decisions, 2**31 - 1)
            end._moment = end._play(
                History(end._moment.history, Call("playout", (seed & SEED_MASK, last)))
            )
        if max_decisions is None and not end.is_over:
            raise self._game._too_long(end._moment.snapshot.cells)
        return end

    def save(self) -> str:
        """The game so far as text, for `Game.load_state` and `boardwright replay`."""
        from boardwright.runtime.records import write_record

        return write_record(self)


def winners_of(results: list[list[int]], categories: int) -> list[int]:
    ranks = [(sum(row[:categories]), *row[categories:]) for row in results]
    best = max(ranks)
    return [seat for seat, rank in enumerate(ranks) if rank == best]


def fresh_seed(seed: int | None) -> int:
    return random.SystemRandom().randrange(2**31) if seed is None else seed.__index__()
