"""Every format of workbook is read as its sheet shows, or refused."""

import datetime
import random
import struct

import pytest
import xlrd

from boardwright import RulesError, limits
from files.sheets import WRITERS, Sheet, ods_of, read, rewritten, xlsx
from support import ROOT

PAGE = "xl/worksheets/sheet1.xml"


@pytest.fixture(params=WRITERS)
def book(request):
    def read_book(*sheets, fields="name: text, points: int", sheet=None):
        file = f"cards.{request.param}"
        rows = sheet and f"{{file: {file}, sheet: {sheet}}}"
        return read(WRITERS[request.param](*sheets), fields, file, rows)

    return read_book


def refusal(data, file):
    with pytest.raises(RulesError) as caught:
        read(data, file=file)
    return caught.value.diagnostics[0]


def test_values_are_read_as_shown(book):
    rows = [
        [],
        ["", "ID", "Name", "Points", "Rare"],
        ["", 101, "Old\nOak & 樫", 55.00000000000001, True],
        ["", "elm", 1984, 0.1 * 3 - 0.3, False],
    ]
    assert book(Sheet(rows), fields="name: text, points: int, rare: bool") == (
        {
            "card_101": {"name": "Old\nOak & 樫", "points": 55, "rare": True},
            "elm": {"name": "1984"},
        },
        [],
    )


def test_merged_cells_show_their_value_in_each_row(book):
    rows = [["id", "points", "cost"], ["a", 5, 1], ["b", "", 2], ["c", 3], [], ["d", 4, 4]]
    merges = [(1, 2, 1, 1), (3, 4, 0, 0), (3, 4, 1, 2)]
    cards, said = book(Sheet(rows, merges=merges), fields="points: int, cost: int")
    assert [[*card.values()] for card in cards.values()] == [[5, 1], [5, 2], [3, 3], [4, 4]]
    assert said == []


def test_a_title_merged_across_the_sheet_is_not_each_columns_value(book):
    rows = [["id", "points"], ["Big Trees"], ["oak", 1]]
    _, [warning] = book(Sheet(rows, merges=[(1, 1, 0, 1)]))
    assert (warning.severity, warning.span.cell.name) == ("warning", "A2")


def test_a_merged_heading_over_a_column_for_each_entry(book):
    rows = [["id", "Cost", "", "points"], ["", "X", "Y"], ["a", 1, 2, 3]]
    sheet = Sheet(rows, merges=[(0, 1, 0, 0), (0, 0, 1, 2), (0, 1, 3, 3)])
    assert book(sheet, fields="cost: int per T, points: int") == (
        {"a": {"cost": {"x": 1, "y": 2}, "points": 3}},
        [],
    )


@pytest.mark.parametrize(
    ("cell", "what"), [("#REF!", "an error"), (datetime.date(2025, 1, 2), "a date")]
)
def test_an_error_or_a_date_is_never_a_blank(book, cell, what):
    with pytest.raises(RulesError, match=f"cell B3 holds {what}"):
        book(Sheet([["id", "points"], ["a", 1], ["b", cell]]))
    assert book(Sheet([["id", "points", "notes"], ["a", 1, cell]]))[1] == []


def test_the_sheet_that_is_read(book):
    draft = Sheet([["id", "points"], ["oak", 50]], "Draft", hidden=True)
    notes = Sheet([["Read me first"], ["Thank you"]], "Notes")
    trees, storms = (Sheet([["Name", "Points"], [name, 2]], name) for name in ("Trees", "Storms"))
    assert book(draft, notes, trees) == ({"trees": {"name": "Trees", "points": 2}}, [])
    cards, [warning] = book(trees, storms)
    assert list(cards) == ["trees"]
    assert "`Trees`" in warning.message and "sheet: Storms" in warning.hint
    assert book(trees, storms, sheet="storms") == ({"storms": {"name": "Storms", "points": 2}}, [])
    assert book(trees, draft, sheet="Draft") == ({"oak": {"points": 50}}, [])
    assert "hidden" in book(notes, draft)[1][0].message
    with pytest.raises(RulesError, match="did you mean `Storms`"):
        book(trees, storms, sheet="Stroms")


