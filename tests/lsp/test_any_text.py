import random

import pytest
from lsprotocol.types import SetTraceParams, TraceValue

from boardwright.files.bundled import bundled_games
from boardwright.lsp.server import Server
from boardwright.lsp.text import WORD
from boardwright.lsp.workspace import Workspace
from lsp_client import CURSOR
from lsp_exercises import ask_everything, copy_game, declarations, faults_in_play, rename, type_in

PIECES = [
    *":-[]{}()\"'#|>&*!,.\t\r\0\x0c\x85\u2028\ufeff\ud83d🐟゙ ",
    "\n",
    "\n  ",
    ": ",
    "value",
    "---\n",
    " do ",
    "remove",
    "[" * 300,
    "(" * 300,
    "a." * 400,
]


@pytest.mark.parametrize(("game", "step"), [("pig", 15), ("harbour", 400), ("finspan-pearls", 150)])
def test_typing_a_game_in(editor, game, step):
    type_in(editor, copy_game(game, editor.folder), step)


@pytest.mark.parametrize("name", ["market.yaml", "rich.yaml", "cards.csv", "market.tests.yaml"])
def test_mangled_text(editor, name):
    chance, good = random.Random(name), editor.text(name)
    for _ in range(25):
        text = good
        for _ in range(chance.randint(1, 3)):
            at = chance.randrange(len(text))
            text = text[:at] + chance.choice(PIECES) + text[at + chance.choice([0, 0, 1, 9]) :]
        ask_everything(editor, name, editor.write(name, text[: at + 1] + CURSOR + text[at + 1 :]))
    ask_everything(editor, name, {"line": 10_000, "character": 10_000})
    editor.write(name, good)
    assert editor.diagnostics(name) == []


@pytest.mark.parametrize("game", bundled_games())
def test_every_word_of_a_games_code_has_a_meaning(game):
    """A construct that the index misses would be left behind by a rename."""
    checked = Workspace().check(bundled_games()[game].resolve())
    known = {
        (found.at.path.name, found.at.line, found.at.column + k)
        for found in checked.index
        for k in range(found.at.length)
    }
    missed = []
    for part in checked.parts(checked.root, checked.mender):
        for word in WORD.finditer(part.scalar.text):
            span = part.scalar.span_at(word.start())
            if (span.source.name.rpartition("/")[2], span.line, span.column) not in known:
                missed.append(f"{span} {word[0]}")
    assert [word for word in missed if not word.endswith(" all")] == []


def test_renaming_in_finspan(editor):
    """`young` is also a formula, a variable, a word and a label, and rule tests use all five."""
    name = copy_game("finspan", editor.folder)
    at = declarations(editor, name)["effects young"]
    assert rename(editor, name, at, "新しい名前") == []
    tests, faults = faults_in_play(editor.folder / name)
    assert tests > 100
    assert faults == []


SHARED_WORDS = """\
players: 2
enums: {Good: [wood, brick], Land: [wood, brick, sea]}
table: {stock: int per Good}
formulas:
  total: sum(stock[g] for g in wood..brick)
phases:
  play:
    do: |
      for g in wood..brick
        stock[g] += total
    next: end
"""


@pytest.mark.parametrize("place", ["for g in wo‸od..brick)", "for g in wo‸od..brick\n"])
def test_a_word_that_only_its_use_settles_leads_to_that_meaning(editor, place):
    editor.write("goods.yaml", SHARED_WORDS)
    (editor.folder / "goods.yaml").write_text(SHARED_WORDS)
    assert editor.diagnostics("goods.yaml") == []
    assert "Good" in str(editor.ask("hover", "goods.yaml", place))


def test_a_notification_leaves_nothing_behind():
    protocol = Server().link.protocol
    protocol._handle_notification("$/setTrace", SetTraceParams(TraceValue.Off))
    assert not protocol._request_futures
