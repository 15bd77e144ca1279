"""The engine plays each game as the plain interpreter does. README.md says how to run this."""

import itertools
import os
import random
import time
from collections import Counter

import hypothesis
import pytest
from hypothesis import Phase, given, settings

import boardwright
from oracle.comparing import Comparison
from oracle.generator.games import games
from support import BUNDLED, bundled, game_from

MINUTES = float(os.environ.get("BOARDWRIGHT_ORACLE_MINUTES", 0))
FIRST_SEED = int(os.environ.get("BOARDWRIGHT_ORACLE_SEED", 0))
SHRINKS = os.environ.get("BOARDWRIGHT_ORACLE_SHRINK") != "0"
ROUNDS, PLAYS = 8, 10


def play_a_round(seed, counts):
    """A round is short because Hypothesis gives mostly small changes of earlier examples after its
    tenth, and each would cost a compilation."""

    @hypothesis.seed(seed)
    @settings(
        max_examples=9,
        phases=[Phase.generate, Phase.shrink] if SHRINKS else [Phase.generate],
        report_multiple_bugs=False,
    )
    @given(games())
    def agrees(game):
        hypothesis.note(f"Run this round again with BOARDWRIGHT_ORACLE_SEED={seed} -k 'round-0'")
        try:
            loaded = game_from(game.text, game.players)
        except boardwright.RulesError as problem:
            counts["refused"] += 1
            hypothesis.assume(problem.diagnostics[0].code != "limit")
            raise
        comparison = Comparison(loaded, optimised=len(game.text) % 24 == 0)
        comparison.check(PLAYS)
        counts.update(games=1, plays=PLAYS, decisions=comparison.decisions)

    agrees()


@pytest.mark.parametrize("number", range(ROUNDS), ids="round-{}".format)
def test_generated_games(number):
    play_a_round(FIRST_SEED + number, Counter())


if MINUTES:

    def test_fresh_games():
        counts, start = Counter(), time.process_time()
        for seed in itertools.count(random.SystemRandom().randrange(10**9)):
            play_a_round(seed, counts)
            if time.process_time() - start > 60 * MINUTES:
                break
        print(f"\nNo disagreement up to seed {seed}: {dict(counts)}")


# OpenSpiel follows these to the end.
SLOW_TO_INTERPRET = {"go": 40, "hex": 40, "quoridor": 2, "chess": 20}


@pytest.mark.parametrize("name", BUNDLED)
def test_bundled_games(name):
    is_variant = "-" in name  # it shares most of its code with its base
    length = SLOW_TO_INTERPRET.get(name, 100 if is_variant else 1000)
    comparison = Comparison(bundled(name, backend="python"), length=length)
    comparison.check(3 if length == 1000 else 1)
    assert comparison.decisions


RUNAWAYS = """
players: 1
table: {n: 0}
effects: {again: again}
phases: {play: %s}
"""


@pytest.mark.parametrize(
    ("phase", "code"),
    [
        ("{do: while n == 0 do nothing, next: end}", "endless-loop"),
        ("{do: nothing, next: [{if: n == 0, to: play}, {to: end}]}", "endless-loop"),
        ("{turns: {until: n > 0, do: nothing}, next: end}", "endless-loop"),
        ("{do: again, next: end}", "too-deep"),
    ],
)
def test_rules_that_never_end(phase, code):
    """These take too long to be among the generated ones."""
    comparison = Comparison(game_from(RUNAWAYS % phase))
    comparison.check(1)
    assert comparison.at_random(0).events[-1].code == code
