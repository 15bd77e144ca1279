"""Designers' sheets, combined variants and settings of items mean what they meant."""

import json
from pathlib import Path

import pytest

import boardwright
from boardwright.files.document import load_document
from boardwright.files.sources import Unsaved
from boardwright.rules.check import analyse
from boardwright.runtime.names import plain
from support import cli_json

FOLDER = Path(__file__).with_name("sheets")
# Copies, then name, points, home, tags, rare and cost, as the sheets show them.
TREES = {
    "old_oak": [4, "Old Oak", 55, "salt_marsh", ["tall", "shady"], True, {"wood": 2, "stone": 1}],
    "épine_blanche": [2, "Épine\nblanche", 5, "hill", ["shady"], False, {"stone": 3}],
    "樫": [1, "樫", 5, "hill", [], True, {"wood": 1}],
}
BOTH = TREES | {
    "old_oak": [3, "Old Oak", 11, "salt_marsh", ["shady"], True, {"wood": 4, "stone": 1}],
    "樫": [1, "樫", 5, "hill", [], False, {"wood": 1, "stone": 2}],
    "mélèze": [2, "Mélèze", 3, "hill", [], False, {}],
    "mélèze_2": [1, "Mélèze", 4, "salt_marsh", [], False, {}],
    "tree_stop": [1, "Stop", 0, "hill", [], False, {}],
    "桜の木": [1, "桜の木", 2, "hill", [], False, {}],
    "tree_8": [1, "", 7, "hill", [], False, {}],
    "tree_9": [1, "", 8, "hill", [], False, {}],
}
SCORES = [4 + 2 + 7 + 4, 2 + 2 + 3 + 2 + 8 + 4]


@pytest.fixture(autouse=True)
def _beside_the_samples(monkeypatch):
    monkeypatch.chdir(FOLDER)


def items(document, name):
    kind = analyse(document).checked()[0].rules.symbols.kinds[name]
    return {
        item.name: [item.copies, *(plain(item.printed[field]) for field in kind.fields.values())]
        for item in kind.items.values()
    }


@pytest.mark.parametrize("format", ["xlsx", "xlsm", "xls", "ods"])
def test_a_workbook_in_each_format(format):
    rules = Path("trees.yaml").read_text("utf-8").replace("trees.xlsx", f"trees.{format}")
    document = load_document("trees.yaml", provider=Unsaved({Path("trees.yaml"): rules}))
    assert items(document, "Tree") == TREES
    assert items(document, "Storm") == {"storm_101": [1, -4], "storm_102": [1, -8]}
    assert document.diagnostics == ()


def test_combined_variants_and_their_tests():
    assert items(load_document("both.yaml"), "Tree") == BOTH
    assert cli_json("test", "both.yaml", "--backend", "python")["passed"] == 1


def test_a_record_fits_its_files_and_replays_without_them():
    text = Path("both.record.json").read_text("utf-8")
    game = boardwright.load("both.yaml", options=json.loads(text)["options"])
    assert game.load_state(text).scores == SCORES
    assert cli_json("replay", "both.record.json", "--stored-rules")["scores"] == SCORES
