"""Times the refusal of a file that is over each limit, in a new process with 2 GB of memory.

python benchmarks/validation_limits.py [WORD ...]
"""

import json
import os
import subprocess
import sys
import tempfile
import time
import zipfile
from pathlib import Path

from boardwright import limits

_MEMORY = 2 * 1024**3
_PHASE = "phases: {play: {do: go, next: end}}\n"


def game(code="nothing", more=""):
    block = "".join(f"    {line}\n" for line in code.split("\n"))
    return f"players: 2\nplayer: {{coins: 0}}\n{_PHASE}{more}effects:\n  go: |\n{block}"


def _lines(pattern, count):
    return "".join(pattern.format(n=n, before=n - 1) + "\n" for n in range(1, count + 1))


def _cards(body):
    return game(more=f"components:\n  Card:\n    fields: {{points: int}}\n{body}")


def _nested(line, depth):
    return "\n".join(" " * n + line.format(n=n) for n in range(depth)) + f"\n{' ' * depth}n += 1"


def _passed_zones():
    """Each effect calls the next with either zone added, so twelve make 4,096 combinations."""
    zones = "components: {C: {items: {c: {}}}}\ntable: {a: {zone: C}, b: {zone: C}}\n"
    text = game("e1(a); e1(b)", more=zones)
    for depth in range(1, 13):
        names = [f"z{n}" for n in range(depth)]
        calls = (f"e{depth + 1}({', '.join([*names, zone])})" for zone in "ab")
        body = "; ".join(calls) if depth < 12 else "nothing"
        text += f"  e{depth}({', '.join(f'{name} zone of C' for name in names)}): {body}\n"
    return text


def _aliases():
    return "a0: &a0 [x, x]\n" + _lines("a{n}: &a{n} [*a{before}, *a{before}, *a{before}]", 30)


def _variants(depth):
    files = {f"v{n}.yaml": f"extends: v{n - 1}.yaml\n" for n in range(1, depth)}
    return files | {"v0.yaml": game(), "game.yaml": f"extends: v{depth - 1}.yaml\n"}


def _doubling_variants():
    twice = "effects:\n  go: value; value; value; value\n"
    return {name: text + twice * ("extends" in text) for name, text in _variants(15).items()}


def _workbook_bomb():
    def write(path):
        with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED) as file:
            file.writestr("xl/sharedStrings.xml", " " * (limits.WORKBOOK_BYTES + 1))

    return {"game.yaml": _cards("    rows: cards.xlsx\n"), "cards.xlsx": write}


def _ods(tables):
    names = (
        f'xmlns:{n}="urn:oasis:names:tc:opendocument:xmlns:{n}:1.0"' for n in ("table", "text")
    )

    def write(path):
        with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED) as file:
            file.writestr("content.xml", f"<content {' '.join(names)}>{tables}</content>")

    return {"game.yaml": _cards("    rows: cards.ods\n"), "cards.ods": write}


def _table(text):
    return {"game.yaml": _cards("    rows: cards.csv\n"), "cards.csv": text}


def _formulas(pattern, count):
    formulas = f"formulas:\n  f0(p Player): p.coins\n{_lines(pattern, count)}"
    return game(f"each do me.coins = f{count}(me)", formulas)


def _doubling_collections(count):
    formulas = "formulas:\n  f0: p in players where p.coins > 0\n"
    formulas += _lines("  f{n}: f{before} + f{before} + f{before}", count)
    return game(f"each do me.coins = count(f{count})", formulas)


_N = "table: {n: 0}\n"
_GRID = "components:\n  Cell:\n    grid: {x: 1..100, y: 1..100}\n"
_ENDLESS = """players: 2
player: {coins: 0}
phases: {play: {turns: {until: me.coins < 0, do: 'choose n in 1..2 do me.coins = n'}, next: end}}
"""
_MENUS = "actions:\n  m0: {a: me.coins += 1, b: me.coins += 2}\n" + _lines(
    "  m{n}: {{a: offer m{before}, b: offer m{before}, c: offer m{before}}}", 25
)

