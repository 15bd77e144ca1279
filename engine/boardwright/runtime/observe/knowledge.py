"""What the rules let a seat know, whatever the state."""

from __future__ import annotations

from boardwright.compiler.program import Program
from boardwright.language import tree as n
from boardwright.language import types as t
from boardwright.language.verbs import Verb
from boardwright.rules.analysis.call_graph import called_by
from boardwright.rules.analysis.secrecy import Secrecy
from boardwright.rules.analysis.taint import given_me, is_me


def has_secrets(program: Program) -> bool:
    """Whether anything is ever kept from a player."""
    variables = program.call_graph.rules.variables
    return program.layout.has_together or any(variable.is_hidden for variable in variables)


def has_private_knowledge(program: Program) -> bool:
    """Whether one player can know what another does not. A deck that nobody sees is not enough."""
    return any(
        variable.is_private or (variable.is_hidden and not variable.is_zone)
        for variable in program.call_graph.rules.variables
    ) or any(
        isinstance(node, n.Together) or (isinstance(node, n.Command) and node.verb is Verb.REVEAL)
        for node in program.call_graph.all_nodes()
    )


def is_public(program: Program, local: n.Local) -> bool:
    """Whether every seat knows a local's one value."""
    secrecy = program.secrecy
    return t.is_single(local.type) and local not in secrecy.tainted


def can_work_out(program: Program, value: n.Node, is_own: bool) -> bool:
    """Whether a seat can tell a value that is reckoned for each player: its own, or another's."""
    if is_own:
        return not _needs_others_secrets(program.secrecy, value, frozenset())
    return not program.secrecy.is_secret(value)


def _needs_others_secrets(secrecy: Secrecy, node: n.Node, mine: frozenset[n.Local]) -> bool:
    """Whether `me` cannot work a value out. `mine` has the parameters that stand for `me`."""
    if not secrecy.is_secret(node):
        return False
    if isinstance(node, n.StateValue) and (
        node.variable.is_hidden or node.variable in secrecy.tainted
    ):
        return not (node.variable.seen_by == "owner" and is_me(node.holder, mine))
    if isinstance(node, n.FormulaCall | n.CodeCall):
        for formula in called_by(node):
            assert isinstance(formula, n.Formula)
            own = given_me(formula, node.arguments, mine)
            if _needs_others_secrets(secrecy, formula.value, own):
                return True
    return any(_needs_others_secrets(secrecy, inner, mine) for inner in n.children(node))
