"""docs/diagnostics.md lists every code, and its examples and their mends are true."""

import ast
import re
import shlex

import pytest

from support import ROOT, cli
from validation.kit import only, said, write

PAGE = (ROOT / "docs" / "diagnostics.md").read_text("utf-8")
SECTIONS = dict(re.findall(r"^### `(.*?)`\n(.*?)(?=^##|\Z)", PAGE, re.MULTILINE | re.DOTALL))
# The functions that take a code, and where it stands among their arguments.
TAKERS = {
    "Diagnostic": 0,
    "error": 0,
    "warning": 0,
    "remark": 0,
    "warn": 0,
    "fault": 0,
    "fail_if": 1,
}


def blocks(text):
    return re.findall(r"^```(\w+)(?: file=(\S+))?\n(.*?)^```", text, re.MULTILINE | re.DOTALL)


def codes_in_the_source():
    for path in (ROOT / "engine").rglob("*.py"):
        for call in ast.walk(ast.parse(path.read_text("utf-8"))):
            if isinstance(call, ast.Call):
                at = TAKERS.get(getattr(call.func, "id", None) or getattr(call.func, "attr", None))
                code = call.args[at] if at is not None and len(call.args) > at else None
                if isinstance(code, ast.Constant) and re.fullmatch(r"[a-z-]+", str(code.value)):
                    yield code.value


def test_every_code_is_listed():
    in_the_table = re.findall(r"^\| `([a-z-]+)` \| .+ \| .+ \|$", PAGE, re.MULTILINE)
    assert sorted([*SECTIONS, *in_the_table]) == sorted(set(codes_in_the_source()))
    assert re.findall(r"\[([a-z-]+)\]\(#\1\)", PAGE) == list(SECTIONS)


def side(diff, mark):
    text = "".join(line[1:] for line in diff.splitlines(keepends=True) if line[0] in " " + mark)
    return text if "extends:" in text else f"extends: base.yaml\n{text}"


@pytest.mark.parametrize("code", SECTIONS)
def test_the_example_gives_its_message_and_the_mend_gives_none(code):
    for _, file, text in blocks(PAGE):
        if file in ("base.yaml", "other.yaml"):
            write(text, file)
            if file == "other.yaml":
                break
    output = ""
    for language, file, text in blocks(SECTIONS[code]):
        if file:
            write(text, file)
        elif language == "diff":
            found = only(side(text, "-"), "mine.yaml", playouts=5, seed=1)
            output = f"{found.severity}[{found.code}]: {found.message}\n  hint: {found.hint}\n"
            assert said(side(text, "+"), "mine.yaml", playouts=5, seed=1) == []
        elif language == "text":
            assert output == text
        else:
            command, _, shown = text.partition("\n")
            result = cli(*shlex.split(command, comments=True)[2:])
            assert result.exit_code == command.endswith("# exits 1")
            assert shown in (output := result.output)
    assert f"[{code}]" in output
