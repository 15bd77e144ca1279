"""Each mistake gets one message, at the mistake, with a way to mend it."""

import pytest

from boardwright.language.syntax import parser
from validation.kit import GAME, changed, only, pointed_at, said

EARN = "earn(card.points)"
MISTAKES = [
    # Names
    (EARN, "eran(card.points)", "unknown-name", "eran", "did you mean `earn`?"),
    (EARN, "earn(card.pionts)", "unknown-name", "pionts", "did you mean `points`?"),
    (EARN, "earn(coins)", "unknown-name", "coins", "write `me.coins`"),
    (EARN, "earn(points)", "unknown-name", "points", "say whose it is"),
    (EARN, "payday", "unknown-name", "payday", "write `emit payday`"),
    (EARN, 'log "{me} sells {crad}"', "unknown-name", "crad", "did you mean `card`?"),
    (f"  {EARN}", EARN, "unknown-name", "card.points", "out of reach"),
    ("  earn(amount", "  eran(amount", "unknown-name", "eran", "did you mean `earn`?"),
    ("  coins: 0", "  cions: 0", "unknown-name", "cions", "did you mean `coins`?"),
    ("  market:", "  makret:", "unknown-name", "makret", "did you mean `market`?"),
    ("  earn(amount", "  earnamount", "syntax", "): me", "add the `(`"),
    ("  Card:", "  aCrd:", "unknown-name", "aCrd", "did you mean `Card`?"),
    ("coins: 0", "coins: flase", "bad-value", "flase", "did you mean `false`?"),
    ("coins: 0", "coins: players", "unknown-name", "players", "not a type"),
    (EARN, 'log "{me} wants more"; mose', "unknown-name", "mose", "not an effect"),
    ("scoring:", "scorign:", "unknown-key", "scorign", "did you mean `scoring`?"),
    ("nobody", "noone", "bad-value", "noone", "`nobody`"),
    ("    next: market", "    next: market\n    until: true", "unknown-key", "until", "elsewhere"),
    ("  round: 0", "  round: 0\n  to: 0", "bad-name", "to", "meaning of its own"),
    # Syntax
    ("choose card", "chose card", "syntax", "chose", "did you mean `choose`?"),
    (EARN, "whiel me.coins < 3\n          earn(1)", "syntax", "whiel", "did you mean `while`?"),
    (EARN, "if me.coins > 1 then earn(1)", "syntax", "then", "did you mean `do`?"),
    (EARN, "if me.coins = 1 do earn(1)", "syntax", "= 1", "`==` compares"),
    (EARN, "if 1 < me.coins < 3 do earn(1)", "syntax", "< 3", "do not chain"),
    (EARN, "earn(card.points / 2)", "syntax", "/ 2", "`//` divides"),
    (EARN, "earn(3 red)", "syntax", "red)", "`3, red`"),
    (EARN, "earn(card.points rounds)", "syntax", "rounds)", "`,`, `)` or an operator"),
    (EARN, "if card.colour == colr do earn(1)", "unknown-name", "colr", "`red`, `blue`"),
    ("ability: effect", "ability: formula int", "syntax", "int}", "`formula() int`"),
    (EARN, "earn(1.5)", "syntax", "1.5", "whole"),
    (EARN, "earn 3", "syntax", "3", "write `earn(3)`"),
    (EARN, "earn(min(1, 2)", "syntax", "(min", "add the `)`"),
    (EARN, "me.coins *= 2", "syntax", "* ", "`x = x * 2`"),
    (EARN, "move [card] to deck", "syntax", "to deck", "with `let`"),
    (EARN, 'each do either "a" do earn(1)', "syntax", "either", "its own line"),
    (EARN, "draw 1 to me.basket", "syntax", "draw", "`draw 2 from deck to me.hand`"),
    (EARN, "if true\n        earn(1)", "indent", "earn(1)", "10 spaces, not 8"),
    (EARN, "choose p from players do earn(1)", "syntax", "from", "`choose card in me.hand"),
    (EARN, "draw 1 card from deck to me.basket", "syntax", "card from", "`draw 2 from deck"),
    (EARN, "if true do earn(1) else do earn(2)", "syntax", "else", "a new line"),
    (EARN, "me.coins -= 1 if me.coins > 0", "syntax", "0", "the condition first"),
    (EARN, "if me.coins => 1 do earn(1)", "syntax", "=>", "`>=`"),
    (EARN, "earn(1) // wages", "syntax", "//", "starts with `#`"),
    (EARN, "earn()", "syntax", ")", "leave the brackets out"),
    (EARN, "run earn(1)", "syntax", "run", "just `earn(1)`"),
    (EARN, "wage = 1; earn(wage)", "unknown-name", "wage =", "`let wage = …`"),
    (EARN, "earn(len(deck))", "unknown-name", "len", "`count(…)`"),
    (EARN, "return", "unknown-name", "return", "`stop`"),
    ("earn(amount int)", "earn(int amount)", "syntax", "int amount", "`amount int`"),
    ("earn(amount int)", "earn(amount: int)", "yaml", ": int", "no `:`"),
    ("{to: end}", "end", "wrong-shape", "end", "`{to: phase}`"),
    ("players: 2..3", "players: [2, 3]", "bad-value", "[2", "`2..5`"),
    # Types
    (EARN, "earn(sum(me.basket))", "wrong-type", "basket", "which number of each"),
    (EARN, "earn(me.basket.count)", "wrong-type", "basket", "`count(…)`"),
    (EARN, 'if card.colour == "red" do earn(1)', "wrong-type", '"red"', "takes no quotes"),
    (EARN, "earn(card)", "wrong-type", "card)", "a Card, but a number"),
    (EARN, "earn(me.basket)", "wrong-type", "basket", "count(…)"),
    (EARN, "earn(1, 2)", "argument-count", "earn", "(amount int)"),
    (EARN, "earn", "argument-count", "earn", "(amount int)"),
    (EARN, "if me.coins do earn(1)", "wrong-type", "coins", "`… > 0`"),
    (EARN, "if card.colour == 1 do earn(1)", "wrong-type", "1 do", "never equal"),
    (EARN, "card.points += 1", "read-only", "points", "under `state`"),
    (EARN, "rounds = 1", "read-only", "rounds", "an option"),
    (EARN, "require me.coins > 1", "misplaced-require", "require", "top"),
    ("points: 1,", "points: one,", "bad-value", "one", "not a whole number"),
    ("points: int", "points: number", "unknown-name", "number", "`int`"),
    # Who acts
    ("do: round += 1", "do: round += 1; me.coins += 1", "no-player", "me.coins", "`each`"),
    ("do: round += 1", "do: round += 1; earn(1)", "no-player", "earn", "effect `earn` needs one"),
    ("if: round < rounds", "if: me.coins < rounds", "no-player", "me.coins", "name a player"),
    ("p.coins + count", "me.coins + count", "no-player", "me.coins", "parameter"),
    # The graph
    ("    next: market", "    next: end", "unreachable-phase", "market", "`next: market`"),
    ("{to: end}", "{to: setup}", "no-end", "market", "`setup`, `market`"),
    ("    next: market\n", "", "missing-key", "setup", "`next: end`"),
    ("p.coins + count", "p.wealth + count", "recursive-formula", "wealth(p", "wealth → wealth"),
    ("when: {", "modify: {wealth: p.wealth}, when: {", "recursive-formula", "p.wealth", "`value`"),
]


