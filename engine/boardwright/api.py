"""`Game` and `State`, the runtime's public faces. Each names the other, so they share a file."""

from __future__ import annotations

import os
from collections.abc import Mapping
from functools import cached_property, lru_cache
from typing import TYPE_CHECKING, Any, Literal, SupportsIndex, TypeAlias

from boardwright.compiler.layout import cells
from boardwright.diagnostics import Diagnostic, WrongUse
from boardwright.files.document import load_document
from boardwright.rules.declare.settings import setting_text
from boardwright.runtime.actions import Action
from boardwright.runtime.compiled import CompiledGame
from boardwright.runtime.executor import BACKENDS
from boardwright.runtime.explain.reasons import explain
from boardwright.runtime.pickling import pack, unpack
from boardwright.runtime.position import Position, begin, fresh_seed
from boardwright.runtime.records import read_record, restore_saved, write_record
from boardwright.runtime.samples import sample

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray

Observation: TypeAlias = Literal["full", "compact"]


def load(
    game: str | os.PathLike[str],
    players: int | None = None,
    options: Mapping[str, object] | None = None,
    *,
    backend: str = "auto",
) -> Game:
    """Loads a bundled game by its name, or a rules file by its path. `players` is the fewest that
    the game allows unless given. Raises `RulesError` with every mistake found."""
    if backend not in BACKENDS:
        raise ValueError(f"the back end must be one of {', '.join(BACKENDS)}, not {backend!r}")
    settings = {name: setting_text(value) for name, value in (options or {}).items()}
    return Game(CompiledGame(load_document(game), players, settings, backend))


class Game:
    """Checked and compiled rules, for one number of players and one setting of the options.
    Get one from `load`. It never changes, so threads may share it."""

    def __init__(self, inner: CompiledGame) -> None:
        self._compiled, self._rules = inner, inner.rules

    @property
    def name(self) -> str:
        return self._rules.name

    @cached_property
    def players(self) -> int:
        """How many play."""
        return len(self._rules.players)

    @property
    def seats(self) -> list[str]:
        """The players' names."""
        return [seat.name for seat in self._rules.players]

    @property
    def options(self) -> dict[str, Any]:
        """The value of every option, and of each item's field that was set."""
        return self._compiled.values([*self._rules.symbols.options, *self._compiled.settings])

    @cached_property
    def categories(self) -> tuple[str, ...]:
        """The names of the scoring categories."""
        return tuple(measure.name for measure in self._rules.categories)

    @property
    def warnings(self) -> list[Diagnostic]:
        return list(self._rules.warnings)

    @property
    def num_actions(self) -> int:
        """Every pick's `id` is below this."""
        return len(self._compiled.actions.by_name)

    def new_state(
        self, seed: int | None = None, *, chance: Literal["seeded", "manual"] = "seeded"
    ) -> State:
        """The game at its first decision. Manual chance also stops at each chance step."""
        if chance not in ("seeded", "manual"):
            raise ValueError(f"chance is 'seeded' or 'manual', not {chance!r}")
        return State(self, begin(self._compiled, None if chance == "manual" else fresh_seed(seed)))

    def load_state(self, text: str) -> State:
        """Restores what `State.save` wrote, by playing it again. Raises `RulesError` if the text
        is damaged, or was saved under other rules. If a bundled game has changed since, the state
        has a `game` of its own, with the rules that it was saved under."""
        position = restore_saved(self._compiled, read_record(text, "the saved game"))
        return State(self if position.game is self._compiled else Game(position.game), position)

    def __reduce__(self) -> tuple[Any, ...]:
        return _face, (self._compiled,)

    def __deepcopy__(self, memo: object) -> Game:
        return self

    def __repr__(self) -> str:
        return f"<Game {self.name} for {self.players} players>"


GameLike: TypeAlias = Game | str | os.PathLike[str]


def loaded(
    game: GameLike, players: int | None, options: Mapping[str, object] | None, backend: str
) -> Game:
    if not isinstance(game, Game):
        return load(game, players, options, backend=backend)
    if (
        options
        or players not in (None, game.players)
        or backend not in ("auto", compiled(game).executor.backend)
    ):
        raise WrongUse("this game is already loaded: give players, options and backend to `load`")
    return game


@lru_cache(maxsize=16)
def _face(inner: CompiledGame) -> Game:
    """States that were pickled apart share one game."""
    return Game(inner)


