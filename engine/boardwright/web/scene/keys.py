"""The names by which a scene refers to the kit, and a pick to what is clicked. None has a piece's
number in it, since that would tell copies apart, and so the order of a shuffle."""

from __future__ import annotations

from typing import Any, TypeAlias

from boardwright.language import types as t
from boardwright.rules.analysis.pieces import Piece

Json: TypeAlias = dict[str, Any]
Named: TypeAlias = t.Kind | t.Item | t.Word | t.Seat | t.Variable


def key_of(thing: Named) -> str:
    match thing:
        case t.Item():
            return f"{thing.kind}:{thing.name}"
        case t.Word():
            return f"{thing.enum}:{thing.name}"
        case t.Seat():
            return f"Player:{thing.name}"
        case t.Variable():
            return f"{thing.holder or ''}.{thing.name}"
    return thing.name


def spot_key(item: t.Item, copy: int | None = 0) -> str:
    """Copies that never move are in plain sight, so they may be numbered."""
    return key_of(item) + (f"#{copy + 1}" if copy else "")


def fixed_thing(piece: Piece) -> str:
    """A seat's own has the seat after it."""
    return spot_key(piece.item, piece.copy) + (f"@{piece.owner - 1}" if piece.owner else "")


def filled(**members: Any) -> Json:
    """Less the members that say nothing."""
    return {name: v for name, v in members.items() if v or type(v) in (int, float)}
