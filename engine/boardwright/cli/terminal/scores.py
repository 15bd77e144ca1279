"""The scores so far, as far as one seat can work them out."""

from __future__ import annotations

from boardwright.api import State, compiled
from boardwright.diagnostics import RulesError
from boardwright.language import tree as n
from boardwright.rules.analysis.call_graph import called_by
from boardwright.rules.analysis.secrecy import Secrecy

UNKNOWN = "?"


def known_points(state: State, seat: int) -> dict[str, list[int | None]]:
    """Each category's points by seat, with None where a secret counts. They are read from a sample,
    which holds no true secret to give away."""
    game = state.game
    secrecy = compiled(game).program.secrecy
    try:
        categories = state.sample(seat, 0).categories
    except RulesError:  # scoring may only make sense at the end
        return {}
    found: dict[str, list[int | None]] = {}
    for measure in compiled(game).rules.categories:
        is_public = not secrecy.is_secret(measure.value)
        is_own = not _needs_others_secrets(secrecy, measure.value, frozenset())
        found[measure.name] = [
            points if is_public or (is_own and other == seat) else None
            for other, points in enumerate(categories[measure.name])
        ]
    return found


def totals(points: dict[str, list[int | None]]) -> list[str]:
    """`12+?` has a part that is secret."""
    found = []
    for column in zip(*points.values(), strict=True):
        known = [each for each in column if each is not None]
        rest = "" if len(known) == len(column) else f"+{UNKNOWN}"
        found.append(f"{sum(known)}{rest}" if known else UNKNOWN)
    return found


def _needs_others_secrets(secrecy: Secrecy, node: n.Node, mine: frozenset[n.Local]) -> bool:
    """Whether `me` cannot work a value out. `mine` has the parameters that stand for `me`."""

    def is_me(value: n.Node | None) -> bool:
        return isinstance(value, n.Me) or (isinstance(value, n.LocalValue) and value.local in mine)

    if not secrecy.is_secret(node):
        return False
    if isinstance(node, n.StateValue) and (
        node.variable.is_hidden or node.variable in secrecy.tainted
    ):
        return not (node.variable.seen_by == "owner" and is_me(node.holder))
    if isinstance(node, n.FormulaCall | n.CodeCall):
        for formula in called_by(node):
            assert isinstance(formula, n.Formula)
            pairs = zip(formula.parameters, node.arguments, strict=False)
            own = frozenset(local for local, argument in pairs if is_me(argument))
            if _needs_others_secrets(secrecy, formula.value, own):
                return True
    return any(_needs_others_secrets(secrecy, inner, mine) for inner in n.children(node))
