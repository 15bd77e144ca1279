"""Loads large tables in each format, and refuses damaged and oversized ones, with 2 GB of memory.

python benchmarks/tables.py [large] [refused] [FORMAT ...]
"""

import io
import random
import sys
import tempfile
import zipfile
from pathlib import Path

import openpyxl
import xlwt
from validation_limits import measure

_RULES = """\
players: 1
enums: {Suit: [red, green, blue]}
components: {Card: {fields: {%s}, rows: cards.%s}}
table: {deck: {zone: Card, starts_with: all}}
phases: {play: {do: shuffle deck, next: end}}
"""
_TYPES = ["text"] * 3 + ["Suit", "set of Suit", "bool"] + ["int"] * 23
_FIELDS = ", ".join(f"f{n}: {type}" for n, type in enumerate(_TYPES))


def cards(count):
    rng = random.Random(1)
    cells = {
        "text": lambda: f"Some words about card {rng.randrange(10**6)}",
        "Suit": lambda: rng.choice(["Red", "Green", "Blue"]),
        "set of Suit": lambda: rng.choice(["red + blue", "Green", "Blue + Green"]),
        "bool": lambda: rng.choice(["x", "no"]),
        "int": lambda: rng.randrange(100),
    }
    rows = [[f"Card {n}", *(cells[type]() for type in _TYPES)] for n in range(count)]
    return [["Name", *(f"F{n}" for n in range(len(_TYPES)))], *rows]


def _zipped(parts):
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
        for name, content in parts.items():
            archive.writestr(name, content)
    return file.getvalue()


def csv(rows):
    return "".join(",".join(map(str, row)) + "\n" for row in rows).encode()


def xlsx(rows, more=""):
    """The sheet is written here, since openpyxl would take longer than the reading does."""
    openpyxl.Workbook().save(file := io.BytesIO())
    empty = zipfile.ZipFile(file)
    text, number = '<c t="inlineStr"><is><t>%s</t></is></c>', "<c><v>%d</v></c>"
    body = "".join(
        f"<row>{''.join((text if isinstance(c, str) else number) % c for c in row)}</row>"
        for row in rows
    )
    space = "http://schemas.openxmlformats.org/spreadsheetml/2006/main"
    sheet = f'<worksheet xmlns="{space}"><sheetData>{body}{more}</sheetData></worksheet>'
    parts = {name: empty.read(name) for name in empty.namelist()}
    return _zipped(parts | {"xl/worksheets/sheet1.xml": sheet})


def ods(rows, more=""):
    text, number = (
        "<t:table-cell><x:p>%s</x:p></t:table-cell>",
        '<t:table-cell o:value-type="float" o:value="%d"><x:p>0</x:p></t:table-cell>',
    )
    body = "".join(
        f"<t:table-row>{''.join((text if isinstance(c, str) else number) % c for c in row)}"
        "</t:table-row>"
        for row in rows
    )
    spaces = " ".join(
        f'xmlns:{short}="urn:oasis:names:tc:opendocument:xmlns:{name}:1.0"'
        for short, name in [("o", "office"), ("t", "table"), ("x", "text")]
    )
    return _zipped({"content.xml": f"<o:body {spaces}><t:table>{body}{more}</t:table></o:body>"})


def xls(rows):
    book, file = xlwt.Workbook(), io.BytesIO()
    sheet = book.add_sheet("Cards")
    for y, row in enumerate(rows):
        for x, cell in enumerate(row):
            if cell is not None:
                sheet.write(y, x, cell)
    book.save(file)
    return file.getvalue()


WRITERS = {"csv": csv, "xlsx": xlsx, "xlsm": xlsx, "xls": xls, "ods": ods}
_FAR_CELL = '<row r="999999999"><c r="XFD999999999"><v>1</v></c></row>'
_WIDE_ROWS = "".join(f'<row r="{n}"><c r="XFD{n}"><v>1</v></c></row>' for n in range(9, 9999))
_REPEATED = (
    '<t:table-row t:number-rows-repeated="1000000">'
    '<t:table-cell t:number-columns-repeated="16000"><x:p>a</x:p></t:table-cell></t:table-row>'
)


def refusals(format):
    write, small = WRITERS[format], cards(3)
    whole = write(cards(200))
    yield "over the file size", lambda: whole.ljust(33_000_000, b"a")
    yield "random bytes", lambda: whole[:8] + random.Random(1).randbytes(100_000)
    if format != "csv":
        yield "cut short", lambda: whole[: len(whole) // 2]
    yield "1.2 million cells", lambda: write([*small, *[[1] * 60] * 20_000])
    if format in ("xlsx", "xlsm", "ods"):
        yield "unpacks to 210 MB", lambda: write(small, " " * 210_000_000)
        yield "10 million elements", lambda: write(small, "<a/>" * 10_000_000)
        yield "entities", lambda: write(small, '<!ENTITY a "a">')
    if format in ("xlsx", "xlsm"):
        yield "one far cell", lambda: xlsx(small, _FAR_CELL)
        yield "far cells in each row", lambda: xlsx(small, _WIDE_ROWS)
    if format == "xls":
        yield "far cells in each row", lambda: xls([*small, *[[None] * 255 + [1]] * 60_000])
    if format == "ods":
        yield "16 billion repeats", lambda: ods(small, _REPEATED)


def run(title, format, data):
    with tempfile.TemporaryDirectory() as name:
        (Path(name) / f"cards.{format}").write_bytes(data)
        (game := Path(name) / "game.yaml").write_text(_RULES % (_FIELDS, format))
        result, _, cpu, megabytes = measure(["validate", str(game), "--playouts", "0"], seconds=90)
    said = [found["message"].replace(name, "") for found in result.get("diagnostics", [])]
    outcome = "loads" if result.get("ok") else [*said, "NO ANSWER"][0]
    print(f"{format:5}{title:23}{cpu:6.1f}{megabytes:6.0f}  {outcome[:80]}", flush=True)


def main():
    words = set(sys.argv[1:])
    parts = words & {"large", "refused"} or {"large", "refused"}
    print(f"{'':28}{'CPU s':>6}{'MB':>6}")
    for format in [name for name in WRITERS if name in words] or WRITERS:
        for count in (1, 5_000, 20_000) if "large" in parts else ():
            run(f"{count:,} rows of 30", format, WRITERS[format](cards(count)))
        for title, make in refusals(format) if "refused" in parts else ():
            run(title, format, make())


if __name__ == "__main__":
    main()
