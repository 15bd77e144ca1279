"""Tables as people save them give the clean table's game, or a message at the cell."""

import csv
import datetime
import io
from pathlib import Path

import openpyxl
import pytest

from support import cli
from validation.kit import changed, only, pointed_at, said, seeded_game, write

RULES = """\
players: 2
enums: {Suit: [red, blue]}
components:
  Card:
    fields:
      name: text
      base_points: int
      wild: bool
      suit: Suit
      cost: int per Suit
      bonus: int per Suit
      likes: set of Card
      ability: effect
    rows: cards.csv
table:
  deck: {zone: Card, starts_with: all}
player: {money: 0}
phases:
  play:
    do: |
      each
        for c in deck
          log "{c}: {c.name} {c.base_points} {c.wild} {c.suit} {c.likes}"
          log "{c.cost[red]} {c.cost[blue]} {c.bonus[red]} {c.bonus[blue]}"
          run c.ability
    next: end
effects: {gain(n int): me.money += n}
scoring: {categories: {money: me.money}}
"""
HEADER = "id name base_points wild suit cost bonus.red bonus.blue likes ability copies"
ROWS = [
    HEADER.split(),
    ["ace", 'The "Ace", first; best', 1, True, "red", "2 red + blue", 1, "", "ace..king", "", 2],
    ["女王", "王后，很大", -2, False, "blue", "", "", 3, "king", "gain(min(3, 4))", ""],
    ["king", "remove", 30, "", "red", "blue", "", "", "", "gain(1); gain(1)", 1],
]


def text_of(rows, mark=",", **style):
    file = io.StringIO()
    cells = [[str(c).lower() if isinstance(c, bool) else c for c in row] for row in rows]
    csv.writer(file, delimiter=mark, **{"lineterminator": "\n", **style}).writerows(cells)
    return file.getvalue()


def workbook(*sheets):
    book, file = openpyxl.Workbook(), io.BytesIO()
    book.remove(book.active)
    for rows in sheets:
        sheet = book.create_sheet()
        for row in rows:
            sheet.append([None if cell == "" else cell for cell in row])
    book.save(file)
    return file.getvalue()


def each(change, kind):
    return [ROWS[0], *([change(c) if type(c) is kind else c for c in row] for row in ROWS[1:])]


def headed(change):
    return [[*map(change, ROWS[0])], *ROWS[1:]]


