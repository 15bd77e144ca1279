"""Our answers in the protocol's types."""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Callable, Iterable
from pathlib import Path

from lsprotocol import types as lsp
from pygls import uris

from boardwright.files.nodes import Entry, Node, entries
from boardwright.files.sources import real_path
from boardwright.lsp import descriptions
from boardwright.lsp.completion import Suggestion
from boardwright.lsp.cursor import Cursor
from boardwright.lsp.findings import Finding
from boardwright.lsp.index import Occurrence
from boardwright.lsp.names import Names, Symbol
from boardwright.lsp.text import Edit, Lines, Stretch, end_of_block, stretch

_Item, _Outline = lsp.CompletionItemKind, lsp.SymbolKind
# For each sort of symbol: its colour, its icon among completions, and its icon in an outline.
_LOOKS = {
    "kind": ("class", _Item.Class, _Outline.Class),
    "enum": ("enum", _Item.Enum, _Outline.Enum),
    "type": ("type", _Item.TypeParameter, _Outline.TypeParameter),
    "word": ("enumMember", _Item.EnumMember, _Outline.EnumMember),
    "item": ("enumMember", _Item.Value, _Outline.Object),
    "seat": ("enumMember", _Item.Value, _Outline.Object),
    "player": ("enumMember", _Item.Value, _Outline.Object),
    "option": ("variable", _Item.Constant, _Outline.Constant),
    "field": ("property", _Item.Field, _Outline.Field),
    "variable": ("property", _Item.Property, _Outline.Variable),
    "set": ("property", _Item.Property, _Outline.Variable),
    "local": ("variable", _Item.Variable, _Outline.Variable),
    "parameter": ("parameter", _Item.Variable, _Outline.Variable),
    "given": ("variable", _Item.Variable, _Outline.Variable),
    "effect": ("function", _Item.Function, _Outline.Function),
    "action": ("function", _Item.Function, _Outline.Function),
    "formula": ("method", _Item.Method, _Outline.Method),
    "builtin": ("function", _Item.Function, _Outline.Function),
    "event": ("event", _Item.Event, _Outline.Event),
    "menu": ("namespace", _Item.Module, _Outline.Namespace),
    "verb": ("keyword", _Item.Keyword, _Outline.Key),
    "keyword": ("keyword", _Item.Keyword, _Outline.Key),
    "file": ("", _Item.File, _Outline.File),
    **{x: (x, _Item.Text, _Outline.Key) for x in ("string", "number", "operator", "comment")},
}
_PLAIN = ("", _Item.Property, _Outline.Key)
_COLOURS = [colour for colour in dict.fromkeys(look[0] for look in _LOOKS.values()) if colour]
_MODIFIERS = {"readonly": ("option", "field", "given"), "defaultLibrary": ("builtin", "given")}
LEGEND = lsp.SemanticTokensLegend(_COLOURS, ["declaration", *_MODIFIERS])
_SEVERITIES = {"error": lsp.DiagnosticSeverity.Error, "warning": lsp.DiagnosticSeverity.Warning}
_OUTLINE_DEPTH = 4


def path_of(uri: str) -> Path | None:
    name = uris.to_fs_path(uri) if uri.startswith("file:") else None
    return real_path(Path(name)) if name else None


