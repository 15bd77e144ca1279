"""Gives previews to a policy that needs them.

They make play several times slower, and in most games they add nothing. So a new policy is first
trained without, and then tested. A game with no chance or secrets never gets them: it is one for
`expert`, whose deep search they would slow at every node."""

from __future__ import annotations

import math
from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from boardwright.agents.arena import Arena
from boardwright.agents.kernel.cells import LONGEST_LESSON
from boardwright.agents.players import Player
from boardwright.agents.policy import Policy
from boardwright.agents.rows import play_rows
from boardwright.agents.settings import Greedy, Learned, Restriction, settings_for
from boardwright.agents.training import Trainer
from boardwright.runtime.batches import Batch, Batches, game_seeds
from boardwright.runtime.compiled import CompiledGame
from boardwright.runtime.stakes import stakes_of

# Margins, as parts of the way from an even share of the wins to all of them, or to none.
_STRONG, _BETTER, _WORSE = 0.7, 0.1, -0.1
_PREVIEWING = 6  # has one game for so many without previews
_TRIAL, _LONGEST_TRIAL = 100, 1_024  # likewise, and in games
_ROUND = 32  # games, after which a trial may stop


class Schooling:
    """A `Trainer`, and then another if previews are tried. `games` grows by those of the second."""

    def __init__(
        self,
        game: CompiledGame,
        games: int,
        seed: int,
        start: Policy | None,
        workers: int,
        restriction: Restriction | None = None,
    ) -> None:
        self.game, self.games, self.seed = game, games, seed
        self.workers, self.restriction = workers, restriction
        self.rounds = 0 if start else min(games // _TRIAL, _LONGEST_TRIAL) // _ROUND
        self.trainer = Trainer(game, games, seed, start, workers, restriction)

    def policy(self) -> Policy:
        return self.trainer.policy()

    def run(self) -> Iterator[int]:
        """Gives the number of games after each step."""
        yield from self.trainer.run()
        if not self.rounds or self.trainer.is_perfect:
            return
        settings = settings_for(self.restriction)
        greedy, plain = Player(Greedy(**settings)), Player(Learned(**settings), self.policy())
        if self.is_ahead(plain, greedy, _STRONG):
            return
        start, games = replace(self.policy(), previews=True), self.games // _PREVIEWING
        self.games += games
        trainer = Trainer(self.game, games, self.seed, start, self.workers, self.restriction)
        yield from trainer.run()
        previewing = plain._replace(policy=trainer.policy())
        if self.is_ahead(previewing, plain, _BETTER) or not self.is_ahead(plain, greedy, _WORSE):
            self.trainer = trainer

    def is_ahead(self, player: Player, rival: Player, margin: float) -> bool:
        """Plays until that is plain, or the rounds are used up. If a rule fails, as it may in a
        world that only a search meets, nothing speaks against the player."""
        match = _Match(self.game, player, rival)
        needed = match.even + margin * (1 - match.even if margin > 0 else match.even)
        surplus, games = 0.0, 0
        for number in range(self.rounds):
            try:
                wins = match.wins(game_seeds(self.seed, number * _ROUND, (number + 1) * _ROUND))
            except _Failed:
                return True
            surplus, games = surplus + math.fsum(wins) - needed * len(wins), games + len(wins)
            if surplus * surplus > 4 * games * needed * (1 - needed):  # two standard errors
                break
        return surplus >= 0


class _Failed(Exception):
    pass


class _Match:
    """The player takes each seat in turn. Where there is no single win to vie for, it is set
    against what the rival makes of the same deal, and if all fare alike, it takes every seat."""

    def __init__(self, game: CompiledGame, player: Player, rival: Player) -> None:
        self.stakes, self.batches = stakes_of(game), Batches(game, counting=False)
        self.players, seats = game.players, range(game.players)
        self.even = 1 / (game.players if self.stakes.is_contest else 2)
        mate = player if self.stakes.is_common else rival
        lineups = [[player if seat == own else mate for seat in seats] for own in seats]
        self.arena = Arena(game, [*lineups, [rival] * game.players], self.batches.row_size)

    def wins(self, seeds: list[int]) -> list[float]:
        """Of the games that come to an end."""
        games = np.arange(len(seeds))
        seats = (games + seeds[0]) % self.players
        own = self._play(seeds, seats.tolist())
        if self.stakes.is_contest:
            return [*map(float, own.shares[games, seats][own.finished])]
        other = self._play(seeds, [self.players] * len(seeds))
        lead = np.sign(own.shares - other.shares)
        lead = np.where(lead == 0, np.sign(own.scores - other.scores), lead)[games, seats]
        return [*map(float, (lead[own.finished & other.finished] + 1) / 2)]

    def _play(self, seeds: list[int], lineups: list[int]) -> Batch:
        wide = np.array(seeds, np.int64)
        rows, failed = play_rows(self.arena, wide, np.array(lineups, np.int64), LONGEST_LESSON)
        if failed is not None:
            raise _Failed
        return self.batches.of_rows(wide, rows, False)
