"""Numbers the actions and the items that a study of many games counts."""

from __future__ import annotations

from boardwright.compiler.entries import DECLINE, DecisionPoint, Entry, is_piece
from boardwright.compiler.layout.encoding import Encoding
from boardwright.language import tree as n

_FEW_VALUES = 12


def _kind(entry: Entry) -> object:
    return entry.binder and entry.binder.local.type


class Tallies:
    """An action is counted by its labels, and also by what it picks if that has few values. In a
    game with menus, a pick with no label only finishes an action, and is not counted.

    `table` has three numbers for each entry: where its count is, 1 if the value picked adds to
    that, and 1 if it plays an item: from a menu, or by any pick if no menu offers that kind.
    `counted` says what each count from 1 is of."""

    def __init__(
        self, codes: Encoding, points: list[DecisionPoint], picks: dict[n.Binder, range]
    ) -> None:
        pieces = codes.pieces[: codes.movable - 1]
        self.items = list(dict.fromkeys(piece.item for piece in pieces))
        columns = {item: column for column, item in enumerate(self.items)}
        self.item_of_piece = [0, *(columns[piece.item] for piece in pieces)]
        self.counted: list[tuple[Entry, int | None]] = []
        self.table: list[int] = []
        has_menus = any(isinstance(point.node, n.Offer) for point in points)
        starts: dict[object, int] = {}
        entries = [(isinstance(point.node, n.Offer), e) for point in points for e in point.entries]
        from_menus = {_kind(entry) for in_menu, entry in entries if in_menu}
        for in_menu, entry in entries:
            plays_item = is_piece(entry) and (in_menu or _kind(entry) not in from_menus)
            if entry is DECLINE or (has_menus and not entry.labels):
                self.table += [0, 0, int(plays_item)]
                continue
            values = picks[entry.binder] if entry.binder else range(0)
            if len(values) > _FEW_VALUES:
                values = range(0)
            key = entry.labels, values, entry.binder and entry.binder.local.type
            if key not in starts:
                starts[key] = len(self.counted) + 1
                self.counted += [(entry, value) for value in values] or [(entry, None)]
            self.table += [starts[key] - values.start, int(bool(values)), int(plays_item)]

    @property
    def room(self) -> int:
        """Rounded up, so that a small edit moves nothing."""
        return max(64, 1 << len(self.counted).bit_length())
