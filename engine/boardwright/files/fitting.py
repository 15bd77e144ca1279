"""Whether plain data fits one of our schemas. Nearly every file does, and jsonschema, which finds
what is wrong with the others, takes longer to import than a game takes to read."""

from __future__ import annotations

from functools import reduce
from operator import getitem
from typing import Any

_TYPES = {dict: "object", list: "array", str: "string", type(None): "null"}
_NO_RULES = ("$schema", "title", "description", "definitions", "then", "else")


def fits(data: Any, schema: Any, root: Any) -> bool:
    """`schema` is a part of `root`. The data is of dicts, lists, strings and None."""
    if isinstance(schema, bool):
        return schema
    if "$ref" in schema:
        return fits(data, reduce(getitem, schema["$ref"].split("/")[1:], root), root)
    return all(
        _obeys(data, keyword, schema, root) for keyword in schema if keyword not in _NO_RULES
    )


def _obeys(data: Any, keyword: str, schema: dict[str, Any], root: Any) -> bool:
    rule = schema[keyword]
    entries = data.items() if isinstance(data, dict) else ()
    match keyword:
        case "type":
            return _TYPES[type(data)] in ([rule] if isinstance(rule, str) else rule)
        case "const":
            return bool(data == rule)
        case "enum":
            return data in rule
        case "if":
            return fits(data, schema.get("then" if fits(data, rule, root) else "else", True), root)
        case "allOf":
            return all(fits(data, part, root) for part in rule)
        case "items":
            return not isinstance(data, list) or all(fits(item, rule, root) for item in data)
        case "required":
            return not isinstance(data, dict) or all(key in data for key in rule)
        case "properties":
            return all(fits(value, rule.get(key, True), root) for key, value in entries)
        case "additionalProperties":
            named = schema.get("properties", ())
            return all(fits(value, rule, root) for key, value in entries if key not in named)
    raise NotImplementedError(f"the schema keyword `{keyword}`")
