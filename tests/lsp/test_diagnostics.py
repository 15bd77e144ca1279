import unicodedata

import pytest

from lsp_client import Editor
from support import cli_json


def change(editor, name, *pairs):
    text = editor.text(name)
    for old, new in zip(pairs[::2], pairs[1::2], strict=True):
        assert old in text
        text = text.replace(old, new, 1)
    editor.write(name, text)
    return editor.diagnostics(name)


def marked(editor, name, diagnostics):
    return [(found["code"], editor.covered(name, found["range"])) for found in diagnostics]


@pytest.mark.parametrize("name", ["market.yaml", "rich.yaml", "cards.csv", "market.tests.yaml"])
def test_good_files_have_none(editor, name):
    assert change(editor, name) == []


def test_they_are_those_of_validate_and_go_when_mended(editor):
    good = editor.text("market.yaml")
    found = change(editor, "market.yaml", "offer turn", "offer trun", "+= 2", "+= me.hand")
    (editor.folder / "market.yaml").write_text(editor.text("market.yaml"), encoding="utf-8")
    expected = cli_json("validate", str(editor.folder / "market.yaml"), status=1)["diagnostics"]
    assert len(expected) == 2
    assert [(d["code"], d["range"]["start"]["line"] + 1, d["message"]) for d in found] == [
        (d["code"], d["line"], f"{d['message']}\nhint: {d['hint']}") for d in expected
    ]
    editor.write("market.yaml", good)
    assert editor.diagnostics("market.yaml") == []


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16", "utf-32"])
def test_columns_in_each_encoding_with_split_letters_and_windows_lines(folder, encoding):
    with Editor(folder, encoding) as editor:
        assert editor.capabilities["positionEncoding"] == encoding
        text = editor.text("market.yaml").replace("売った", "ガガ é 👨‍👩‍👧").replace("\n", "\r\n")
        editor.write("market.yaml", "\ufeff" + unicodedata.normalize("NFD", text))
        found = change(editor, "market.yaml", "; gain(", "; gaim(")
        assert marked(editor, "market.yaml", found) == [("unknown-name", "gaim")]
        hover = editor.ask("hover", "market.yaml", "gaim(card.‸値段")
        assert editor.covered("market.yaml", hover["range"]) == "値段"


SLIPS = {
    "half a statement above": (
        "        run card.power",
        "        if me.coins >\n        run card.power",
    ),
    "half a head": ("card.値段 > 0\n", "card.値段 >\n"),
    "an open bracket": ("; gain(card.値段)", "; gain(card.値段"),
    "an open text": ('{card}"; gain(card.値段)', "{card}"),
    "half a key": ("  tip:", "  bonu\n  tip:"),
    "half a section": ("scoring:", "inva\nscoring:"),
    "no colon": ("effects:", "effects"),
    "an open brace": ("starts_with: all}", "starts_with: all"),
    "an open quote": ("name: 市場", 'name: "市場'),
    "a tab": ("  tip:", "\ttip:"),
    "an indent": ("  coins: 0", "   coins: 0"),
    "a wide colon": ("  tip: ", "  tip："),
    "a key twice": ("  tip:", "  tip: stop\n  tip:"),
    "a wrong shape": ("    next: trade", "    next: trade\n    turns: 3"),
    "a control character": ("  tip:", "  tip\x0c:"),
}


@pytest.mark.parametrize("slip", SLIPS)
def test_a_slip_hides_no_other_error_and_causes_none(editor, slip):
    others = "emit payday", "emit paydya", "wealth: me.worth(0)", "wealth: me.hand"
    found = marked(editor, "market.yaml", change(editor, "market.yaml", *SLIPS[slip], *others))
    assert ("unknown-name", "paydya") in found
    assert ("wrong-type", "hand") in found
    assert len(found) == 3


def test_a_bad_row_hides_no_other(editor):
    found = change(editor, "cards.csv", "mochi,餅", 'mochi,"餅', "🍣 寿司,rice", "🍣 寿司,rcie")
    assert sorted(marked(editor, "cards.csv", found)) == [("table", '"'), ("unknown-name", "rcie")]