# For each case: the limit that it passes, and a maker of its rules or of all its files.
_SOLO = "players: 1\ntable: {n: 0}\nphases: {p: {next: end, do: '%s'}}\n"


def _deep_after() -> str:
    calls = "".join(f"  e{i}: e{i + 1}\n" for i in range(2 * limits.AFTER_DEPTH))
    last = f"  e{2 * limits.AFTER_DEPTH}: n += 1\n"
    return _SOLO % "each do n = after(e0, n)" + f"effects:\n{calls}{last}"


def _many_goods() -> str:
    words = ", ".join(f"g{i}" for i in range(limits.GOODS + 1))
    more = f"enums: {{Good: [{words}]}}\nplayer: {{cost: int per Good, makes: set of Good}}\n"
    return _SOLO % "n = shortfall(p0.cost, (p.makes for p in players))" + more


CASES = {
    "radius": ("RADIUS", lambda: _SOLO % "nothing" + "components: {Cell: {radius: 999}}\n"),
    "depth of after": ("AFTER_DEPTH", _deep_after),
    "phrase": ("PHRASE_CHARACTERS", lambda: game() + "display:\n  phrases:\n    go: " + "a" * 501),
    "icon": ("ICON_CHARACTERS", lambda: game() + "display: {icons: {coins: a heap of gold}}"),
    "goods": ("GOODS", _many_goods),
    "file size": ("FILE_BYTES", lambda: game() + "#" * limits.FILE_BYTES),
    "workbook elements": ("WORKBOOK_ELEMENTS", lambda: _ods("<a/>" * limits.WORKBOOK_ELEMENTS)),
    "sheets": ("WORKBOOK_SHEETS", lambda: _ods("<table:table/>" * (limits.WORKBOOK_SHEETS + 1))),
    "unpacked workbook": ("WORKBOOK_BYTES", _workbook_bomb),
    "nested lists": ("YAML_DEPTH", lambda: "a: " + "[" * 1_000_000),
    "nested maps": ("YAML_DEPTH", lambda: "".join(f"{' ' * n}a:\n" for n in range(2000))),
    "alias chain": ("EXPANDED_NODES", _aliases),
    "values": ("EXPANDED_NODES", lambda: "a:\n" + "- 1\n" * (limits.EXPANDED_NODES + 1)),
    "table file": ("TABLE_BYTES", lambda: _table("id\n" + "a" * limits.TABLE_BYTES)),
    "table rows": ("SHEET_ROWS", lambda: _table("id\n" + "a\n" * limits.SHEET_ROWS)),
    "table columns": ("SHEET_COLUMNS", lambda: _table("id\na" + "," * 3_000_000)),
    "table cells": ("SHEET_CELLS", lambda: _table("id\n" + ("a," * 1000 + "\n") * 1001)),
    "table lines": ("SHEET_AREA", lambda: _table("id" + "\n" * 6_000_000)),
    "variant depth": ("VARIANT_DEPTH", lambda: _variants(limits.VARIANT_DEPTH + 1)),
    "variant growth": ("CODE_CHARACTERS", _doubling_variants),
    "code length": ("CODE_CHARACTERS", lambda: game("nothing\n" * 20_000)),
    "code in all": (
        "ALL_CODE_CHARACTERS",
        lambda: game(more=_N) + _lines("  e{n}: " + "n += {n}; " * 200 + "n = 0", 1200),
    ),
    "long sum": ("CODE_DEPTH", lambda: game("n = 1" + " + 1" * 20_000, _N)),
    "nested brackets": ("CODE_DEPTH", lambda: game(f"n = {'-(' * 20_000}1{')' * 20_000}", _N)),
    "formula depth": ("FORMULA_DEPTH", lambda: _formulas("  f{n}(p Player): f{before}(p)", 500)),
    "zones passed": ("INSTANCES", _passed_zones),
    "seats": ("SEATS", lambda: game().replace("players: 2", "players: 2..999999999")),
    "grid": ("PIECES", lambda: game(more="components: {C: {grid: {x: 1..9999, y: 1..9999}}}\n")),
    "copies": ("PIECES", lambda: _cards("    items: {a: {copies: 2000000000}}\n")),
    "items": ("PIECES", lambda: _cards("    items:\n" + _lines("      c{n}: {{}}", 20_001))),
    "rows": ("PIECES", lambda: _table("id,points\n" + _lines("c{n},1", 50_000))),
    "state size": ("STATE_CELLS", lambda: game(more=_GRID + "    state: {seen: set of Cell}\n")),
    "field size": ("TABLE_CELLS", lambda: game(
        "for a in Cell, b in Cell do n = a.far[b]", _N + _GRID + "    fields: {far: int per Cell}\n"
    )),
    "filled fields": ("TABLE_CELLS", lambda: game(
        more=_GRID + "    fields: {far: int per Cell per Cell}\n    items: {cell_1_1: {far: 1}}\n"
    )),
    "written-out code": ("COMPILED_STATEMENTS", lambda: _doubling_collections(20)),
    "nested loops": ("NESTED_LOOPS", lambda: game(_nested("while n < {n}", 25), _N)),
    "numbers to pick": ("PICK_NUMBERS", lambda: game("each\n  choose k in 0..999999 do n = k", _N)),
    "actions": ("ACTIONS", lambda: game("each do offer m25", _MENUS)),
    "list length": ("LIST_LENGTH", lambda: game(
        "n = 5000\nlet all_of = k for k in 1..n where k > n % 2\nn = all_of[n - 1]", _N
    )),
    "call depth": ("CALL_DEPTH", lambda: game("n += 1\ngo\nn -= 1", _N)),
    "steps": ("STEPS", lambda: game("while true do n = 1 - n", _N).replace("2", "2..6")),
    "idle turns": ("STEPS", lambda: "extends: breakthrough\nformulas: {reaches: cell == target}"),
    "decisions": ("DECISIONS", lambda: _ENDLESS.replace("players: 2", "players: 2..6")),
}  # fmt: skip


