"""A variant is the game that its base would be with the same edits made by hand."""

import pytest

import boardwright
from boardwright.files.document import load_document
from support import game_from
from validation.kit import GAME, changed, only, pointed_at, said, seeded_game, write


def variant(text, base="base.yaml"):
    write(GAME, "base.yaml")
    return f"extends: {base}\n{text}\n"


SAME = {
    "nothing": ("", ()),
    "option": ("options: {rounds: 4}", ("rounds: 2", "rounds: 4")),
    "option from its base": ("options: {rounds: value + 1}", ("rounds: 2", "rounds: 3")),
    "players": ("players: [ann, bob]", ("2..3", "[ann, bob]")),
    "start": ("player: {coins: 5}", ("coins: 0", "coins: 5")),
    "one setting of a zone": ("table: {deck: {seen_by: everyone}}", ("nobody", "everyone")),
    "field": ("components: {Card: {items: {apple: {points: 9}}}}", ("points: 1", "points: 9")),
    "item removed": (
        "components: {Card: {items: {apple: remove}}}",
        ("      apple: {points: 1, colour: red, copies: 6}\n", ""),
    ),
    "item added, with a new word": (
        "enums: {Colour: {add: [green]}}\n"
        "components: {Card: {items: {lime before berry: {points: 4, colour: green, copies: 9}}}}",
        (
            "red, blue",
            "red, blue, green",
            "      berry",
            "      lime: {points: 4, colour: green, copies: 9}\n      berry",
        ),
    ),
    "reaction wrapped": (
        "components: {Card: {items: {cherry: {when: {payday: value; earn(5)}}}}}",
        ("earn(2)", "earn(2); earn(5)"),
    ),
    "step after": (
        "phases: {setup: {do: {gift after mixing: each do earn(3)}}}",
        ("      dealing", "      gift: each do earn(3)\n      dealing"),
    ),
    "step before": (
        "phases: {setup: {do: {gift before mixing: each do earn(3)}}}",
        ("      mixing", "      gift: each do earn(3)\n      mixing"),
    ),
    "step removed": (
        "phases: {setup: {do: {mixing: remove}}}",
        ("      mixing: shuffle deck\n", ""),
    ),
    "steps wrapped": (
        "phases:\n  setup:\n    do: repeat 2 do value",
        (
            "    next: market",
            "      a: shuffle deck\n"
            "      b: each do draw 1 from deck to me.basket\n    next: market",
        ),
    ),
    "phase added": (
        "phases: {setup: {next: gifts}, gifts: {do: each do earn(1), next: market}}",
        (
            "    next: market",
            "    next: gifts\n  gifts:\n    do: each do earn(1)\n    next: market",
        ),
    ),
    "phase put first": (
        "phases: {gifts before setup: {do: each do earn(1), next: setup}}",
        ("  setup:", "  gifts: {do: each do earn(1), next: setup}\n  setup:"),
    ),
    "action added": ("actions: {turn: {beg: earn(1)}}", ("events:", "    beg: earn(1)\nevents:")),
    "action removed": (
        "actions: {turn: {harvest: remove}}",
        ("    harvest: draw 1 from deck to me.basket\n", ""),
    ),
    "effect without its parameters": (
        "effects: {earn: if amount > 1 do value}",
        ("me.coins += amount", "if amount > 1 do me.coins += amount"),
    ),
    "formula wrapped": (
        "formulas: {wealth: 2 * value}",
        ("p.coins + count(p.basket)", "2 * p.coins + 2 * count(p.basket)"),
    ),
    "category swapped": (
        "scoring: {categories: {riches: remove, thrift: -me.wealth}}",
        ("riches: me.wealth", "thrift: -me.wealth"),
    ),
}


@pytest.mark.parametrize("name", SAME)
def test_a_variant_plays_as_the_edited_base(name):
    text, edits = SAME[name]
    assert said(variant(text), players=2) == []
    played = seeded_game("game.yaml")
    assert played == seeded_game(write(changed(*edits), "edited.yaml"))
    assert (played == seeded_game("base.yaml")) == (name == "nothing")


