"""A sheet that was made for another tool is read as it is."""

import pytest

from boardwright import RulesError
from files.sheets import read


def messages(found):
    return [(each.severity, each.span.cell and each.span.cell.name) for each in found]


@pytest.mark.parametrize(
    ("table", "ids"),
    [
        ("Name,Points\nTin Lantern,1\nDragon's Fire!,2\nÉpée,3", "tin_lantern dragons_fire épée"),
        (
            "Name,Points\n5 Stars,1\nStop,2\nAll,3\n#1 Fan,4",
            "card_5_stars card_stop card_all card_1_fan",
        ),
        ("ID;Points\n101;4\n2.0;0\nNAT-01;2\nOak;1", "card_101 card_2 nat_01 Oak"),
        ("id,points\n#001,1\n#002,2", "card_001 card_002"),
        ("points,tag\n1,x\n\n2,y", "card_1 card_2"),
        ("id,name,points\na,Axe,1\n,Rope,2", "a rope"),
        ("name,points\nAxe,1\n# Old axe,2", "axe"),
    ],
)
def test_ids_come_from_ids_names_or_places(table, ids):
    cards, said = read(table, "points: int, tag: optional T")
    assert (list(cards), said) == (ids.split(), [])


def test_rows_of_one_name_get_ids_that_no_other_row_has():
    cards, said = read("name,points\nAxe,1\nAxe,2\nAxe 2,3")
    assert {name: card["points"] for name, card in cards.items()} == {
        "axe": 1,
        "axe_3": 2,
        "axe_2": 3,
    }
    assert messages(said) == [("remark", "A3")]


def test_cards_name_each_other_as_the_sheet_does():
    table = "id,name,next,home\n1,,Tin Lantern,SaltMarsh\n,Tin Lantern,1,Salt Marsh"
    assert read(table, "next: Card, home: T")[0] == {
        "card_1": {"next": "tin_lantern", "home": "salt_marsh"},
        "tin_lantern": {"next": "card_1", "home": "salt_marsh"},
    }


def test_a_set_is_in_the_order_of_its_enum():
    cards, _ = read("id,tags\na,y + x\nb,Salt Marsh/X\nc,y & y", "tags: set of T")
    assert [card["tags"] for card in cards.values()] == [["x", "y"], ["x", "salt_marsh"], ["y"]]


def test_a_dash_is_a_blank_except_in_text():
    fields = "name: text, points: {type: int, default: 7}"
    assert read("id,name,points\na,-,-", fields)[0] == {"a": {"name": "-", "points": 7}}


def test_another_word_for_copies_gives_way():
    assert read("id,Count\na,3", "count: int")[0] == {"a": {"count": 3}}
    cards, said = read("id,Qty,copies\na,3,2")
    assert (cards, messages(said)) == ({"a": {"copies": 2}}, [("remark", "B1")])
    assert "two columns give `copies`" in read("id,Qty,Count\na,3,2")[1][0].message


@pytest.mark.parametrize(
    ("table", "doubted"),
    [("id,# in deck\na,3", True), ("id,#\na,2\nb,2", True), ("id,#\na,1\nb,2", False)],
)
def test_a_skipped_column_that_may_be_the_copies(table, doubted):
    assert messages(read(table)[1]) == [("warning", "B1")] * doubted


def test_spare_columns_get_one_remark_and_blame_no_field_that_has_a_column():
    table = "id,Bonus Type,Bonus Time,Art,\na,cut,dawn,a.png,stray"
    cards, [remark] = read(table, "bonus_type: text")
    assert (cards, remark.severity) == ({"a": {"bonus_type": "cut"}}, "remark")
    assert remark.message.endswith("`Bonus Time`, `Art`, column E")
    rows = "{file: cards.csv, columns: {Bonus Time: skip, art: skip, E: skip}}"
    assert read(table, "bonus_type: text", rows=rows)[1] == []


def test_the_remarks_hint_can_be_pasted():
    table, fields = (
        "Card #,Card Title,Amount,VP: base,cost\n1,Axe,2x,3,4",
        "name: text, points: int, cost: int",
    )
    rows = (
        read(table, fields)[1][0]
        .hint.split("`")[1]
        .removeprefix("rows: ")
        .replace("…", "cards.csv")
    )
    assert read(table, fields, rows=rows)[0] == {
        "axe": {"name": "Axe", "points": 3, "cost": 4, "copies": 2}
    }


def test_the_rules_map_columns():
    rows = "{file: cards.csv, columns: {Titel: name, Anzahl: copies, D: points, Holz: cost.x}}"
    cards, [remark] = read(
        "Karten\nTitel;Anzahl;Points;Points;Holz\nAlte Axt;3;1;2;4",
        "points: int, cost: int per T",
        rows=rows,
    )
    assert cards == {"alte_axt": {"points": 2, "cost": {"x": 4}, "copies": 3}}
    assert remark.span.cell.name == "C2"


