"""Rules that run without an error, but hardly do what their writer meant."""

import textwrap

import pytest

from support import cli, cli_json
from validation.kit import GAME, only, pointed_at, said, write

SHOP = """\
players: 2
components:
  Card:
    fields: {price: int, toll: effect}
    items:
      hut: {price: 1, copies: 4, toll: pay(1)}
      keep: {price: 9, copies: 2}
table:
  row: {zone: Card, starts_with: [hut, hut, keep]}
  piles: {zone: Card, per: Card}
  sold: int per Card
player: {coins: 1, built: {zone: Card}}
phases:
  go: {do: each do offer turn, next: end}
effects:
  pay(n int): require me.coins >= n; me.coins -= n
  buy(c Card): pay(c.price); move c to me.built
  build(c Card): move c to me.built; pay(c.price)
  scrap: require me.built; move top(me.built) to row
  bonus: require me.coins > 3; sold[hut] += 1
  take: require row; draw 1 from row to me.built
  restock: require sold[hut] > 0; sold[hut] -= 1
formulas:
  affords(p Player, c Card): c.price <= p.coins
  twins(a Card, b Card): a == b
actions:
  turn:
    act: |
"""


def warnings(code, of):
    """Effects that a test does not use are left unused, and `build` is wrong unless guarded."""
    text = SHOP + textwrap.indent(code, " " * 6) + "\n"
    if "build(" not in code:
        text = text.replace("move c to me.built; pay(c.price)", "nothing")
    found = said(text)
    assert all(each.severity == "warning" for each in found), found
    return [each for each in found if each.code == of]


@pytest.mark.parametrize(
    ("code", "place"),
    [
        ("choose c in row\n  pay(c.price)\n  move c to me.built", "pay("),
        ("choose c in row\n  move c to me.built\n  pay(c.price)", "pay("),
        ("choose c in row do buy(c)", "buy("),
        ("choose c in row do build(c)", "pay(c.price)"),
        ("choose c in row\n  run c.toll\n  move c to me.built", "run c"),
        ("choose c in row where c.price < 5\n  pay(c.price)\n  move c to me.built", "pay("),
        ("pay(1)\nscrap\nsold[hut] += 1", "scrap"),
        ("sold[hut] += 1\npay(2)", "pay("),
        ("me.coins += 1\nrestock", "restock"),
        ("for c in row do pay(1); sold[c] += 1", "pay("),
    ],
)
def test_a_cost_that_can_go_unpaid(code, place):
    (found,) = warnings(code, "unpaid-cost")
    assert pointed_at(found).startswith(place)
    assert "`possible(…)`" in found.hint
    assert found.notes[0].span.line in (16, 19, 22)


@pytest.mark.parametrize(
    "code",
    [
        "pay(1)\nsold[hut] += 1",
        "choose c in row where possible(pay(c.price))\n  pay(c.price)\n  move c to me.built",
        "choose c in row where possible(buy(c)) do buy(c)",
        "choose c in row where c.price <= me.coins do buy(c)",
        "choose c in row where me.affords(c) do build(c)",
        "choose c in row\n  if possible(pay(c.price)) do buy(c)",
        "choose c in row\n  if me.coins < c.price do stop\n  buy(c)",
        "choose c in row do may buy(c)",
        'choose c in row\n  may "buy" do pay(c.price); move c to me.built',
        "choose n in 1..min(me.coins, 3) do pay(n); sold[hut] += n",
        "choose c in row do pay(c.price)",
        "me.coins += 1\ntake",
        "choose c in row do bonus; move c to me.built",
    ],
)
def test_a_cost_that_is_tested_or_buys_nothing(code):
    assert warnings(code, "unpaid-cost") == []