def test_excel_escapes_whole_numbers_and_percentages():
    data = xlsx(Sheet([["id", "name"], ["a", "Old_x000D_\nOak"], ["b", 7]]))
    data = rewritten(data, PAGE, lambda xml: xml.replace(b">7<", b">7.0<"))
    assert read(data, "name: text", "a.xlsx")[0] == {"a": {"name": "Old\nOak"}, "b": {"name": "7"}}
    data = xlsx(Sheet([["id", "points"], ["a", 1]]))
    data = rewritten(
        data, "xl/styles.xml", lambda xml: xml.replace(b'numFmtId="0"', b'numFmtId="9"')
    )
    assert read(data, file="a.xlsx")[1][0].message == "`100%` is not a whole number"


def test_ods_repeats_spaces_and_comments():
    def cell(text, repeats=1):
        return (
            f'<table:table-cell table:number-columns-repeated="{repeats}">{text}</table:table-cell>'
        )

    comment = "<office:annotation><text:p>check this</text:p></office:annotation>"
    name = '<text:p>Old<text:s text:c="2"/><text:span>Oak</text:span></text:p>'
    rows = [
        (1, "".join(cell(f"<text:p>{heading}</text:p>") for heading in ("name", "a", "b", "c"))),
        (2, cell(comment + name) + cell("") + cell("<text:p>4</text:p>", 2) + cell("", 16_000)),
        (1_048_000, cell("", 16_384)),
    ]
    body = "".join(
        f'<table:table-row table:number-rows-repeated="{n}">{row}</table:table-row>'
        for n, row in rows
    )
    cards, _ = read(
        ods_of(f"<table:table>{body}</table:table>"), "name: text, a: int, b: int, c: int", "a.ods"
    )
    assert cards == dict.fromkeys(["old_oak", "old_oak_2"], {"name": "Old  Oak", "b": 4, "c": 4})  # noqa: RUF024


def test_the_content_tells_the_format():
    for write in set(WRITERS.values()):
        assert read(write(Sheet([["id"], ["a"]])), file="cards.xls")[0] == {"a": {}}


@pytest.mark.parametrize("format", WRITERS)
def test_damage_is_refused_or_harmless(format):
    data, rng = WRITERS[format](Sheet([["id", "points"], ["a", 1]])), random.Random(1)
    assert "not a readable" in refusal(data[: len(data) // 4], f"a.{format}").message
    for _ in range(30):
        damaged = bytearray(data)
        damaged[rng.randrange(len(data))] ^= 1 << rng.randrange(8)
        try:
            assert read(bytes(damaged), file=f"a.{format}")[0]
        except RulesError as problem:
            assert problem.diagnostics[0].code == "table"


def test_a_small_file_that_stands_for_a_huge_sheet_is_refused():
    cell = (
        "<table:table-cell table:number-columns-repeated='%d'><text:p>a</text:p></table:table-cell>"
    )
    row = "<table:table-row table:number-rows-repeated='%d'>%s</table:table-row>"
    row = f"<table:table>{row}</table:table>"
    for rows, columns in (10**9, 1), (1, 10**9), (10_000, 10_000):
        assert refusal(ods_of(row % (rows, cell % columns)), "a.ods").code == "limit"
    data = xlsx(Sheet([["id"], ["a"]]))
    styles = rewritten(
        data, "xl/styles.xml", lambda xml: xml.replace(b"<xf ", b"<xf/>" * 300_000 + b"<xf ", 1)
    )
    assert refusal(styles, "a.xlsx").code == "limit"
    far = rewritten(
        data, PAGE, lambda xml: xml.replace(b'r="2"', b'r="%d"' % (limits.SHEET_AREA * 9))
    )
    assert refusal(far, "a.xlsx").code == "limit"


def test_an_xls_file_whose_sectors_run_in_a_circle():
    data = bytearray((ROOT / "tests/compat/sheets/trees.xls").read_bytes())
    container = xlrd.compdoc.CompDoc(bytes(data))
    [book] = [stream for stream in container.dirlist if stream.name == "Workbook"]
    assert book.tot_size < container.min_size_std_stream
    [table] = struct.unpack_from("<i", data, 60)  # the sector that has the short sectors' chains
    struct.pack_into("<i", data, 512 * (table + 1) + 4 * book.first_SID, book.first_SID)
    assert "not a readable xls" in refusal(bytes(data), "a.xls").message


def test_damaged_styles_print_nothing_that_would_spoil_json(capsys):
    damaged = rewritten(
        xlsx(Sheet([["id"], ["a"]])),
        "xl/styles.xml",
        lambda xml: xml.replace(b'name="Normal" xfId="0"', b'name="Normal" xfId="99"'),
    )
    assert "not a readable xlsx" in refusal(damaged, "a.xlsx").message
    assert capsys.readouterr().out == ""
