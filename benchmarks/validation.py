"""Times `validate --playouts 0` in new processes: Finspan, and a game ten times its size.

    python benchmarks/validation.py [--runs 5]

The larger game has ten Finspans in one file. Each has its own names for its cards, state, phases,
effects and formulas, so nothing is shared, and they are played one after another.
"""

import argparse
import json
import os
import re
import statistics
import tempfile
from pathlib import Path

from validation_limits import measure

from boardwright.files.document import load_document
from boardwright.files.names import RESERVED
from boardwright.files.schema import schema_keys
from boardwright.files.yaml.writer import to_data
from boardwright.language.builtins import BUILT_INS

_VERBS = r"(?:draw|move|shuffle|reveal|run|offer|emit|log) (?=[\w\"])"
_FIXED = (
    "int bool text effect formula set Player players neutrals start_player straight around seat "
    "nothing end everyone owner nobody actor by others anyone"
)


def renamed(part, suffix):
    """A part of the rules with a suffix on every name that the game itself gives."""
    if isinstance(part, dict):
        return {
            key if key in schema_keys() else renamed(key, suffix): renamed(value, suffix)
            for key, value in part.items()
        }
    if isinstance(part, list):
        return [renamed(value, suffix) for value in part]
    if not isinstance(part, str):
        return part
    kept = {*RESERVED, *BUILT_INS, *_FIXED.split(), *schema_keys()}

    def rename(match):
        word, number = match[1], match[2] or ""
        return match[0] if not word or word in kept else f"{word}{suffix}{number}"

    return re.sub(rf"\b{_VERBS}|\b([^\W\d]\w*?)(_\d)?\b", rename, part)


def times(count):
    finspan = to_data(load_document("finspan").root)
    del finspan["display"]
    whole = {key: value for key, value in finspan.items() if not isinstance(value, dict)}
    for n in range(count):
        copy = renamed(finspan, f"x{n}")
        for phase in copy["phases"].values():
            if phase["next"] == "end" and n < count - 1:
                phase["next"] = f"{next(iter(finspan['phases']))}x{n + 1}"
        for key, section in copy.items():
            if key == "scoring":
                for name, measures in section.items():
                    whole.setdefault(key, {}).setdefault(name, {}).update(measures)
            elif isinstance(section, dict):
                whole.setdefault(key, {}).update(section)
    return json.dumps(whole, indent=1)


def main():
    parser = argparse.ArgumentParser(description=__doc__.split("\n")[0])
    parser.add_argument("--runs", type=int, default=5)
    runs = parser.parse_args().runs
    with tempfile.TemporaryDirectory() as folder:
        large = Path(folder, "ten.yaml")
        large.write_text(times(10), "utf-8")
        rows = {"finspan, empty cache": [], "finspan": [], "ten times finspan": []}
        # An installed package has its bytecode compiled, so one run goes first to do that.
        environment = os.environ | {"PYTHONPYCACHEPREFIX": str(Path(folder, "bytecode"))}
        environment.pop("PYTHONDONTWRITEBYTECODE", None)
        measure(["validate", "pig"], environment)
        for run in range(runs):
            environment["BOARDWRIGHT_CACHE"] = str(Path(folder, f"cache{run}"))
            for row, game in zip(rows.values(), ["finspan", "finspan", str(large)], strict=True):
                result, *figures = measure(["validate", game, "--playouts", "0"], environment)
                assert result["ok"], result["diagnostics"][:3]
                row.append(figures)
    print(f"{f'median of {runs}':22}{'clock s':>8}{'CPU s':>8}{'MB':>8}")
    medians = {
        name: [*map(statistics.median, zip(*row, strict=True))] for name, row in rows.items()
    }
    small, big = medians["finspan"], medians["ten times finspan"]
    medians["ratio"] = [b / a for a, b in zip(small, big, strict=True)]
    for name, figures in medians.items():
        print(f"{name:22}" + "".join(f"{figure:8.2f}" for figure in figures))


if __name__ == "__main__":
    main()