def test_an_unsaved_base_or_table_updates_its_variant(editor):
    assert change(editor, "rich.yaml") == []
    good = editor.text("market.yaml")
    editor.write("market.yaml", good.replace("amount", "sum_"))
    assert marked(editor, "rich.yaml", editor.diagnostics("rich.yaml", bool)) == [
        ("unknown-name", "amount")
    ]
    editor.close("market.yaml")
    editor.diagnostics("rich.yaml", lambda found: not found)
    change(editor, "cards.csv", "sushi,", "sashimi,")
    assert "sushi" in editor.diagnostics("rich.yaml", bool)[0]["message"]


def test_a_table_saved_by_another_program(editor):
    assert change(editor, "market.yaml") == []
    table = editor.folder / "cards.csv"
    table.write_text(editor.text("cards.csv").replace("魚,3", "魚,three"), encoding="utf-8")
    editor.notify("workspace/didChangeWatchedFiles", changes=[{"uri": table.as_uri(), "type": 2}])
    assert marked(editor, "cards.csv", editor.diagnostics("cards.csv", bool)) == [
        ("bad-value", "three")
    ]


def test_after_a_pause_games_are_played_and_tests_run(folder):
    with Editor(folder, thorough=True) as editor:
        assert change(editor, "market.tests.yaml", "coins: 5", "coins: 7") == []
        found = editor.diagnostics("market.tests.yaml", bool)
        assert marked(editor, "market.tests.yaml", found) == [("test-failed", "7")]
        editor.close("market.tests.yaml")
        change(editor, "market.yaml", "+= 2", "+= 2 // (count(players) - 3)")
        assert editor.diagnostics("market.yaml", bool)[0]["code"] == "divide-by-zero"


FIXES = {
    "a misspelling": ("market.yaml", "; gain(", "; gian("),
    "a key": ("market.yaml", "turns:", "turn:"),
    "a cell": ("cards.csv", "🍣 寿司,rice", "🍣 寿司,rcie"),
    "a key of a test": ("market.tests.yaml", "expect:", "expcet:"),
    "whose it is": ("market.yaml", "until: me.coins", "until: coins"),
    "another language's type": ("market.yaml", "name: text", "name: string"),
    "a colon": ("market.yaml", "effects:", "effects"),
    "a brace": ("market.yaml", "starts_with: all}", "starts_with: all"),
    "an indent": ("market.yaml", "  coins: 0", "   coins: 0"),
    "a wide character": ("market.yaml", "+= 2", "+= ２"),
    "a verb": ("market.yaml", "offer turn", "turn"),
}


@pytest.mark.parametrize("fix", FIXES)
def test_a_hint_is_a_quick_fix(editor, fix):
    name, good, bad = FIXES[fix]
    before = editor.text(name)
    [found] = change(editor, name, good, bad)
    actions = editor.ask("codeAction", name, range=found["range"], context={"diagnostics": [found]})
    assert editor.edited(actions[0]["edit"]) == {editor.folder / name: before}


OTHERS = {
    "compose.yaml": "name: shop\nservices:\n  web: {extends: base}\n",
    "openapi.yaml": "openapi: 3.0.0\ninfo: {}\npaths: {}\ncomponents: {}\n",
    "buildspec.yml": "version: 0.2\nphases:\n  build: {}\n",
    "lint.yaml": "extends: default\nrules: {}\n",
    "eslintrc.yml": "extends: compose.yaml\n",
    "team.yaml": "name: Reds\nplayers:\n  - name: A\n",
    "api.tests.yaml": "tests:\n  - get: /\n",
    "broken.yaml": "a: [\n",
    "sales.csv": "id,name\n1,2,3\n",
}


def test_it_stays_out_of_other_files(editor):
    for name, text in OTHERS.items():
        at = editor.write(name, text)
        assert editor.ask("completion", name, at) is None
        assert editor.ask("semanticTokens/full", name) is None
    assert change(editor, "market.yaml") == []
    assert not {path.name for path in editor.published} & OTHERS.keys()