class State:
    """One position of a game. Get one from `Game.new_state`."""

    __slots__ = ("_game", "_position")

    def __init__(self, game: Game, position: Position) -> None:
        self._game, self._position = game, position

    @property
    def game(self) -> Game:
        return self._game

    @property
    def is_over(self) -> bool:
        return self._position.is_over

    @property
    def is_chance(self) -> bool:
        """Whether a chance outcome must be applied next. Only manual chance stops for one."""
        return bool(self._position.weights)

    @property
    def current_player(self) -> int | None:
        """The seat to decide; None at a chance step and at the end."""
        return self._position.decider

    @property
    def decisions(self) -> int:
        """How many decisions have been put and answered."""
        return self._position.decisions

    @property
    def turns(self) -> int:
        """How many turns have ended in which an action was taken."""
        return self._position.snapshot.cells[cells.TURNS]

    def legal_actions(self) -> list[Action]:
        """In order of id. At a chance step, these are its outcomes."""
        return self._position.legal_actions()

    def explain(self, action: Action | str | SupportsIndex) -> list[Diagnostic]:
        """Why an action is not on offer; nothing if it is. It is given as itself, its name or its
        id. The reasons tell only what the player to decide can know."""
        if not isinstance(action, Action | str):
            actions = compiled(self._game).actions
            names = list(actions.outcomes if self.is_chance else actions.by_name)
            if not 0 <= action.__index__() < len(names):
                raise ValueError(f"ids go from 0 to {len(names) - 1}, so there is no {action}")
            action = names[action.__index__()]
        return explain(self._position, str(action))

    def chance_outcomes(self) -> list[tuple[Action, float]]:
        if not (weights := self._position.weights):
            return []
        return [(action, weights[action.name] / weights.total()) for action in self.legal_actions()]

    def apply(self, action: Action | str | SupportsIndex) -> None:
        """Takes an action, given as itself, its name or its id, and plays on to the next decision.

        After `IllegalAction` or `RulesError`, the state is as it was."""
        self._position = self._position.after(self._position.find(action))

    def clone(self) -> State:
        return State(self._game, self._position)

    def __copy__(self) -> State:
        return self.clone()

    def __deepcopy__(self, memo: object) -> State:
        return self.clone()

    def __reduce__(self) -> tuple[Any, ...]:
        return _unpack_state, (self._game, *pack(self._position))

    def __repr__(self) -> str:
        doing = f"seat {self.current_player} to decide"
        doing = "over" if self.is_over else "chance" if self.is_chance else doing
        return f"<State of {self._game.name} after {self.decisions} decisions: {doing}>"

    @property
    def categories(self) -> dict[str, list[int]]:
        """Each scoring category's points by seat, as if the game ended now."""
        results = self._position.results()[: self._game.players]
        return {
            name: [result.categories[index] for result in results]
            for index, name in enumerate(self._game.categories)
        }

    @property
    def scores(self) -> list[int]:
        """Each seat's total, as if the game ended now. It may depend on secrets."""
        return self._position.scores()

    @property
    def winners(self) -> list[int]:
        """The players who have won: none until the game is over, and perhaps none then."""
        return self._position.winners()

    @property
    def neutral_results(self) -> list[dict[str, Any]]:
        """The `name`, `score`, `categories` and `wins` of each neutral, if the rules score them."""
        position = self._position
        pairs = list(zip(position.game.rules.scored, position.results(), strict=True))
        return [
            {
                "name": seat.name,
                "score": result.score,
                "categories": dict(zip(self._game.categories, result.categories, strict=True)),
                "wins": result.wins,
            }
            for seat, result in pairs[self._game.players :]
        ]

    def _check_seat(self, seat: int) -> int:
        if not 0 <= (seat := seat.__index__()) < self._game.players:
            raise ValueError(
                f"seats go from 0 to {self._game.players - 1}, so there is no seat {seat}"
            )
        return seat

    def view(self, seat: int) -> dict[str, Any]:
        """What a seat knows now, as JSON-ready data."""
        return self._position.view(self._check_seat(seat))

    def tensor(self, seat: int, observation: Observation = "full") -> NDArray[np.float32]:
        """The view and the pending choice, as an array whose shape is fixed for the game. The
        `"compact"` one is scaled, and puts the seat first."""
        return self._position.tensor(self._check_seat(seat), is_compact(observation))

    def log(self, seat: int) -> list[str]:
        """All that a seat has seen happen. A sample's log starts where the sample was made."""
        lines = self._position.story().known_to(self._check_seat(seat))
        return [line.read(seat) for line in lines]

    def sample(self, seat: int, seed: int | None = None) -> State:
        """A state with the same view and legal actions for a seat, and all else dealt afresh."""
        seat = self._check_seat(seat)
        if self.is_chance:
            raise ValueError(
                "a state can be sampled at a decision or at the end, not at a chance step"
            )
        return State(self._game, sample(self._position, seat, fresh_seed(seed)))

    def playout(self, seed: int | None = None, max_decisions: int | None = None) -> State:
        """The end of a random game from here; this state is unchanged. The seed also decides the
        chance still to come. With `max_decisions`, it stops once the game has had that many."""
        return State(self._game, self._position.playout(fresh_seed(seed), max_decisions))

    def save(self) -> str:
        """The game so far as text, for `Game.load_state` and `boardwright replay`."""
        return write_record(self._position)


def is_compact(observation: str) -> bool:
    if observation not in ("full", "compact"):
        raise WrongUse(f"`observation` must be 'full' or 'compact', not {observation!r}")
    return observation == "compact"


def _unpack_state(game: Game, *packed: Any) -> State:
    return State(game, unpack(compiled(game), *packed))


def compiled(game: Game) -> CompiledGame:
    """What a game is the face of, for the engine's own packages."""
    return game._compiled  # noqa: SLF001


def position_of(state: State) -> Position:
    """What a state is the face of, for the engine's own packages."""
    return state._position  # noqa: SLF001
