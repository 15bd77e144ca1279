"""Plants mistakes in the lowering and the kernel, one at a time in a scratch copy, and counts how
many the oracle's CI run catches. A run stops at its first failure, and does not shrink it.

python benchmarks/planted_mistakes.py [WORD ...]

Each word is a pattern for names.
 A mistake whose line has left the engine is listed, and not counted.
"""

import os
import re
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]
TESTS = [f"tests/oracle/test_{name}.py" for name in ("oracle", "odds", "constructs")]

# By name: the file under compiler/, the right text, and the wrong one.
MISTAKES = {
    "each ignores the start player": (
        "lower/statements.py",
        "block(b, node.body, inner)\n\n    each(b, turn_order(b, start_player(b)), act)",
        "block(b, node.body, inner)\n\n    each(b, turn_order(b, ir.expr(1)), act)",
    ),
    "for does not fix its collection": (
        "lower/statements.py",
        "if not isinstance(source, Run):\n            source = stored(",
        "if not isinstance(source, Run) and binder.condition:\n            source = stored(",
    ),
    "stop in together leaves the whole effect": (
        "lower/statements.py",
        "stoppable(b, node.body, env.acting(me))",
        "block(b, node.body, env.acting(me))",
    ),
    "else runs after a benefit was taken": (
        "lower/decisions.py",
        "b.assign(took_none, 0)",
        "b.assign(took_none, 1)",
    ),
    "choose n of offers one too few": (
        "lower/decisions.py",
        "- needed + 2",
        "- needed + 1",
    ),
    "exactly enough members count as too few": (
        "lower/listing.py",
        'ir.binary(">=", count, wanted)',
        'ir.binary(">", count, wanted)',
    ),
    "a pick need not leave a second": (
        "lower/listing.py",
        "can_finish = b.changing(0, (0, 1))",
        "can_finish = b.changing(1, (0, 1))",
    ),
    "an item that has left still reacts": (
        "lower/events.py",
        "with b.when(serves(b, piece, owner)):",
        "with b.when(ir.expr(1)):",
    ),
    "a pile moved under is reversed": (
        "lower/verbs.py",
        "count - index if under else index + 1",
        "index + 1",
    ),
    "previous is next": (
        "lower/builtins.py",
        "else b.layout.player_count - 1",
        "else 1",
    ),
    "an optional false counts as true": (
        "lower/expressions.py",
        'ir.binary("==", operand, 1)',
        'ir.binary("!=", operand, b.codes.none(type))',
    ),
    "an index may equal the length": (
        "lower/expressions.py",
        'ir.binary(">=", index, size(b, source))',
        'ir.binary(">", index, size(b, source))',
    ),
    "most starts from zero": (
        "lower/collections.py",
        "False), b.changing(ir.NONE)",
        "False), b.changing(0)",
    ),
    "a set argument keeps repeats": (
        "lower/formulas.py",
        "distinct=True",
        "distinct=False",
    ),
    "a ray wraps past the edge": (
        "lower/places.py",
        'ir.binary("<", at, size)',
        'ir.binary("<=", at, size)',
    ),
    "twins ignore their state": (
        "kernel/pieces.py",
        "for index in range(T[of_a] // 2):",
        "for index in range(T[of_a] // 2 - 1):",
    ),
    "a shuffle hides nothing": (
        "kernel/zones.py",
        "lose_track(zone, piece, T[A.viewers_of_zone + zone])",
        "lose_track(zone, piece, L.everyone)",
    ),
    "every shuffle of a zone is the same": (
        "kernel/zones.py",
        "M[L.shuffles + zone] += 1",
        "M[L.shuffles + zone] = 1",
    ),
    "together puts every card on top": (
        "kernel/together.py",
        "M[move + 2] = under",
        "M[move + 2] = 0",
    ),
    "a forced decline counts as a turn": (
        "kernel/choices.py",
        "if M[A.entries] != decline:",
        "if M[A.entries] >= 0:",
    ),
    # A second set. The generator has been tuned with the first in view, but not with these.
    "second: while runs once more": (
        "lower/statements.py",
        "with b.when(ir.negate(b.value(node.condition, env))):\n",
        "with b.when(ir.negate(b.value(node.condition, env))):\n"
        "            block(b, node.body, env)\n",
    ),
    "second: several may be declined halfway": (
        "lower/decisions.py",
        'ir.binary("==", done, 0)',
        'ir.binary(">=", done, 0)',
    ),
    "second: an impossible else makes a block possible": (
        "lower/listing.py",
        'with b.when(ir.binary(">", ENTRY_COUNT, before)):',
        'with b.when(ir.binary(">=", ENTRY_COUNT, before)):',
    ),
    "second: blank code is possible": (
        "lower/listing.py",
        "enumerate([lambda: None,",
        'enumerate([lambda: b.do("add_entry", base, 0),',
    ),
    "second: reactions go by seat": (
        "lower/events.py",
        "turn_order(b, start_player(b))",
        "turn_order(b, ir.expr(1))",
    ),
    "second: a draw stops at an empty pile's refill": (
        "lower/verbs.py",
        'count if refills else ir.binary("min", count, length)',
        'ir.binary("min", count, length + 1)',
    ),
    "second: a reveal goes to the last seat only": (
        "lower/verbs.py",
        'ir.binary("|", mask, ir.binary("<<", 1, seat - 1))',
        'ir.binary("<<", 1, seat - 1)',
    ),
    "second: only gives the last of several": (
        "lower/builtins.py",
        'ir.binary("==", size(b, source), 1)',
        'ir.binary(">=", size(b, source), 1)',
    ),
    "second: a sum is not checked": (
        "lower/builtins.py",
        "if is_safe and b.unrolled == 1 else",
        "if is_safe or b.unrolled == 1 else",
    ),
    "second: division by zero is tested for // alone": (
        "lower/expressions.py",
        'is_zero = ir.binary("==", right, 0)',
        'is_zero = ir.binary("==", right, 0) if op == "//" else ir.expr(0)',
    ),
    "second: a union keeps repeats of its right side": (
        "lower/collections.py",
        "if not right.distinct or b.codes.has_names",
        "if not right.distinct and b.codes.has_names",
    ),
    "second: until leaves out the cell it stops on": (
        "lower/collections.py",
        "visit(here)\n",
        "with b.when(ir.negate(ends)):\n                        visit(here)\n",
    ),
    "second: removing a name leaves its copies": (
        "lower/changes.py",
        'node.op == "-=" and b.codes.has_names(member)',
        "False",
    ),
    "second: shared items modify first": (
        "lower/formulas.py",
        "(*range(b.layout.player_count + 1, len(b.codes.seats) + 1), SHARED)",
        "(SHARED, *range(b.layout.player_count + 1, len(b.codes.seats) + 1))",
    ),
    "second: turns follow a new start player": (
        "lower/game.py",
        "b.store(cells.TURN, start_player(b))",
        "b.store(cells.TURN, 1)",
    ),
    "second: a moved card stays undetermined": (
        "kernel/zones.py",
        "    M[L.undetermined + piece] = 0\n    narrator.moved",
        "    narrator.moved",
    ),
    "second: a roll never gives its last outcome": (
        "kernel/zones.py",
        "return below(count, mix(wide(SEED), M[ROLLS]))",
        "return below(count - 1, mix(wide(SEED), M[ROLLS]))",
    ),
    "second: twins may lie in different zones": (
        "kernel/pieces.py",
        "M[L.zone + a] != M[L.zone + b] or not",
        "not",
    ),
    "second: together lets a player take another's card": (
        "kernel/together.py",
        "        if holder_of(piece) != M[TOGETHER_SEAT]:\n            fail(fault)\n",
        "",
    ),
    "second: a number that is listed twice is offered twice": (
        "kernel/choices.py",
        "        if M[at + 1] == value:\n            return\n        at -= 2",
        "        if M[at + 1] == value:\n            return\n        at -= 4",
    ),
}


