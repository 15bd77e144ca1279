"""The requests that the server answers."""

from __future__ import annotations

import gc
import logging
import signal
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any

from lsprotocol import types as lsp
from pygls.exceptions import JsonRpcException
from pygls.lsp.server import LanguageServer
from pygls.protocol import LanguageServerProtocol, lsp_method

from boardwright.lsp import descriptions, navigation, protocol
from boardwright.lsp.checked import Checked
from boardwright.lsp.checking import Checking
from boardwright.lsp.completion import complete
from boardwright.lsp.cursor import Cursor, locate
from boardwright.lsp.findings import Finding, finding
from boardwright.lsp.fixes import fixes
from boardwright.lsp.index import Occurrence
from boardwright.lsp.text import Lines
from boardwright.lsp.workspace import Workspace
from boardwright.version import __version__

_WATCHED = "**/*.{yaml,yml,csv,tsv,tab,txt,xlsx,xlsm,xls,ods}"


class _Protocol(LanguageServerProtocol):
    @lsp_method(lsp.TEXT_DOCUMENT_DID_CHANGE)
    def lsp_text_document__did_change(self, params: Any) -> Iterator[Any]:
        """Leaves the edit to us. pygls would also end a line at a form feed and the like."""
        yield self.fm.features[lsp.TEXT_DOCUMENT_DID_CHANGE], (params,), None

    def _handle_notification(self, method_name: str, params: Any) -> None:
        """pygls would keep a future for every edit."""
        super()._handle_notification(method_name, params)
        for key, future in list(self._request_futures.items()):
            if future.done():
                self._request_futures.pop(key, None)


def _is_worth_logging(record: logging.LogRecord) -> bool:
    """A refusal is an answer, and a request that is cancelled has mostly been answered."""
    is_refusal = record.exc_info and type(record.exc_info[1]) is JsonRpcException
    return record.levelno >= logging.ERROR and not is_refusal