def test_variants_stack_across_folders():
    write(
        variant("formulas: {wealth: 2 * value}\noptions: {rounds: 3}", "../base.yaml"), "a/one.yaml"
    )
    write("extends: ..\\a\\one.yaml\nformulas: {wealth: value + 1}", "b/two.yaml")
    by_hand = changed(
        "rounds: 2", "rounds: 3", "p.coins + count(p.basket)", "2 * (p.coins + count(p.basket)) + 1"
    )
    assert seeded_game("b/two.yaml") == seeded_game(write(by_hand))


def test_a_bundled_base_is_found_by_name():
    assert load_document(write("extends: pig")).meaning == load_document("pig").meaning


MISSPELT = [
    ("optoins: {rounds: 3}", "options"),
    ("options: {ruonds: 3}", "rounds"),
    ("options: {rounds: {defualt: 3}}", "default"),
    ("enums: {Color: {add: [green]}}", "Colour"),
    ("enums: {Color: [red, blue, green]}", "Colour"),
    ("enums: {Colour: {ad: [green]}}", "add"),
    ("components: {Crad: {items: {apple: {points: 2}}}}", "Card"),
    ("components: {Card: {fields: {pionts: 0..9}}}", "points"),
    ("components: {Card: {items: {aple: {points: 2}}}}", "apple"),
    ("components: {Card: {items: {aple: {points: 2, colour: red, copies: 6}}}}", "apple"),
    ("components: {Card: {items: {cherries: {colour: blue}}}}", "cherry"),
    ("components: {Card: {items: {aple: remove}}}", "apple"),
    ("components: {Card: {items: {apple: remvoe}}}", "remove"),
    ("components: {Card: {items: {apple: {pionts: 2}}}}", "points"),
    ("components: {Card: {items: {cherry: {when: {pay_day: earn(1)}}}}}", "payday"),
    ("components: {Card: {items: {cherry: {modify: {welth: 1}}}}}", "wealth"),
    ("components: {Card: {items: {cherry: {actions: {trun: {eat: earn(1)}}}}}}", "turn"),
    ("table: {rond: 1}", "round"),
    ("table: {dekc: {seen_by: everyone}}", "deck"),
    ("player: {coin: 5}", "coins"),
    ("phases: {markte: {next: end}}", "market"),
    ("phases: {markte: {do: round += 2}}", "market"),
    ("phases: {setup: {do: {mixign: nothing}}}", "mixing"),
    ("phases: {setup: {do: {gift after mixign: nothing}}}", "mixing"),
    ("phases: {setup: {do: {gift afetr mixing: nothing}}}", "after"),
    ("actions: {trun: {beg: earn(1)}}", "turn"),
    ("actions: {turn: {harvets: earn(1)}}", "harvest"),
    ("actions: {turn: {harvesting: earn(1)}}", "harvest"),
    ("events: {paydya: At the end of a turn}", "payday"),
    ("effects: {eran(amount int): me.coins += 1}", "earn"),
    ("effects: {eran: me.coins += 2 * amount}", "earn"),
    ("effects: {earning: value; value}", "earn"),
    ("formulas: {welth(p Player): p.coins}", "wealth"),
    ("scoring: {categories: {richs: me.coins}}", "riches"),
    ("scoring: {categories: {Riches: me.coins}}", "riches"),
    ("scoring: {categories: {richness: 2 * value}}", "riches"),
    ("scoring: {tiebreaks: {fruits: me.coins}}", "fruit"),
    ("invariants: {solvnet: true}", "solvent"),
]


@pytest.mark.parametrize(("text", "meant"), MISSPELT)
def test_a_misspelt_name_never_passes(text, meant):
    found = only(variant(text), players=2)
    assert (found.file, found.line) == ("game.yaml", 2), found
    assert f"did you mean `{meant}`" in found.hint, found


@pytest.mark.parametrize("name", ["pearls_need_fish", "round_2_is_fair"])
def test_parallel_names_are_not_slips(name):
    text = variant(f"invariants: {{{name}: true}}")
    write(GAME + "  eggs_need_fish: true\n  round_1_is_fair: true\n", "base.yaml")
    assert said(text) == []


