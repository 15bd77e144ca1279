"""What the players of a game play for, as agents, the lab and the adapters must know it."""

from __future__ import annotations

import contextlib
import weakref
from collections.abc import Callable, Iterable
from dataclasses import dataclass

from boardwright.diagnostics import RulesError
from boardwright.rules.analysis.sameness import is_same_for_all
from boardwright.runtime.compiled import CompiledGame
from boardwright.runtime.position import begin
from boardwright.runtime.results import Result

_TRIAL_GAMES = 64
_TRIAL_DECISIONS = 5_000


@dataclass(frozen=True)
class Stakes:
    has_condition: bool  # `scoring.wins` says who wins
    has_automa: bool  # a neutral can win
    is_common: bool  # the players win and lose as one, as a lone player does

    @property
    def can_all_lose(self) -> bool:
        return self.has_condition or self.has_automa

    @property
    def is_contest(self) -> bool:
        """Whether the players vie for a single win, which one of them always gets."""
        return not (self.can_all_lose or self.is_common)

    @property
    def is_score(self) -> bool:
        """Whether nobody can lose, so that the common score is all there is to play for."""
        return self.is_common and not self.can_all_lose


_KNOWN: weakref.WeakKeyDictionary[CompiledGame, Stakes] = weakref.WeakKeyDictionary()


def stakes_of(game: CompiledGame) -> Stakes:
    if game not in _KNOWN:
        rules = game.rules
        if rules.wins:
            is_common = is_same_for_all([rules.wins]) or _seems_common(game, lambda r: r.wins)
        else:
            is_common = scores_alike(game)
        has_automa = len(rules.scored) > game.players
        _KNOWN[game] = Stakes(rules.wins is not None, has_automa, is_common or game.players == 1)
    return _KNOWN[game]


def scores_alike(game: CompiledGame) -> bool:
    """Whether the players always end level, even after the tie-breaks."""
    rules = game.rules
    if not rules.categories:
        return game.players == 1
    values = [measure.value for measure in rules.categories + rules.tiebreaks]
    return is_same_for_all(values) or _seems_common(game, lambda r: (r.score, *r.tiebreaks))


def _seems_common(game: CompiledGame, figure: Callable[[Result], object]) -> bool:
    """To judge by the same few random games each time. The figure must vary among them, since
    random players may never get as far as what would part them."""
    if game.players == 1:
        return True
    seen = set[object]()
    for results in _trial_results(game):
        if len(figures := {figure(result) for result in results[: game.players]}) != 1:
            return False
        seen |= figures
    return len(seen) > 1


def _trial_results(game: CompiledGame) -> Iterable[list[Result]]:
    """Of some random games. One that fails or goes on too long has none."""
    for seed in range(_TRIAL_GAMES):
        results = []
        with contextlib.suppress(RulesError):  # whoever plays in earnest will be told
            end = begin(game, seed).playout(seed, _TRIAL_DECISIONS)
            results = end.results() if end.is_over else []
        yield results
