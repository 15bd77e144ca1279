"""Lark's trees as plain tuples and back. Its own pickles are slow, and lose where a token ends."""

from __future__ import annotations

from typing import Any

from lark import Token, Tree
from lark.tree import Meta


def pack(node: Tree[Any] | Token | None) -> Any:
    """Of each place, it keeps the offsets, which are all that the checker reads."""
    if node is None:
        return None
    if isinstance(node, Token):
        return node.type, str(node), node.start_pos, node.end_pos
    ends = (None, None) if node.meta.empty else (node.meta.start_pos, node.meta.end_pos)
    return str(node.data), [*map(pack, node.children)], *ends


def unpack(packed: Any) -> Any:
    if packed is None:
        return None
    name, inner, start, end = packed
    if isinstance(inner, str):
        return Token(name, inner, start, end_pos=end)
    meta = Meta()  # type: ignore[no-untyped-call]
    if start is not None:
        meta.empty, meta.start_pos, meta.end_pos = False, start, end
    return Tree(name, [*map(unpack, inner)], meta)
