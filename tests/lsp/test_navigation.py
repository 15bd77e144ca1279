import re

import openpyxl
import pytest

from lsp_client import Refusal, path_of
from support import cli_json

RULES, TABLE, VARIANT, TESTS = "market.yaml", "cards.csv", "rich.yaml", "market.tests.yaml"


def line_of(editor, location):
    path = path_of(location["uri"])
    return path.name, editor.text(path).split("\n")[location["range"]["start"]["line"]].strip()


@pytest.mark.parametrize(
    ("name", "at", "file", "line"),
    [
        (RULES, '売った {card}"; ga‸in', RULES, "gain(amount int)"),
        (RULES, "売った {c‸ard}", RULES, "choose card in"),
        (RULES, "next: t‸rade", RULES, "trade:"),
        (RULES, "rows: c‸ards", TABLE, "id,name"),
        (VARIANT, "extends: m‸arket", RULES, "name: 市場"),
        (VARIANT, "💰 {a‸mount}", RULES, "gain(amount int)"),
        (VARIANT, "🍣🍣, 値‸段", RULES, "値段: int"),
        (VARIANT, "s‸ushi", TABLE, "sushi,"),
        (TABLE, "🍣 寿司,rice,2,may t‸ip", RULES, "tip:"),
        (TABLE, "🍵 煎茶,tea,1,g‸ain", RULES, "gain("),
        (TABLE, "good,値‸段", RULES, "値段: int"),
        (TESTS, "あん: s‸ell", RULES, "sell:"),
        (TESTS, "あん: t‸ip", RULES, "tip:"),
        (TESTS, "[sushi, ‸鯛]", TABLE, "鯛,"),
        (TESTS, "{あん: {w‸ealth", RULES, "wealth:"),
    ],
)
def test_definition(editor, name, at, file, line):
    [location] = editor.ask("definition", name, at)
    found = line_of(editor, location)
    assert (found[0], found[1][: len(line)]) == (file, line)


def test_references(editor):
    found = editor.ask("references", VARIANT, "g‸ain:", context={"includeDeclaration": True})
    assert {editor.covered(path_of(x["uri"]), x["range"]) for x in found} == {"gain"}
    assert [line_of(editor, x)[0] for x in found] == [TABLE] * 2 + [RULES] * 4 + [VARIANT]
    uses = editor.ask("references", VARIANT, "g‸ain:", context={"includeDeclaration": False})
    assert [line_of(editor, x)[1] for x in found if x not in uses] == [
        "gain(amount int): me.coins += amount"
    ]
    assert len(editor.ask("documentHighlight", RULES, "choose c‸ard")) == 6


@pytest.mark.parametrize(
    "at",
    [
        "g‸ain(amount", "t‸ip:", "値‸段: int", "c‸oins: 0", "w‸orth(p", "(a‸mount int", "C‸ard:",
        "r‸ice, tea", "s‸ell:", "t‸rade:", "p‸ayday:", "t‸arget:", "w‸ealth:", "h‸and: {", "t‸urn:",
    ],
)  # fmt: skip
def test_renaming_a_name_with_one_meaning_changes_every_such_word(editor, at):
    old = editor.covered(RULES, editor.ask("prepareRename", RULES, at))
    new = "New名" if old[0].isupper() else "新しい"
    texts = editor.edited(editor.ask("rename", RULES, at, newName=new))
    for path in editor.folder.iterdir():
        before = editor.text(path)
        assert texts.get(path, before) == re.sub(rf"\b{old}\b", new, before)


def test_a_name_with_several_meanings(editor):
    """`tip` is an effect, a label, a local and a variable."""
    label = '    wait: |\n      either "tip" do let tip = 1; me.tip += tip\n      or "no" do stop\n'
    rules = editor.text(RULES).replace("    rest:", f"{label}    rest:")
    editor.write(RULES, rules.replace("  coins: 0", "  tip: 0\n  coins: 0"))
    editor.write(TESTS, editor.text(TESTS).replace("tip\n", "tip\n      - bob: wait tip\n"))
    texts = editor.edited(editor.ask("rename", TABLE, "may t‸ip", newName="gift"))
    assert label in texts[editor.folder / RULES]
    assert "あん: gift\n      - bob: wait tip" in texts[editor.folder / TESTS]
    for path, text in texts.items():
        path.write_text(text, encoding="utf-8")
    assert cli_json("test", str(editor.folder / RULES))["passed"] == 1


def test_two_variants_keep_their_own_names(editor):
    for name in "a.yaml", "b.yaml":
        editor.write(name, "extends: market.yaml\ntable:\n  pot: 0\neffects:\n  tip: pot += 1\n")
    edit = editor.ask("rename", "a.yaml", "tip: p‸ot", newName="bank")
    assert [path.name for path in editor.edited(edit)] == ["a.yaml"]


