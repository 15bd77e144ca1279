"""`new FILE --from TABLE` gives a game that validates and plays, and leaves the list alone."""

import datetime
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import boardwright
from files.sheets import WRITERS, Sheet, checked
from files.test_tables import text_of
from support import cli, cli_json
from validation.kit import write

LIST = [
    ["My deck, draft 3"],
    ["Card Name", "Qty", "VP", "Suit", "Tags", "Cost", "Rare?", "Band", "Weight", "When", "Notes"],
    ["Tools"],
    ["Tin Lantern", 4, 1, "Salt Marsh", "Sharp, Heavy", "2 wood + stone", "x", "red", 1.5, "Dawn"],
    ["Count", 3, "-", "Hill", "Heavy", "wood", "", "", 2, "At dusk, or later", "too weak?"],
    ["Deck", 2, -2, "Hill", "Sharp", "3 stone", "", "red", 0.25, "Never"],
    ["Total", 9, -1],
]
TYPES = {
    "name": "text", "vp": "int", "suit": "Suit", "tags": "set of Tags", "cost": "int per Cost",
    "rare": "bool", "band": "optional Band", "weight": "text", "card_when": "text",
}  # fmt: skip


def start(table, file="cards.csv", *flags):
    write(table if isinstance(table, bytes) else table.encode(), file)
    before = Path(file).read_bytes()
    Path("mine.yaml").unlink(missing_ok=True)
    result = cli_json("new", "mine.yaml", "--from", file, *flags)
    game = boardwright.load("mine.yaml", 4, backend="python")
    assert [str(found) for found in game.warnings if found.severity != "remark"] == []
    assert game.new_state(1).playout(1).is_over
    assert Path(file).read_bytes() == before
    return result


@pytest.mark.parametrize("format", ["csv", *WRITERS])
def test_each_columns_type_is_worked_out(format):
    table = text_of(LIST, ";") if format == "csv" else WRITERS[format](Sheet(LIST))
    result = start(table, f"lists/my cards.{format}")
    assert (result["fields"], result["items"]) == (TYPES, 3)
    cards, said = checked("mine.yaml")
    assert (list(cards), said) == (["tin_lantern", "count", "deck"], [])
    assert cards["tin_lantern"] == {
        "name": "Tin Lantern", "vp": 1, "suit": "salt_marsh", "tags": ["sharp", "heavy"],
        "cost": {"wood": 2, "stone": 1}, "rare": True, "band": "red", "weight": "1.5",
        "card_when": "Dawn", "copies": 4,
    }  # fmt: skip


@pytest.mark.parametrize(
    ("table", "fields", "ids"),
    [
        ("Axe,1,2\nNet,3,4", "name column_b column_c", "axe net"),
        ("Name\nAxe\nNet", "name", "axe net"),
        ("Name,Kind\nAll,value\nNet,value", "name kind", "card_all net"),
        ("id,Name\n1,Axe\n1,Net", "list_id name", "axe net"),
        ("Name,Qty\nAxe,2-4\nNet,1", "name quantity_text", "axe net"),
        ("Cost,Cost,,2nd,if\n1,2,3,4,5", "cost cost_2 column_c card_2nd card_if", "card_1"),
        ("name,a\nAxe,1\nNet,#REF!", "name", "axe net"),
        ("名前,枚数,点数\n剣,2,1\n盾,1,3".encode("cp932"), "name 点数", "剣 盾"),
    ],
)
def test_odd_lists(table, fields, ids):
    assert list(start(table)["fields"]) == fields.split()
    assert list(checked("mine.yaml")[0]) == ids.split()


def test_it_says_why_a_column_of_numbers_is_text():
    assert start("Name,Cost\nAxe,1\nNet,X\nSaw,2")["fields"]["cost"] == "text"
    assert "cost: text  # B3 holds `X`" in Path("mine.yaml").read_text("utf-8")


def test_a_workbook_of_several_lists():
    rows = [["Name", "Made"], ["Oak", datetime.date(2025, 1, 2)]]
    book = WRITERS["xlsx"](Sheet(rows, "Trees"), Sheet([["Name", "Force"], ["Gale", 8]], "Storms"))
    [warning] = start(book, "cards.xlsx")["diagnostics"]
    assert "`Storms`" in warning["message"] and "--sheet" in warning["hint"]
    assert start(book, "cards.xlsx", "--sheet", "Storms")["fields"] == {
        "name": "text",
        "force": "int",
    }


@pytest.mark.parametrize("table", ["", "name,points\n", None])
def test_nothing_is_written_without_cards(table):
    if table is not None:
        write(table, "cards.csv")
    assert cli("new", "mine.yaml", "--from", "cards.csv").exit_code == 1
    assert not Path("mine.yaml").exists()


CELLS = (
    "|||-|1|2|0|3.5|1,000|x|no|id|Name|Qty|copies|when|value|remove|null|none|None|All|all|Card"
    "|Player|deck|hand|rounds|sum|a.b|#|#5|a: b|a, b|2 a|a + b|é|剣|🙂|$x|it's|{a}|two\nlines|skip"
    "|A|notes"
)
WORDS = st.sampled_from(CELLS.split("|"))


@settings(max_examples=40, derandomize=True, deadline=None)
@given(
    st.integers(1, 4).flatmap(
        lambda n: st.lists(st.lists(WORDS, min_size=n, max_size=n), max_size=6)
    )
)
def test_any_list_gives_a_game_or_has_no_cards(rows):
    write(text_of(rows).encode(), "cards.csv")
    Path("mine.yaml").unlink(missing_ok=True)
    result = cli("new", "mine.yaml", "--from", "cards.csv")
    if "lists no cards" not in result.stderr:
        assert result.exit_code == 0, result.output
        assert boardwright.load("mine.yaml", backend="python").new_state(1).playout(1).is_over
