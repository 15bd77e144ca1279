"""One small box of pieces, for which each test of the language writes a few lines of rules.
Every test that uses it runs on both back ends."""

import textwrap
from functools import lru_cache

import pytest
import yaml

from boardwright import RulesError
from support import game_from, on_back_end

BACKEND = "python"  # conftest.py sets it for each test
ANN, BOB, CAT = range(3)
BOX = """
players: [ann, bob, cat]
enums:
  Colour: [red, green, blue]
components:
  Card:
    fields: {rank: int, colour: Colour}
    items:
      ace: {rank: 1, colour: red}
      two: {rank: 2, colour: green}
      three: {rank: 3, colour: red}
      four: {rank: 4, colour: blue}
table:
  trace: 0
  n: 0
  deck: {zone: Card, starts_with: all}
  pile: {zone: Card}
player:
  hand: {zone: Card}
  coins: 0
phases:
  play: {do: as ann do main, next: end}
effects:
  note(digit int): trace = 10 * trace + digit
"""


def _merged(base, over):
    if isinstance(base, dict) and isinstance(over, dict):
        return base | {key: _merged(base.get(key), value) for key, value in over.items()}
    return over


def game(code, *more, **options):
    """The box, with `more` rules laid over it, in which ann runs `code`."""
    return on_back_end(_compiled(code, *more, **options), BACKEND)


@lru_cache(maxsize=1000)
def _compiled(code, *more, **options):
    rules = yaml.safe_load(BOX)
    rules["effects"]["main"] = textwrap.dedent(code).strip() + "\n"
    for text in more:
        rules = _merged(rules, yaml.safe_load(textwrap.dedent(text)))
    text = yaml.safe_dump(rules, sort_keys=False, allow_unicode=True, width=1000)
    return game_from(text, **options)


def follow(state, decisions):
    """Each decision is `seat: entry | *entry`: all that is on offer, with the pick starred."""
    for decision in decisions:
        seat, entries = decision.split(": ")
        entries = entries.split(" | ")
        assert not state.is_over, f"the game ended before `{decision}`"
        offered = sorted(map(str, state.legal_actions()))
        assert offered == sorted(entry.lstrip("*") for entry in entries)
        assert state.game.seats[state.current_player] == seat
        state.apply(next(entry[1:] for entry in entries if entry[0] == "*"))
    return state


def start(code, *more, decisions=(), **options):
    return follow(game(code, *more, **options).new_state(1), decisions)


def finish(code, *more, decisions=(), **options):
    """The end of a game that puts exactly these decisions."""
    state = start(code, *more, decisions=decisions, **options)
    assert state.is_over, f"one more decision: {[*map(str, state.legal_actions())]}"
    return state


def table(code, *more, **how):
    return finish(code, *more, **how).view(ANN)["table"]


def trace(code, *more, **how):
    """The digits given to `note`, in order."""
    return table(code, *more, **how)["trace"]


def each(state, name, seat=ANN):
    return [player[name] for player in state.view(seat)["players"]]


def refusal(code, *more):
    """The code of the one error that keeps the rules from loading."""
    with pytest.raises(RulesError) as caught:
        game(code, *more)
    (found,) = [d for d in caught.value.diagnostics if d.severity == "error"]
    return found.code


def fault(code, *more, decisions=()):
    """The rule error that stops a game which loads."""
    loaded = game(code, *more)
    with pytest.raises(RulesError) as caught:
        follow(loaded.new_state(1), decisions)
    return caught.value.diagnostics[0]