@pytest.mark.parametrize(
    ("columns", "hint"), [("{Piont: points}", "`Point`"), ("{Point: pionts}", "`points`")]
)
def test_a_slip_in_the_mapping(columns, hint):
    found = read("id,Point\na,1", rows=f"{{file: cards.csv, columns: {columns}}}")[1][0]
    assert (found.file, found.hint) == ("game.yaml", f"did you mean {hint}?")


def test_the_rules_say_where_the_headings_are():
    rows = "{file: cards.csv, headings: none, columns: {A: name, B: points}}"
    assert read("Axe;1\nNet;2", rows=rows) == ({"axe": {"points": 1}, "net": {"points": 2}}, [])
    table, rows = "id,points\nold,9\n\nid,points\nnew,1", "{file: cards.csv, headings: 4}"
    assert read(table, rows=rows) == ({"new": {"points": 1}}, [])


def test_a_card_whose_words_are_fields_is_not_a_row_of_headings():
    cards, _ = read("id,a,b\none,b,a\ntwo,id,a", "a: text, b: text")
    assert cards == {"one": {"a": "b", "b": "a"}, "two": {"a": "id", "b": "a"}}


@pytest.mark.parametrize(
    ("table", "cells"),
    [
        ("id,copies,points\nAnimals,,\ncat,1,1\ntotal,1,1", "A2 A4"),
        ("id,copies,points\nanimals,,\ncat,1,1\nSubtotal:,1,1\nSubtotal:,1,1", "A2 A4 A5"),
        ("Name,Points\nCat,1\nPlants,\nOak,2\n,3", "A3 B5"),
        ("id,points\ncopper,\ngold,3", ""),
        ("Name,Points\nTotal Eclipse,1", ""),
    ],
)
def test_titles_and_sums_get_a_warning(table, cells):
    assert messages(read(table)[1]) == [("warning", cell) for cell in cells.split()]


def test_a_last_row_that_adds_up_is_left_out_unless_the_rules_keep_it():
    table = "id,points\ncat,1\ndog,2\ntotal,3"
    assert list(read(table)[0]) == ["cat", "dog"]
    assert list(read(table, more="items: {total: {}}")[0]) == ["cat", "dog", "total"]
    assert read(table, more="items: {total: remove}")[1] == []


def test_crosses_among_ticks_may_mean_no():
    assert messages(read("id,rare\na,✓\nb,x", "rare: bool")[1]) == [("warning", "B3")]
    assert read("id,rare\na,✓\nb,x\nc,", "rare: bool")[1] == []


def test_the_rules_settle_a_doubtful_row():
    table = "id,copies,points\nAnimals,,\ncat,1,1\nAverage,1,#DIV/0!"
    cards, said = read(table, more="items: {Animals: {}, Average: remove}")
    assert (list(cards), said) == (["Animals", "cat"], [])


@pytest.mark.parametrize(
    ("encoding", "names"),
    [
        (
            "windows-1252",
            ["Épée", "Café", "Größe", "Bär Löwe", "Dragon’s Fire", "2×3", "£5", "Niño"],
        ),
        ("shift-jis", ["剣", "王様 女王", "カード", "騎士", "勇者の剣", "森 山 川", "竜"]),
        ("gbk", ["剑", "火球 水盾 风", "骑士", "勇者之剑", "灯笼 绳子", "杀 闪 桃"]),
        ("windows-1251", ["Огненный шар и щит лесного дракона"]),
    ],
)
def test_an_encoding_is_guessed_and_told(encoding, names):
    for name in names:
        cards, [remark] = read(f"id,name\r\na,{name}\r\n".encode(encoding), "name: text")
        assert cards["a"]["name"] == name
        assert (remark.severity, f"read as {encoding}" in remark.message) == ("remark", True)


def test_the_rules_name_the_encoding_and_unicode_still_reads():
    for encoding in "cp1250", "utf-8":
        table, rows = (
            "id,name\na,Prąd".encode(encoding),
            "{file: cards.csv, encoding: windows-1250}",
        )
        assert read(table, "name: text", rows=rows) == ({"a": {"name": "Prąd"}}, [])
    for wrong, cause in ("zlib", "no encoding"), ("utf-8", "is not in utf-8"):
        with pytest.raises(RulesError, match=cause):
            read("id\nÉpée".encode("cp1252"), rows=f"{{file: cards.csv, encoding: {wrong}}}")


def test_a_cell_is_named_by_its_row_in_the_sheet():
    table = 'sep=;\nid;name;points\na;"two\nlines";1\n\nb;"say ""hi""";many'
    [found] = read(table, "name: text, points: int")[1]
    assert (found.line, found.column, found.span.cell.name) == (6, 16, "C4")
