import json
import re
import shutil
from pathlib import Path
from urllib.parse import urlparse
from urllib.request import url2pathname
from xml.etree import ElementTree

import pytest

import boardwright
from boardwright.files.document import load_document
from support import BUNDLED, bundled, cli, cli_json
from validation.kit import GAME, changed, said, seeded_game, write


def test_a_new_game_works_and_names_a_schema_that_is_there():
    assert cli_json("new", "mine")["path"] == "mine.yaml"
    assert cli("validate", "mine.yaml", "--strict").exit_code == 0
    text = Path("mine.yaml").read_text("utf-8")
    address = re.match(r"# yaml-language-server: \$schema=(\S+)\n", text)[1]
    schema = json.loads(Path(url2pathname(urlparse(address).path)).read_text("utf-8"))
    assert "phases" in schema["properties"]


@pytest.mark.parametrize("base", ["finspan", "louis14", "pig", "tic_tac_toe", "game.yaml"])
def test_every_example_in_a_new_variant_works(base):
    write(GAME)
    Path("my: variants").mkdir()
    name = "my: variants/a #1.yaml"
    assert cli("new", name, "--from", base).exit_code == 0
    untouched, original = load_document(name).meaning, load_document(base).meaning
    assert untouched | {"name": ""} == original | {"name": ""}
    head, mark, examples = Path(name).read_text("utf-8").partition("\n## ")
    assert said(head + mark + examples.replace("\n# ", "\n"), name, players=2) == []
    assert load_document(name).meaning["scoring"] != original["scoring"]


def test_new_never_overwrites_and_leaves_nothing_behind():
    write("mine", "mine.yaml")
    for arguments in ["mine.yaml"], ["mine"], ["nowhere/a.yaml"], ["a.yaml", "--from", "pgi"]:
        assert cli("new", *arguments).exit_code == 1
    assert [(path.name, path.read_text()) for path in Path().iterdir()] == [("mine.yaml", "mine")]


@pytest.mark.parametrize("name", BUNDLED)
def test_what_is_shown_plays_identically(name):
    write(cli("show", name).stdout, "shown.yaml")
    games = boardwright.load("shown.yaml", backend="python"), bundled(name, backend="python")
    assert "extends" not in games[0]._compiled.document.meaning
    assert games[0]._compiled.document.fingerprint == games[1]._compiled.document.fingerprint
    shown, original = (game.new_state(5).playout(5) for game in games)
    assert (shown.decisions, shown.categories) == (original.decisions, original.categories)
    assert shown.view(0) == original.view(0)


def test_shown_json_is_the_merged_document_and_a_game_too():
    write(GAME, "base.yaml")
    shown = cli_json("show", write("extends: base.yaml\nformulas: {wealth: 2 * value}"))
    assert shown["formulas"] == {"wealth(p Player)": "2 * (p.coins + count(p.basket))"}
    assert shown["components"]["Card"]["items"]["apple"]["points"] == 1
    assert seeded_game(write(json.dumps(shown), "shown.yaml")) == seeded_game("game.yaml")


def test_show_writes_settings_in():
    write(cli("show", write(GAME), "--set", "rounds=4", "--players", 3).stdout, "shown.yaml")
    assert seeded_game("shown.yaml") == seeded_game("game.yaml", players=3, options={"rounds": 4})


def test_the_graph_as_json():
    graph = cli_json("graph", write(GAME))
    assert [tuple(node.values()) for node in graph["nodes"]] == [
        ("setup", False),
        ("market", True),
        ("end", False),
    ]
    assert graph["edges"] == [
        {"from": "setup", "to": "market", "if": None},
        {"from": "market", "to": "market", "if": "round < rounds"},
        {"from": "market", "to": "end", "if": None},
    ]


TITLE = '<b>"Fish" &amp; \\N 魚'
CONDITION = '"<i>|\\" != "]&lt;"'
AWKWARD = changed(
    "name: Market", f"name: '{TITLE}'", "{to: end}", f"{{if: '{CONDITION}', to: end}}"
)


def test_mermaid_keeps_text_as_text():
    lines = cli("graph", write(AWKWARD)).stdout.splitlines()
    (label,) = re.fullmatch(r'  n1 -->\|"([^"<>|&\]]*)"\| n2', lines[-1]).groups()
    assert re.sub(r"#(\d+);", lambda code: chr(int(code[1])), label) == CONDITION


@pytest.mark.skipif(not shutil.which("dot"), reason="Graphviz is not installed")
def test_a_picture_keeps_text_as_text():
    assert cli("graph", write(AWKWARD), "--out", "graph.svg").exit_code == 0
    texts = ElementTree.parse("graph.svg").iter("{http://www.w3.org/2000/svg}text")
    assert {TITLE, CONDITION, "market", "end"} <= {text.text.strip() for text in texts}


def test_without_graphviz_only_pictures_fail(monkeypatch):
    monkeypatch.setenv("PATH", "")
    assert "install Graphviz" in cli("graph", "pig", "--out", "pig.png").stderr
    assert cli("graph", "pig", "--out", "pig.dot").exit_code == 0
    assert [path.name for path in Path().iterdir()] == ["pig.dot"]
    assert Path("pig.dot").read_text() == cli("graph", "pig", "--format", "dot").stdout
    assert cli("graph", "pig", "--out", "pig.dot").exit_code == 1
    assert cli("graph", "pig", "--out", "pig.doc").exit_code == 2
