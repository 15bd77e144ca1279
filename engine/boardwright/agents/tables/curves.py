"""The functions that the kernel looks up, since it has only whole numbers."""

from __future__ import annotations

import math
from functools import cache

from boardwright.agents.kernel.cells import CURVE_POINTS, EXP_STEP, ONE, TANH_STEP, P


@cache
def curves() -> dict[P, list[int]]:
    points = range(CURVE_POINTS)
    counts = [*points, *(CURVE_POINTS * (k + 0.5) for k in points)]
    exact = {
        P.EXP: [(1 << 20) * math.exp(-k / EXP_STEP) for k in points],
        P.GUMBEL: [-ONE * math.log(-math.log((k + 0.5) / CURVE_POINTS)) for k in points],
        P.TANH: [ONE * math.tanh(k / TANH_STEP) for k in points],
        P.ROOT_OF_LOG: [ONE * math.sqrt(math.log(max(1, count))) for count in counts],
        P.INVERSE_ROOT: [(1 << 16) / math.sqrt(max(1, k)) for k in points],
    }
    return {parameter: [*map(round, values)] for parameter, values in exact.items()}
