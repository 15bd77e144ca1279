"""Feeds mangled input to the readers. Anything but a diagnostic is a bug, and is printed.

    python benchmarks/fuzz.py [--seconds 600] [--seed 1] [--only rules,code,tables,variants,…]

A case is made from the seed and its number alone, so `--case code:123` repeats one.
"""

import argparse
import io
import json
import random
import re
import sys
import tempfile
import time
import traceback
import zipfile
from collections import Counter
from functools import cache, partial
from pathlib import Path

import openpyxl

import boardwright
from boardwright.api import compiled
from boardwright.diagnostics import Report, RulesError, Source, Span, TooManyErrors
from boardwright.files.bundled import bundled_games
from boardwright.files.document import document_from_text, load_document
from boardwright.files.nodes import Scalar, child, entries
from boardwright.files.yaml.writer import to_yaml
from boardwright.rules.check import analyse, check_rules
from boardwright.rules.declare.code import check_block, check_expression
from boardwright.rules.starters.card_list import new_card_game
from boardwright.rules.starters.game import new_game
from boardwright.rules.understood import as_understood
from boardwright.ruletests.suite import Suite
from boardwright.runtime.records import read_record, recorded_game, restore

_ODD = [
    *"()[]{}:,;\"'#&*!|>-+=.%@`?~\\/\t\n \u3000\u00a0\ufeff\u200b：，３“魚é\x00\x1b\x85²٣",
    *("", ": ", "- ", "\n  ", "\n    ", "..", "---\n", "<<: ", "&a ", "*a", "\r\n", '"\\ud800"'),
    *("0", "-1", "1e400", "3.0", "99999999999", "2147483647", "9" * 5000, "[]", "{}", "null"),
    *("remove", "value", "none", "all", "this", "me", "end", "add", "before", "id", "copies"),
    *("optional ", "set of ", " per Player", "effect", "formula(p Player) int", "Step", "text"),
    *("players", "true", "may ", "do ", "else ", "stop", "together ", "each ", " for x in 1..3"),
]
_SAMPLES = Path(__file__).resolve().parents[1] / "tests" / "compat" / "sheets"
_TOKEN = re.compile(r"\w+|\s+|.", re.DOTALL)


def mangle(rng, text):
    for _ in range(rng.choice([1, 1, 1, 2, 3, 6])):
        by_line = rng.random() < 0.25
        parts = (text.splitlines(keepends=True) if by_line else _TOKEN.findall(text)) or [""]
        words = [n for n, part in enumerate(parts) if part[:1].isalnum()] or [0]
        at, other = rng.randrange(len(parts)), rng.randrange(len(parts))
        match rng.randrange(8):
            case 0:
                del parts[at : at + rng.choice([1, 1, 4])]
            case 1:
                parts.insert(at, parts[other])
            case 2:
                parts[at], parts[other] = parts[other], parts[at]
            case 3:
                parts.insert(at, rng.choice(_ODD) * rng.choice([1, 1, 1, 2, 200]))
            case 4:
                parts[rng.choice(words)] = rng.choice(_ODD)
            case 5 if rng.random() < 0.2:
                del parts[at:]
            case _:  # a word for a word often parses, and so gets further
                parts[rng.choice(words)] = parts[rng.choice(words)]
        text = "".join(parts)
    return text


def mangle_bytes(rng, data):
    data = bytearray(data)
    for _ in range(rng.randint(1, 4)):
        at = rng.randrange(len(data) + 1)
        data[at : at + rng.randrange(3)] = rng.randbytes(rng.randrange(3))
    return bytes(data)


def saved(rng, text):
    data = text.encode(rng.choice(["utf-8"] * 12 + ["utf-8-sig", "utf-16", "cp932"]), "replace")
    return mangle_bytes(rng, data) if rng.random() < 0.05 else data


@cache
def _uncommented(path):
    return re.sub(r"(?m)^#.*\n| +#.*", "", path.read_text("utf-8"))


def _load_and_play(path):
    game = boardwright.load(path, backend="python")
    game.new_state(1).playout(1, max_decisions=20).scores  # noqa: B018 - scoring may fail
    to_yaml(compiled(game).document.root)


