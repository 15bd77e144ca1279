"""A small game to spoil, and short ways to ask what is said of it."""

import runpy
import textwrap
from functools import cache
from pathlib import Path
from types import SimpleNamespace

import boardwright
from boardwright.validation.verdict import Plan, validate
from support import ROOT

GAME = """\
name: Market
players: 2..3
options:
  rounds: 2
enums:
  Colour: [red, blue]
components:
  Card:
    fields: {points: int, colour: Colour, ability: effect}
    items:
      apple: {points: 1, colour: red, copies: 6}
      berry: {points: 2, colour: blue, copies: 6, ability: earn(1)}
      cherry: {points: 3, colour: red, copies: 6, when: {payday: earn(2)}}
table:
  deck: {zone: Card, seen_by: nobody, starts_with: all}
  round: 0
player:
  basket: {zone: Card, active: true}
  coins: 0
  turns_taken: 0
phases:
  setup:
    do:
      mixing: shuffle deck
      dealing: each do draw 1 from deck to me.basket
    next: market
  market:
    do: round += 1
    turns:
      until: me.turns_taken == round
      do: |
        me.turns_taken += 1
        offer turn
        emit payday
    next:
      - {if: round < rounds, to: market}
      - {to: end}
actions:
  turn:
    harvest: draw 1 from deck to me.basket
    trade: |
      choose card in me.basket
        run card.ability
        earn(card.points)
events:
  payday: A turn has ended
effects:
  earn(amount int): me.coins += amount
formulas:
  wealth(p Player): p.coins + count(p.basket)
scoring:
  categories:
    riches: me.wealth
  tiebreaks:
    fruit: count(me.basket)
invariants:
  solvent: all(p.coins >= 0 for p in players)
"""


def changed(*pairs, text=GAME):
    """The game with each old text, which must stand once, replaced by the new."""
    for old, new in zip(pairs[::2], pairs[1::2], strict=True):
        assert text.count(old) == 1, old
        text = text.replace(old, new)
    return text


def write(text, name="game.yaml"):
    path = Path(name)
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(text if isinstance(text, bytes) else textwrap.dedent(text).encode())
    return name


def said(text, name="game.yaml", **plan):
    """All that `validate` says of a file."""
    return validate(write(text, name), Plan(backend="python", **plan)).diagnostics


def only(text, name="game.yaml", **plan):
    found = said(text, name, **plan)
    assert len(found) == 1, "\n".join(map(str, found))
    return found[0]


def pointed_at(diagnostic):
    """The source from the caret to the end of its line."""
    return diagnostic.span.source.lines[diagnostic.line - 1][diagnostic.column - 1 :]


def seeded_game(name, seed=5, **settings):
    """Everything that happens in one game, the scores, and the last view."""
    end = boardwright.load(name, backend="python", **settings).new_state(seed).playout(seed)
    return end.log(0), end.categories, end.view(0)


@cache
def script(name):
    return SimpleNamespace(**runpy.run_path(str(ROOT / "benchmarks" / f"{name}.py")))