def write_case(name, folder):
    """Writes a case's files, and gives the arguments of the command that must refuse them."""
    made = CASES[name][1]()
    files = made if isinstance(made, dict) else {"game.yaml": made}
    for file, content in files.items():
        if callable(content):
            content(folder / file)
        else:
            (folder / file).write_text(content, "utf-8")
    return ["validate", str(folder / "game.yaml")]


def measure(arguments, environment=None, seconds=30):
    """A command's output, its seconds by the clock and on the processor, and its peak megabytes."""
    import resource

    started = time.perf_counter()
    with subprocess.Popen(
        [sys.executable, "-m", "boardwright", *arguments, "--json"],
        stdout=subprocess.PIPE,
        env=environment,
        preexec_fn=lambda: (
            resource.setrlimit(resource.RLIMIT_AS, (_MEMORY, _MEMORY)),
            resource.setrlimit(resource.RLIMIT_CPU, (seconds, seconds)),
        ),
    ) as process:
        output = process.stdout.read()
        usage = os.wait4(process.pid, 0)[2]
    megabytes = usage.ru_maxrss / 1024 ** (2 if sys.platform == "darwin" else 1)
    clock = time.perf_counter() - started
    return json.loads(output or "{}"), clock, usage.ru_utime + usage.ru_stime, megabytes


def main():
    print(f"{'':18}{'clock s':>8}{'CPU s':>7}{'MB':>6}  refusal")
    for name in CASES:
        if all(word not in name for word in sys.argv[1:] or [""]):
            continue
        with tempfile.TemporaryDirectory() as folder:
            result, seconds, cpu, megabytes = measure(write_case(name, Path(folder)))
        errors = [d["message"] for d in result.get("diagnostics", []) if d["severity"] == "error"]
        print(f"{name:18}{seconds:8.1f}{cpu:7.1f}{megabytes:6.0f}  {[*errors, 'NONE'][0][:100]}")


if __name__ == "__main__":
    main()