def rules(rng, folder):
    games = [path for path in bundled_games().values() if "csv" not in _uncommented(path)]
    small = [text for path in games if len(text := _uncommented(path)) < 4000]
    whole = [text for text in small if "extends" not in text] + [new_game()]
    text = rng.choice(whole)
    if rng.random() < 0.03:  # these take far longer
        text = _uncommented(rng.choice(games))
    elif rng.random() < 0.3:  # any game is also a variant of itself that changes nothing
        (folder / "base.yaml").write_text(text, "utf-8")
        text = f"extends: base.yaml\n{text}"
    (folder / "game.yaml").write_bytes(saved(rng, mangle(rng, text)))
    _load_and_play(folder / "game.yaml")


@cache
def _code_of(name):
    """A game's world, and each effect's and formula's text with its parameters."""
    document = load_document(name)
    checked, pieces = check_rules(document)[0].rules, []
    for section, known in ("effects", checked.symbols.effects), ("formulas", checked.formulas):
        for entry in entries(child(document.root, section)):
            parameters = known[entry.key.text.split("(")[0]].parameters
            steps = [step.value for step in entries(entry.value)] or [entry.value]
            pieces += [(section, step.text, parameters) for step in steps]
    return checked.symbols, pieces


def code(rng, folder):
    world, pieces = _code_of(rng.choice(["finspan", "louis14"]))
    section, text, parameters = rng.choice(pieces)
    if rng.random() < 0.3:
        other = rng.choice(pieces)[1]
        text = text[: rng.randrange(len(text))] + other[rng.randrange(len(other)) :]
    source = Source("code", mangle(rng, text))
    starts = [0, *(match.end() for match in re.finditer("\n", source.text))]
    runs = tuple((start, Span(source, n, 1)) for n, start in enumerate(starts, 1))
    scalar, world.report = Scalar(source.text, runs[0][1], runs=runs), Report()
    try:
        if section == "effects":
            check_block(world, scalar, parameters, may_require=True)
        else:
            check_expression(world, scalar, None, parameters)
    except TooManyErrors:
        pass
    world.report.raise_errors()


_TABLE = """\
id,name,points,wild,suit,cost,bonus.red,bonus.blue,likes,ability,copies,notes
ace,"Ace, the first",1,true,red,2 red + blue,1,,ace..king,"gain(min(1, 2))",2,strong
queen,女王,-2,,blue,,,3,king,may 2 gain(1),,
king,King,3.0,no,red,blue,,,,,1,"two
lines"
"""
_TABLE_GAME = """\
players: 2
enums: {Suit: [red, blue]}
components:
  Card:
    fields: {name: text, points: int, wild: bool, suit: Suit, cost: int per Suit,
             bonus: int per Suit, likes: set of Card, ability: effect}
    rows: FILE
player: {money: 0}
phases: {play: {do: "each\\n  choose card in Card do run card.ability", next: end}}
effects: {gain(n int): me.money += n}
"""


def _workbook(rng):
    book, file = openpyxl.Workbook(), io.BytesIO()
    for line in mangle(rng, _TABLE.replace('"', "").replace(", ", " ")).split("\n"):
        book.active.append([re.sub("[\0-\x1f]", "", cell) for cell in line.split(",")])
    book.save(file)
    if rng.random() < 0.2:
        return mangle_bytes(rng, file.getvalue())
    packed, repacked = zipfile.ZipFile(file), io.BytesIO()
    target = rng.choice([*packed.namelist(), *["xl/worksheets/sheet1.xml"] * 8, *[None] * 8])
    with zipfile.ZipFile(repacked, "w") as out:
        for name in packed.namelist():
            text = packed.read(name).decode()
            out.writestr(name, mangle(rng, text) if name == target else text)
    return repacked.getvalue()