@pytest.mark.parametrize(
    ("at", "new", "reason"),
    [
        ("t‸ip:", "two words", "cannot be a name"),
        ("t‸ip:", "while", "meaning of its own"),
        ("t‸ip:", "gain", "mistake"),
        ("choose c‸ard", "deck", "mistake"),
        ("(a‸mount", "target", None),
        ("p Player, b‸onus", "c", "already in use"),
        ("s‸um(c", "total", "not declared"),
    ],
)
def test_a_rename_that_would_do_harm_is_refused(editor, at, new, reason):
    if not reason:  # no error would come of it, but `target` would mean the parameter
        editor.write(RULES, editor.text(RULES).replace("+= amount", "+= amount + target"))
    with pytest.raises(Refusal, match=reason or "change its meaning"):
        editor.ask("rename", RULES, at, newName=new)


def test_so_is_one_that_cannot_reach_every_use(editor):
    editor.write("mine.yaml", "extends: finspan\neffects:\n  hatch: nothing\n")
    with pytest.raises(Refusal, match="bundled game"):
        editor.ask("rename", "mine.yaml", "h‸atch", newName="crack")
    good = editor.text(RULES)
    editor.write(RULES, good.replace("may tip +", "may tip + +"))
    with pytest.raises(Refusal, match="Mend this first"):
        editor.ask("rename", RULES, "t‸ip:", newName="gift")
    book = openpyxl.Workbook()
    for row in editor.text(TABLE).splitlines():
        book.active.append(row.split(","))
    book.save(editor.folder / "cards.xlsx")
    editor.write(RULES, good.replace("cards.csv", "cards.xlsx"))
    with pytest.raises(Refusal, match="workbook"):
        editor.ask("rename", RULES, "値‸段: int", newName="price")


FARM = """\
players: 2
enums: {Crop: [plum, pear]}
components:
  Field:
    per_player: fields
    state: {water: 0}
    items: {north: {}, south: {}}
  Card:
    fields: {crop: Crop, cost: int per Crop}
    back: [crop]
    items: {sprout: {crop: plum}, stump: {crop: pear}}
player:
  hand: {zone: Card, seen_by: nobody}
  shed: {zone: Card, per: Crop}
phases:
  play: {turns: {until: false, do: offer turn}, next: end}
actions:
  turn:
    visit: choose p in players do log "{p}"
    flood: choose f in Field do f.water += 1
    take: choose c in me.hand do move c to me.shed[c.crop]
    wait: |
      either "eat a plum" do stop
      or "sleep" do stop
"""
FARM_TESTS = """\
game: farm.yaml
tests:
  all:
    players: [ann, bob]
    options: {Card.sprout.cost.plum: 2}
    given: {ann: {north + south: {water: 1}}}
    choices:
      - ann: visit bob
      - chance: bob
      - bob: flood bob.north
      - ann: take hidden(plum)
      - bob: wait eat a plum
    expect:
      clues: {bob: {bob.hand: [{crop: [plum, pear]}, sprout], "bob.shed[plum]": [hidden]}}
"""


@pytest.mark.parametrize(
    "name", ["plum", "north", "south", "water", "crop", "hand", "shed", "sprout", "bob"]
)
def test_renaming_reaches_every_part_of_a_rule_test(editor, name):
    editor.write("farm.yaml", FARM)
    editor.write("farm.tests.yaml", FARM_TESTS)
    home = "farm.yaml" if name in FARM else "farm.tests.yaml"
    text = editor.text(home)
    at = editor.position(text[: re.search(rf"\b{name}\b", text).start()])
    texts = editor.edited(editor.ask("rename", home, at, newName="新"))
    expected = re.sub(rf"(?<!eat a )\b{name}\b", "新", FARM_TESTS)
    assert texts[editor.folder / "farm.tests.yaml"] == expected


def test_a_rename_may_not_break_another_game_that_shares_a_table(editor):
    (editor.folder / "copy.yaml").write_text(editor.text(RULES), encoding="utf-8")
    with pytest.raises(Refusal, match=r"copy\.yaml|cards\.csv"):
        editor.ask("rename", RULES, "t‸ip:", newName="gift")


def test_nor_a_variant_that_uses_a_local_of_its_base(editor):
    editor.write(RULES, editor.text(RULES).replace("tip: me.", "tip: let size = 2; me."))
    editor.write(VARIANT, "extends: market.yaml\neffects:\n  tip: |\n    value\n    gain(size)\n")
    assert [found for found in editor.diagnostics(VARIANT) if found["severity"] == 1] == []
    with pytest.raises(Refusal, match=r"rich\.yaml"):
        editor.ask("rename", RULES, "let s‸ize", newName="sum_given")
