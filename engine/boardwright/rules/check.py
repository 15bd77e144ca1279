"""A merged document to checked rules, for one player count and one setting of the options."""

from __future__ import annotations

import os
import re
from collections.abc import Mapping as Settings
from dataclasses import dataclass, replace
from functools import cached_property

from boardwright.diagnostics import (
    Diagnostic,
    Report,
    RulesError,
    Span,
    TooManyErrors,
    in_reading_order,
)
from boardwright.files.document import Document, load_document
from boardwright.files.nodes import Entry, Mapping, Node, child, entries, text_of, values_in
from boardwright.files.sources import DISK, SourceProvider
from boardwright.files.text import start_of
from boardwright.files.variants.edits import is_edit
from boardwright.language import types as t
from boardwright.language.symbols import SymbolTable, check_name
from boardwright.rules.analysis import leaks, lints, soundness
from boardwright.rules.analysis.call_graph import CallGraph
from boardwright.rules.analysis.copies import check_copies
from boardwright.rules.analysis.costs import check_costs
from boardwright.rules.analysis.hexagons import check_hexagons
from boardwright.rules.analysis.offers import check_picked_copies
from boardwright.rules.analysis.questions import check_questions
from boardwright.rules.analysis.ranges import check_picks
from boardwright.rules.analysis.secrecy import Secrecy
from boardwright.rules.blame import settle_blame
from boardwright.rules.declare import setting
from boardwright.rules.declare.box import check_starting_pieces
from boardwright.rules.declare.code import Code, check_amount, check_expression
from boardwright.rules.declare.components import Components, given_items, read_item
from boardwright.rules.declare.instances import make_instances
from boardwright.rules.declare.metrics import declare_metrics
from boardwright.rules.declare.phases import build_graph, check_graph
from boardwright.rules.declare.settings import check_cells, set_items
from boardwright.rules.declare.state import declare_variable, read_start
from boardwright.rules.declare.winning import declare_winning
from boardwright.rules.display.declare import declare_display
from boardwright.rules.model import Measure, Rules


@dataclass(frozen=True, eq=False)
class Analysis:
    """All that checking found out, whether or not there are errors. Code that has an error is left
    out of the rules. `document` has the settings of items laid on, and is None only if the files
    could not be read; `call_graph` is None if checking had to stop early."""

    document: Document | None
    symbols: SymbolTable
    call_graph: CallGraph | None
    diagnostics: list[Diagnostic]

    @property
    def rules(self) -> Rules | None:
        return self.call_graph.rules if self.call_graph else None

    @cached_property
    def secrecy(self) -> Secrecy | None:
        return Secrecy(self.call_graph) if self.call_graph else None

    @property
    def has_errors(self) -> bool:
        return any(found.severity == "error" for found in self.diagnostics)

    def checked(self) -> tuple[CallGraph, Secrecy]:
        """What the compiler takes. Raises every independent mistake at once."""
        if self.has_errors or not (self.call_graph and self.secrecy):
            raise RulesError(*self.diagnostics)
        return self.call_graph, self.secrecy


def analyse(
    document: Document, players: int | None = None, settings: Settings[str, str] | None = None
) -> Analysis:
    report, settings, written = Report(), settings or {}, document.root
    report.add(*document.diagnostics)
    symbols, call_graph = _no_symbols(report, document.root.span), None
    try:
        with symbols.attempt():
            if (root := set_items(written, settings, report)) is not written:
                document = replace(document, root=root)
        call_graph = CallGraph(_check(symbols, document.root, players, settings))
        with symbols.attempt():
            check_cells(symbols, written, settings)
        # These hold for whatever code had no error, so they need not wait for a second run.
        soundness.check_recursion(call_graph, report)
        soundness.check_me(call_graph, report)
        if not report.error_count:
            soundness.check_together(call_graph, report)
            check_questions(call_graph, report)
            check_picks(call_graph, report)
            call_graph.rules.display = declare_display(call_graph.rules, document, settings)
    except TooManyErrors:
        pass
    except RulesError as problem:
        report.add(*problem.diagnostics)
    if report.error_count or not call_graph:
        return Analysis(document, symbols, call_graph, settle_blame(report.diagnostics, document))
    analysis = Analysis(document, symbols, call_graph, call_graph.rules.warnings)
    lints.check_unused(call_graph, report, names_used_early(document.root))
    leaks.check_secret_leaks(*analysis.checked(), report)
    check_costs(call_graph, report)
    check_copies(call_graph, report)
    check_picked_copies(call_graph, report)
    check_hexagons(call_graph, report)
    analysis.diagnostics.extend(in_reading_order(report.diagnostics))
    return analysis


def analyse_file(
    game: str | os.PathLike[str], players: int | None = None, provider: SourceProvider = DISK
) -> Analysis:
    """Raises nothing, whatever the files hold."""
    try:
        return analyse(load_document(game, provider=provider), players)
    except RulesError as problem:
        symbols = _no_symbols(Report(), start_of(os.fspath(game)))
        return Analysis(None, symbols, None, problem.diagnostics)