class Translator:
    """For one answer. `known` has the editor's own URI for each open file."""

    def __init__(self, text: Callable[[Path], str], encoding: str, known: dict[Path, str]) -> None:
        self.text, self.encoding, self.known = text, encoding, known
        self._lines: dict[Path, Lines] = {}

    def lines(self, path: Path) -> Lines:
        if path not in self._lines:
            self._lines[path] = Lines(self.text(path), self.encoding)
        return self._lines[path]

    def uri(self, path: Path) -> str:
        return self.known.get(path) or uris.from_fs_path(str(path)) or ""

    def cursor(self, path: Path, position: lsp.Position) -> Stretch:
        return Stretch(path, *self.lines(path).from_editor(position.line, position.character))

    def range(self, at: Stretch) -> lsp.Range:
        start, end = (self.lines(at.path).to_editor(at.line, x) for x in (at.column, at.end))
        return lsp.Range(lsp.Position(*start), lsp.Position(*end))

    def location(self, at: Stretch) -> lsp.Location:
        return lsp.Location(self.uri(at.path), self.range(at))

    def edits(self, edits: Iterable[Edit]) -> lsp.WorkspaceEdit:
        changes = defaultdict(list)
        for at, text in edits:
            changes[self.uri(at.path)].append(lsp.TextEdit(self.range(at), text))
        return lsp.WorkspaceEdit(dict(changes))

    def diagnostic(self, found: Finding) -> lsp.Diagnostic:
        related = [lsp.DiagnosticRelatedInformation(self.location(a), m) for a, m in found.related]
        return lsp.Diagnostic(
            range=self.range(found.at),
            message="\n".join(filter(None, [found.message, found.rest])),
            severity=_SEVERITIES.get(found.severity, lsp.DiagnosticSeverity.Information),
            code=found.code,
            source="boardwright",
            tags=[lsp.DiagnosticTag.Unnecessary] if found.code == "unused" else None,
            related_information=related or None,
        )

    def completions(
        self, found: list[Suggestion], cursor: Cursor, names: Names
    ) -> lsp.CompletionList:
        replaced, items = self.range(cursor.word), []
        for each in found:
            symbol = each.symbol
            summary = descriptions.summary(symbol)
            items.append(
                lsp.CompletionItem(
                    label=symbol.name,
                    kind=_LOOKS.get(symbol.sort, _PLAIN)[1],
                    detail=summary if summary != symbol.name else None,
                    documentation=descriptions.doc(symbol, names) or None,
                    sort_text=f"{each.rank:d}{symbol.name}",
                    text_edit=lsp.TextEdit(replaced, symbol.name + ": " * cursor.needs_colon),
                )
            )
        return lsp.CompletionList(False, sorted(items, key=lambda item: item.sort_text or ""))

    def hover(self, found: Occurrence, names: Names) -> lsp.Hover | None:
        symbol = found.symbol
        summary, doc = descriptions.summary(symbol), descriptions.doc(symbol, names)
        if (
            not doc and symbol.thing is None and symbol.sort != "parameter"
        ) or symbol.sort == "file":
            return None
        code = "\n".join([summary, *descriptions.details(symbol, names)])
        fence = "`" * max([3, *(len(run) + 1 for run in re.findall("`+", code))])
        doc = re.sub(r"[\\<>\[\]!*&]", r"\\\g<0>", doc)  # a comment cannot load a picture
        text = f"{fence}yaml\n{code}\n{fence}\n\n{doc}".rstrip()
        return lsp.Hover(lsp.MarkupContent(lsp.MarkupKind.Markdown, text), self.range(found.at))

    def signature(self, call: descriptions.Call) -> lsp.SignatureHelp:
        parameters = [lsp.ParameterInformation(call.label[a:b]) for a, b in call.parameters]
        signature = lsp.SignatureInformation(call.label, call.doc or None, parameters)
        return lsp.SignatureHelp([signature], 0, max(0, call.active))

    def colours(self, found: Iterable[Occurrence]) -> lsp.SemanticTokens:
        data, line, start, end = list[int](), 0, 0, 0
        for each in found:
            sort, lines = each.symbol.sort, self.lines(each.at.path)
            colour = "namespace" if each.symbol.space == ("entry", "phases") else ""
            if not (colour := colour or _LOOKS.get(sort, _PLAIN)[0]):
                continue
            row, first = lines.to_editor(each.at.line, each.at.column)
            last = lines.to_editor(each.at.line, each.at.end)[1]
            if last > first and (row > line or first >= end):
                flags = [each.declares, *(sort in sorts for sorts in _MODIFIERS.values())]
                modifiers = sum(flag << bit for bit, flag in enumerate(flags))
                step = first - start if row == line else first
                data += [row - line, step, last - first, _COLOURS.index(colour), modifiers]
                line, start, end = row, first, last
        return lsp.SemanticTokens(data)

    def outline(self, root: Node | None, index: list[Occurrence]) -> list[lsp.DocumentSymbol]:
        """The sections, and whatever is declared in them; for rule tests, their titles."""
        declared = {each.at[1:3]: each.symbol for each in index if each.declares}

        def branch(entry: Entry, depth: int, is_title: bool) -> lsp.DocumentSymbol | None:
            key = entry.key.span_at(0, len(entry.key.text))
            symbol: Symbol | None = declared.get((key.line, key.column))
            lines, are_titles = key.source.lines, depth == 1 and entry.key.text == "tests"
            below = [] if depth == _OUTLINE_DEPTH or is_title else entries(entry.value)
            own = (
                e for e in below if (e.key.span.line, e.key.span.column) > (key.line, key.column)
            )
            inner = [found for e in own if (found := branch(e, depth + 1, are_titles))]
            if not (entry.key.text.strip() and (symbol or inner or is_title or depth == 1)):
                return None
            at = stretch(key)._replace(length=len(symbol.name) if symbol else key.length)
            last = end_of_block(lines, key.line - 1)
            end = self.range(Stretch(at.path, last, len(lines[last - 1]) + 1)).end
            name = self.range(at)
            return lsp.DocumentSymbol(
                name=symbol.name if symbol else entry.key.text,
                detail=str(descriptions.type_of(symbol) or "") if symbol else None,
                kind=_LOOKS.get(symbol.sort if symbol else "", _PLAIN)[2],
                range=lsp.Range(name.start, max(end, name.end)),
                selection_range=name,
                children=inner,
            )

        return [found for entry in entries(root) if (found := branch(entry, 1, False))]

    def rows(self, found: Iterable[Occurrence]) -> list[lsp.DocumentSymbol]:
        items = (
            (x.symbol.name, self.range(x.at))
            for x in found
            if x.declares and x.symbol.sort == "item"
        )
        return [lsp.DocumentSymbol(name, _Outline.Object, at, at) for name, at in items]