def _sample_workbook(rng, suffix):
    """One that a spreadsheet saved, with merged cells, formulas and a hidden sheet."""
    data = (_SAMPLES / f"trees.{suffix}").read_bytes()
    if suffix == "xls":  # nothing may move, or only the container would be tried
        damaged = bytearray(data)
        for _ in range(rng.randint(1, 6)):
            damaged[rng.randrange(len(data))] = rng.choice([0, 1, 255, rng.randrange(256)])
        return bytes(damaged)
    packed, repacked = zipfile.ZipFile(io.BytesIO(data)), io.BytesIO()
    target = rng.choice([n for n in packed.namelist() if re.search("content.xml|^xl/[sw]", n)])
    with zipfile.ZipFile(repacked, "w") as out:
        for name in packed.namelist():
            part = packed.read(name)
            if name == target:  # a number for a number leaves the XML whole
                text = re.sub(r"\d+", partial(_now_and_then, rng), part.decode())
                part = (mangle(rng, text) if rng.random() < 0.3 else text).encode(errors="replace")
            out.writestr(name, part)
    return repacked.getvalue()


def _now_and_then(rng, number):
    return (
        rng.choice(["0", "2", "7", "-1", "99999", "9" * 12]) if rng.random() < 0.01 else number[0]
    )


def tables(rng, folder):
    name = "cards.xlsx" if rng.random() < 0.2 else "cards.csv"
    text = mangle(rng, _TABLE.replace(",", rng.choice(",,;\t")).removeprefix(rng.choice(["", "i"])))
    (folder / name).write_bytes(_workbook(rng) if name.endswith("xlsx") else saved(rng, text))
    (folder / "game.yaml").write_text(_TABLE_GAME.replace("FILE", name), "utf-8")
    _check_and_store(folder / "game.yaml")
    if rng.random() < 0.2:
        new_card_game(folder / name, name, folder / "new.yaml")


def workbooks(rng, folder):
    suffix = rng.choice(["xlsx", "xlsm", "xls", "xls", "ods", "ods"])
    (folder / f"trees.{suffix}").write_bytes(_sample_workbook(rng, suffix))
    text = _uncommented(_SAMPLES / "trees.yaml").replace("trees.xlsx", f"trees.{suffix}")
    (folder / "game.yaml").write_text(text, "utf-8")
    _check_and_store(folder / "game.yaml")


_VARIANT = """\
extends: base.yaml
enums: {Suit: {add: [green]}}
components:
  Card:
    rows:
      add: [{file: more.csv, headings: 1, encoding: gbk, columns: {Title: name, B: points}}]
    items:
      ace: {points: 2 * value - 1, cost: {red: value + 1}, likes: value - king, copies: value}
      king: {cost: 2 * value - blue, wild: not value, bonus: {blue: remove}, ability: value}
      jack: remove
"""


def variants(rng, folder):
    files = {
        "cards.csv": _TABLE + "jack,Jack,1,,red\n",
        "more.csv": "Title,Worth,Suit\nTen,1,red\n",
        "base.yaml": _TABLE_GAME.replace("FILE", "cards.csv"),
        "a.yaml": _VARIANT,
        "b.yaml": _VARIANT,
        "game.yaml": "extends: [a.yaml, b.yaml]\n",
        "settings": "Card.ace.cost.red=value+1\nCard.queen.copies=2",
    }
    changed = rng.choice(["a.yaml", "b.yaml", "b.yaml", "game.yaml", "settings", "settings"])
    files[changed] = mangle(rng, files[changed])
    settings = dict(line.partition("=")[::2] for line in files.pop("settings").splitlines())
    for name, text in files.items():
        (folder / name).write_text(text, "utf-8", "replace")
    _check_and_store(folder / "game.yaml", settings)


def _check_and_store(path, settings=None):
    """Whatever is accepted must come back whole from a record, and from `show`."""
    document = load_document(path)
    analysis = analyse(document, None, settings)
    analysis.checked()
    try:
        stored = document_from_text(to_yaml(document.root), "record", is_merged=True)
        check_rules(stored, None, settings)
        shown = to_yaml(as_understood(analysis.document.root, analysis.symbols))
        check_rules(document_from_text(shown, "shown"))
    except RulesError as problem:
        raise AssertionError(str(problem)) from None
    assert stored.fingerprint == document.fingerprint


@cache
def _record_of(name):
    game = boardwright.load(name, backend="python")
    return game, game.new_state(3).playout(3, max_decisions=12).save()