def check_rules(
    document: Document, players: int | None = None, settings: Settings[str, str] | None = None
) -> tuple[CallGraph, Secrecy]:
    """For those who have no use for rules with errors. The rules are the call graph's."""
    return analyse(document, players, settings).checked()


def _no_symbols(report: Report, span: Span) -> SymbolTable:
    return SymbolTable(report, t.Variable("start_player", t.PLAYER, span))


def _check(
    symbols: SymbolTable, root: Mapping, players: int | None, settings: Settings[str, str]
) -> Rules:
    counts = setting.declare_players(symbols, root, players)
    kinds = _declare_nouns(symbols, root, settings)
    variables = _declare_state(symbols, root, kinds)
    check_amount(root, kinds)
    code = Code(symbols)
    code.declare(root)
    items = [pair for kind, node in kinds.items() for pair in given_items(kind, node)]
    for item, given in items:
        read_item(symbols, item, given, bool(item.kind.axes))
        symbols.report.stop_if_flooded()
    code.check_bodies()
    for item, given in items:
        if given:
            code.check_item(item, given)
    for variable, entry in variables:
        with symbols.attempt():
            read_start(symbols, variable, entry.value)
        code.when_empty(variable, entry)
    graph, is_whole = build_graph(symbols, root)
    rules = Rules(
        name=text_of(root.get("name")) or "Untitled game",
        span=root.span,
        player_counts=counts,
        symbols=symbols,
        graph=graph,
        formulas=code.formulas,
        categories=_measures(symbols, child(root, "scoring", "categories"), t.INT),
        tiebreaks=_measures(symbols, child(root, "scoring", "tiebreaks"), t.INT),
        invariants=_measures(symbols, root.get("invariants"), t.BOOL),
        metrics=declare_metrics(symbols, root.get("metrics")),
    )
    declare_winning(rules, root.get("scoring"))
    make_instances(rules)
    check_starting_pieces(symbols, rules.variables)
    if is_whole:
        check_graph(rules, symbols.report)
    return rules


def _declare_nouns(
    symbols: SymbolTable, root: Mapping, settings: Settings[str, str]
) -> dict[t.Kind, Node]:
    for entry in entries(root.get("enums")):
        with symbols.attempt(entry.key.text, *re.findall(r"\w+", str(_words(entry.value)))):
            setting.declare_enum(symbols, entry)
    kinds: dict[t.Kind, Node] = {}
    for entry in entries(root.get("components")):
        with symbols.attempt(entry.key.text):
            kind = t.Kind(setting.type_name(symbols, entry.key), entry.key.span)
            symbols.kinds[kind.name], kinds[kind] = kind, entry.value

    def declare_options(late: bool) -> None:
        for entry in entries(root.get("options")):
            if setting.needs_components(symbols, entry) == late:
                with symbols.attempt(entry.key.text):
                    setting.declare_option(symbols, entry, settings)

    declare_options(late=False)
    with symbols.attempt():
        setting.declare_neutrals(symbols, root.get("neutrals"))
    components = Components(symbols, kinds)
    for kind in kinds:
        components.declare(kind)
    declare_options(late=True)
    vars(symbols).pop("words", None)  # an early constant may have listed them before the items
    return kinds


def _words(node: Node) -> list[str]:
    return [text_of(item) for item in getattr(node, "items", [node])]


def _declare_state(
    symbols: SymbolTable, root: Mapping, kinds: dict[t.Kind, Node]
) -> list[tuple[t.Variable, Entry]]:
    declared = []
    for section, holder, known in (
        ("table", None, symbols.table),
        ("player", t.PLAYER, symbols.player),
    ):
        for entry in entries(root.get(section)):
            with symbols.attempt(entry.key.text):
                known[entry.key.text] = declare_variable(symbols, entry, holder)
                declared.append((known[entry.key.text], entry))
    for kind, node in kinds.items():
        on_items = entries(child(node, "state"))
        declared += [(kind.state[e.key.text], e) for e in on_items if e.key.text in kind.state]
    return declared


def _measures(symbols: SymbolTable, node: Node | None, type: t.Type) -> list[Measure]:
    measures = []
    for entry in entries(node):
        with symbols.attempt():
            name = check_name(entry.key.text, entry.key.span, ())
            measures.append(
                Measure(name, entry.key.span, check_expression(symbols, entry.value, type))
            )
    return measures


def names_used_early(root: Mapping) -> set[str]:
    """The names that shape the neutrals, the grids, the numbers of copies and a variant's edits."""
    nodes = [root.get("neutrals")]
    for kind in entries(root.get("components")):
        nodes += [
            child(kind.value, "copies"),
            child(kind.value, "radius"),
            *(a.value for a in entries(child(kind.value, "grid"))),
        ]
        for item in entries(child(kind.value, "items")):
            edits = (part.value for part in entries(item.value) if is_edit(part.value))
            nodes += [child(item.value, "copies"), *(code for e in edits for code in values_in(e))]
    return {word for node in nodes for word in re.findall(r"\w+", text_of(node))}
