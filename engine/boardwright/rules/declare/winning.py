"""Declares who can win, and on what condition."""

from __future__ import annotations

from boardwright.files.nodes import Node, child, is_blank
from boardwright.language import types as t
from boardwright.language.check.values import read_value
from boardwright.rules.declare.code import check_expression
from boardwright.rules.model import Rules


def declare_winning(rules: Rules, scoring: Node | None) -> None:
    symbols = rules.symbols
    if (neutrals := child(scoring, "neutrals")) and not is_blank(neutrals):
        with symbols.attempt():
            rules.neutrals_score = bool(read_value(symbols, neutrals, t.BOOL))
    if wins := child(scoring, "wins"):
        with symbols.attempt():
            rules.wins = check_expression(symbols, wins, t.BOOL)
