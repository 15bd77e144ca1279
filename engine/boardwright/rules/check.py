"""A merged document to checked rules, for one player count and one setting of the options."""

from __future__ import annotations

import re
from collections.abc import Mapping as Settings

from boardwright.diagnostics import Report, RulesError, TooManyErrors, in_reading_order
from boardwright.files.document import Document
from boardwright.files.nodes import Entry, Mapping, Node, child, entries, text_of
from boardwright.language import types as t
from boardwright.language.world import World, check_name
from boardwright.rules import lints, setting, soundness
from boardwright.rules.blame import settle_blame
from boardwright.rules.code import Code, check_amount, check_expression
from boardwright.rules.components import Components, given_items, read_item
from boardwright.rules.model import Measure, Rules
from boardwright.rules.phases import build_graph, check_graph
from boardwright.rules.secrecy import Secrecy
from boardwright.rules.state import declare_variable, read_start
from boardwright.rules.survey import Survey


def check_rules(
    document: Document, players: int | None = None, settings: Settings[str, str] | None = None
) -> tuple[Survey, Secrecy]:
    """Raises every independent mistake at once. The rules are the survey's `rules`."""
    root, report = document.root, Report()
    report.add(*document.diagnostics)
    world = World(report, t.Variable("start_player", t.PLAYER, root.span))
    try:
        survey = Survey(rules := _check(world, root, players, settings or {}))
        # These hold for whatever code had no error, so they need not wait for a second run.
        soundness.check_recursion(survey, report)
        soundness.check_me(survey, report)
        if not report.error_count:
            soundness.check_together(survey, report)
    except TooManyErrors:
        pass
    except RulesError as problem:
        report.add(*problem.diagnostics)
    if report.error_count:
        raise RulesError(*settle_blame(report.diagnostics, document))
    secrecy = Secrecy(survey)
    lints.check_unused(survey, report, names_used_early(root))
    lints.check_betrayals(survey, secrecy, report)
    rules.warnings = in_reading_order(report.diagnostics)
    return survey, secrecy


def _check(world: World, root: Mapping, players: int | None, settings: Settings[str, str]) -> Rules:
    counts = setting.declare_players(world, root, players)
    setting.check_settings(root, settings)
    kinds = _declare_nouns(world, root, settings)
    variables = _declare_state(world, root, kinds)
    check_amount(root, kinds)
    code = Code(world)
    code.declare(root)
    items = [pair for kind, node in kinds.items() for pair in given_items(kind, node)]
    for item, given in items:
        read_item(world, item, given, bool(item.kind.axes))
        world.report.stop_if_flooded()
    code.check_bodies()
    for item, given in items:
        if given:
            code.check_item(item, given)
    for variable, entry in variables:
        with world.attempt():
            read_start(world, variable, entry.value)
        code.when_empty(variable, entry)
    graph, is_whole = build_graph(world, root)
    rules = Rules(
        name=text_of(root.get("name")) or "Untitled game",
        span=root.span,
        player_counts=counts,
        world=world,
        graph=graph,
        formulas=code.formulas,
        categories=_measures(world, child(root, "scoring", "categories"), t.INT),
        tiebreaks=_measures(world, child(root, "scoring", "tiebreaks"), t.INT),
        invariants=_measures(world, root.get("invariants"), t.BOOL),
    )
    if is_whole:
        check_graph(rules, world.report)
    return rules


def _declare_nouns(world: World, root: Mapping, settings: Settings[str, str]) -> dict[t.Kind, Node]:
    for entry in entries(root.get("enums")):
        with world.attempt(entry.key.text, *re.findall(r"\w+", str(_words(entry.value)))):
            setting.declare_enum(world, entry)
    kinds: dict[t.Kind, Node] = {}
    for entry in entries(root.get("components")):
        with world.attempt(entry.key.text):
            kind = t.Kind(setting.type_name(world, entry.key), entry.key.span)
            world.kinds[kind.name], kinds[kind] = kind, entry.value

    def declare_options(late: bool) -> None:
        for entry in entries(root.get("options")):
            if setting.needs_components(world, entry) == late:
                with world.attempt(entry.key.text):
                    setting.declare_option(world, entry, settings)

    declare_options(late=False)
    with world.attempt():
        setting.declare_neutrals(world, root.get("neutrals"))
    components = Components(world, kinds)
    for kind in kinds:
        components.declare(kind)
    declare_options(late=True)
    vars(world).pop("words", None)  # an early constant may have listed them before the items
    return kinds


def _words(node: Node) -> list[str]:
    return [text_of(item) for item in getattr(node, "items", [node])]


def _declare_state(
    world: World, root: Mapping, kinds: dict[t.Kind, Node]
) -> list[tuple[t.Variable, Entry]]:
    declared = []
    for section, holder, known in ("table", None, world.table), ("player", t.PLAYER, world.player):
        for entry in entries(root.get(section)):
            with world.attempt(entry.key.text):
                known[entry.key.text] = declare_variable(world, entry, holder)
                declared.append((known[entry.key.text], entry))
    for kind, node in kinds.items():
        on_items = entries(child(node, "state"))
        declared += [(kind.state[e.key.text], e) for e in on_items if e.key.text in kind.state]
    return declared


def _measures(world: World, node: Node | None, type: t.Type) -> list[Measure]:
    measures = []
    for entry in entries(node):
        with world.attempt():
            name = check_name(entry.key.text, entry.key.span, ())
            measures.append(
                Measure(name, entry.key.span, check_expression(world, entry.value, type))
            )
    return measures


def names_used_early(root: Mapping) -> set[str]:
    """The names that shape the neutrals, the grids and the numbers of copies."""
    nodes = [root.get("neutrals")]
    for kind in entries(root.get("components")):
        nodes += [
            child(kind.value, "copies"),
            *(a.value for a in entries(child(kind.value, "grid"))),
        ]
        nodes += [child(item.value, "copies") for item in entries(child(kind.value, "items"))]
    return {word for node in nodes for word in re.findall(r"\w+", text_of(node))}
