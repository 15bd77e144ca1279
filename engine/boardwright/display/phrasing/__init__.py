"""Puts code into words, from the phrases that a game gives and else from its names."""

from __future__ import annotations

from boardwright.api import Game, compiled
from boardwright.display.keeping import for_each_game
from boardwright.display.phrasing.cards import Phrasing

phrasing_for = for_each_game(Phrasing)


def phrasing_of(game: Game) -> Phrasing:
    return phrasing_for(compiled(game))
