"""Rules files as people write and save them."""

import os
import subprocess
import sys
import unicodedata

import pytest
import yaml

from boardwright.diagnostics import RulesError, Source
from boardwright.files.nodes import to_plain
from boardwright.files.yaml import reader as yaml_reader
from support import cli
from validation.kit import GAME, changed, only, pointed_at, said, seeded_game, write

JAPANESE = """\
name: 釣り「大会」：決勝！
players: [太郎, 花子]
enums:
  色: [赤, 青]
components:
  魚:
    fields: {名前: text, 点: int, 体色: 色}
    items:
      マグロ: {名前: 本マグロ（大）, 点: 3, 体色: 赤}   # 全角のコメント：３点
      鲤鱼: {名前: 鲤鱼，很大, 点: 1, 体色: 青}
table:
  海: {zone: 魚, starts_with: all}
player:
  かご: {zone: 魚}
phases:
  釣り:
    do: |
      each
        choose 獲物 in 海 where 獲物.体色 == 赤 or count(海) == 1
          log "{me}、釣れた！"
          move 獲物 to me.かご
    next: end
scoring:
  categories:
    釣果: sum(f.点 for f in me.かご)
"""


@pytest.fixture(params=["CSafeLoader", "SafeLoader"])
def either_loader(request, monkeypatch):
    if not hasattr(yaml, request.param):
        pytest.skip("this PyYAML has no libyaml")
    monkeypatch.setattr(yaml_reader, "LOADER", getattr(yaml, request.param))


def plain(text):
    return to_plain(yaml_reader.read_yaml(Source("a.yaml", text)))


@pytest.mark.parametrize("word", ["on", "no", "010", "1:30", "2024-13-45", "1e3", ".inf", "0x1F"])
def test_yaml_guesses_nothing(word):
    assert plain(f"on: {word}") == {"on": word}


def test_a_leading_zero_is_not_octal_and_no_can_be_a_name():
    text = changed("[red, blue]", "[red, blue, no, on]", "3, colour: red", "010, colour: no")
    game = seeded_game(write(text))
    assert game == seeded_game(write(text.replace("010", "10")))


def test_merge_keys_and_aliases():
    text = "a: &a {x: 1, y: 2}\nb: &b {y: 3, z: 4}\nc: {<<: [*a, *b], x: 5}"
    assert plain(text)["c"] == {"x": "5", "y": "2", "z": "4"}


SAVED = {
    "BOM": lambda text: text.encode("utf-8-sig"),
    "CRLF": lambda text: text.replace("\n", "\r\n").encode(),
    "CR": lambda text: text.replace("\n", "\r").encode(),
    "UTF-16 and CRLF": lambda text: text.replace("\n", "\r\n").encode("utf-16"),
    "UTF-16 BE": lambda text: ("\ufeff" + text).encode("utf-16-be"),
    "UTF-16 with no BOM": lambda text: text.encode("utf-16-le"),
    "decomposed": lambda text: unicodedata.normalize("NFD", text).encode(),
    "trailing spaces": lambda text: text.replace("\n", "  \n").encode(),
    "tabs on blank lines": lambda text: text.replace("\n", "\n\t\n").encode(),
    "no last newline": lambda text: text.rstrip().encode(),
    "document marks": lambda text: f"---\n{text}...\n".encode(),
    "indents of four": lambda text: text.replace("  ", "    ").encode(),
}


@pytest.mark.parametrize("form", SAVED)
def test_saved_forms_give_the_same_game(form):
    assert seeded_game(write(SAVED[form](JAPANESE))) == seeded_game(write(JAPANESE))


def test_japanese_and_chinese_names():
    log, categories, _ = seeded_game(write(JAPANESE))
    assert categories == {"釣果": [3, 1]}
    assert "太郎、釣れた！" in log


def test_the_caret_lines_up_under_wide_characters():
    found = only(changed("獲物.体色", "獲物.体の色", text=JAPANESE))
    line, carets = str(found).split("\n")[1:3]
    before = line[: line.index("体の色")]
    assert carets.index("^") == len(before.encode("cp932"))  # where a wide letter has two bytes
    assert carets.count("^") == 6
    assert found.hint == "did you mean `体色`?"


