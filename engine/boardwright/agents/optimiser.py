"""Adam, on only the rows that a step's games used, and with the network's inputs centred.

Most features are on most of the time, so plain steps would move hundreds of rows alike, and drown
what tells positions apart. Centring takes that common part out and gives it to the biases.

Every machine rounds these operations alike. Sums, whose order may differ, are of whole numbers."""

from __future__ import annotations

import numpy as np
from numpy.typing import NDArray

from boardwright.agents.kernel.cells import ONE, Rows

Floats = NDArray[np.float32]

MOMENTUM = 0.7
FORGETTING = 0.01  # of a gradient's mean square, at each use of its row
FAINT = 0.1 * ONE  # a gradient much smaller than this moves its weight less
HIDDEN_RATE, BIAS_RATE = 2.0, 3.0  # against that of a pick's rows
_HEAVIEST = 32_767 / ONE
_GRAIN = 1 << 24


def _sum(numbers: Floats, axis: int) -> Floats:
    total = (numbers * np.float32(_GRAIN)).astype(np.int64).sum(axis=axis)
    return np.asarray(total / _GRAIN, np.float32)


class Optimiser:
    """Keeps `weights` as the nearest whole numbers to its own. The rows from `first_input` up to
    `first_pick` add up to the hidden layer; those of values and picks are multiplied by it."""

    def __init__(self, weights: NDArray[np.int16], first_input: int, first_pick: int) -> None:
        self.weights, self.first_input, self.first_pick = weights, first_input, first_pick
        self.exact = weights.astype(np.float32) / np.float32(ONE)
        self.means, self.squares = np.zeros_like(self.exact), np.zeros_like(self.exact)
        self.ages = np.zeros(len(weights), np.float32)
        self.is_straight = weights[Rows.BENDS] == 0

    def step(self, rows: NDArray[np.intp], gradient: NDArray[np.int32], rate: float) -> None:
        """`rows` is in order, and has all before `first_input`. The first column of an input's
        gradient counts its uses, and the row `NONE` adds up the hidden layer."""
        slope = gradient.astype(np.float32)
        values = slice(Rows.VALUES, self.first_input)
        inputs = slice(self.first_input, np.searchsorted(rows, self.first_pick))
        picks = slice(inputs.stop, None)
        uses = slope[inputs, :1] / slope[Rows.BIAS, 0]
        hidden = slope[Rows.NONE] / slope[Rows.NONE, 0]
        hidden[0] = 0
        outputs = (values, hidden), (picks, hidden * self.is_straight)

        slope[inputs] -= uses * slope[Rows.BIAS]
        for part, usual in outputs:
            slope[part] -= slope[part, :1] * usual
        slope[Rows.NONE] = slope[: Rows.VALUES, 0] = slope[inputs, 0] = 0

        change = self._direction(rows, slope) * np.float32(rate)
        change[inputs] *= np.float32(HIDDEN_RATE)
        change[Rows.BIAS] -= _sum(uses * change[inputs], 0)
        for part, usual in outputs:
            change[part, 0] *= np.float32(BIAS_RATE)
            change[part, 0] -= _sum(change[part] * usual, 1)

        change += self.exact.take(rows, axis=0)
        self.exact[rows] = exact = np.clip(change, -_HEAVIEST, _HEAVIEST, out=change)
        self.weights[rows] = np.rint(exact * np.float32(ONE))

    def _direction(self, rows: NDArray[np.intp], slope: Floats) -> Floats:
        forgetting = np.float32(FORGETTING)
        ages = self.ages[rows] = self.ages[rows] * (1 - forgetting) + forgetting
        squares, means = self.squares.take(rows, axis=0), self.means.take(rows, axis=0)
        squares += (slope * slope - squares) * (forgetting / ages)[:, None]
        means += (slope - means) * np.float32(1 - MOMENTUM)
        self.squares[rows], self.means[rows] = squares, means
        return np.asarray(means / (np.sqrt(squares) + np.float32(FAINT)), np.float32)
