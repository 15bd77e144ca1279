"""What things are called, in actions, views and logs."""

from __future__ import annotations

from collections.abc import Iterable
from typing import Any

from boardwright.compiler.layout.encoding import decode_step
from boardwright.compiler.program import Program
from boardwright.language import types as t


def plain(value: Any) -> Any:
    """A declared value as JSON-ready data."""
    if isinstance(value, dict):
        return {key.name: plain(entry) for key, entry in value.items()}
    if isinstance(value, tuple):
        return [plain(member) for member in value]
    if isinstance(value, t.Step):
        return f"step({value.first}, {value.second})"
    return getattr(value, "name", value)


def text(value: Any) -> str:
    """JSON-ready data as it would stand in a rules file."""
    if isinstance(value, list):
        return f"[{', '.join(map(text, value))}]"
    if isinstance(value, dict):
        return "{" + ", ".join(f"{key}: {text(entry)}" for key, entry in value.items()) + "}"
    return str(value).lower() if value is None or isinstance(value, bool) else str(value)


def title(item: t.Item) -> str:
    """An item's text field `name`, or that of the item that a grid made it for, or else its id."""
    field, axes = item.kind.fields.get("name"), item.kind.axes
    if field and field.type == t.TEXT and item.printed[field]:
        return str(item.printed[field])
    origin = axes[0].values[item.cell[0]] if item.cell and len(axes) == 1 else None
    return title(origin) if isinstance(origin, t.Item) else item.name


class Names:
    def __init__(self, program: Program) -> None:
        self.layout, self.codes = program.layout, program.layout.codes
        self.texts = list(self.codes.texts)
        self.faces_down: dict[int, str] = {}

    def decode(self, code: int, type: t.Type, viewer: int = 0) -> Any:
        """A cell as JSON-ready data. The `viewer`'s own items go without their seat."""
        if isinstance(type, t.Optional):
            return None if code == self.codes.none(type) else self.decode(code, type.inner, viewer)
        if isinstance(type, t.Kind):
            return self.layout.piece_name(code, viewer)
        if isinstance(type, t.Enum) or type == t.PLAYER:
            return self.codes.keys(type)[code - 1].name
        if type == t.STEP:
            return plain(decode_step(code))
        return (
            self.texts[code - 1] if type == t.TEXT else bool(code) if type == t.BOOL else int(code)
        )

    def back(self, piece: int) -> dict[str, Any]:
        item = self.codes.piece(piece).item
        return {field.name: plain(item.printed[field]) for field in item.kind.back}

    def face_down(self, piece: int) -> str:
        if piece not in self.faces_down:
            back = ", ".join(map(text, self.back(piece).values()))
            self.faces_down[piece] = f"hidden({back})" if back else "hidden"
        return self.faces_down[piece]

    def clue(self, piece: int, ruled_out: Iterable[int]) -> str:
        """What is left of each field, or if that is shorter, what it is not."""
        clues, kind, found = self.layout.clues, self.codes.piece(piece).item.kind, []
        for field, left in clues.left(kind, ruled_out).items():
            out = [each.value for each in clues.fields[kind][field] if each.value not in left]
            values = " or ".join(text(plain(value)) for value in min(left, out, key=len))
            found.append(f"{field.name} is {'not ' * (len(out) < len(left))}{values}")
        return ", ".join(found)

    def title(self, piece: int, viewer: int = 0) -> str:
        item = self.codes.piece(piece).item
        return self.layout.piece_name(piece, viewer).removesuffix(item.name) + title(item)
