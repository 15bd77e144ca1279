"""Several variants of one base, laid on in order."""

import pytest

import boardwright
from boardwright.files.document import load_document
from boardwright.ruletests.suite import Suite
from support import ROOT
from validation.kit import GAME, changed, only, said, seeded_game, write


def both(a, b, own=""):
    write(GAME, "base.yaml")
    write(f"extends: base.yaml\n{a}", "a.yaml")
    write(f"extends: base.yaml\n{b}", "b.yaml")
    return f"extends: [a.yaml, b.yaml]\n{own}"


def item(text):
    return f"components: {{Card: {{items: {{{text}}}}}}}"


APART = [
    ("name: One\noptions: {rounds: 3}", "name: Two\nplayer: {coins: 4}"),
    (item("apple: {points: 5}"), item("apple: {colour: blue}")),
    (item("apple: remove"), item("berry: {points: value * 3}")),
    ("enums: {Colour: {add: [green]}}", "enums: {Colour: {add: [pink]}}"),
    (
        "phases: {setup: {do: {gift after mixing: each do earn(3)}}}",
        "phases: {setup: {do: {toll after mixing: each do earn(-1)}}}",
    ),
    ("actions: {turn: {beg: earn(1)}}", "actions: {turn: {steal: earn(2)}}"),
]
CLASHES = [
    ("options: {rounds: 3}", "options: {rounds: 4}", "options.rounds"),
    ("options: {rounds: 3}", "options: {rounds: {default: value + 1}}", "options.rounds"),
    ("formulas: {wealth: 2 * value}", "formulas: {wealth: value + 1}", "formulas.wealth"),
    ("enums: {Colour: {add: [green]}}", "enums: {Colour: [red, blue, pink]}", "enums.Colour"),
    ("actions: {turn: {beg: earn(1)}}", "actions: {turn: {beg: earn(2)}}", "actions.turn.beg"),
    (
        "phases: {setup: {do: {mixing: nothing}}}",
        "phases: {setup: {do: nothing}}",
        "phases.setup.do",
    ),
    (item("apple: {points: 5}"), item("apple: {points: 6}"), "apple.points"),
    (item("apple: {points: 5}"), item("apple: remove"), "items.apple"),
    (item("lime: {colour: red}"), item("lime: {colour: red, points: 2}"), "items.lime"),
]


@pytest.mark.parametrize(("a", "b"), APART + [clash[:2] for clash in CLASHES])
def test_a_combination_is_one_variant_laid_on_the_other(a, b):
    write(both(a, b, "name: Both"))
    write(f"extends: a.yaml\n{b}", "chained.yaml")
    chained = load_document(write("extends: chained.yaml\nname: Both", "top.yaml"))
    combined = load_document("game.yaml")
    assert combined.meaning == chained.meaning
    assert bool(combined.diagnostics) == ((a, b) not in APART)


@pytest.mark.parametrize(("a", "b", "what"), CLASHES)
def test_a_clash_names_both_places(a, b, what):
    found = only(both(a, b), players=2)
    assert (found.severity, found.code, found.file, found.line) == (
        "warning",
        "variant-clash",
        "b.yaml",
        2,
    )
    assert (found.notes[0].span.source.name, found.notes[0].span.line) == ("a.yaml", 2)
    assert f"{what}`" in found.message


def test_what_one_removes_stays_removed():
    assert (
        only(both(item("apple: remove"), item("apple: {points: 5}")), players=2).code
        == "variant-clash"
    )
    assert "apple" not in load_document("game.yaml").meaning["components"]["Card"]["items"]


@pytest.mark.parametrize(
    "change", ["options: {rounds: 3}", item("apple: remove"), "enums: {Colour: {add: [green]}}"]
)
def test_two_that_agree_get_only_a_remark(change):
    assert only(both(change, change), players=2).severity == "remark"
    assert seeded_game("game.yaml") == seeded_game("a.yaml")


@pytest.mark.parametrize(
    ("a", "b", "own"),
    [
        (*CLASHES[0][:2], "options: {rounds: 5}"),
        (*CLASHES[2][:2], "formulas: {wealth: value}"),
        (*CLASHES[6][:2], item("apple: {points: value}")),
        (*CLASHES[7][:2], item("apple: remove")),
    ],
)
def test_the_combining_file_settles_a_clash(a, b, own):
    assert said(both(a, b, own), players=2) == []


def test_a_table_clashes_with_an_edit_of_its_row():
    write("id,points,colour\napple,7,red", "more.csv")
    table, edit = "components: {Card: {rows: {add: [more.csv]}}}", item("apple: {points: 5}")
    for a, b, points in (table, edit, "5"), (edit, table, "7"):
        assert "variant-clash" in [found.code for found in said(both(a, b), players=2)]
        assert (
            load_document("game.yaml").meaning["components"]["Card"]["items"]["apple"]["points"]
            == points
        )


def test_a_shared_variant_is_laid_on_once():
    write(GAME, "base.yaml")
    write("extends: base.yaml\noptions: {rounds: value + 1}", "long.yaml")
    write("extends: long.yaml\nplayer: {coins: 1}", "a.yaml")
    write("extends: ./long.yaml\noptions: {rounds: 2 * value}", "b.yaml")
    assert said("extends: [a.yaml, base.yaml, b.yaml, a.yaml]", players=2) == []
    by_hand = changed("rounds: 2", "rounds: 6", "coins: 0", "coins: 1")
    assert seeded_game("game.yaml") == seeded_game(write(by_hand, "edited.yaml"))


def test_variants_of_two_bases_do_not_combine():
    assert only("extends: [finspan-short, louis14-auction]").code == "variant-bases"
    assert only("extends: []").code == "wrong-shape"


def test_short_finspan_with_pearls():
    game = boardwright.load(write("extends: [finspan-short, finspan-pearls]"), backend="python")
    assert (game.name, game.warnings) == ("Short Finspan + Finspan with pearls", [])
    assert game.options["weeks"] == 3 and "pearls" in game.categories


def test_they_pass_the_tests_of_both_but_for_the_size_of_the_deck():
    document = load_document(write("extends: [finspan-short, finspan-pearls]"))
    said_of = {}
    for name in "short", "pearls":
        suite = Suite(ROOT / f"games/variants/finspan-{name}.tests.yaml", "python", document)
        said_of[name] = [found.message for title in suite.titles for found in suite.run(title)]
    # 125 main fish and 6 pearlfish, less five for each hand.
    assert said_of == {
        "short": ["the size of `deck`: expected 115, but it is 121"],
        "pearls": ["the size of `deck`: expected 125, but it is 121"],
    }