CLEAN = text_of(ROWS)
UNTIDY = [
    ["My cards, draft 3"],
    [],
    [*(heading.upper() for heading in ROWS[0]), "Notes"],
    *([*row, "too strong?"] for row in each(float, int)[1:]),
    [""] * 12,
]
FORMS = {
    "semicolons.csv": text_of(ROWS, ";"),
    "tabs.csv": text_of(ROWS, "\t"),
    "tabs.tsv": text_of(ROWS, "\t"),
    "unicode text.txt": text_of(ROWS, "\t", lineterminator="\r\n").encode("utf-16"),
    "sep line.csv": "sep=;\n" + text_of(ROWS, ";"),
    "bom.csv": CLEAN.encode("utf-8-sig"),
    "utf-16.csv": CLEAN.encode("utf-16"),
    "crlf.csv": text_of(ROWS, lineterminator="\r\n"),
    "all quoted.csv": text_of(ROWS, quoting=csv.QUOTE_ALL),
    "no last newline.csv": CLEAN.rstrip(),
    "upper headings.CSV": text_of(headed(str.upper)),
    "worded headings.csv": text_of(headed(lambda h: f" {h.replace('_', ' ').title()} ")),
    "stray spaces.csv": text_of([[f" {cell}\u00a0" for cell in row] for row in ROWS]),
    "upper flags.csv": text_of(each(lambda flag: f" {flag} ".upper(), bool)),
    "yes and no.csv": text_of(each(lambda flag: "Yes" if flag else "No", bool)),
    "one and zero.csv": text_of(each(int, bool)),
    "capital words.csv": CLEAN.replace(",red,", ",Red,").replace("2 red", "2 RED"),
    "3.0 for 3.csv": text_of(each(float, int)),
    "3,00 for 3.csv": text_of(each(lambda number: f"{number},00", int), ";"),
    "empty rows.csv": "\n" * 40 + CLEAN.replace("\n", "\n\n,,,,\n"),
    "empty columns.csv": text_of([["", *row, "", ""] for row in ROWS]),
    "reversed columns.csv": text_of([row[::-1] for row in ROWS]),
    "short rows.csv": CLEAN.replace(",\n", "\n"),
    "title.csv": "Cards; by me, 2025\n\n" + CLEAN,
    "notes.csv": text_of([[*ROWS[0], "notes", "# art"], *([*r, "a,\nb", "c"] for r in ROWS[1:])]),
    "row put aside.csv": CLEAN + "#jack,Jack,many\n",
    "headings again.csv": text_of([*ROWS[:2], ROWS[0], *ROWS[2:]]),
    "untidy.csv": text_of(UNTIDY, ";", lineterminator="\r\n").encode("utf-8-sig"),
    "pipes.txt": text_of(ROWS, "|"),
    "qty.csv": CLEAN.replace("copies", "Qty"),
    "number of copies.csv": CLEAN.replace("copies", "# of copies"),
    "camel case.csv": CLEAN.replace("base_points", "BasePoints").replace("s.red", "s (red)"),
    "ticks.csv": text_of(each(lambda flag: "✓" if flag else "-", bool)),
    "crosses.csv": text_of(each(lambda flag: "X" if flag else "", bool)),
    "german flags.csv": text_of(each(lambda flag: "WAHR" if flag else "FALSCH", bool)),
    "dashes.csv": text_of([[cell if cell != "" else "–" for cell in row] for row in ROWS]),
    "comma lists.csv": CLEAN.replace("2 red + blue", '"2x Red, Blue"').replace(
        "ace..king", '"King; 女王, Ace"'
    ),
    "counts last.csv": CLEAN.replace("2 red + blue", "red: 2 | blue (1)"),
    "noise.csv": CLEAN.replace(",30,", ",29.999999999999996,"),
    "exponents.csv": text_of(each(lambda number: f"{number:.2E}", int)),
    "fenced.csv": f"```csv\n{CLEAN}```\n",
    "wide digits.csv": CLEAN.replace(",30,", ",３０,").replace(",-2,", ",−2,"),
    "spare columns.csv": text_of([["", *ROWS[0], "Art"], *([7, *r, "a.png"] for r in ROWS[1:])]),
    "other headings.csv": text_of([*ROWS[:2], [], *(row[::-1] for row in [ROWS[0], *ROWS[2:]])]),
    "sum.csv": text_of([*ROWS, ["Total", "", 29]]),
    "gbk.csv": CLEAN.encode("gbk"),
    "shift-jis.csv": CLEAN.encode("cp932"),
    "clean.xlsx": lambda: workbook(ROWS),
    "untidy.xlsx": lambda: workbook([["Read me first"]], UNTIDY),
}


def rules_with(name, table):
    write(table if isinstance(table, bytes) else table.encode(), name)
    return RULES.replace("cards.csv", name)


def test_the_clean_table_is_read_as_written():
    log, categories, _ = seeded_game(write(rules_with("cards.csv", CLEAN)))
    assert 'ace: The "Ace", first; best 1 true red ace, 女王, king' in log
    assert "女王: 王后，很大 -2 false blue king" in log
    assert {"2 1 1 0", "0 0 0 3", "0 1 0 0"} <= set(log)
    assert categories == {"money": [5, 5]}


@pytest.mark.parametrize("name", FORMS)
def test_each_form_gives_the_same_game_and_shows_as_it(name):
    clean = seeded_game(write(rules_with("cards.csv", CLEAN)))
    table = FORMS[name]() if callable(FORMS[name]) else FORMS[name]
    assert seeded_game(write(rules_with(name, table))) == clean
    assert seeded_game(write(cli("show", "game.yaml").stdout, "shown.yaml")) == clean