@pytest.mark.parametrize("encoding", ["shift_jis", "gbk"])
def test_other_encodings_say_how_to_save(encoding):
    found = only(changed("A turn has ended", "手番終了").encode(encoding))
    assert (found.code, found.line) == ("encoding", 46)
    assert "UTF-8" in found.hint


def test_a_key_given_twice_shows_both_places():
    found = only(changed("  round: 0\n", "  round: 0\n  round: 1\n"))
    assert (found.code, found.line, found.notes[0].span.line) == ("duplicate", 17, 16)


TRAPS = [
    ("  coins: 0", "\tcoins: 0", "odd-character", "\tcoins", "tab"),
    ("        offer", "        \toffer", "odd-character", "\toffer", "tab"),
    ("  coins: 0", "\u3000coins: 0", "odd-character", "\u3000coins", "ideographic space"),
    ("  coins: 0", "\u00a0\u00a0coins: 0", "odd-character", "\u00a0\u00a0coins", "no-break"),
    ("  coins: 0", "  coins：0", "odd-character", "：0", "fullwidth colon"),
    ("  coins: 0", "  coins:\u30000", "odd-character", "\u30000", "ideographic space"),
    ("  coins: 0", "  coins: ３", "odd-character", "３", "type `3`"),
    ("  coins: 0", "  co\u200bins: 0", "odd-character", "\u200bins", "invisible"),
    ("[red, blue]", "[red，blue]", "odd-character", "，blue", "type `,`"),
    ("points: 1, ", "points: 1，", "odd-character", "，colour", "type `,`"),
    ("players: 2..3", "players: ２..3", "odd-character", "２", "type `2`"),
    ("emit payday", "log “hello”", "odd-character", "“hello", 'type `"`'),
    ("+= amount", "+= amount × 2", "odd-character", "× 2", "type `*`"),
    ("points: 1,", "points:1,", "yaml", ":1,", "`points: 1`"),
    ("points: 1,", "points 1,", "yaml", "points 1", "has no `:`"),
    ("  coins: 0", "  coins:0", "yaml", ":0", "`coins: …`"),
    ("  coins: 0", "  coins 0", "yaml", " 0", "`coins: …`"),
    ("ability: earn(1)", "ability: earn(max(1, 2))", "yaml", "earn(max", "needs quotes"),
    ("earn(2)", "earn([1, 2][0])", "yaml", "[1, 2]", "needs quotes"),
    ("do: round += 1", 'do: log "pick #1"', "syntax", '"pick', "under `|`"),
    ("do: round += 1", 'do: log "round: one"', "yaml", 'log "round', "under `|`"),
    ("do: round += 1", "do: [round += 1]", "wrong-shape", "[round", "under `|`"),
    ("until: me.turns_taken == round", "until: ! me.basket", "yaml", "! me", "`not`"),
    ("      do: |", "      do:", "yaml", "me.turns_taken += 1", "write `|`"),
    ("      do: |", "      do: >", "yaml", "me.turns_taken += 1", "write `|`"),
    ("copies: 6}", "copies: 6", "yaml", "{points: 1", "`}` is missing"),
    ("  coins: 0", "   coins: 0", "indent", "coins", "2 spaces, not 3"),
    ("  market:", "   market:", "indent", "market", "2 spaces, not 3"),
    ("    turns:", "      turns:", "indent", "turns", "4 spaces, not 6"),
    ("  categories:", "    categories:", "indent", "categories", "2 spaces, not 4"),
    ("formulas:", "  formulas:", "indent", "formulas", "margin"),
    ("        offer", "         offer", "indent", "offer", "8 spaces, not 9"),
    ("        me.turns", "       me.turns", "indent", "me.turns", "8 spaces, not 7"),
    ("        me.turns", "          me.turns", "indent", "me.turns", "8 spaces, not 10"),
]


