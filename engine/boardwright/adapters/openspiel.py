"""A game as an OpenSpiel game. One registered name serves all, with the rules as a parameter."""

from __future__ import annotations

import math
import os
from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from typing import Any
from urllib.parse import quote, unquote
from weakref import WeakKeyDictionary, WeakValueDictionary

import numpy as np
import pyspiel

from boardwright import limits
from boardwright.adapters.episodes import Episodes
from boardwright.adapters.lengths import Length, longest
from boardwright.adapters.recall import Recalled, Rows
from boardwright.api import Game, GameLike, compiled, loaded
from boardwright.diagnostics import WrongUse, error
from boardwright.files.bundled import is_path
from boardwright.runtime.observe.knowledge import has_secrets

_Type = pyspiel.GameType
_CHANCE_STEPS = 100_000  # OpenSpiel asks for a bound, and the rules give none
_LARGEST_TENSOR = 10_000_000
_DEFAULTS = {
    "game": "kuhn_poker",
    "players": 0,
    "options": "",
    "reward": "auto",
    "max_decisions": limits.DECISIONS,
    "fingerprint": "",
}
# OpenSpiel loads a game again for each state that it deserialises.
_IN_USE: WeakValueDictionary[frozenset[Any], Episodes] = WeakValueDictionary()
_BOUNDS: WeakKeyDictionary[Episodes, tuple[Length, Rows | None]] = WeakKeyDictionary()


def _game_type(
    name: str, has_chance: bool, hides: bool, utility: Any, players: Sequence[int], has_rows: bool
) -> Any:
    return _Type(
        short_name="boardwright",
        long_name=name,
        dynamics=_Type.Dynamics.SEQUENTIAL,
        chance_mode=(
            _Type.ChanceMode.EXPLICIT_STOCHASTIC if has_chance else _Type.ChanceMode.DETERMINISTIC
        ),
        information=(
            _Type.Information.IMPERFECT_INFORMATION
            if hides
            else _Type.Information.PERFECT_INFORMATION
        ),
        utility=utility,
        reward_model=_Type.RewardModel.TERMINAL,
        max_num_players=max(players),
        min_num_players=min(players),
        provides_information_state_string=True,
        provides_information_state_tensor=has_rows,
        provides_observation_string=True,
        provides_observation_tensor=True,
        parameter_specification=_DEFAULTS,
    )


def _utility(episodes: Episodes) -> Any:
    if episodes.is_zero_sum:
        return _Type.Utility.ZERO_SUM
    return _Type.Utility.IDENTICAL if episodes.is_identical else _Type.Utility.GENERAL_SUM


def load_anchored(
    game: GameLike, players: int | None, options: Mapping[str, object] | None
) -> Game:
    """A game's string must name the same file from any folder."""
    rules = loaded(game, players, options, "auto")
    inner = compiled(rules)
    if is_path(reference := inner.document.reference):
        if rules is game:  # the caller's own keeps the path that its records name
            rules = Game(inner := inner.with_settings({}))
        inner.document = replace(inner.document, reference=os.path.abspath(reference))
    return rules


def _parameters(episodes: Episodes) -> dict[str, Any]:
    """A game's string has no way to quote `,`, `=` or brackets, so text is percent-encoded. It also
    reads digits alone as a number, so the fingerprint starts with a letter."""
    game = compiled(episodes.game)
    settings = sorted(game.settings.items())
    return {
        "game": quote(game.document.reference),
        "players": game.players,
        "options": ";".join(f"{quote(name)}:{quote(value)}" for name, value in settings),
        "reward": episodes.reward,
        "max_decisions": episodes.max_decisions,
        "fingerprint": f"x{game.document.fingerprint}",
    }


def _from_parameters(given: dict[str, Any]) -> Episodes:
    if episodes := _IN_USE.get(frozenset(given.items())):
        return episodes
    settings = (setting.partition(":") for setting in given["options"].split(";") if setting)
    options = {unquote(name): unquote(value) for name, _, value in settings}
    game = load_anchored(unquote(given["game"]), given["players"] or None, options)
    if given["fingerprint"] not in ("", f"x{compiled(game).document.fingerprint}"):
        message = f"this was serialised under other rules than those of `{game.name}` now"
        hint = "restore the rules file, or use `pickle`, which carries the rules with it"
        raise error("rules-changed", message, compiled(game).rules.span, hint)
    return Episodes.of(game, given["reward"], given["max_decisions"])


def _bounds_of(episodes: Episodes) -> tuple[Length, Rows | None]:
    """The default `max_decisions` is only a guard against endless games, so it shapes no tensor."""
    if episodes not in _BOUNDS:
        game, last = episodes.game, episodes.max_decisions
        found = longest(game)
        chance_steps = _CHANCE_STEPS * bool(compiled(game).actions.outcomes)
        length = found or Length(last, chance_steps, (last,))
        rows = Rows(game, min(last, max(length.by_seat)))
        fits = (found or last != limits.DECISIONS) and math.prod(rows.shape) <= _LARGEST_TENSOR
        length = length._replace(decisions=min(last, length.decisions))
        _BOUNDS[episodes] = length, rows if fits else None
    return _BOUNDS[episodes]


