"""Runs the examples in README.md and docs/. A page runs top to bottom in one fresh folder.

What a fenced block means is set by its info string:

    yaml file=NAME   (or any language) is written to that file
    console          each `$ boardwright …` line is run, and must exit with 0, or with N if it ends
                     in `# exits N`; the lines under it must stand together in its output, where a
                     line `...` skips any lines and `...` within a line any text
    python, pycon    are executed, or run as doctests, in one namespace
    yaml             must stand word for word in a bundled game or in a `file=` block of the page
    sh, text         and all others are not run
"""

import doctest
import re
import shlex
import sys
from dataclasses import dataclass
from pathlib import Path

import pytest

from support import ROOT, cli

PAGES = [ROOT / "README.md", ROOT / "CONTRIBUTING.md", *sorted((ROOT / "docs").glob("*.md"))]
# Its examples are mistakes, and tests/validation/ runs them.
OWN_RUNNER = "diagnostics.md"
# These train the same policies, which two workers would each do at once.
TRAIN_FINSPAN = "study.md", "README.md"
FENCE = re.compile(r"^( *)(`{3,})([^`\n]*)\n(.*?)^\1\2 *$", re.MULTILINE | re.DOTALL)


@dataclass
class Block:
    line: int  # of the opening fence
    language: str
    file: str | None
    text: str


def blocks_of(page):
    for match in FENCE.finditer(page):
        indent, _, info, text = match.groups()
        named = re.search(r"\bfile=(\S+)", info)
        yield Block(
            line=page.count("\n", 0, match.start()) + 1,
            language=(info.split() or [""])[0],
            file=named and named[1],
            text=re.sub(f"(?m)^{indent}", "", text),
        )


def squeezed(text):
    return "".join(" ".join(line.split()) + "\n" for line in text.splitlines() if line.strip())


def shows(output, promised):
    pattern = "".join(
        r"(?:.*\n)*?" if line == "..." else ".*".join(map(re.escape, line.split("..."))) + "\n"
        for line in squeezed(promised).splitlines()
    )
    return re.search(f"^{pattern}", squeezed(output), re.MULTILINE) is not None


def run_console(text, where):
    before, *commands = re.split(r"(?m)^\$ ", text.replace("\\\n", " "))
    assert commands and not before.strip(), f"{where}: a console block starts with `$ `"
    for command in commands:
        line, _, promised = command.partition("\n")
        program, *arguments = shlex.split(line, comments=True)
        assert program == "boardwright", f"{where}: put `{program}` in a sh block"
        status = re.search(r"# exits (\d+)\s*$", line)
        result = cli(*arguments)
        told = f"{where}: `{line}` exited with {result.exit_code}, and printed\n{result.output}"
        if result.exit_code != int(status[1] if status else 0):
            pytest.fail(told, pytrace=False)
        if not shows(result.output, promised):
            pytest.fail(f"{told}\nbut the page shows\n{promised}", pytrace=False)


def run_doctest(block, name, namespace):
    test = doctest.DocTestParser().get_doctest(block.text, {}, name, name, block.line)
    test.globs, report = namespace, []
    runner = doctest.DocTestRunner(False, False, doctest.ELLIPSIS | doctest.NORMALIZE_WHITESPACE)
    if runner.run(test, out=report.append, clear_globs=False).failed:
        pytest.fail("".join(report), pytrace=False)


def run_page(name, page):
    blocks, namespace = list(blocks_of(page)), {"__name__": "__main__"}
    wholes = [path.read_text("utf-8") for path in (ROOT / "games").rglob("*.yaml")]
    wholes += [block.text for block in blocks if block.file]
    for block in blocks:
        where = f"{name}:{block.line}"
        if block.file:
            Path(block.file).parent.mkdir(parents=True, exist_ok=True)
            Path(block.file).write_text(block.text, "utf-8")
        elif block.language == "console":
            run_console(block.text, where)
        elif block.language == "python":
            exec(compile("\n" * block.line + block.text, name, "exec"), namespace)
        elif block.language == "pycon":
            run_doctest(block, name, namespace)
        elif block.language == "yaml":
            fragment = "\n" + squeezed(block.text)
            if not any(fragment in "\n" + squeezed(whole) for whole in wholes):
                message = f"{where}: this fragment is in no bundled game and no file of the page"
                pytest.fail(message, pytrace=False)


@pytest.fixture
def folder(tmp_path, monkeypatch):
    """A fresh working folder, from which a page can import the modules that it writes."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.syspath_prepend(tmp_path)
    yield
    for path in tmp_path.glob("*.py"):
        sys.modules.pop(path.stem, None)


@pytest.mark.parametrize(
    "path", [p for p in PAGES if p.name not in (OWN_RUNNER, *TRAIN_FINSPAN)], ids=lambda p: p.name
)
def test_examples_run(path, folder):
    run_page(path.name, path.read_text("utf-8"))


def test_examples_that_train_finspan_run(folder):
    for path in (path for path in PAGES if path.name in TRAIN_FINSPAN):
        run_page(path.name, path.read_text("utf-8"))
        for written in Path().iterdir():
            written.unlink()


@pytest.mark.parametrize(
    "block",
    [
        "console\n$ boardwright run no_such_game",
        "console\n$ boardwright list  # exits 1",
        "console\n$ boardwright list\nno such line",
        "pycon\n>>> 1 + 1\n3",
        "yaml\nname: No such game",
    ],
)
def test_a_false_example_fails(block, folder):
    with pytest.raises(pytest.fail.Exception):
        run_page("page.md", f"```{block}\n```\n")


def test_shown_lines_stand_together_and_in_order():
    output = "one  1\n\ntwo 2\nthree 3\n"
    assert shows(output, "one 1\ntwo ...")
    assert shows(output, "one 1\n...\nthree 3")
    assert not shows(output, "one 1\nthree 3")
    assert not shows(output, "two 2\n...\none 1")
    assert not shows(output, "two")


def anchors_of(path):
    """The headings as GitHub names them."""
    anchors = []
    for heading in re.findall(r"(?m)^#+ +(.*)", FENCE.sub("", path.read_text("utf-8"))):
        anchor = re.sub(r"[^\w -]", "", heading.strip().lower()).replace(" ", "-")
        anchors.append(anchor)
        if earlier := anchors.count(anchor) - 1:
            anchors.append(f"{anchor}-{earlier}")
    return anchors


@pytest.mark.parametrize("path", PAGES, ids=lambda path: path.name)
def test_links_resolve(path):
    prose = re.sub(r"`[^`\n]*`", "", FENCE.sub("", path.read_text("utf-8")))
    broken = []
    for link in re.findall(r"\]\((?!\w+:)([^)\s]+)", prose):
        file, _, anchor = link.partition("#")
        target = path.parent / file if file else path
        if not target.exists() or (anchor and anchor not in anchors_of(target)):
            broken.append(link)
    assert not broken
