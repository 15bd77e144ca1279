"""Plants one mistake at a time in the bundled games, and sees where `validate` points.

    python benchmarks/validation_mistakes.py [--mistakes 600] [--seed 1] [--show misses|all]

A mistake goes on any line of rules or of a table but a comment, a title, a `doc` or `display`.
Every line is equally likely. The planter knows nothing of the checker, so some mistakes leave a
valid game.
"""

import argparse
import random
import re
import shutil
import string
import tempfile
from collections import Counter
from dataclasses import dataclass
from pathlib import Path

from boardwright.diagnostics import RulesError
from boardwright.files.bundled import bundled_games
from boardwright.files.document import load_document
from boardwright.rules.check import check_rules


def _pick(rng, pattern, line):
    found = list(re.finditer(pattern, line))
    return rng.choice(found) if found else None


def _put(line, match, text):
    return line[: match.start()] + text + line[match.end() :]


def misspell(rng, line):
    if match := _pick(rng, r"\b[A-Za-z][A-Za-z_]{2,}\b", line):
        word, letter = match[0], rng.choice(string.ascii_lowercase)
        at = rng.randrange(len(word) - 1)
        slips = [
            word[: at + 1] + word[at + 2 :],
            word[:at] + word[at + 1] + word[at] + word[at + 2 :],
            word[: at + 1] + word[at:],
            word[: at + 1] + letter + word[at + 2 :],
        ]
        return _put(line, match, rng.choice(slips)), word


def drop_bracket(rng, line):
    if match := _pick(rng, r"[][(){}]", line):
        return _put(line, match, ""), None


def shift_indent(rng, line):
    indent = len(line) - len(line.lstrip(" "))
    return " " * max(0, indent + rng.choice([-2, -1, 1, 2])) + line.lstrip(" "), None


def change_type(rng, line):
    if match := _pick(rng, r"(?<![\w.])\d+(?![\w.])|\b(true|false)\b|\bme\.\w+(?![\w.(\[])", line):
        others = ['"three"', "players", "2.5", "7" if match[0].isalpha() else "true"]
        return _put(line, match, rng.choice(others)), None


def widen(rng, line):
    if match := _pick(rng, r"[][(){}:,=+<>.0-9]|^ ", line):
        wide = "\u3000" if match[0] == " " else chr(ord(match[0]) + 0xFEE0)
        return _put(line, match, wide), None


KINDS = {
    "misspelt": misspell,
    "bracket": drop_bracket,
    "indent": shift_indent,
    "type": change_type,
    "full-width": widen,
}
_SHARES = [4, 1.5, 1.5, 1.5, 1.5]


@dataclass
class Outcome:
    kind: str
    file: Path
    line: int
    text: str
    meant: str | None
    errors: list

    @property
    def on_its_line(self):
        first = self.errors[0]
        return first.line == self.line and Path(first.file or "").name == self.file.name

    @property
    def suggested(self):
        return f"`{self.meant}`" in (self.errors[0].hint or "")


def _lines(folder):
    """Each line of each game and table in a copy of the bundled games, after its game."""
    games = bundled_games().values()
    home = min((path.parent for path in games), key=lambda path: len(path.parts))
    shutil.copytree(home, folder, dirs_exist_ok=True)
    for game in (folder / path.relative_to(home) for path in games):
        tables = re.findall(r"[\w./-]+\.[ct]sv", re.sub("#.*", "", game.read_text("utf-8")))
        for file in [game, *(game.parent / table for table in tables)]:
            rules = file.read_text("utf-8").partition("\ndisplay:")[0]  # it comes last
            for number, line in enumerate(rules.split("\n")):
                code = re.sub(r"(^|\s+)#.*", "", line)
                if code.strip() and not re.match(r" *(name|doc):", code):
                    yield game, file, number, code


def plant(count, seed):
    """Gives an outcome for each mistake. Anything but a `RulesError` is left to propagate."""
    rng = random.Random(seed)
    with tempfile.TemporaryDirectory() as folder:
        places = list(_lines(Path(folder)))
        for _ in range(count):
            kind, changed, code = rng.choices(list(KINDS), _SHARES)[0], None, ""
            while not changed or changed[0] == code:
                game, file, number, code = rng.choice(places)
                changed = KINDS[kind](rng, code)
            clean = file.read_text("utf-8")
            lines = clean.split("\n")
            lines[number] = changed[0] + lines[number][len(code) :]
            file.write_text("\n".join(lines), "utf-8")
            try:
                check_rules(load_document(game))
                errors = []
            except RulesError as problem:
                errors = [found for found in problem.diagnostics if found.severity == "error"]
            file.write_text(clean, "utf-8")
            yield Outcome(kind, file, number + 1, lines[number], changed[1], errors)


def tally(outcomes):
    counts = Counter()
    for outcome in outcomes:
        counts["planted"] += 1
        if outcome.errors:
            counts["invalid"] += 1
            counts["on its line"] += outcome.on_its_line
            counts["one error"] += len(outcome.errors) == 1
            counts["misspelt"] += bool(outcome.meant)
            counts["suggested"] += bool(outcome.meant) and outcome.suggested
    return counts


def main():
    parser = argparse.ArgumentParser(description=__doc__.split("\n")[0])
    parser.add_argument("--mistakes", type=int, default=600)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--show", choices=["misses", "all"])
    arguments = parser.parse_args()
    outcomes = list(plant(arguments.mistakes, arguments.seed))
    for o in outcomes:
        fine = len(o.errors) == 1 and o.on_its_line and (o.suggested or not o.meant)
        if arguments.show == "all" or (arguments.show and o.errors and not fine):
            print(f"== {o.kind} {o.meant or ''} at {o.file.name}:{o.line}, {len(o.errors)} errors")
            print(o.text, *o.errors[:2], sep="\n")
    print(f"{'':12}{'planted':>9}{'invalid':>9}{'on its line':>13}{'one error':>11}")
    for kind in [*KINDS, "all"]:
        n = tally(outcome for outcome in outcomes if kind in (outcome.kind, "all"))
        line, one = (n[key] / max(1, n["invalid"]) for key in ("on its line", "one error"))
        print(f"{kind:12}{n['planted']:9}{n['invalid']:9}{line:13.1%}{one:11.1%}")
    print(f"The right name is suggested for {n['suggested']} of {n['misspelt']} misspellings.")


if __name__ == "__main__":
    main()
