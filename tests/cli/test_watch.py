import json
import os
import queue
import signal
import subprocess
import sys
import threading

import pytest

from support import cli

BASE = """\
players: 2
components:
  Card:
    fields: {points: int}
    rows: cards/cards.csv
table:
  deck: {zone: Card, starts_with: all}
player:
  hand: {zone: Card}
phases:
  deal:
    do: |
      shuffle deck
      each do draw 1 from deck to me.hand
    next: end
scoring:
  categories:
    cards: sum(c.points for c in me.hand)
"""
TEST = "game: mine.yaml\ntests:\n  {}:\n    expect: {{score: {{p0: {}}}}}\n"


class Watching:
    def __init__(self, folder):
        self.folder, self.lines, self.process = folder, queue.Queue(), None

    def start(self, arguments):
        command = [sys.executable, "-m", "boardwright", *arguments.split(), "--watch"]
        streams = {"stdout": subprocess.PIPE, "stderr": subprocess.STDOUT, "encoding": "utf-8"}
        self.process = subprocess.Popen(command, cwd=self.folder, **streams)
        threading.Thread(
            target=lambda: [*map(self.lines.put, self.process.stdout)], daemon=True
        ).start()

    def save(self, name, text):
        """As many editors do: a new file takes the place of the old."""
        (self.folder / "saving").write_text(text)
        os.replace(self.folder / "saving", self.folder / name)

    def json(self):
        return json.loads(self.lines.get(timeout=90))

    def text(self):
        return "".join(
            iter(
                lambda: line if "Watching" not in (line := self.lines.get(timeout=90)) else None,
                None,
            )
        )


@pytest.fixture
def watching(tmp_path):
    (tmp_path / "cards").mkdir()
    (tmp_path / "cards/cards.csv").write_text("id,points\na,1\nb,1\n")
    (tmp_path / "base.yaml").write_text(BASE)
    (tmp_path / "mine.yaml").write_text("extends: base.yaml\n")
    yield (watching := Watching(tmp_path))
    try:
        watching.process.send_signal(signal.SIGTERM)
        assert watching.process.wait(30) == 130
    finally:
        watching.process.kill()


def test_validate_follows_bases_and_tables_through_mistakes(watching):
    watching.start("validate mine.yaml --json")
    assert watching.json()["ok"]
    watching.save("cards/cards.csv", "id,points\na,one\n")
    result = watching.json()
    assert (result["ok"], result["watch"]["files"]) == (False, ["cards/cards.csv"])
    assert [found["code"] for found in result["watch"]["new"]] == ["bad-value"]
    watching.save("base.yaml", BASE.replace("cards.csv", "later.csv"))
    assert [found["code"] for found in watching.json()["watch"]["new"]] == ["missing-file"]
    watching.save("cards/later.csv", "id,points\na,1\nb,1\n")
    result = watching.json()
    assert result["ok"]
    assert [found["code"] for found in result["watch"]["gone"]] == ["missing-file"]


def test_validate_follows_pictures(watching):
    watching.save("mine.yaml", "extends: base.yaml\ndisplay: {pictures: {Card: 'art/{id}.png'}}\n")
    watching.start("validate mine.yaml --json")
    assert "missing-picture" in [found["code"] for found in watching.json()["diagnostics"]]
    (watching.folder / "art").mkdir()
    watching.save("art/b.png", "")
    assert [found["code"] for found in watching.json()["watch"]["gone"]] == ["missing-picture"]
    (watching.folder / "art/b.png").unlink()
    assert [found["code"] for found in watching.json()["watch"]["new"]] == ["missing-picture"]


def test_test_notices_new_files_and_names_what_changed(watching):
    watching.save("mine.tests.yaml", TEST.format("one point", 1))
    watching.start("test mine.yaml")
    assert "1 passed, 0 failed" in watching.text()
    watching.save("mine.more.tests.yaml", TEST.format("two points", 2))
    assert "new: p0's score: expected 2, but it is 1 in the test `two points`" in watching.text()
    watching.save("cards/cards.csv", "id,points\na,2\nb,2\n")
    text = watching.text()
    assert "cards/cards.csv changed" in text
    assert "gone: p0's score: expected 2, but it is 1 in the test `two points`" in text
    assert "new: p0's score: expected 1, but it is 2 in the test `one point`" in text


def test_simulate_keeps_its_deals_and_rewrites_its_own_file(watching):
    watching.start("simulate mine.yaml --games 20 --out games.csv --json")
    first = watching.json()
    watching.save("mine.yaml", "extends: base.yaml\nplayers: [\n")
    assert watching.json()["ok"] is False
    watching.save("mine.yaml", "extends: base.yaml\nscoring: {categories: {cards: 3 * value}}\n")
    result = watching.json()
    assert result["seed"] == first["seed"]
    moved = {f["name"]: (f["from"], f["to"]) for f in result["watch"]["figures"]}
    assert moved["points for cards"] == (1, 3)
    assert "diagnostics" not in result


def test_compare(watching):
    watching.start("compare base.yaml mine.yaml --games 20")
    watching.text()
    watching.save("mine.yaml", "extends: base.yaml\nscoring: {categories: {cards: 3 * value}}\n")
    assert ": 0 → 2\n" in watching.text().partition("Since the last run:")[2]


def test_what_no_edit_could_mend_ends_it():
    assert cli("validate", "finspn", "--watch").exit_code == 1
    assert cli("validate", "pig", "--watch", "--coverage", "--playouts", "0").exit_code == 2
