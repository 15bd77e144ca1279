"""Turns hints into edits."""

from __future__ import annotations

import re
from collections.abc import Iterator
from typing import NamedTuple

from boardwright.lsp.checked import Checked
from boardwright.lsp.findings import Finding, finding
from boardwright.lsp.text import Edit, Stretch, composed, with_edits
from boardwright.lsp.workspace import Workspace

_MOST_TRIED = 4


class Fix(NamedTuple):
    title: str
    edits: list[Edit]


def fixes(workspace: Workspace, checked: Checked, found: Finding) -> list[Fix]:
    at, hint = found.at, found.hint or ""
    old = "".join(composed(workspace.text(at.path)).split("\n")[at.line - 1 : at.line])
    if line := checked.mender.fixes.get(at[:2]):
        whole = Stretch(at.path, at.line, 1, len(old))
        return [
            Fix(
                f"Write `{line.strip()}`" if found.code != "indent" else "Mend the indent",
                [Edit(whole, line)],
            )
        ]
    written = old[at.column - 1 : at.end - 1]
    if guesses := re.search(r"[Dd]id you mean (`[^`]+`(?: or `[^`]+`)*)", hint):
        wrong = next((w for w in re.findall(r"`([^`]+)`", found.message) if w in written), written)
        places = [at._replace(column=at.column + written.index(wrong), length=len(wrong))]
        places += [place for place, note in found.related if note == "also here"]
        return [
            Fix(f"Change to `{word}`", [Edit(place, word) for place in places])
            for word in re.findall(r"`([^`]+)`", guesses[1])
        ]
    tried = list(dict.fromkeys(_candidates(hint, written, at)))[:_MOST_TRIED]
    good = {edit.text: edit for edit in reversed(tried) if _mends(workspace, checked, found, edit)}
    return [
        Fix(f"Write `{text}`" if text else "Delete it", [e]) for text, e in reversed(good.items())
    ]


def _candidates(hint: str, written: str, at: Stretch) -> Iterator[Edit]:
    """A hint's code may be meant for all that is marked or for its first word, or be an example."""
    word = re.match(r"\w*", written)
    first = at._replace(length=len(word[0])) if word and word[0] else at
    for code in re.findall(
        r"(?:[Ww]rite|[Tt]ype|[Uu]se|such as|or|:|^)(?: just)? ?`([^`]+)`", hint
    ):
        if call := re.fullmatch(r"(\w+)\(…\)", code):
            yield from (Edit(first, call[1]), Edit(at, f"{call[1]}({written})"))
        elif code.startswith("… ") and code.count("…") == 1:
            yield Edit(at, written + code[1:])
        elif code.endswith(" = …"):
            yield Edit(at, code.removesuffix(" = …"))
        elif "…" not in code:
            yield Edit(at, code)
    if re.match(r"drop it|delete it|it is invisible", hint):
        yield Edit(at, "")


def _mends(workspace: Workspace, checked: Checked, found: Finding, edit: Edit) -> bool:
    path = edit.at.path
    after = workspace.with_texts({path: with_edits(workspace.text(path), [edit])})
    now = after.check(checked.path, checked.format)
    was, left = ([finding(d, checked.path) for d in each.diagnostics] for each in (checked, now))
    others = {(each.code, each.at[:2]) for each in was if each != found}
    serious = (each for each in left if each.severity == "error" or each.at[:2] == found.at[:2])
    return found in was and all((each.code, each.at[:2]) in others for each in serious)
