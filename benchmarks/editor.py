"""The language server, driven over standard input and output. It needs Linux, for /proc.

    python benchmarks/editor.py [keys] [memory] [typing] [renames] [--games GAME...]

keys     Types lines into Finspan. After each key, the same text is checked in this process.
memory   The server's memory over 1,000 edits, no two alike.
typing   Types each bundled game in from nothing.
renames  Renames each effect, formula, field and variable of Finspan in turn, validating after
         each, and then runs all its tests.
"""

import argparse
import gc
import statistics
import sys
import tempfile
import time
from collections import defaultdict
from pathlib import Path

sys.path.insert(0, str(Path(__file__).parents[1] / "tests"))

from boardwright.files.bundled import bundled_games
from boardwright.rules.check import analyse_file
from lsp_client import CURSOR, Editor
from lsp_exercises import copy_game, declarations, faults_in_play, rename, type_in

# What is typed, and the line that it goes in front of.
LINES = [
    (
        "      if s.fish and f.points > 2 do me.achieved += f.cost[egg]\n",
        "      move f to s.pile\n",
    ),
    ("  rich(p Player): count(p.hand) > 3\n", "  eggs(p Player):"),
    ("  pearls: {type: 0..9, seen_by: owner}\n", "  divers: 0"),
]


def processor_seconds(editor):
    threads = Path(f"/proc/{editor.process.pid}/task").glob("*/schedstat")
    return sum(int(path.read_text().split()[0]) for path in threads) / 1e9


def megabytes(editor):
    return int(Path(f"/proc/{editor.process.pid}/statm").read_text().split()[1]) * 4096 / 2**20


def keys(editor, _):
    name, times = copy_game("finspan", editor.folder), defaultdict(list)
    good = editor.text(name)

    def timed(title, work, clock=lambda: processor_seconds(editor)):
        wall, processor = time.perf_counter(), clock()
        work()
        times[title].append((clock() - processor, time.perf_counter() - wall))

    def check(text):
        editor.write(name, text)
        editor.diagnostics(name)

    check(good)
    analyse_file("finspan")
    gc.freeze()
    gc.set_threshold(100_000, 20, 20)  # as the commands have it
    for line, below in LINES:
        for length in range(1, len(line)):
            text = good.replace(below, f"{line[:length]}{CURSOR}\n{below}", 1)
            timed("a warm re-check", lambda: analyse_file("finspan"), time.process_time)
            timed("diagnostics after a key", lambda text=text: check(text))
            at = editor.position(text.partition(CURSOR)[0])
            timed("completion", lambda at=at: editor.ask("completion", name, at))
    print(f"{'ms':<26}{'processor':>10}{'p90':>6}{'ratio':>7}{'clock':>8}{'ratio':>7}")
    base = [statistics.median(each) for each in zip(*times["a warm re-check"], strict=True)]
    for title, pairs in times.items():
        processor, wall = map(statistics.median, zip(*pairs, strict=True))
        slow = statistics.quantiles([pair[0] for pair in pairs], n=10)[-1]
        print(
            f"{title:<26}{1000 * processor:10.0f}{1000 * slow:6.0f}{processor / base[0]:7.2f}"
            f"{1000 * wall:8.0f}{wall / base[1]:7.2f}"
        )


def memory(editor, _):
    name = copy_game("finspan", editor.folder)
    good, (_, below) = editor.text(name), LINES[0]
    for count in range(1, 1001):
        line = f"      me.achieved += {count}{' +' * (count % 3 == 0)}{CURSOR}\n"
        at = editor.write(name, good.replace(below, line + below))
        editor.ask("completion", name, at)
        editor.diagnostics(name)
        if count % 10 == 0:
            editor.ask("semanticTokens/full", name)
        if count % 100 == 0:
            print(f"after {count:>5,} edits: {megabytes(editor):.1f} MB", flush=True)


def typing(editor, arguments):
    for game in arguments.games:
        before = processor_seconds(editor)
        name = copy_game(game, editor.folder)
        seconds = type_in(editor, name, arguments.step, 10, arguments.burst)
        each = (processor_seconds(editor) - before) / len(seconds)
        print(
            f"{game:<20}{len(seconds):6,} waits, {1000 * each:4.0f} ms of processor each; "
            f"the longest was {max(seconds):.2f} s",
            flush=True,
        )


def renames(editor, _):
    name = copy_game("finspan", editor.folder)
    titles = list(declarations(editor, name))
    for number, title in enumerate(titles):
        at = list(declarations(editor, name).values())[number]
        faults = rename(editor, name, at, f"名前{number}")
        print(f"{title:<40}{len(faults)} faults", *faults, flush=True)
    # A use that any rename missed in a rule test is still there.
    tests, faults = faults_in_play(editor.folder / name)
    print(f"{len(titles)} renames, {tests} tests, {len(faults)} faults", *faults)


def main():
    parts = {part.__name__: part for part in (keys, memory, typing, renames)}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("parts", nargs="*", default=list(parts))
    parser.add_argument("--games", nargs="+", default=list(bundled_games()))
    parser.add_argument("--step", type=int, default=5, help="characters an edit, on average")
    parser.add_argument("--burst", type=int, default=1, help="edits typed before each wait")
    arguments = parser.parse_args()
    for name in arguments.parts:
        with tempfile.TemporaryDirectory() as folder, Editor(folder) as editor:
            parts[name](editor, arguments)


if __name__ == "__main__":
    main()