def test_a_table_written_in_place():
    clean = seeded_game(write(rules_with("cards.csv", CLEAN)))
    rules = RULES.replace(
        "cards.csv\n", "|\n" + "".join(f"      {x}\n" for x in CLEAN.splitlines())
    )
    assert seeded_game(write(rules)) == clean
    assert pointed_at(only(changed("min(3", "mim(3", text=rules))).startswith("mim(3")


MISTAKES = [
    (",30,", ",3.5,", 4, "3.5", "not a whole number"),
    (",30,", ",1.000,", 4, "1.000", "ambiguous"),
    (",30,", ',"1,000",', 4, "1,000", "ambiguous"),
    (",30,", ",(30),", 4, "(30)", "write `-30`"),
    (",30,", ",3+,", 4, "3+", "is read as 3"),
    (",30,", ",#REF!,", 4, "#REF!", "cell C4 holds an error"),
    (",30,", ",30，", 4, "，", "fullwidth comma"),
    (",30,", ",99999999999,", 4, "999", "too large"),
    (",30,,", ",30,maybe,", 4, "maybe", "true or false"),
    (",30,,red", ",30,,rde", 4, "rde", "did you mean `red`?"),
    (",30,,red", ",30,,", 4, "king", "has no `suit`"),
    (",30,,", ",30,×,", 4, "×", "yes to some and no to others"),
    ("ace..king", "king..ace", 2, "king..ace", "runs backwards"),
    ("gain(1); gain(1)", "#NAME?", 4, "#NAME?", "cell J4 holds an error"),
    ("gain(1); gain(1)", "gain(1); gian(1)", 4, "gian", "did you mean `gain`?"),
    ("gain(1); gain(1)", '"log ""a""; gian(1)"', 4, "gian", "did you mean `gain`?"),
    ("gain(1); gain(1),1", "gain(max(1, 2)),1", 4, "1", "in quotes"),
    ("king,remove", 'king,"remove', 4, '"remove', "not closed"),
    ("king,remove", "ace,remove", 4, "ace", "used twice"),
    ("女王,", "#REF!,", 3, "#REF!", "cell A3 holds an error"),
    ("女王,", "#007,", 3, "#007", "put aside"),
    ("base_points", "base_pionts", 1, "base_pionts", "did you mean `base_points`?"),
    ("base_points", "artist", 1, "artist", "no column gives `base_points`"),
    ("base_points", "name", 1, "name,wild", "two columns"),
    ("bonus.blue", "bonus.bleu", 1, "bleu", "did you mean `blue`?"),
    ("gain(1),1\n", "gain(1),1\nTotal,,28,,red\n", 5, "Total", "`Total: remove`"),
    ("id,name", "id，name", 1, "，name", "fullwidth comma"),
]


@pytest.mark.parametrize(("old", "new", "row", "place", "cause"), MISTAKES)
def test_a_mistake_gets_its_row_column_and_cause(old, new, row, place, cause):
    found = only(rules_with("cards.csv", changed(old, new, text=CLEAN)))
    assert (found.file, found.line) == ("cards.csv", row), found
    assert pointed_at(found).startswith(place), found
    assert cause in str(found)


@pytest.mark.parametrize(
    ("cell", "cause"),
    [
        (datetime.date(2025, 1, 2), "C4 holds a date"),
        ("#DIV/0!", "C4 holds an error"),
        ("=1+2", "C4 has no saved result"),
        (2.5, "not a whole number"),
    ],
)
def test_a_workbook_cell_that_cannot_be_used(cell, cause):
    found = only(rules_with("cards.xlsx", workbook([*ROWS[:3], ["king", "", cell, "", "red"]])))
    assert (found.file, found.line) == ("cards.xlsx", 4)
    assert cause in found.message
    assert found.to_json()["notes"] == ["in cell C4 of the sheet `Sheet`, under `base_points`"]
    assert found.to_json()["cell"] == "C4"


