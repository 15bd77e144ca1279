"""Board games written as data. The names here are the whole public API."""

from __future__ import annotations

from importlib import import_module
from typing import TYPE_CHECKING, Any

from boardwright.version import __version__ as __version__

if TYPE_CHECKING:
    from boardwright.adapters import openspiel_game, pettingzoo_env, vector_env
    from boardwright.adapters.vector import VectorBatch, VectorEnv
    from boardwright.agents.decision import Decision
    from boardwright.api import Game, State, load
    from boardwright.diagnostics import Diagnostic, RulesError
    from boardwright.lab.comparison import Comparison, compare
    from boardwright.lab.simulation import Simulation, simulate
    from boardwright.runtime.actions import Action, IllegalAction

__all__ = [
    "Action",
    "Comparison",
    "Decision",
    "Diagnostic",
    "Game",
    "IllegalAction",
    "RulesError",
    "Simulation",
    "State",
    "VectorBatch",
    "VectorEnv",
    "compare",
    "load",
    "openspiel_game",
    "pettingzoo_env",
    "simulate",
    "vector_env",
]
# Each is imported on first use, so that a command pays only for what it needs.
_HOMES = {
    "adapters": ("openspiel_game", "pettingzoo_env", "vector_env"),
    "adapters.vector": ("VectorBatch", "VectorEnv"),
    "agents.decision": ("Decision",),
    "diagnostics": ("Diagnostic", "RulesError"),
    "lab.comparison": ("Comparison", "compare"),
    "lab.simulation": ("Simulation", "simulate"),
    "runtime.actions": ("Action", "IllegalAction"),
    "api": ("Game", "State", "load"),
}


def __getattr__(name: str) -> Any:
    for home, names in _HOMES.items():
        if name in names:
            return getattr(import_module(f"{__name__}.{home}"), name)
    raise AttributeError(f"module {__name__!r} has no attribute {name!r}")


def __dir__() -> list[str]:
    return __all__
