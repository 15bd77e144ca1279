"""A tape shows which outcomes chance had, but not that seeded play takes them fairly. So here many
seeded games are counted against the exact odds, which the interpreter finds by trying every way."""

import itertools
from collections import Counter

import pytest
from scipy.stats import chisquare

from boardwright.api import compiled
from boardwright.runtime.batches import Batches, game_seeds
from oracle.interpreter.play import Play
from oracle.interpreter.world import World
from support import game_from, on_back_end

RULES = """
players: 1
components:
  Card:
    fields: {rank: int}
    items: {ace: {rank: 1, copies: 2}, two: {rank: 2}, three: {rank: 3}}
  Tile:
    fields: {rank: int}
    items: {low: {rank: 1}, high: {rank: 2}}
table: {deck: {zone: Card, starts_with: all}, bag: {zone: Tile, starts_with: all}, trace: 0}
player: {hand: {zone: Card}}
effects:
  note(digit int): trace = 10 * trace + digit
  main: |
    %s
phases: {play: {do: each do main, next: end}}
scoring: {categories: {trace: trace}}
"""
CASES = {
    "two dice": "repeat 2\n  chance die in 1..4 do note(die)",
    "copies": "chance c in deck where c.rank < 3 do note(c.rank)",
    "a shuffle": "shuffle deck\nfor c in deck do note(c.rank)",
    "two shuffles": "repeat 2 do shuffle deck; note(top(deck).rank)",
    "two piles and a die": """shuffle deck; shuffle bag; note(top(deck).rank); note(top(bag).rank)
chance die in 1..2 do note(die)""",
    "picks": "repeat 2\n  choose k in 1..3 do note(k)\nchance die in 1..2 do note(die)",
    "a draw after a pick": """shuffle deck
choose k in 1..2 do draw k from deck to me.hand
note(count(me.hand)); note(top(me.hand).rank)""",
}


class EveryWay:
    """A host that takes the branches in `path`, and the first of each after those."""

    def __init__(self, path):
        self.path, self.widths = path, []

    def one_of(self, options):
        self.widths.append(len(options))
        return options[dict(enumerate(self.path)).get(len(self.widths) - 1, 0)]

    roll = one_of

    def shuffle(self, zone, pile):
        return self.one_of(list(itertools.permutations(pile)))

    def decide(self, node, seat, entries):
        entry = self.one_of(entries)
        return entry, entry.values[0], True

    def moved(self, *_):
        pass

    looked_into = drawing = moved


def exact_odds(rules, path=()):
    play = Play(rules, World(rules), host := EveryWay(path))
    play.to_the_end()
    if len(host.widths) == len(path):
        return Counter({play.measured(rules.categories)[0][0]: 1})
    odds, width = Counter(), host.widths[len(path)]
    for branch in range(width):
        for score, share in exact_odds(rules, (*path, branch)).items():
            odds[score] += share / width
    return odds


def assert_fair(scores, odds):
    counts = Counter(scores)
    assert set(counts) == set(odds)
    expected = [share * counts.total() for share in odds.values()]
    assert chisquare([counts[score] for score in odds], expected).pvalue > 1e-4


def game_for(code):
    return game_from(RULES % code.replace("\n", "\n    "))


@pytest.mark.parametrize(("backend", "count"), [("python", 1_000), ("native", 50_000)])
@pytest.mark.parametrize("code", CASES.values(), ids=CASES)
def test_seeded_games_follow_the_odds(code, backend, count):
    game = compiled(on_back_end(game_for(code), backend))
    batch = Batches(game).random(game_seeds(1, 0, count))
    assert_fair(batch.scores[:, 0].tolist(), exact_odds(game.rules))


@pytest.mark.parametrize("backend", ["python", "native"])
def test_playouts_draw_afresh_what_is_still_to_come(backend):
    game = on_back_end(game_for(CASES["a draw after a pick"]), backend)
    state = game.new_state(1)
    scores = [state.playout(seed).scores[0] for seed in range(1_000)]
    assert_fair(scores, exact_odds(compiled(game).rules))
