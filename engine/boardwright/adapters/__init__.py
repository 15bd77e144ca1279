"""Any game in the shapes that learners use. No library is imported until it is asked for."""

from __future__ import annotations

from collections.abc import Mapping
from importlib import import_module
from typing import Any, Literal

from boardwright.adapters.episodes import Episodes
from boardwright.adapters.vector import VectorEnv
from boardwright.api import GameLike, Observation, compiled, is_compact, loaded

__all__ = ["openspiel_game", "pettingzoo_env", "vector_env"]

_HOUR = 3_600.0


def vector_env(
    game: GameLike,
    num_envs: int,
    players: int | None = None,
    options: Mapping[str, object] | None = None,
    *,
    seed: int | None = None,
    observation: Observation = "full",
    reward: Literal["auto", "win", "score"] = "auto",
    max_decisions: int | None = None,
    threads: int | None = None,
    backend: str = "auto",
) -> VectorEnv:
    """Many games that are stepped together, in native code. `seed` is for the first `reset`.

    It uses as many cores as pay, unless `threads` says how many; the games are the same with any
    number. The other arguments are those of `pettingzoo_env`."""
    wants_compact = is_compact(observation)
    rules = loaded(game, players, options, backend)
    compiled(rules).executor.select_tier(_HOUR)  # a learner will want the fastest code
    episodes = Episodes.of(rules, reward, max_decisions)
    return VectorEnv(episodes, num_envs, seed, wants_compact, threads)


def pettingzoo_env(
    game: GameLike,
    players: int | None = None,
    options: Mapping[str, object] | None = None,
    *,
    reward: Literal["auto", "win", "score"] = "auto",
    max_decisions: int | None = None,
    observation: Observation = "full",
    render_mode: Literal["ansi", "human"] | None = None,
    backend: str = "auto",
) -> Any:
    """A PettingZoo `AECEnv` with action masks. `game` is a `Game`, or what `load` takes.

    Rewards come at the end, and follow the `"win"` or the `"score"`. In a contest for a single win
    they add up to zero; with `scoring.wins`, a win is 1 and a loss -1. `"auto"` takes scores if
    they already add up to zero, or if all score alike and nobody can lose. After `max_decisions`,
    the game is truncated with no reward."""
    _require("pettingzoo", extra="pettingzoo")
    from boardwright.adapters.pettingzoo import make_env

    rules = loaded(game, players, options, backend)
    return make_env(Episodes.of(rules, reward, max_decisions), render_mode, observation)


def openspiel_game(
    game: GameLike,
    players: int | None = None,
    options: Mapping[str, object] | None = None,
    *,
    reward: Literal["auto", "win", "score"] = "auto",
    max_decisions: int | None = None,
) -> Any:
    """A `pyspiel.Game` with explicit chance, observations and information states. The arguments
    are those of `pettingzoo_env`. It also registers the name `boardwright` with OpenSpiel."""
    _require("pyspiel", extra="openspiel")
    from boardwright.adapters.openspiel import SpielGame, load_anchored

    return SpielGame(Episodes.of(load_anchored(game, players, options), reward, max_decisions))


def _require(module: str, extra: str) -> None:
    try:
        import_module(module)
    except ModuleNotFoundError as problem:
        raise ModuleNotFoundError(
            f"this needs Boardwright's `{extra}` extra, and `{problem.name}` is not installed: "
            f"run `pip install '.[{extra}]'` in your clone of Boardwright",
            name=problem.name,
        ) from None