def test_dates_and_formulas_do_no_harm_in_a_title_or_a_notes_column():
    day = datetime.date(2025, 1, 2)
    rows = [["Saved", day], [*ROWS[0], "notes", "#total"], *([*r, day, "=1+2"] for r in ROWS[1:])]
    assert said(rules_with("cards.xlsx", workbook(rows))) == []


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("cards.xlsx", workbook(ROWS)[:900], "not a readable xlsx"),
        ("cards.xlsx", CLEAN, "not a readable xlsx"),
        ("cards.ods", CLEAN, "not a readable ods"),
        ("cards.pdf", CLEAN, ".xls or .ods"),
        ("cards.csv", CLEAN.encode() + "épée,Épée\n".encode("cp1252"), "CSV UTF-8"),
        ("cards.csv", "a,b\n1,2", "no heading of this table"),
        ("cards.csv", "", "is empty"),
        ("cards.csv", CLEAN.split("\n")[0], "has no items"),
    ],
    ids=range(8),
)
def test_files_that_are_not_tables(name, content, cause):
    assert cause in str(only(rules_with(name, content)))


def test_a_missing_table_names_the_nearest_file():
    write(CLEAN, "card.csv")
    found = only(RULES)
    assert (found.code, found.file, found.hint) == (
        "missing-file",
        "game.yaml",
        "did you mean `card.csv`?",
    )


def test_a_variant_replaces_a_table_or_adds_one_from_its_own_folder():
    write(rules_with("cards.csv", CLEAN))
    write("id;suit;ability\njack;blue;gain(7)\n", "more/cards.csv")
    variant = "extends: ../game.yaml\ncomponents: {Card: {rows: %s}}"
    assert seeded_game(write(variant % "cards.csv", "more/a.yaml"))[1] == {"money": [7, 7]}
    assert seeded_game(write(variant % "{add: [cards.csv]}", "more/b.yaml"))[1] == {
        "money": [12, 12]
    }
    Path("more/cards.csv").write_text("id,suit\njack,green\n")
    assert Path(only(variant % "{add: cards.csv}", "more/b.yaml").file) == Path("more/cards.csv")


def test_powers_and_defaults():
    rules = changed(
        *("      wild: bool", "      wild: {type: bool, default: true}"),
        *("      suit: Suit", "      suit: {type: Suit, default: blue}"),
        *("      ability: effect", "      ability: {type: effect, default: gain(1)}"),
        *("starts_with: all", "starts_with: all, active: true"),
        *("      each\n", "      each\n        emit Dawn\n"),
        *(
            "effects:",
            "events: {Dawn: x}\nformulas: {rate: 1}\neffects:",
            "me.money}",
            "rate * me.money}",
        ),
        text=rules_with(
            "cards.csv", "id,wild,When.Dawn by anyone,modify.rate\na,,gain(5),\nb,no,,value + 1"
        ),
    )
    log, categories, _ = seeded_game(write(rules))
    assert {"a: nothing 0 true blue nothing", "b: nothing 0 false blue nothing"} <= set(log)
    assert categories == {"money": [2 * (5 + 5 + 1 + 1)] * 2}
    variant = "extends: game.yaml\ncomponents: {Card: {fields: {ability: {default: gain(2)}}}}"
    assert seeded_game(write(variant, "variant.yaml"))[1] == {"money": [2 * (5 + 5 + 2 + 2)] * 2}


def test_two_tables_cannot_share_an_id():
    rules = rules_with("cards.csv", CLEAN).replace("cards.csv", "[cards.csv, more.csv]")
    write("id,suit\nking,blue\n", "more.csv")
    found = only(rules)
    assert (found.code, found.file, found.notes[0].span.source.name) == (
        "duplicate",
        "more.csv",
        "cards.csv",
    )


def test_a_misspelt_row_under_items_does_not_pass():
    rules = rules_with("cards.csv", CLEAN).replace(
        "cards.csv", "cards.csv\n    items: {kign: {suit: red}}"
    )
    assert "did you mean `king`?" in only(rules).hint