class Server:
    def __init__(self) -> None:
        self.link = LanguageServer("boardwright", __version__, protocol_cls=_Protocol)
        self.workspace = Workspace()
        self.checking = Checking(self.workspace, self.publish)
        self.uris: dict[Path, str] = {}
        self.versions: dict[Path, int] = {}
        self.is_shut_down = False
        self.on(lsp.INITIALIZE, self.initialize)
        self.on(lsp.INITIALIZED, self.initialized)
        self.on(lsp.SHUTDOWN, self.shut_down)
        self.on(lsp.TEXT_DOCUMENT_DID_OPEN, self.opened)
        self.on(lsp.TEXT_DOCUMENT_DID_CHANGE, self.changed)
        self.on(lsp.TEXT_DOCUMENT_DID_CLOSE, self.closed)
        self.on(lsp.TEXT_DOCUMENT_DID_SAVE, self.files_changed)
        self.on(lsp.WORKSPACE_DID_CHANGE_WATCHED_FILES, self.files_changed)
        self.on(lsp.WORKSPACE_DID_CHANGE_WORKSPACE_FOLDERS, self.folders_changed)
        self.on(lsp.TEXT_DOCUMENT_COMPLETION, self.completion, lsp.CompletionOptions(["."]))
        self.on(lsp.TEXT_DOCUMENT_HOVER, self.hover)
        self.on(
            lsp.TEXT_DOCUMENT_SIGNATURE_HELP, self.signature, lsp.SignatureHelpOptions(["(", ","])
        )
        self.on(lsp.TEXT_DOCUMENT_DEFINITION, self.definition)
        self.on(lsp.TEXT_DOCUMENT_REFERENCES, self.references)
        self.on(lsp.TEXT_DOCUMENT_DOCUMENT_HIGHLIGHT, self.highlights)
        self.on(lsp.TEXT_DOCUMENT_PREPARE_RENAME, self.prepare_rename)
        self.on(lsp.TEXT_DOCUMENT_RENAME, self.rename)
        self.on(lsp.TEXT_DOCUMENT_DOCUMENT_SYMBOL, self.outline)
        self.on(lsp.TEXT_DOCUMENT_SEMANTIC_TOKENS_FULL, self.colours, protocol.LEGEND)
        quick_fixes = lsp.CodeActionOptions([lsp.CodeActionKind.QuickFix])
        self.on(lsp.TEXT_DOCUMENT_CODE_ACTION, self.quick_fixes, quick_fixes)

    def on(self, method: str, answer: Callable[[Any], object], options: object = None) -> None:
        def handle(params: Any) -> object:
            try:
                return answer(params)
            except navigation.Refused as refusal:
                raise JsonRpcException(
                    str(refusal), lsp.LSPErrorCodes.RequestFailed.value
                ) from None

        self.link.feature(method, options)(handle)

    @property
    def encoding(self) -> str:
        chosen = self.link.workspace.position_encoding or "utf-16"
        return str(getattr(chosen, "value", chosen))

    def translator(self) -> protocol.Translator:
        return protocol.Translator(self.workspace.text, self.encoding, self.uris)

    def initialize(self, params: lsp.InitializeParams) -> None:
        options = params.initialization_options
        self.checking.is_thorough = not isinstance(options, dict) or options.get("thorough", True)
        self.folders_changed(None)

    def initialized(self, _: object) -> None:
        wishes = self.link.client_capabilities.workspace
        if (
            wishes
            and (watching := wishes.did_change_watched_files)
            and watching.dynamic_registration
        ):
            options = lsp.DidChangeWatchedFilesRegistrationOptions(
                [lsp.FileSystemWatcher(_WATCHED)]
            )
            wanted = lsp.Registration("files", lsp.WORKSPACE_DID_CHANGE_WATCHED_FILES, options)
            self.link.client_register_capability(lsp.RegistrationParams([wanted]))

    def shut_down(self, _: object) -> None:
        self.is_shut_down = True
        self.checking.stop()

    def folders_changed(self, _: object) -> None:
        named = [*self.link.workspace.folders, self.link.workspace.root_uri or ""]
        self.workspace.roots = list(dict.fromkeys(filter(None, map(protocol.path_of, named))))

    def opened(self, params: lsp.DidOpenTextDocumentParams) -> None:
        document = params.text_document
        if path := protocol.path_of(document.uri):
            self.uris[path] = document.uri
            self.edit(path, document.text, document.version)

    def changed(self, params: lsp.DidChangeTextDocumentParams) -> None:
        if not (path := protocol.path_of(params.text_document.uri)):
            return
        text = self.workspace.text(path)
        for change in params.content_changes:
            start, end = 0, len(text)
            if isinstance(change, lsp.TextDocumentContentChangePartial):
                lines, ends = Lines(text, self.encoding), (change.range.start, change.range.end)
                start, end = (lines.offset(at.line, at.character) for at in ends)
            text = text[:start] + change.text + text[end:]
        self.edit(path, text, params.text_document.version)

    def edit(self, path: Path, text: str, version: int) -> None:
        self.workspace.edit(path, text)
        self.versions[path] = version
        self.checking.start(path)

    def closed(self, params: lsp.DidCloseTextDocumentParams) -> None:
        if path := protocol.path_of(params.text_document.uri):
            self.workspace.close(path)
            self.versions.pop(path, None)
            self.checking.start()

    def files_changed(self, _: object) -> None:
        self.workspace.files_changed()
        self.checking.start()

    def publish(self, path: Path, findings: list[Finding]) -> None:
        to = self.translator()
        found = [*map(to.diagnostic, findings)]
        params = lsp.PublishDiagnosticsParams(to.uri(path), found, self.versions.get(path))
        self.link.text_document_publish_diagnostics(params)

    def file(self, params: Any) -> tuple[Path, Checked] | None:
        path = protocol.path_of(params.text_document.uri)
        checked = self.workspace.checked(path) if path else None
        return (path, checked) if path and checked else None

    def word(self, params: Any) -> tuple[Checked, Occurrence] | None:
        if not (file := self.file(params)):
            return None
        found = file[1].at(self.translator().cursor(file[0], params.position))
        return (file[1], found) if found else None

    def typing(self, params: Any) -> tuple[Checked, Cursor] | None:
        if not (path := protocol.path_of(params.text_document.uri)):
            return None
        at = self.translator().cursor(path, params.position)
        checked = self.workspace.checked_but_for(path, at.line)
        return (checked, locate(checked, at, self.workspace.text(path))) if checked else None

    def completion(self, params: lsp.CompletionParams) -> lsp.CompletionList | None:
        if not (found := self.typing(params)):
            return None
        return self.translator().completions(complete(*found), found[1], found[0].names)

    def signature(self, params: lsp.SignatureHelpParams) -> lsp.SignatureHelp | None:
        found = self.typing(params)
        call = descriptions.call_at(found[1], found[0].names) if found else None
        return self.translator().signature(call) if call else None

    def hover(self, params: lsp.HoverParams) -> lsp.Hover | None:
        word = self.word(params)
        return self.translator().hover(word[1], word[0].names) if word else None

    def definition(self, params: lsp.DefinitionParams) -> list[lsp.Location] | None:
        word = self.word(params)
        at = navigation.definition(self.workspace, *word) if word else None
        return [self.translator().location(at)] if at else None

    def references(self, params: lsp.ReferenceParams) -> list[lsp.Location] | None:
        if not (word := self.word(params)) or not word[1].symbol.is_declared:
            return None
        found, to = (
            navigation.references(self.workspace, word[0], word[1].symbol),
            self.translator(),
        )
        wants_all = params.context.include_declaration
        home = None if wants_all else navigation.definition(self.workspace, *word)
        return [to.location(each.at) for each in found if each.at != home]

    def highlights(self, params: lsp.DocumentHighlightParams) -> list[lsp.DocumentHighlight] | None:
        if not (word := self.word(params)) or not word[1].symbol.is_declared:
            return None
        (checked, found), to = word, self.translator()
        same = (x for x in checked.index if x.symbol == found.symbol and x.at.path == found.at.path)
        return [lsp.DocumentHighlight(to.range(each.at)) for each in same]

    def prepare_rename(self, params: lsp.PrepareRenameParams) -> lsp.Range | None:
        if not (word := self.word(params)) or not word[1].symbol.is_declared:
            return None
        navigation.check_renamable(self.workspace, word[0], word[1].symbol)
        return self.translator().range(word[1].at)

    def rename(self, params: lsp.RenameParams) -> lsp.WorkspaceEdit | None:
        if not (word := self.word(params)):
            return None
        edits = navigation.rename(self.workspace, word[0], word[1].symbol, params.new_name)
        return self.translator().edits(edits)

    def outline(self, params: lsp.DocumentSymbolParams) -> list[lsp.DocumentSymbol] | None:
        if not (file := self.file(params)):
            return None
        (path, checked), to = file, self.translator()
        own = [each for each in checked.index if each.at.path == path]
        return to.outline(checked.root, own) if path == checked.path else to.rows(own)

    def colours(self, params: lsp.SemanticTokensParams) -> lsp.SemanticTokens | None:
        if not (file := self.file(params)):
            return None
        return self.translator().colours(x for x in file[1].index if x.at.path == file[0])

    def quick_fixes(self, params: lsp.CodeActionParams) -> list[lsp.CodeAction] | None:
        if not (file := self.file(params)):
            return None
        (path, checked), to = file, self.translator()
        lines = range(params.range.start.line + 1, params.range.end.line + 2)
        found = [finding(each, checked.path) for each in checked.diagnostics]
        return [
            lsp.CodeAction(
                title=fix.title,
                kind=lsp.CodeActionKind.QuickFix,
                diagnostics=[to.diagnostic(each)],
                is_preferred=not place,
                edit=to.edits(fix.edits),
            )
            for each in dict.fromkeys(found + self.checking.slow_findings(checked))
            if each.at.path == path and each.at.line in lines
            for place, fix in enumerate(fixes(self.workspace, checked, each))
        ]


def serve() -> int:
    """Answers on standard input and output until the editor is done. Gives the exit status."""
    logging.getLogger("pygls.protocol.json_rpc").addFilter(_is_worth_logging)
    # There is nothing to save, and an orderly end would wait for the thread that reads the input.
    for name in "SIGINT", "SIGTERM", "SIGHUP":
        if number := getattr(signal, name, None):
            signal.signal(number, signal.SIG_DFL)
    server = Server()
    gc.freeze()  # what is imported stays, so no collection need look at it
    # A check that is in use during a collection grows old, so the old must be collected too.
    gc.set_threshold(gc.get_threshold()[0], 1, 1)
    server.link.start_io()
    return 0 if server.is_shut_down else 1
