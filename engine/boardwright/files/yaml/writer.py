"""A merged document as YAML or JSON that is itself a game, and how two documents differ."""

from __future__ import annotations

import json
import re
from collections.abc import Iterator
from typing import Any

import yaml

from boardwright.files.nodes import Mapping, Node, Sequence
from boardwright.files.text import find_lookalike, is_plain


class _Quoted(str):
    """Text that would be an instruction without its quotes."""


def to_data(node: Node) -> Any:
    """Plain data, with numbers and flags where they read back as the same text."""
    if isinstance(node, Mapping):
        return {key: to_data(entry.value) for key, entry in node.entries.items()}
    if isinstance(node, Sequence):
        return [to_data(item) for item in node.items]
    if node.text == "remove" and node.quoted:
        return _Quoted(node.text)
    if re.fullmatch(r"0|-?[1-9][0-9]{0,9}", node.text):
        return int(node.text)
    return {"true": True, "false": False, "": None}.get(node.text, node.text)


class _Dumper(yaml.SafeDumper):
    def represent_str(self, data: str) -> yaml.ScalarNode:
        if "\n" not in data:
            return super().represent_str(data)
        return self.represent_scalar("tag:yaml.org,2002:str", re.sub(r" +\n", "\n", data), "|")

    def represent_dict(self, data: Any) -> yaml.MappingNode:
        # Short entries, such as an item's fields, read best on one line.
        simple = all(re.fullmatch(r"[\w .+'-]*", str(value)) for value in data.values())
        return self.represent_mapping("tag:yaml.org,2002:map", data, simple and len(str(data)) < 90)


_Dumper.add_representer(str, _Dumper.represent_str)
_Dumper.add_representer(
    _Quoted, lambda dumper, text: dumper.represent_scalar("tag:yaml.org,2002:str", str(text), '"')
)
_Dumper.add_representer(dict, _Dumper.represent_dict)


def yaml_text(text: str) -> str:
    """Text as a YAML key or value that reads back the same, inside braces too."""
    plain = re.fullmatch(r"[\w./][\w ./()'+-]*(?<! )", text) and text not in ("null", "remove")
    if plain and find_lookalike(text) is None and len(text) < 100:
        return text
    return "".join(
        char if char.isprintable() else f"\\U{ord(char):08x}"
        for char in json.dumps(text, ensure_ascii=False)
    )


def to_yaml(node: Node) -> str:
    settings: dict[str, Any] = {"sort_keys": False, "default_flow_style": None, "width": 10_000}
    text = str(yaml.dump(data := to_data(node), Dumper=_Dumper, allow_unicode=True, **settings))
    return text if is_plain(text) else str(yaml.dump(data, Dumper=_Dumper, **settings))


def describe_changes(a: Any, b: Any, path: str = "") -> Iterator[str]:
    """One line for each difference between two documents' plain data."""
    if isinstance(a, dict) and isinstance(b, dict):
        for key in a | b:
            place = f"{path}.{key}" if path else key
            if key in a and key in b:
                yield from describe_changes(a[key], b[key], place)
            else:
                yield f"{place}: {'removed' if key in a else 'added'}"
        if [key for key in a if key in b] != [key for key in b if key in a] and path:
            yield f"{path}: reordered"
    elif a != b:
        old, new = _in_one_line(a), _in_one_line(b)
        short = all(len(side) < 50 and "\n" not in side for side in (old, new))
        yield f"{path}: {old} → {new}" if short else f"{path}: changed"


def _in_one_line(data: Any) -> str:
    if isinstance(data, dict):
        return "{" + ", ".join(f"{key}: {_in_one_line(part)}" for key, part in data.items()) + "}"
    if isinstance(data, list):
        return f"[{', '.join(map(_in_one_line, data))}]"
    return "nothing" if data in (None, "") else str(data)