class SpielGame(pyspiel.Game):  # type: ignore[misc]
    def __init__(self, source: Episodes | dict[str, Any]) -> None:
        """OpenSpiel's registry passes parameters."""
        episodes = source if isinstance(source, Episodes) else _from_parameters(source)
        parameters = _parameters(episodes)
        episodes = _IN_USE.setdefault(frozenset(parameters.items()), episodes)
        game, (least, most) = episodes.game, episodes.bounds()
        inner = compiled(game)
        picks, outcomes = [*inner.actions.by_name], [*inner.actions.outcomes]
        length, rows = _bounds_of(episodes)
        info = pyspiel.GameInfo(
            num_distinct_actions=len(picks),
            max_chance_outcomes=len(outcomes),
            num_players=game.players,
            min_utility=least,
            max_utility=most,
            utility_sum=0.0 if episodes.is_zero_sum else None,
            max_game_length=length.decisions,
        )
        hides, counts = has_secrets(inner.program), inner.rules.player_counts
        kind = _game_type(game.name, bool(outcomes), hides, _utility(episodes), counts, bool(rows))
        super().__init__(kind, info, parameters)
        self.episodes, self.picks, self.outcomes = episodes, picks, outcomes
        self.length, self.rows = length, rows
        # Every clone asks for a new initial state. Play is faster where chance need not stop it.
        first = game.new_state(0, chance="manual" if outcomes else "seeded")
        self.start = Recalled.first(first, has_tensor=bool(rows))

    def new_initial_state(self) -> SpielState:
        return SpielState(self)

    def max_chance_nodes_in_history(self) -> int:
        return self.length.chance_steps

    def make_py_observer(self, kind: Any = None, params: Any = None) -> Any:
        """None, as OpenSpiel expects, unless it is to see just what one seat sees."""
        if isinstance(kind, dict):  # given no kind, OpenSpiel passes the parameters first
            kind, params = None, kind
        if params:
            raise WrongUse(f"an observer takes no parameters, but was given {', '.join(params)}")
        if kind is not None and not (
            kind.public_info and kind.private_info == pyspiel.PrivateInfoType.SINGLE_PLAYER
        ):
            return None
        if kind is not None and kind.perfect_recall:
            return InformationState(self.rows)
        return Observer(compiled(self.episodes.game).tensors.size)

    def __reduce__(self) -> tuple[Any, ...]:
        """Unlike OpenSpiel's own pickles, this needs neither the registry nor the rules file."""
        return SpielGame, (self.episodes,)


class SpielState(pyspiel.State):  # type: ignore[misc]
    """OpenSpiel deep-copies and pickles every attribute, so there is only one."""

    def __init__(self, game: SpielGame) -> None:
        super().__init__(game)
        self.recalled = game.start

    def current_player(self) -> int:
        state = self.recalled.state
        if self.is_terminal():
            return int(pyspiel.PlayerId.TERMINAL)
        seat = state.current_player
        return int(pyspiel.PlayerId.CHANCE) if seat is None else seat

    def is_terminal(self) -> bool:
        state = self.recalled.state
        return state.is_over or bool(self.get_game().episodes.is_cut_short(state))

    def _legal_actions(self, player: int) -> list[int]:
        return [action.id for action in self.recalled.state.legal_actions()]

    def chance_outcomes(self) -> list[tuple[int, float]]:
        return [(action.id, share) for action, share in self.recalled.state.chance_outcomes()]

    def _apply_action(self, action: int) -> None:
        self.recalled = self.recalled.after(action)

    def _action_to_string(self, player: int, action: int) -> str:
        game = self.get_game()
        names: list[str] = game.outcomes if player == pyspiel.PlayerId.CHANCE else game.picks
        return names[action]

    def returns(self) -> list[float]:
        episodes: Episodes = self.get_game().episodes
        return episodes.returns(self.recalled.state)

    def resample_from_infostate(self, player: int, sampler: Callable[[], float]) -> SpielState:
        """A state with the same information state for the player, and no `history()`."""
        other = SpielState(self.get_game())
        other.recalled = self.recalled.sample(player, int(sampler() * 2**53))
        return other

    def __str__(self) -> str:
        return self.recalled.text

    def __deepcopy__(self, memo: object) -> Any:
        return self.clone()

    def __reduce__(self) -> tuple[Any, ...]:
        return _unpickled_state, (self.get_game(), self.serialize())


class Observer:
    def __init__(self, size: int) -> None:
        self.tensor = np.zeros(size, np.float32)
        self.dict = {"observation": self.tensor}

    def set_from(self, state: SpielState, player: int) -> None:
        self.tensor[:] = state.recalled.state.tensor(player)

    def string_from(self, state: SpielState, player: int) -> str:
        return state.recalled.observation(player)


class InformationState:
    """An observer with perfect recall. With no `rows` it has only a string."""

    def __init__(self, rows: Rows | None) -> None:
        self.rows = rows
        self.tensor = np.zeros(math.prod(rows.shape), np.float32) if rows else None
        self.dict = {"info_state": self.tensor} if rows else {}

    def set_from(self, state: SpielState, player: int) -> None:
        if self.rows and self.tensor is not None:
            state.recalled.write_tensor(player, self.rows, self.tensor.reshape(self.rows.shape))

    def string_from(self, state: SpielState, player: int) -> str:
        return state.recalled.information_state(player)


def _unpickled_state(game: SpielGame, text: str) -> Any:
    return game.deserialize_state(text)


pyspiel.register_game(
    _game_type("Boardwright", True, True, _Type.Utility.ZERO_SUM, (1, limits.SEATS), False),
    SpielGame,
)
