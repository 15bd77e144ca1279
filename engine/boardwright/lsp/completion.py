"""What may be typed at the cursor, by the scope there and the type that is expected."""

from __future__ import annotations

import contextlib
import re
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any, assert_never

from boardwright.files.bundled import TESTS_SUFFIX, bundled_games
from boardwright.files.names import KEYWORDS
from boardwright.files.tables.reader import SUFFIXES
from boardwright.language import tree as n
from boardwright.language import types as t
from boardwright.language.builtins import BUILT_INS
from boardwright.language.check import conversions as to
from boardwright.language.geometry import COMPASSES
from boardwright.language.symbols import Syntax
from boardwright.language.syntax.parser import try_parse
from boardwright.lsp.checked import Checked
from boardwright.lsp.cursor import MARK, Cursor, closers
from boardwright.lsp.descriptions import type_of
from boardwright.lsp.names import Choices, Names, Symbol, bare_name, holder_space, plain
from boardwright.lsp.parts import Code, Link, Name, Pick, Words
from boardwright.lsp.reading import Reader
from boardwright.lsp.recognition import YAML_SUFFIXES
from boardwright.lsp.text import indent_of, is_filled

_OPENERS = "if else while repeat for each as together chance choose may either or let require stop"
_JOINERS = "and or in not if else for where while until do of from to under"
_ENDINGS = (
    "", " do stop", " to x", " from x to x", " else 0", " else 0 do stop", " of x in x do stop",
    " in x do stop", " = 0",
)  # fmt: skip


@dataclass(frozen=True)
class Suggestion:
    """The lowest `rank` is listed first."""

    symbol: Symbol
    rank: int = 0


def complete(checked: Checked, cursor: Cursor) -> list[Suggestion]:
    found: dict[str, Suggestion] = {}
    for part in cursor.parts:
        choices: Choices = {}
        match part:
            case Name():
                taken = {*map(bare_name, part.beside)}
                if part.declares and not checked.bases:
                    continue  # only a variant repeats a name that is declared
                choices = {name: s for name, s in part.choices.items() if name not in taken}
            case Words():
                choices = part.choices
            case Pick():
                choices = checked.picks.choices(
                    part.scalar.text.partition(MARK)[0].split(), part.seats
                )
            case Link():
                choices = _files(part, checked.path)
            case Code():
                found |= {each.symbol.name: each for each in _in_code(part, checked.names)}
            case _:
                assert_never(part)
        for name, symbol in choices.items():
            found.setdefault(name, Suggestion(symbol, symbol.sort in ("item", "word", "keyword")))
    return list(found.values())


def _files(part: Link, path: Path) -> Choices:
    typed = part.scalar.text.partition(MARK)[0]
    folder, suffixes = (
        path.parent / typed.rpartition("/")[0],
        SUFFIXES if part.is_table else YAML_SUFFIXES,
    )
    names = [] if part.is_table or "/" in typed else list(bundled_games())
    with contextlib.suppress(OSError, ValueError):
        files = (file.name for file in sorted(folder.iterdir()) if file != path)
        names += [
            name for name in files if name.endswith(suffixes) and not name.endswith(TESTS_SUFFIX)
        ]
    return plain("file", *names)


class _Reached(Exception):
    def __init__(self, suggestions: list[Suggestion]) -> None:
        self.suggestions = suggestions