@pytest.mark.parametrize(("old", "new", "code", "place", "words"), MISTAKES)
def test_errors(old, new, code, place, words):
    found = only(changed(old, new), players=2)
    assert (found.severity, found.code) == ("error", code), found
    assert pointed_at(found).startswith(place.strip()), found
    assert words in str(found)


WARNINGS = [
    ("effects:\n", "effects:\n  spare: nothing\n", "unused", "spare"),
    ("effects:\n", "effects:\n  spin: spin\n", "unused", "spin"),
    ("formulas:\n", "formulas:\n  spare: 1\n", "unused", "spare"),
    ("options:\n", "options:\n  spare: 1\n", "unused", "spare"),
    ("player:\n", "player:\n  spare: 1\n", "unused", "spare"),
    ("        run card.ability\n", "", "unused", "ability"),
    ("        emit payday\n", "", "never-emitted", "payday"),
    ("        offer turn\n", "", "never-offered", "turn"),
    (", active: true", "", "never-active", "cherry"),
    ("{to: end}", "{to: end}\n      - {to: setup}", "dead-edge", "{to: setup}"),
    ("{to: end}", "{if: 1 > 2, to: setup}\n      - {to: end}", "dead-edge", "{if: 1"),
    ("offer turn", "if deck and top(deck).points > 1 do offer turn", "betrays-secret", "offer"),
]


@pytest.mark.parametrize(("old", "new", "code", "place"), WARNINGS)
def test_warnings(old, new, code, place):
    found = only(changed(old, new))
    assert (found.severity, found.code) == ("warning", code), found
    assert pointed_at(found).startswith(place), found


def test_the_unspoilt_game_has_nothing_said_of_it():
    assert said(GAME, playouts=3) == []


def test_one_run_reports_independent_mistakes_in_reading_order():
    text = changed(
        *("colour: blue", "colour: bleu", "starts_with", "start_with"),
        *("do: round += 1", "do: me.coins = 1", "{to: end}", "{to: setup}"),
        *("choose card in", "choose card on", "+= amount", "+= true", "me.wealth", "me.welth"),
    )
    assert [(found.line, found.code) for found in said(text)] == [
        (12, "unknown-name"),
        (15, "unknown-key"),
        (27, "no-end"),
        (28, "no-player"),
        (42, "syntax"),
        (48, "wrong-type"),
        (53, "unknown-name"),
    ]


def test_a_flood_of_errors_is_cut_short():
    effects = "".join(f"  e{n}: me.coins += x{n}\n" for n in range(500))
    assert len(said(changed("effects:\n", f"effects:\n{effects}"))) == 100


def test_copies_may_be_any_constant_expression():
    assert said(changed("blue, copies: 6", "blue, copies: 2 * count(players)"), playouts=1) == []


def test_the_grammar_has_no_conflicts():
    assert parser.build_parser(strict=True).parse("a or b", start="formula")


def test_a_keyword_is_not_found_inside_a_word():
    assert only(changed("p.coins >= 0", "true ortrue")).code == "syntax"


def test_the_parser_is_built_again_if_its_cache_is_damaged(tmp_path, monkeypatch):
    monkeypatch.setenv("BOARDWRIGHT_CACHE", str(tmp_path))
    load = parser.load_parser.__wrapped__
    built = load().parse("if a\n  b\n", start="block")
    (file,) = tmp_path.iterdir()
    assert load().parse("if a\n  b\n", start="block") == built
    file.write_bytes(file.read_bytes()[:-9])
    assert load().parse("if a\n  b\n", start="block") == built
