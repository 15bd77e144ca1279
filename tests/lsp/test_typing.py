"""Completion, signatures, hover, colours and the outline."""

import pytest

from boardwright.language.builtins import BUILT_INS
from boardwright.language.verbs import VERBS

RULES, TABLE, VARIANT, TESTS = "market.yaml", "cards.csv", "rich.yaml", "market.tests.yaml"
LINE = "        run card.power"


def typed(editor, feature, name, old, new):
    editor.write(name)
    editor.diagnostics(name)
    assert old in editor.text(name)
    return editor.ask(feature, name, editor.write(name, editor.text(name).replace(old, new, 1)))


# A file, a text in it, what takes its place, names that must be offered, and names that must not.
COMPLETIONS = [
    (RULES, LINE, '        log "🐟 魚"; me.‸', "coins hand worth seat", "値段 deck gain"),
    (RULES, LINE, "        gain(card.‸", "値段 good power", "coins worth"),
    (RULES, LINE, "        gain(card.値‸)", "値段", "coins"),
    (RULES, LINE, '        log "🍣 {card.‸', "値段", "coins"),
    (RULES, LINE, '        log "🍣 a ‸"', "", "card me"),
    (RULES, LINE, "        # 🍣 ‸", "", "card me"),
    (RULES, LINE, "        ‸", f"gain tip if card me {' '.join(VERBS)}", "worth rice"),
    (RULES, LINE, "        if card.good == ‸", "魚 rice tea card", "sushi gain"),
    (
        RULES,
        LINE,
        "        let x = 1\n        if x > ‸",
        f"x card target {' '.join(BUILT_INS)}",
        "amount c",
    ),
    (RULES, LINE, "        if true\n          let x = 1\n        gain(‸", "card", "x"),
    (RULES, LINE, "        if (\n        gain(sum(k.‸ for k in deck))", "値段", "coins"),
    (RULES, LINE, "        move card to me.‸", "hand", "値段"),
    (RULES, LINE, "        draw 1 from ‸", "deck", "gain"),
    (RULES, LINE, "        offer ‸", "turn", "payday gain"),
    (RULES, LINE, "        emit ‸", "payday", "turn"),
    (RULES, LINE, "        may 2 tip + ‸", "gain", "deck"),
    (RULES, LINE, "        choose k in deck ‸", "where do", "deck"),
    (RULES, LINE, "        choose k in deck,\n          j in deck where k.‸", "good", "coins"),
    (
        RULES,
        LINE,
        '        either "a" do stop\n        or "b"\n          gain(card.‸',
        "good",
        "coins",
    ),
    (RULES, LINE, "        if card.good == Good.‸", "rice", "card"),
    (RULES, "p.coins + bonus", "‸ + bonus", "p bonus deck", "me card"),
    (RULES, "gain(this.値段)}}", "gain(this.‸", "値段", "coins"),
    (RULES, "when: {payday", "when: {‸", "payday", "gain"),
    (RULES, "🧮, good: tea", "🧮, good: ‸", "魚 rice tea", "sushi"),
    (RULES, "🧮, good: tea", "🧮, ‸", "good 値段 copies", "name"),
    (RULES, "good: Good", "good: set of ‸", "Good Card Player", "rice"),
    (RULES, "(amount int)", "(amount ‸)", "int Card zone", "rice"),
    (RULES, "scoring:", "scoring:\n  wins: me.‸", "coins", "deck"),
    (RULES, "active: true}", "‸", "seen_by active", "zone"),
    (RULES, "active: true}", "seen_by: ‸}", "owner nobody", "zone"),
    (RULES, "    next: trade", "    ‸", "next turns", "do"),
    (RULES, "      until: me.coins >= target or not me.hand", "      un‸", "until", "do"),
    (RULES, "next: trade", "next: ‸", "trade end", "turn"),
    (RULES, "scoring:", "inv‸\nscoring:", "invariants", "players effects"),
    (
        RULES,
        "  categories:\n    wealth: me.worth(0)",
        "  ‸",
        "categories tiebreaks wins neutrals",
        "me",
    ),
    (RULES, "rows: cards.csv", "rows: ‸", "cards.csv", "rich.yaml"),
    (VARIANT, "extends: market.yaml", "extends: ‸", "finspan market.yaml", "rich.yaml"),
    (VARIANT, "      sushi:", "      ‸\n      sushi:", "鯛 mochi", "sushi"),
    (VARIANT, "formulas:", "  ‸\nformulas:", "tip", "gain worth"),
    (VARIANT, "me.coins += 1", "me.coins += ‸", "amount", "card"),
    (TABLE, "🍣 寿司,rice", "🍣 寿司,‸", "魚 rice", "gain"),
    (TABLE, "may tip", "may ‸", "tip gain", "rice"),
    (TABLE, "Cod,魚,1,", "Cod,魚,1,gain(this.‸", "値段", "coins"),
    (TABLE, ",power", ",‸", "power copies", "good"),
    (TESTS, "[sushi, 鯛]", "[鯛, ‸]", "mochi", "rice"),
    (TESTS, "{coins: 5}}", "{‸", "coins hand", "deck"),
    (TESTS, "sell sushi", "sell ‸", "sushi 鯛", "rice tip"),
    (TESTS, "あん: tip", "あん: ‸", "sell rest tip decline", "worth"),
    (TESTS, "- あん: tip", "- ‸", "あん bob chance offered", "p0"),
    (TESTS, "phase: trade", "phase: ‸", "deal trade", "turn"),
    (TESTS, "      score:", "      ‸\n      score:", "winners turn", "state"),
]