def records(rng, folder):
    game, text = _record_of(rng.choice(["pig", "kuhn_poker", "tic_tac_toe"]))
    data = json.loads(text)
    key = rng.choice([*data, "steps", "steps", "steps", "agents"])
    match rng.randrange(4):
        case 0:
            text = mangle(rng, text)
        case 1:
            values = [None, True, -1, 2**70, 2.0, 1e308, "", "\ud800", "a\0/b", [], [1], [""], {}]
            text = json.dumps(data | {key: rng.choice([*values, {"target": rng.choice(_ODD)}])})
        case 2:
            key = rng.choice(["rules", "game", "fingerprint"])
            text = json.dumps(data | {key: mangle(rng, data[key])})
        case _:
            steps = mangle(rng, "\n".join(data["steps"])).split("\n")
            text = json.dumps(data | {"steps": steps, "seed": rng.choice([3, None])}, indent=1)
    if rng.random() < 0.7:
        state = game.load_state(text)
    else:
        record = read_record(text, "game.json")
        game = recorded_game(record, "python", rng.random() < 0.5)
        state = boardwright.State(boardwright.Game(game), restore(game, record))
    state.save()


_TESTS = """\
game: game.yaml
tests:
  a storm loses the haul:
    players: [ann, bob]
    options: {rounds: 1}
    seed: 4
    start: {phase: diving, turn: ann}
    given: {ann: {dives: 0, chest: [crown]}, table: {deck: [shell, squall, pearl], discards: []}}
    choices:
      - {ann: dive, offered: [dive, surface]}
    expect:
      turn: bob
      phase: diving
      offered: [dive, surface]
      state: {ann: {dives: 1, chest: 1}, table: {discards: [pearl, squall]}}
      score: {ann: {treasure: 8}, bob: 0}
"""


def tests(rng, folder):
    (folder / "game.yaml").write_text(new_game(), "utf-8")
    (folder / "game.tests.yaml").write_bytes(saved(rng, mangle(rng, _TESTS)))
    suite = Suite(folder / "game.tests.yaml", "python")
    if problems := [found for title in suite.titles for found in suite.run(title)]:
        raise RulesError(*problems)


READERS = {
    reader.__name__: reader for reader in (rules, code, tables, workbooks, variants, records, tests)
}


def run_case(reader, seed, number, folder):
    """Gives the code of the first diagnostic, or `accepted`. A bug is left to propagate."""
    try:
        READERS[reader](random.Random(f"{seed} {reader} {number}"), folder)
    except RulesError as problem:
        json.dumps([found.to_json() for found in problem.diagnostics])
        str(problem).encode()
        return problem.diagnostics[0].code
    return "accepted"


def main():
    parser = argparse.ArgumentParser(description=__doc__.split("\n")[0])
    parser.add_argument("--seconds", type=float, default=600, help="of processor time, in all")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--only", default=",".join(READERS))
    parser.add_argument("--case", metavar="READER:NUMBER")
    arguments = parser.parse_args()
    readers, bugs = arguments.only.split(","), Counter()
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        if arguments.case:
            reader, number = arguments.case.split(":")
            try:
                print(run_case(reader, arguments.seed, int(number), folder))
            finally:
                for path in folder.iterdir():
                    print(f"== {path.name}\n{path.read_text('utf-8', 'replace')}")
            return
        for reader in readers:
            results, slowest = Counter(), (0, 0)
            end = time.process_time() + arguments.seconds / len(readers)
            while (started := time.process_time()) < end:
                number = results.total()
                try:
                    results[run_case(reader, arguments.seed, number, folder)] += 1
                except Exception as problem:
                    results["bug"] += 1
                    frame = traceback.extract_tb(problem.__traceback__)[-1]
                    place = f"{frame.filename}:{frame.lineno}"
                    if not bugs[place]:
                        print(f"{reader}:{number}: {place}: {ascii(problem)[:200]}")
                    bugs[place] += 1
                slowest = max(slowest, (time.process_time() - started, number))
            print(
                f"{reader}: {results.total():,} cases, {results['accepted']:,} accepted, "
                f"{results['bug']} bugs; the slowest, {slowest[1]}, took {slowest[0]:.1f} s"
            )
    sys.exit(bool(bugs))


if __name__ == "__main__":
    main()