def test_saying_where_an_entry_goes_says_that_it_is_new():
    assert said(variant("scoring: {categories: {richer after riches: 1}}")) == []


def test_a_misspelt_cell_of_a_grid_does_not_pass():
    write("extends: tic_tac_toe\ncomponents: {Cell: {items: {cell_2_2: remove}}}", "ring.yaml")
    assert said("extends: ring.yaml") == []
    found = only("extends: tic_tac_toe\ncomponents: {Cell: {items: {cel_2_2: {mark: x}}}}")
    assert found.hint == "did you mean `cell_2_2`?"


@pytest.mark.parametrize(
    ("text", "file", "place"),
    [
        ("formulas: {wealth: value + p.coinz}", "game.yaml", "coinz"),
        ("effects:\n  earn: |\n    value\n    me.coinz += 1", "game.yaml", "coinz"),
        ("components: {Card: {items: {apple: {colour: pink}}}}", "game.yaml", "pink"),
        ("options: {rounds: many}", "game.yaml", "many"),
        ("player: {coins: {seen_by: owner}}", "game.yaml", "coins"),
        ("components: {Card: {items: {apple: {copies: 90000}}}}", "game.yaml", "Card"),
        ("phases: {setup: {next: end}}", "game.yaml", "end"),
        ("phases: {setup: {next: setup}, market: remove}", "game.yaml", "setup"),
    ],
)
def test_an_error_points_into_the_variant(text, file, place):
    found = only(variant(text))
    assert found.file == file
    assert pointed_at(found).startswith(place)


def test_an_error_in_wrapped_code_points_into_the_base():
    text = variant("formulas: {wealth: 2 * value}\nactions:\n  turn:\n    trade: repeat 2 do value")
    write(changed("count(p.basket)", "count(p.baskte)", "card.points", "card.pionts"), "base.yaml")
    found = said(text)
    assert [(d.file, pointed_at(d)) for d in found] == [
        ("base.yaml", "pionts)"),
        ("base.yaml", "baskte)"),
    ]


@pytest.mark.parametrize(
    ("text", "name"),
    [
        ("effects: {earn: remove}", "earn"),
        ("player: {coins: remove}", "coins"),
        ("phases: {market: remove}", "market"),
    ],
)
def test_removing_what_the_base_still_uses_is_the_variants_mistake(text, name):
    found = only(variant(text))
    assert (found.file, found.line) == ("game.yaml", 2), found
    assert f"`{name}` is removed" in found.message
    assert found.notes[0].span.source.name == "base.yaml"


def test_cycles_are_named():
    write("extends: b.yaml", "a.yaml")
    write("extends: ./game.yaml", "b.yaml")
    assert "game.yaml → a.yaml → b.yaml → game.yaml" in only("extends: a.yaml").message
    assert only("extends: game.yaml").code == "variant-cycle"


@pytest.mark.parametrize(
    ("base", "code", "hint"),
    [
        ("finspam", "unknown-game", "did you mean `finspan`?"),
        ("base", "unknown-game", "for your own file, write `base.yaml`"),
        ("bass.yaml", "missing-file", "did you mean `base.yaml`?"),
        ("nowhere/base.yaml", "missing-file", "check the path"),
    ],
)
def test_missing_bases_are_named(base, code, hint):
    found = only(variant("", base))
    assert (found.code, found.hint, pointed_at(found)) == (code, hint, base)


def test_comments_and_docs_leave_the_fingerprint_alone():
    def fingerprint(*edits):
        return load_document(write(changed(*edits))).fingerprint

    assert fingerprint() == fingerprint("offer turn", "offer  turn  # now", "A turn", "The turn")
    assert fingerprint() != fingerprint("earn(1)", "earn(2)")


def test_a_clash_with_a_name_of_the_base_points_into_the_variant():
    with pytest.raises(boardwright.RulesError) as caught:
        game_from("extends: pig\noptions: {pot: 3}")
    assert [(d.code, d.file, d.line) for d in caught.value.diagnostics] == [
        ("duplicate", "rules.yaml", 2)
    ]