@pytest.mark.parametrize(("name", "old", "new", "wanted", "unwanted"), COMPLETIONS)
def test_completion(editor, name, old, new, wanted, unwanted):
    labels = {item["label"] for item in typed(editor, "completion", name, old, new)["items"]}
    assert set(wanted.split()) - labels == set()
    assert labels & set(unwanted.split()) == set()


def test_what_has_the_expected_type_comes_first_and_replaces_the_word(editor):
    new = '        log "🐟"; require card.good == ri‸'
    items = typed(editor, "completion", RULES, LINE, new)["items"]
    items.sort(key=lambda item: item["sortText"])
    assert {item["label"] for item in items[:3]} == {"魚", "rice", "tea"}
    assert editor.covered(RULES, items[0]["textEdit"]["range"]) == "ri"


def test_completion_knows_what_was_declared_a_moment_ago(editor):
    editor.write(RULES)
    editor.diagnostics(RULES)
    text = (
        editor.text(RULES).replace("  coins: 0", "  debt: 0\n  coins: 0").replace("+= 2", "+= me.‸")
    )
    items = editor.ask("completion", RULES, editor.write(RULES, text))["items"]
    assert "debt" in [item["label"] for item in items]


@pytest.mark.parametrize(
    ("code", "label", "active"),
    [
        ('log "🐟("; gain(‸', "gain(amount int)", "amount int"),
        ("gain(worth(me, ‸", "worth(p Player, bonus int): int", "bonus int"),
        ("gain(me.worth(‸))", "worth(p Player, bonus int): int", "bonus int"),
        ("gain(worth(next(me‸), 1))", "next(p Player): Player", "p Player"),
        ("gain(max(1, 2) + (‸", "gain(amount int)", "amount int"),
        ("if true do draw 2 ‸", VERBS["draw"].value.example, None),
    ],
)
def test_signatures(editor, code, label, active):
    found = typed(editor, "signatureHelp", RULES, LINE, f"        {code}")
    [signature] = found["signatures"]
    assert signature["label"] == label
    if active:
        assert signature["parameters"][found["activeParameter"]]["label"] == active


@pytest.mark.parametrize(
    ("name", "at", "said"),
    [
        (RULES, '売った {card}"; ga‸in', ["effect gain(amount int)", "Coins come from the bank."]),
        (RULES, "売った {ca‸rd}", ["card: Card"]),
        (RULES, "; gain(card.値‸段", ["field Card.値段: int"]),
        (RULES, "until: me.c‸oins", ["Player.coins: int", "what a player has earned"]),
        (RULES, ">= t‸arget", ["1..20", "default: 6", "Coins that end the game"]),
        (RULES, "me.w‸orth", ["worth(p Player, bonus int): int", "p.coins + bonus"]),
        (RULES, "+ s‸um(", [BUILT_INS["sum"].value.doc]),
        (RULES, "m‸ove card", [VERBS["move"].value.doc]),
        (RULES, "u‸ntil:", ["Ends the turns."]),
        (RULES, "emit p‸ayday", ["After each sale"]),
        (VARIANT, "s‸ushi", ["item sushi: Card", "値段: 5", "good: rice", "power: may tip"]),
        (TESTS, "[sushi, ‸鯛]", ["name: 🐟 Sea bream", "値段: 3"]),
        (TABLE, "🍵 煎茶,t‸ea", ["tea: Good"]),
    ],
)
def test_hover(editor, name, at, said):
    text = editor.ask("hover", name, at)["contents"]["value"]
    assert [words for words in said if words not in text] == []


def colours(editor, name):
    legend = editor.capabilities["semanticTokensProvider"]["legend"]["tokenTypes"]
    data, line, start, found = editor.ask("semanticTokens/full", name)["data"], 0, 0, {}
    for down, across, length, colour, _ in zip(*[iter(data)] * 5, strict=True):
        line, start = line + down, across + start * (not down)
        ends = [{"line": line, "character": at} for at in (start, start + length)]
        word = editor.covered(name, {"start": ends[0], "end": ends[1]})
        found.setdefault(editor.text(name).split("\n")[line].strip(), []).append(
            (word, legend[colour])
        )
    return found


def test_colours(editor):
    editor.write(RULES, editor.text(RULES).replace("emit payday", "emit payday +"))
    found = colours(editor, RULES)
    assert found['log "🐟 売った {card}"; gain(card.値段)'] == [
        ("log", "keyword"), ('"🐟 売った ', "string"), ("card", "variable"), ('"', "string"),
        ("gain", "function"), ("card", "variable"), ("値段", "property"),
    ]  # fmt: skip
    assert "name: 市場 🐟" not in found
    assert colours(editor, TABLE)["sencha,🍵 煎茶,tea,1,gain(1)"] == [
        ("sencha", "enumMember"), ("tea", "enumMember"), ("gain", "function"), ("1", "number"),
    ]  # fmt: skip


def test_outline(editor):
    def names(symbols):
        return {symbol["name"]: names(symbol.get("children", [])) for symbol in symbols}

    outline = editor.ask("documentSymbol", RULES)
    assert names(outline)["effects"] == {"gain": {}, "tip": {}}
    assert names(outline)["actions"] == {"turn": {"sell": {}, "rest": {}}}
    assert list(names(outline)["components"]["Card"]["fields"]) == ["name", "good", "値段", "power"]
    sell = next(s for s in outline if s["name"] == "actions")["children"][0]["children"][0]
    assert editor.covered(RULES, sell["range"]).endswith("emit payday")
    assert names(editor.ask("documentSymbol", TESTS))["tests"] == {"チップ 🐟": {}}
    assert list(names(editor.ask("documentSymbol", TABLE)))[:2] == ["鯛", "sushi"]
