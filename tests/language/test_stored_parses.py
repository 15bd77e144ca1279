"""Parses are kept between runs, each under its own text."""

import pytest
from lark import Token, Tree

from boardwright import RulesError, load
from boardwright.api import compiled
from boardwright.language.syntax import parser
from boardwright.language.syntax.packing import pack, unpack

EFFECTS = "".join(
    f"  gain{n}: if pot < {n} * (1 + 1) and not done do pot += {n}\n" for n in range(30)
)
RULES = f"""\
players: 1
table: {{pot: 0, done: false}}
effects:
{EFFECTS}phases:
  play: {{do: gain7, next: end}}
scoring: {{categories: {{pot: pot}}}}
"""


def places(node):
    if isinstance(node, Tree):
        ends = [getattr(node.meta, name, None) for name in ("start_pos", "end_pos", "empty")]
        return node.data, ends, [*map(places, node.children)]
    return node if node is None else (node.type, node.value, node.start_pos, node.end_pos)


def test_a_packed_tree_keeps_its_words_and_offsets():
    text = 'if 名前.x[1] > -2\n  may choose c in deck do log "a {c}"; stop\nelse do f(1, 2)\n'
    tree = parser.load_parser().parse(text, start="block")
    assert places(unpack(pack(tree))) == places(tree)
    assert any(isinstance(leaf, Token) for leaf in unpack(pack(tree)).scan_values(bool))


@pytest.fixture
def new_run(tmp_path, monkeypatch):
    """Loads a text as a new process would. Gives the game, and the code that Lark was given."""
    lark = parser.load_parser()
    monkeypatch.setenv("BOARDWRIGHT_CACHE", str(tmp_path / "cache"))

    def run(text):
        parsed, real = [], type(lark).parse
        monkeypatch.setattr(parser, "_trees", [{}, {}])
        monkeypatch.setattr(
            lark, "parse", lambda c, start: parsed.append(c) or real(lark, c, start)
        )
        (tmp_path / "game.yaml").write_text(text)
        return load(tmp_path / "game.yaml", backend="python"), parsed

    return run


def test_only_edited_code_is_parsed_again(new_run):
    first, parsed = new_run(RULES)
    assert len(parsed) > 30
    again, parsed = new_run(RULES)
    assert parsed == []
    assert compiled(again).executor.python_text == compiled(first).executor.python_text
    assert [str(each) for each in again.warnings] == [str(each) for each in first.warnings]
    edited, parsed = new_run(RULES.replace("pot += 7", "pot += 70"))
    assert len(parsed) == 1
    assert list(edited.new_state(1).scores) == [70]


def test_a_mistake_in_stored_code_is_shown_where_the_code_now_stands(new_run):
    new_run(RULES)
    with pytest.raises(RulesError) as problem:
        new_run("# One more line\n" + RULES.replace("done: false", "over: false"))
    found = problem.value.diagnostics[0]
    assert (found.line, found.column) == (5, EFFECTS.index("done") + 1)
