"""A variant, or a setting, means the same however the base lays out its items."""

import pytest

from boardwright.files.document import document_from_text, load_document
from boardwright.files.yaml.writer import to_yaml
from files.sheets import GAME, checked
from support import cli
from validation.kit import said, write

FIELDS = (
    "points: int, blank: int, usual: {type: int, default: 4}, rare: bool, "
    "cost: int per T, tags: set of T, name: text"
)


def table(*lines):
    return "\n      ".join(["rows: |", *lines])


BASES = {
    "one column": table("id,points,rare,cost,tags,copies", "a,12,yes,3 x + 2 y,x + y,2"),
    "sheet habits": table("Name;Points;Rare;Cost;Tags;Qty", "A;12.0;✓;3x X, 2x Y;Y, X;2,0"),
    "a column each": table("id,points,rare,cost.X,cost.y,tags,copies", "a,10+2,1,3,2,x..y,1+1"),
    "items": "items: {a: {points: 12, rare: true, cost: {x: 3, y: 2}, tags: [x, y], copies: 2}}",
    "both": table("id,points,cost", "a,1,3 x + y")
    + "\n    items: {a: {points: value * 12, rare: true, cost: {y: 2}, tags: x + y, copies: 2}}",
}
BASE = {
    "points": 12,
    "usual": 4,
    "rare": True,
    "cost": {"x": 3, "y": 2},
    "tags": ["x", "y"],
    "copies": 2,
}
EDITS = [
    ("points: value - 1", {"points": 11}),
    ("points: 2 * value", {"points": 24}),
    ("points: 20 - value", {"points": 8}),
    ("points: value + 1", {"points": 13}),
    ('points: "max(5, value // 5) + value % 5"', {"points": 7}),
    ("blank: value + 3, usual: value * value", {"blank": 3, "usual": 16}),
    ("copies: 3 * value - 1", {"copies": 5}),
    ("rare: not value", {"rare": None}),
    ("cost: {x: 1}", {"cost": {"x": 1, "y": 2}}),
    ("cost: {x: value - 1, salt_marsh: value + 5}", {"cost": {"x": 2, "y": 2, "salt_marsh": 5}}),
    ("cost: {x: remove}", {"cost": {"y": 2}}),
    ("cost: 2 * value", {"cost": {"x": 6, "y": 4}}),
    ("cost: value - 2 x + salt_marsh", {"cost": {"x": 1, "y": 2, "salt_marsh": 1}}),
    ("cost: value + y", {"cost": {"x": 3, "y": 3}}),
    ("cost: value + 1", {"cost": {"x": 4, "y": 3, "salt_marsh": 1}}),
    ("cost: {add: [2 y]}", {"cost": {"x": 3, "y": 4}}),
    ("cost: y", {"cost": {"y": 1}}),
    ("cost: ", {"cost": None}),
    ("tags: value - x", {"tags": ["y"]}),
    ("tags: salt_marsh + value", {"tags": ["x", "y", "salt_marsh"]}),
    ("tags: {add: [salt_marsh]}", {"tags": ["x", "y", "salt_marsh"]}),
    ("blank: remove", {}),
]


def card(name, settings=None, id="a"):
    cards, found = checked(name, settings)
    assert [str(each) for each in found if each.severity != "remark"] == []
    cost = {key: count for key, count in cards[id].get("cost", {}).items() if count}
    return {k: v for k, v in (cards[id] | {"cost": cost}).items() if v and k != "name"}


def variant(card_part, base="base.yaml", name="game.yaml"):
    return write(f"extends: {base}\ncomponents:\n  Card: {card_part}", name)


@pytest.fixture(params=BASES)
def base(request):
    return write(GAME % (FIELDS, BASES[request.param]), "base.yaml")


def test_every_edit_of_every_layout(base):
    assert card(base) == BASE
    for edit, change in EDITS:
        expected = {key: value for key, value in (BASE | change).items() if value}
        assert card(variant(f"{{items: {{a: {{{edit}}}}}}}")) == expected, edit
        document = load_document("game.yaml")
        stored = to_yaml(document.root)
        assert document_from_text(stored, "record").fingerprint == document.fingerprint, edit
        assert card(write(stored, "stored.yaml")) == expected, edit
        assert card(write(cli("show", "game.yaml").stdout, "shown.yaml")) == expected, edit


