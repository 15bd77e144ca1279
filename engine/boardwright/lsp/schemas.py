"""Reads the JSON Schemas for the keys that may stand in a place, and for their descriptions."""

from __future__ import annotations

import json
from functools import cache, reduce
from operator import getitem
from typing import Any, TypeAlias

from boardwright.files.bundled import schema_path

Schema: TypeAlias = dict[str, Any]


@cache
def schema(name: str) -> Schema:
    """With every reference and alternative folded in."""
    whole = json.loads(schema_path(name).read_text(encoding="utf-8"))

    def folded(part: Any, inside: tuple[str, ...]) -> Schema:
        if not isinstance(part, dict):
            return {}
        found: Schema = {}
        others = [
            part.get("else"),
            *(o for k in ("allOf", "anyOf", "oneOf") for o in part.get(k, ())),
        ]
        if (target := part.get("$ref")) and target not in inside:
            found = folded(reduce(getitem, target.split("/")[1:], whole), (*inside, target))
        for other in others:
            more = folded(other, inside)
            found |= more | {"properties": properties(found) | properties(more)}
        found |= {key: part[key] for key in ("description", "enum", "type") if key in part}
        for key in part.keys() & {"items", "additionalProperties"}:
            found[key] = folded(part[key], inside)
        own = {key: folded(value, inside) for key, value in properties(part).items()}
        return found | {"properties": properties(found) | own}

    return folded(whole, ())


def properties(part: Schema) -> dict[str, Schema]:
    found: dict[str, Schema] = part.get("properties", {})
    return found


def under(part: Schema, key: str) -> Schema:
    return properties(part).get(key) or part.get("additionalProperties") or {}


def words(part: Schema) -> list[str]:
    """The values that a place is limited to."""
    return [word for word in part.get("enum", ()) if isinstance(word, str) and word != "remove"]
