"""A `display` section from the release that brought it in."""

from pathlib import Path

import pytest

import boardwright
from boardwright.api import compiled
from boardwright.display.faces import faces_of
from support import cli


@pytest.fixture(autouse=True)
def _beside_the_samples(monkeypatch):
    monkeypatch.chdir(Path(__file__).with_name("display"))


def test_it_validates_and_its_record_replays():
    assert cli("validate", "fair.yaml", "--strict", "--playouts", "2").exit_code == 0
    record = Path("fair.record.json").read_text("utf-8")
    assert boardwright.load("fair.yaml").load_state(record).is_over


def test_it_still_says_and_shows_the_same():
    game = boardwright.load("fair.yaml")
    faces, kinds = faces_of(game), compiled(game).rules.symbols.kinds
    clown, bear, drum, flag = map(faces.face, kinds["Card"].items.values())
    assert "Take 1 coin." in clown["summary"] and "3 m" in clown["summary"]
    assert "Tip North Gate or south." in bear["summary"]
    assert "When another player gets paid: Take 2 coins. +1 to your luck." in drum["summary"]
    assert "A lucky coin, or 2." in flag["summary"]
    assert (bear["colour"], bear["picture"]) == ("#b784a7", None)
    assert faces.looks.pictures[clown["picture"]].name == "clown.svg"
    assert faces.looks.layout(kinds["Stall"]).rows == [["north", None], [None, "south"]]
    assert faces.looks.label(kinds["Plot"].items["plot_2_3"]) == "b3"
