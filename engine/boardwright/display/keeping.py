"""Keeps what is worked out from a game's rules for as long as the game lives."""

from __future__ import annotations

from collections.abc import Callable
from typing import TypeVar, cast

from boardwright.runtime.compiled import CompiledGame

T = TypeVar("T")


def for_each_game(make: Callable[[CompiledGame], T]) -> Callable[[CompiledGame], T]:
    def kept(game: CompiledGame) -> T:
        if make not in game.kept:
            game.kept.setdefault(make, make(game))
        return cast(T, game.kept[make])

    return kept