class _Probe(Reader):
    """Stops where the checker would look the mark up."""

    def __init__(self, names: Names, part: Code, text: str) -> None:
        super().__init__(names.symbols, part, text)
        self.names = names

    def offer(self, choices: Choices, expected: t.Type | None = None, *last: Choices) -> _Reached:
        def rank(symbol: Symbol) -> int:
            type = type_of(symbol)
            fits = expected and type and t.alike(t.core(type), t.core(expected))
            return (0 if symbol.sort in ("word", "item", "seat") else 1) if fits else 2

        found = [Suggestion(symbol, 3) for more in last for symbol in more.values()]
        return _Reached(found + [Suggestion(symbol, rank(symbol)) for symbol in choices.values()])

    def in_reach(self) -> dict[str, Symbol]:
        found = {
            **self.names.of(*holder_space(None)),
            **plain("given", *["me"] * self.part.sees_me),
        }
        for name, local in self.locals.items():
            found[name] = self.part.locals.get(local) or Symbol(("local",), name, local)
        return found

    def values(self, expected: t.Type | None) -> _Reached:
        names, members = self.names, self.names.members(expected)
        choices = {**members, **names.of("formula"), **names.of("option"), **self.in_reach()}
        general = plain("given", "players", "neutrals", *COMPASSES)
        general |= plain("keyword", "not", "none", "true", "false")
        general |= {name: names.of("builtin")[name] for name in BUILT_INS}
        words = [] if expected else map(names.members, self.symbols.enums.values())
        return self.offer(choices, expected, general, names.types, *words)

    def call(self, tree: Syntax, expected: t.Type | None) -> n.Expression:
        if tree.children[0] == MARK:
            raise self.values(expected)
        return super().call(tree, expected)

    def value(self, tree: Syntax, expected: t.Type | None = None) -> n.Expression:
        if tree.data == "member" and tree.children[1].children[0] == MARK:
            raise self.offer(self.after_dot(tree.children[0]), expected)
        return super().value(tree, expected)

    def member(self, whole: Syntax, part: Syntax) -> n.Expression:
        if part.children[0] == MARK:
            raise self.offer(self.after_dot(whole))
        return super().member(whole, part)

    def after_dot(self, whole: Syntax) -> Choices:
        names, left = self.names, str(whole.children[0])
        is_bare = whole.data == "call" and len(whole.children) == 1 and not self.is_declared(left)
        if is_bare and (left in names.types or left == "Player"):
            return names.members(names.types[left].thing if left in names.types else t.PLAYER)
        owner = to.present(self.value(whole))
        found = {
            name: formula
            for name, formula in names.of("formula").items()
            for first in formula.thing.parameters[:1]
            if t.alike(t.core(first.type), t.core(owner.type))
            and t.is_single(first.type) == t.is_single(owner.type)
        }
        for kind in names.of("set").values() if owner.type == t.PLAYER else ():
            found |= names.members(kind.thing)
        for name, node in self.parts_of(owner, owner.span).items():
            things = (thing for key, thing in vars(node).items() if key != "type")
            known = next(filter(None, (names.by_thing.get(id(thing)) for thing in things)), None)
            if known and known.name != name:
                known = names.of("set").get(name)
            found[name] = known or Symbol(("given",), name, node)
        return found

    def statement(self, tree: Syntax, otherwise: Syntax | None = None) -> n.Statement:
        first = tree.children[0] if tree.children else None
        if tree.data == "assign" and first and first.children[0] == MARK:
            raise self.offer(self.in_reach())
        if tree.data in ("call", "command") and first == MARK:
            words = plain("keyword", *_OPENERS.split(), "nothing")
            raise self.offer(
                {**self.in_reach(), **self.names.of("effect")}, None, words, self.names.of("verb")
            )
        return super().statement(tree, otherwise)

    def call_effect(self, tree: Syntax) -> Any:
        if tree.children[0] == MARK:
            raise self.offer(
                self.names.of("effect"), None, plain("keyword", "choose"), self.names.of("verb")
            )
        return super().call_effect(tree)

    def named(self, tree: Syntax, known: dict[str, Any], what: str) -> Any:
        if tree.children[0] == MARK:
            raise self.offer(self.names.of("menu" if known is self.symbols.menus else "event"))
        return super().named(tree, known, what)

    def bind(self, token: Any, type: t.Type) -> n.Local:
        if token == MARK:
            raise _Reached([])
        return super().bind(token, type)


def _in_code(part: Code, names: Names) -> list[Suggestion]:
    before = part.scalar.text.partition(MARK)[0].rpartition("\n")[2]
    if before.count('"') % 2 and "{" not in re.split('["}]', before)[-1]:
        return []
    if re.search(r"\b(let|for|chance) +$", before):
        return []
    for text in _wholes(part):
        if tree := try_parse(text, part.start):
            probe = _Probe(names, part, text)
            try:
                probe.read(tree)
            except _Reached as reached:
                return reached.suggestions
            return [] if before.endswith(".") else probe.values(None).suggestions
    last = re.search(r"(\w+|\S) *$", before)
    if last and last[1] not in KEYWORDS and re.match(r'[\w)\]"]', last[1]):
        return [Suggestion(symbol) for symbol in plain("keyword", *_JOINERS.split()).values()]
    return [] if before.endswith(".") else _Probe(names, part, "").values(None).suggestions


def _wholes(part: Code) -> Iterator[str]:
    """Texts that may parse, with as much as can be kept of the statement that has the mark."""
    above, statement = (
        _statement(part.scalar.text) if part.start == "block" else ("", part.scalar.text)
    )
    end = statement.index(MARK) + len(MARK)
    line_end = len(statement[:end] + statement[end:].partition("\n")[0])
    for text in dict.fromkeys([statement, statement[:line_end], statement[:end]]):
        text += '}"' * (text.rpartition("\n")[2].count('"') % 2)
        for ending in _ENDINGS:
            yield above + text + closers(text) + ending
            if closers(text) and ending == " else 0":
                yield above + text + ending + closers(text)


def _statement(text: str) -> tuple[str, str]:
    """The lines that give the marked statement its names, and that statement."""
    lines: list[str] = []
    for line in filter(is_filled, text.split("\n")):
        last = lines[-1].partition(" #")[0].rstrip() if lines else ""
        if (closers(last) and indent_of(line) > indent_of(last)) or last.endswith(","):
            lines[-1] += "\n" + line
        else:
            lines.append(line)
    number = next(at for at, line in enumerate(lines) if MARK in line)
    kept, indent, depth = list[tuple[int, str]](), indent_of(lines[number]), 0
    for line in reversed(lines[:number]):
        if indent_of(line) < indent:
            indent, depth, head = indent_of(line), depth + 1, _as_first(line)
            kept.append((depth, head if try_parse(f"{head}\n stop", "block") else "if true"))
        elif indent_of(line) == indent and line.lstrip().startswith("let "):
            kept += [(depth, line.strip())] * bool(try_parse(line.strip(), "block"))
    above = "".join(f"{' ' * (depth - level)}{line}\n" for level, line in reversed(kept))
    return above + " " * depth, _as_first(lines[number])


def _as_first(line: str) -> str:
    """A branch as a statement that needs no other branch."""
    line = re.sub(r"^else +(?=if\b)", "", line.strip())
    return re.sub(r'^((either|or) +"[^"]*"|else\b(?= *$| +do\b))', "if true", line)
