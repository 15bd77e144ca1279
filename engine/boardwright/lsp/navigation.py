"""Definitions, references and renaming, across bases, variants, tables and rule tests."""

from __future__ import annotations

import re
from collections import Counter, defaultdict
from pathlib import Path

from boardwright.diagnostics import RulesError
from boardwright.files.bundled import bundled_games, find_game
from boardwright.files.nodes import values_in
from boardwright.files.sources import real_path
from boardwright.files.text import start_of
from boardwright.language import types as t
from boardwright.language.symbols import check_name
from boardwright.lsp.checked import Checked
from boardwright.lsp.index import Occurrence
from boardwright.lsp.names import Symbol
from boardwright.lsp.text import Edit, Stretch, composed, stretch, with_edits
from boardwright.lsp.workspace import Workspace


class Refused(Exception):
    """A rename that would change the game's meaning, with the reason."""


def _home(workspace: Workspace, checked: Checked, symbol: Symbol) -> tuple[Checked, Stretch] | None:
    """The furthest base that declares a name, and where."""
    is_own = symbol.sort in ("local", "player")
    for owner in [*map(workspace.check, () if is_own else checked.bases), checked]:
        declared = [each.at for each in owner.index if each.declares and each.symbol == symbol]
        if declared:  # a table's row, rather than the entry that edits it
            return owner, min(declared, key=lambda at: at.path == owner.path)
    return None


def definition(workspace: Workspace, checked: Checked, found: Occurrence) -> Stretch | None:
    symbol = found.symbol
    if symbol.sort == "file":
        try:
            folder = checked.path.parent
            path = (
                folder / symbol.name if "table" in symbol.space else find_game(symbol.name, folder)
            )
        except RulesError:
            return None
        return Stretch(real_path(path), 1, 1) if real_path(path) in checked.files else None
    if symbol.sort == "player":  # each test names its own
        above = [
            x.at for x in checked.index if x.declares and x.symbol == symbol and x.at <= found.at
        ]
        return above[-1] if above else None
    if home := _home(workspace, checked, symbol):
        return home[1]
    if isinstance(symbol.thing, t.Item) and symbol.thing.cell:
        return stretch(symbol.thing.kind.span)
    return None


def _family(workspace: Workspace, checked: Checked, symbol: Symbol) -> list[Checked]:
    """The files in which a name has this meaning. Two variants may each have their own."""
    if symbol.sort in ("local", "player"):
        return [checked]
    home = _home(workspace, checked, symbol)
    first = home[0].path if home else [*checked.bases, checked.path][0]
    users = {user.path: user for user in workspace.users(first, checked.path)}
    return list((users | {checked.path: checked}).values())


def references(workspace: Workspace, checked: Checked, symbol: Symbol) -> list[Occurrence]:
    family = _family(workspace, checked, symbol)
    found = {x.at: x for member in family for x in member.index if x.symbol == symbol}
    return [found[at] for at in sorted(found)]


def check_renamable(workspace: Workspace, checked: Checked, symbol: Symbol) -> None:
    if getattr(symbol.thing, "cell", None):
        raise Refused(f"The grid makes the name `{symbol.name}`.")
    if not (home := _home(workspace, checked, symbol)):
        raise Refused(f"`{symbol.name}` is not declared in a text file of this game.")
    path = home[0].path
    is_own = path == checked.path or any(path.is_relative_to(root) for root in workspace.roots)
    is_installed = "site-packages" in path.parts
    if path in map(real_path, bundled_games().values()) and (is_installed or not is_own):
        raise Refused(f"`{symbol.name}` belongs to the bundled game `{path.stem}`.")


def rename(workspace: Workspace, checked: Checked, symbol: Symbol, name: str) -> list[Edit]:
    """The edits are tried first: every word must mean after them what it meant before."""
    check_renamable(workspace, checked, symbol)
    try:
        check_name(name := composed(name), start_of(""))
    except RulesError as problem:
        raise Refused(f"{problem.diagnostics[0].message}: {problem.diagnostics[0].hint}.") from None
    family = _family(workspace, checked, symbol)
    for member in family:
        _refuse_unread(member, symbol)
    uses = references(workspace, checked, symbol)
    if any(use.declares and not use.is_literal for use in uses):
        raise Refused(f"The id `{symbol.name}` is made from its row. Add a column `id` first.")
    edits, by_file = [Edit(use.at, name) for use in uses], defaultdict[Path, list[Edit]](list)
    for edit in edits:
        by_file[edit.at.path].append(edit)
    after = workspace.with_texts({p: with_edits(workspace.text(p), e) for p, e in by_file.items()})
    # Another game may share a table, and a variant may use a local of its base.
    readers = (user for path in by_file for user in workspace.users(path, checked.path))
    for member in {each.path: each for each in [*family, *readers]}.values():
        if by_file.keys() & member.files:
            _refuse_changes(member, after.check(member.path, member.format), symbol, name)
    return edits


def _refuse_unread(checked: Checked, symbol: Symbol) -> None:
    """A mistake may hide a use of the name."""
    for found in checked.errors:
        line = found.span.source.lines[found.span.line - 1 :][:1] if found.span else []
        is_named = re.search(rf"\b{re.escape(symbol.name)}\b", "".join(line))
        if (
            is_named
            or checked.mender.slips
            or (found.code != "unknown-name" and symbol.sort != "local")
        ):
            raise Refused(
                f"Mend this first, since it may hide a use. {found.span}: {found.message}."
            )


def _refuse_changes(before: Checked, after: Checked, symbol: Symbol, name: str) -> None:
    old = Counter((found.code, found.file, found.line) for found in before.errors)
    for found in after.errors:
        if not old[found.code, found.file, found.line]:
            raise Refused(f"That would be a mistake. {found.span}: {found.message}.")

    def meanings(checked: Checked) -> list[tuple[Path, int, int]]:
        numbers: dict[Symbol, int] = {}
        words = (x for x in checked.index if x.symbol.sort not in ("comment", "string"))
        return [(*x.at[:2], numbers.setdefault(x.symbol, len(numbers))) for x in words]

    def size(checked: Checked) -> int:
        document = checked.names.document
        return sum(1 for _ in values_in(document.root)) if document else 0

    was, now = meanings(before), meanings(after)
    if was != now:
        path, line, _ = next((a for a, b in zip(was, now, strict=False) if a != b), was[-1])
        raise Refused(f"With `{name}`, a word at {path.name}:{line} would change its meaning.")
    if size(before) != size(after):
        raise Refused(f"A workbook names `{symbol.name}`, and only text files can be edited.")