def test_edits_and_settings_stack(base):
    variant("{items: {a: {points: value - 2, cost: {x: 2 * value}}}}", name="one.yaml")
    variant("{items: {a: {points: 2 * value, cost: value - x}}}", "one.yaml")
    settings = {"Card.a.points": "value + 1", "Card.a.cost.y": "value * 4", "Card.a.copies": "7"}
    assert card("game.yaml", settings) == BASE | {
        "points": 21,
        "cost": {"x": 5, "y": 8},
        "copies": 7,
    }


@pytest.mark.parametrize("layout", ["one column", "items"])
def test_an_added_row_replaces_the_whole_item_and_says_so(layout):
    write(GAME % (FIELDS, BASES[layout]), "base.yaml")
    write("id,points\na,5\nb,1", "more.csv")
    assert card(variant("{rows: {add: [{file: more.csv}]}}")) == {"points": 5, "usual": 4}
    [remark] = checked("game.yaml")[1]
    assert (remark.code, remark.file, remark.line) == ("replaced-item", "more.csv", 2)
    assert cli("validate", "game.yaml", "--strict").exit_code == 0


def test_a_later_row_wins_over_an_earlier_edit_or_removal():
    write(
        GAME % (FIELDS, "rows: base.csv\n    items: {a: {points: 9, rare: true}, b: remove}"),
        "base.yaml",
    )
    write("id,points\na,1\nb,1", "base.csv")
    write("id,points\na,5\nb,6", "more.csv")
    variant("{rows: more.csv}")
    assert [card("game.yaml", id=id) for id in "ab"] == [
        {"points": 5, "usual": 4, "rare": True},
        {"points": 6, "usual": 4},
    ]


def test_added_rows_without_names_go_on_counting():
    write(GAME % (FIELDS, "rows: |\n      points,rare\n      1,x\n      2,x"), "base.yaml")
    write("points,rare\n3,x", "more.csv")
    cards, found = checked(variant("{rows: {add: [more.csv]}}"))
    assert ([(name, c["points"]) for name, c in cards.items()], found) == (
        [("card_1", 1), ("card_2", 2), ("card_3", 3)],
        [],
    )


def test_an_expansion_casts_no_doubt_on_the_bases_own_items():
    write("id,name,group,points,length,lives\nzzz,Zzz,main,1,10,sunlight", "more.csv")
    assert said("extends: finspan\ncomponents: {Fish: {rows: {add: [more.csv]}}}", players=2) == []


def test_value_in_an_option_and_in_state():
    write("extends: pig\noptions: {target: value // 4 - 1}", "game.yaml")
    assert "default: 24" in cli("show", "game.yaml").stdout
    write(GAME % ("", "state: {wear: 3}\n    items: {a: {}, b: {}}"), "base.yaml")
    shown = cli("show", variant("{state: {wear: 2 * value}, items: {a: {wear: value - 1}}}")).stdout
    assert "a: {wear: 5}" in shown


@pytest.mark.parametrize(
    ("edit", "place", "cause"),
    [
        ("a: {points: value / 2}", "/ 2", "`//`"),
        ("a: {points: value - bonus}", "bonus", "`bonus`"),
        ("a: {cost: value - z}", "z", "is not a T"),
        ("a: {points: value * 2000000000}", "value", "too large"),
        ("new_one: {points: value + 1}", "value", "nothing here for `value`"),
    ],
)
def test_a_mistake_in_an_edit_is_the_variants(edit, place, cause):
    write(GAME % (FIELDS, BASES["one column"]), "base.yaml")
    [found] = checked(variant(f"{{items: {{{edit}}}}}"))[1]
    assert found.file == "game.yaml"
    assert found.span.source.lines[found.line - 1][found.column - 1 :].startswith(place)
    assert cause in str(found)