@pytest.mark.parametrize(("old", "new", "code", "place", "words"), TRAPS)
@pytest.mark.usefixtures("either_loader")
def test_traps(old, new, code, place, words):
    found = only(changed(old, new), players=2)
    assert found.code == code, found
    assert pointed_at(found).startswith(place), found
    assert words in str(found)


def test_each_cut_piece_of_code_is_one_error():
    text = changed("earn(1)", "earn(max(1, 2, 3))", "earn(2)", "earn(max(2, 3))")
    assert [found.line for found in said(text)] == [12, 13]


@pytest.mark.usefixtures("either_loader")
def test_every_yaml_mistake_is_reported_in_one_run():
    text = changed(
        "[red, blue]", "[red, blue", "  coins: 0", "   coins: 0", "  fruit:", "  fruit: a:"
    )
    assert [found.line for found in said(text)] == [6, 19, 55]


@pytest.mark.parametrize(
    "style",
    [
        "p.coins +\n    count(p.baskett)",
        "'p.coins +\n\n    count(p.baskett)'",
        '"p.coins \\u002b \\\n    count(p.baskett)"',
        "|\n    p.coins  # p.baskett\n      + count(p.baskett)",
        ">-\n    p.coins +\n    count(p.baskett)",
    ],
)
@pytest.mark.usefixtures("either_loader")
def test_positions_inside_every_style_of_scalar(style):
    found = only(changed("p.coins + count(p.basket)", style), players=2)
    assert pointed_at(found).startswith("baskett)")


@pytest.mark.usefixtures("either_loader")
def test_nesting_and_aliases_are_capped():
    chain = "".join(f"a{n + 1}: &a{n + 1} [*a{n}, *a{n}, *a{n}]\n" for n in range(20))
    for text in "a0: &a0 x\n" + chain, "[" * 5000:
        with pytest.raises(RulesError, match="limit"):
            plain(text)


def test_a_file_cannot_run_python(tmp_path):
    found = only(GAME + "doc: !!python/object/apply:os.mkdir [made]\n")
    assert found.code == "yaml"
    assert not (tmp_path / "made").exists()


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("", "empty"),
        ("# soon\n", "empty"),
        (f"```yaml\n{GAME}```\n", "backticks"),
        ("just words", "`name: value`"),
        ("- a\n- b\n", "a list"),
        (GAME + "---\n" + GAME, "second document"),
        ("game: pig\ntests: {}\n", "boardwright test"),
        ("format: 2\n" + GAME, "upgrade"),
        (b"PK\x03\x04", "not a text file"),
    ],
)
@pytest.mark.usefixtures("either_loader")
def test_files_that_are_not_rules(text, words):
    assert words in str(only(text))


def test_a_console_that_lacks_the_letters():
    def run(*arguments):
        command = [sys.executable, "-m", "boardwright", *arguments]
        environment = os.environ | {"PYTHONIOENCODING": "cp1252"}
        return subprocess.run(command, env=environment, capture_output=True)

    result = run("validate", write(changed("獲物.体色", "獲物.体の色", text=JAPANESE)))
    assert (result.returncode, b"error[unknown-name]" in result.stderr) == (1, True)
    assert "釣果" in run("show", write(JAPANESE)).stdout.decode("utf-8")


def test_messages_cannot_steer_a_terminal():
    result = cli("validate", write(changed("to: end", 'to: "\\e[2Jend\\u202e"')))
    assert result.exit_code == 1
    assert "\x1b" not in result.output and "\u202e" not in result.output


@pytest.mark.parametrize(
    "written",
    [
        "&coins me.coins + 1",
        '&coins   "me.coins + 1"',
        "&coins |\n  me.coins + 1",
        "&coins  # coins\n  me.coins + 1",
    ],
)
def test_places_in_a_value_do_not_count_its_anchor(written):
    source = Source("a.yaml", f"first: {written}\nblank: &none\nlast: *coins\n")
    root = yaml_reader.read_yaml(source)
    span = root.get("last").span_at(3)
    assert source.lines[span.line - 1][span.column - 1 :].startswith("coins + 1")
    assert not root.get("last").folded and root.get("blank").text == ""
