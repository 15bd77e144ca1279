"""Code that is right is taken, and a message stands at the cause, not at what follows from it."""

import textwrap

import pytest

from support import game_from
from validation.kit import only, pointed_at, said

FARM = """\
players: 1
enums: {Good: [wood, brick, ore]}
components:
  Card: {grid: {good: Good}}
table:
  stock: int per Good
  pile: {zone: Card}
  n: 0
  flag: false
formulas:
  cheap: Good.wood..Good.brick
effects:
  gain(g Good): stock[g] += 1
actions:
  turn: {work: require n > 5}
phases:
  play:
    next: end
    do: |
"""


def farm(code, formula=None):
    text = FARM + textwrap.indent(code, " " * 6) + "\n"
    return text.replace("Good.wood..Good.brick", formula) if formula else text


def errors(text):
    return [found for found in said(text) if found.severity == "error"]


def table(code, formula=None):
    return game_from(farm(code, formula)).new_state(1).playout(1).view(0)["table"]


@pytest.mark.parametrize(
    ("code", "place"),
    [
        ("let ok = 1 < 2\n  and 2 < 3\nflag = ok", "and 2"),
        ("flag = 1 < 2\nor 2 < 3", "or 2"),
        ("flag = 1 < 2 and\n  2 < 3", "2 < 3"),
        ("n = 1\n  + 2\n  + 3", "+ 2"),
        ("n = 1 +\n  2 +\n  3", "2 +"),
        ("n =\n  3", "3"),
        ("n = 1\n  if flag\n  else 2", "if flag"),
        ("n = 1 if flag\n  else 2", "else 2"),
        ("if n > 1\n    and flag\n  n = 2", "and flag"),
        ("if flag do n = 1\nelse if n > 1\n  or flag do n = 2", "or flag"),
        ("for g in Good\n    where stock[g] > 0\n  n += 1", "where"),
        ("draw 1 from pile\n  to pile", "to pile"),
    ],
)
def test_a_statement_broken_over_lines_is_told_to_use_brackets(code, place):
    (found,) = errors(farm(code))
    assert (found.code, found.message) == ("syntax", "this line goes on from the one above")
    assert pointed_at(found).startswith(place)
    assert "brackets" in found.hint


def test_the_brackets_mend_it():
    assert table("let ok = (1 < 2\n  and 2 < 3)\nflag = ok")["flag"] is True


@pytest.mark.parametrize("below", ["  if flag do n = 2", "  for g in Good\n    n += 1", "  n = 2"])
def test_a_statement_that_is_only_indented_too_far_is_told_so(below):
    (found,) = errors(farm(f"let k = 1\n{below}"))
    assert found.code == "indent"


@pytest.mark.parametrize(("start", "end"), [(0, 10), (6, 6)])
def test_else_after_offer_runs_if_no_action_is_possible(start, end):
    assert table(f"n = {start}\neach\n  offer turn\n  else do n += 10")["n"] == end


def test_else_after_another_verb_is_refused():
    (found,) = errors(farm("shuffle pile\nelse do n = 1"))
    assert pointed_at(found).startswith("else")
    assert "a decision" in found.hint


SOME = "(g in Good where stock[g] > 0)"


@pytest.mark.parametrize(
    ("formula", "code", "word"),
    [
        (f"{SOME} or Good", "for g in cheap do n += 1", "or"),
        (f"{SOME} or Good", "n = count(cheap)\nflag = Good.ore in cheap", "or"),
        (f"{SOME} and Good", "for g in cheap do n += 1", "and"),
        (f"top(pile) or {SOME}", "n = count(cheap)", "or"),
        (None, f"let some = {SOME} or cheap\nfor g in some do n += 1", "or"),
        (None, "for g in (cheap or Good) do n += 1", "or"),
        ("pile or Card", "let cards = cheap\nmove cards to pile", "or"),
    ],
)
def test_a_collection_that_or_made_a_condition_is_blamed_on_the_or(formula, code, word):
    (found,) = errors(farm(code, formula))
    assert found.message.startswith(f"this `{word}` gives true or false")
    assert pointed_at(found).startswith(f"{word} ")
    assert ("`a if a else b`" if word == "or" else "where") in found.hint


def test_or_of_collections_is_still_a_condition():
    assert table("flag = cheap", f"{SOME} or Good")["flag"] is True


@pytest.mark.parametrize(
    ("code", "formula"),
    [
        ("for g in wood..brick do stock[g] += 1", None),
        ("for g in [wood, brick] do gain(g)", None),
        ("let g = wood\nlet h = brick\ngain(g); gain(h)", None),
        ("for g in wood..brick\n  let h = g\n  if n == 0 do stock[h] = 1", None),
        ("for c in wood..brick do move c to pile; gain(c.good)", None),
        ("for g in wood..wood do gain(g)\nfor c in brick..brick do gain(c.good)", None),
        ("for g in cheap do gain(g)", "g in wood..brick where stock[g] == 0"),
        (
            "gain(wood); stock[brick] = cheap",
            "sum(stock[a] * stock[b] for a in wood..brick, b in wood..ore)",
        ),
    ],
)
def test_a_shared_word_takes_the_meaning_that_its_use_needs(code, formula):
    assert table(code, formula)["stock"] == {"wood": 1, "brick": 1, "ore": 0}


@pytest.mark.parametrize("code", ['for g in wood..brick do log "{g}"', "n = count(wood..ore)"])
def test_a_shared_word_that_suits_either_way_is_still_refused(code):
    (found,) = errors(farm(code))
    assert found.code == "ambiguous-name"


def test_another_mistake_beside_a_shared_word_is_reported_alone():
    text = farm("for g in wood..brick do stock[g] += 1; n = cheap; flag = nope").replace(
        "Good.wood..Good.brick", "1"
    )
    assert pointed_at(only(text)) == "nope"
