import re
import shutil

import pytest

from support import ROOT

FAIR = "fair.yaml"


@pytest.fixture
def dressed(editor):
    shutil.copy(ROOT / "tests/compat/display" / FAIR, editor.folder)
    return editor


@pytest.mark.parametrize(
    "at",
    [
        "  e‸arn(n int)",
        "earn(‸n int)",
        "tip(st‸alls set",
        "    p‸ick: choose",
        "options: {pr‸ize",
        "[red, m‸auve]",
        "  C‸ard:\n    fields",
        "s‸ize: int",
        "      fl‸ag: {hue",
        "{d‸ark: false",
        "items: {n‸orth",
        "[a‸nn, bo]",
        "  d‸eck: {zone",
        "    p‸itch: choose",
        "{w‸ealth: me",
        "luck(‸p Player",
    ],
)
def test_renaming_follows_a_name_into_display(dressed, at):
    old = dressed.covered(FAIR, dressed.ask("prepareRename", FAIR, at))
    assert re.search(rf"\b{old}\b", dressed.text(FAIR).partition("\ndisplay:")[2])
    (text,) = dressed.edited(
        dressed.ask("rename", FAIR, at, newName="Zed" if old == "Card" else "zed")
    ).values()
    assert text.replace("Zed", "zed") == re.sub(rf"\b{old}\b", "zed", dressed.text(FAIR))


@pytest.mark.parametrize(
    ("old", "new", "offered"),
    [
        ("labels: {pitch", "labels: {Stall.‸pitch", {"north", "south", "dark", "day"}),
        ("left: [cost]", "left: [c‸ost]", {"cost", "size"}),
        ("ann: teal", "ann: t‸eal", {"red", "gold"}),
    ],
)
def test_completion(dressed, old, new, offered):
    dressed.write(FAIR, dressed.text(FAIR).replace(old, new.replace("‸", "")))
    found = dressed.ask("completion", FAIR, new)
    items = found["items"] if isinstance(found, dict) else found
    assert offered <= {item["label"] for item in items}
