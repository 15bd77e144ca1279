"""Checking gives all that it found out, even of rules that have errors."""

import pytest

import boardwright
from boardwright.rules.check import analyse_file
from validation.kit import GAME, changed, said, write


def test_rules_with_errors_still_have_symbols_trees_and_secrets():
    text = changed("earn(card.points)", "earn(card.pionts)", "p.coins >= 0", "p.coins >=")
    analysis = analyse_file(write(text))
    assert [found.code for found in analysis.diagnostics] == ["unknown-name", "syntax"]
    assert list(analysis.symbols.kinds["Card"].items) == ["apple", "berry", "cherry"]
    assert analysis.symbols.effects["earn"].body
    assert [phase.name for phase in analysis.rules.phases] == ["setup", "market"]
    assert analysis.secrecy
    with pytest.raises(boardwright.RulesError) as caught:
        boardwright.load("game.yaml")
    assert list(map(str, caught.value.diagnostics)) == list(map(str, analysis.diagnostics))


def test_a_file_that_cannot_be_read_gives_only_diagnostics():
    analysis = analyse_file(write("players: [2"))
    assert (analysis.document, analysis.rules, analysis.has_errors) == (None, None, True)
    assert not analyse_file(write(GAME)).has_errors


BOX = """\
players: 2..4
enums: {Side: [left, right]}
components:
  Gem: {%s, items: {ruby: {}}}
  Bag: {%s items: {sack: {copies: 2}}}
%s
phases: {play: {do: nothing, next: end}}
"""


@pytest.mark.parametrize(
    ("gem", "bag", "state", "too_few_for"),
    [
        ("copies: count(players)", "", "table: {market: {zone: Gem, starts_with: 3 ruby}}", [2]),
        ("copies: 3", "", "player: {purse: {zone: Gem, starts_with: ruby}}", [4]),
        (
            "copies: 5 - count(players)",
            "",
            "table: {z: {zone: Gem, per: Side, starts_with: ruby}}",
            [4],
        ),
        ("copies: count(players)", "state: {z: {zone: Gem, starts_with: 2 ruby}},", "", [2, 3]),
        ("per_player: owner", "", "player: {purse: {zone: Gem, starts_with: ruby}}", []),
        ("per_player: owner", "", "table: {market: {zone: Gem, starts_with: 3 ruby}}", [2]),
    ],
)
def test_the_checker_finds_too_few_copies(gem, bag, state, too_few_for):
    name = write(BOX % (gem, bag, state))
    assert [n for n in (2, 3, 4) if analyse_file(name, n).has_errors] == too_few_for
    errors = [found for found in said(BOX % (gem, bag, state)) if found.severity == "error"]
    assert ["too few `ruby`" in found.message for found in errors] == [True] * bool(too_few_for)


def test_validate_compiles_for_every_count():
    gem = "copies: 900 if count(players) == 3 else 1, state: {near: set of Gem}"
    [found] = [each for each in said(BOX % (gem, "", ""), playouts=0) if each.severity == "error"]
    assert (found.code, found.notes[-1].message) == ("limit", "with 3 players")