def first_failure(copy: Path) -> str | None:
    settings = {
        "PYTHONPATH": str(copy / "engine"),
        "BOARDWRIGHT_CACHE": str(copy / "cache"),
        "BOARDWRIGHT_ORACLE_SHRINK": "0",
    }
    command = [sys.executable, "-m", "pytest", "-x", "-v", "--tb=line", *TESTS]
    run = subprocess.run(
        command, cwd=copy, env=os.environ | settings, capture_output=True, text=True
    )
    if run.returncode == 0:
        return None
    if run.returncode > 1:
        sys.exit(f"pytest could not run the tests:\n{run.stdout}{run.stderr}")
    test = re.findall(r"::(\S+)", run.stdout)[-1]
    why = re.findall(r"^(?:E\s+|\S+:\d+: )(\S*(?:Error|Disagreement).*)", run.stdout, re.MULTILINE)
    return f"{test}: {why[-1][:110] if why else 'the process crashed'}"


def rewrite(path: Path, text: str) -> None:
    path.write_text(text)
    shutil.rmtree(path.parent / "__pycache__", ignore_errors=True)  # its dates are too coarse


def main(words: list[str]) -> None:
    caught = planted = 0
    with tempfile.TemporaryDirectory() as folder:
        copy = Path(folder)
        for part in "engine", "games", "schemas", "tests":
            shutil.copytree(ROOT / part, copy / part, ignore=shutil.ignore_patterns("__pycache__"))
        shutil.copy(ROOT / "pyproject.toml", copy)
        if not words and (failure := first_failure(copy)):
            sys.exit(f"the oracle fails with nothing planted: {failure}")
        for name, (file, right, wrong) in MISTAKES.items():
            if words and not any(re.search(word, name) for word in words):
                continue
            path = copy / "engine/boardwright/compiler" / file
            text = path.read_text() if path.exists() else ""
            if text.count(right) != 1:
                print(f"gone    {name}")
                continue
            rewrite(path, text.replace(right, wrong))
            failure = first_failure(copy)
            rewrite(path, text)
            planted, caught = planted + 1, caught + bool(failure)
            print(f"caught  {name}, by {failure}" if failure else f"MISSED  {name}", flush=True)
    print(f"{caught} of {planted} caught")


if __name__ == "__main__":
    main(sys.argv[1:])