@pytest.mark.parametrize(
    ("code", "mend"),
    [
        ('for x in row, y in me.built where x == y do log "twins"', "`same(a, b)`"),
        ('for x in row, y in me.built where x != y do log "unlike"', "`not same(a, b)`"),
        ("choose c in row where c not in me.built do move c to me.built", "`a in distinct(b)`"),
        ("choose c in me.built where c == top(row) do move c to row", "`same(a, b)`"),
        ("choose c in me.built where c in next(me).built do move c to row", "`a in distinct(b)`"),
        ("let c = first(row)\nme.coins = count(x in me.built where x == c)", "`same(a, b)`"),
        ("me.coins = count(row - me.built)", "`a - distinct(b)`"),
        ('for x in row, y in me.built where twins(x, y) do log "twins"', "`same(a, b)`"),
        ("me.coins = count(c in Card where not piles[c])", "`distinct(Card)`"),
        ("me.coins = sum(sold[c] * c.price for c in Card)", "`distinct(Card)`"),
        ("for c in Card do draw 1 from piles[c] to row", "`distinct(Card)`"),
    ],
)
def test_copies_where_items_seem_to_be_meant(code, mend):
    (found,) = warnings(code, "copies-not-items")
    assert mend in found.hint


@pytest.mark.parametrize(
    "code",
    [
        'for x in row, y in me.built where same(x, y) do log "twins"',
        "me.coins = count(row - distinct(me.built))",
        "choose c in row where c not in distinct(me.built) do move c to me.built",
        'choose c in row\n  move c to me.built\n  if twins(c, top(me.built)) do log "built"',
        'if row == me.built do log "alike"',
        'for c in distinct(row) where c in me.built do log "twins"',
        'for x in row, y in row where x != y do log "a pair"',
        'for x in row where x == hut and hut in me.built do log "huts"',
        'choose c in row\n  move c to me.built\n  if c in me.built do log "built"',
        'let c = top(row)\ndraw 1 from row to me.built\nif c in me.built do log "built"',
        "for p in players, q in players, c in p.built where c in q.built do me.coins += 1",
        "me.coins = count(c in distinct(Card) where not piles[c])",
        "me.coins = count(c in Card where c.price > 1)",
        'if any(not piles[c] for c in Card) do log "a pile is empty"',
        "for c in Card do move c to piles[c]",
        "for c in Card do sold[c] = 0",
    ],
)
def test_copies_where_copies_may_be_meant(code):
    assert warnings(code, "copies-not-items") == []


def test_items_without_copies_get_no_warning():
    text = SHOP.replace("copies: 4, ", "").replace(", copies: 2", "").replace("hut, hut", "hut")
    text += "      me.coins = count(c in row where c in me.built)\n"
    assert "copies-not-items" not in {found.code for found in said(text)}


NEVER = "These rules of the variant never ran"
RARE = """\
extends: game.yaml
components: {Card: {items: {berry: {ability: if me.coins > 999 do windfall}}}}
effects:
  windfall: me.coins += 9
"""


def idle_in(variant):
    write(GAME)
    (game,) = cli_json("validate", write(variant, "mine.yaml"), "--strict")["games"]
    return [(idle["rule"], idle["file"], idle["line"]) for idle in game["never_ran"]]


def test_validate_says_which_of_a_variants_rules_never_ran():
    assert idle_in(RARE) == [("effect `windfall`", "mine.yaml", 4)]
    assert NEVER in (output := cli("validate", "mine.yaml").stdout)
    assert "mine.yaml:4:3: effect `windfall`" in output


def test_a_card_in_a_variants_own_table_is_among_its_rules():
    write("id,points,colour,ability\nfig,0,red,earn(5)\n", "more.csv")
    variant = """\
    extends: game.yaml
    components: {Card: {rows: more.csv}}
    table: {deck: {starts_with: c in Card where c.points > 0}}
    """
    assert idle_in(variant) == [("`ability` of `fig`", "more.csv", 2)]


def test_the_rules_of_a_variant_between_count_too():
    write(RARE, "between.yaml")
    assert idle_in("extends: between.yaml\nname: Mine") == [
        ("effect `windfall`", "between.yaml", 4)
    ]


def test_nothing_is_said_once_they_have_all_run_or_of_the_bases_rules():
    assert idle_in(RARE.replace("> 999", ">= 0")) == []
    write(GAME.replace("events:", "    retire: require me.coins > 999\nevents:"))
    assert NEVER not in cli("validate", "mine.yaml", "game.yaml").stdout


def test_a_rule_that_fails_is_not_said_never_to_have_run():
    write(GAME)
    variant = RARE.replace("> 999", ">= 0").replace("+= 9", "= -99")
    assert only(variant, "mine.yaml", playouts=10).code == "broken-invariant"
    assert NEVER not in cli("validate", "mine.yaml").stdout
