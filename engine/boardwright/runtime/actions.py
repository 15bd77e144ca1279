"""Names and numbers for picks and for chance outcomes."""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cached_property
from operator import attrgetter

from boardwright import limits
from boardwright.backends.machine import Cells
from boardwright.compiler.entries import Entry, is_piece
from boardwright.compiler.layout import cells
from boardwright.compiler.program import Program
from boardwright.diagnostics import error
from boardwright.files.nodes import Mapping
from boardwright.language import tree as n
from boardwright.language import types as t
from boardwright.runtime.names import Names, text
from boardwright.runtime.purposes import Purposes


@dataclass(frozen=True, slots=True, order=True)
class Action:
    """A pick or a chance outcome. Its `id` is fixed for the game as loaded, and its `name` is
    unique among the actions on offer with it."""

    id: int
    name: str

    def __str__(self) -> str:
        return self.name

    def __index__(self) -> int:
        return self.id


ID = attrgetter("id")
RECENT_PICKS = 8  # of this turn, that the decider's view and tensor have; a power of two


class IllegalAction(ValueError):
    """The action is not on offer. The state is as it was."""


def _numbered(names: Iterable[str]) -> dict[str, Action]:
    return {name: Action(number, name) for number, name in enumerate(dict.fromkeys(names))}


def _repeat(name: str, count: int) -> str:
    return f"{name}#{count}" if count > 1 else name


class Actions:
    """Entries of one decision that would share a name are told apart as `name#2`, `name#3`…"""

    def __init__(self, program: Program, names: Names, root: Mapping) -> None:
        self.program, self.names, self.root = program, names, root
        self.entries = [entry for point in program.points.values() for entry in point.entries]
        self.may_be_hidden = [
            self.program.secrecy.may_pick_blind(entry.binder) for entry in self.entries
        ]
        self.points_with_hidden_picks = {
            first
            for first, point in program.points.items()
            if any(self.may_be_hidden[first : first + len(point.entries)])
        }
        # By site and seat, then by an entry's number and value.
        self.known: dict[tuple[int, int], dict[tuple[int, int], Action]] = defaultdict(dict)

    @cached_property
    def purposes(self) -> Purposes:
        return Purposes(self.root, self.program)

    def name(self, entry: Entry, value: int, seat: int) -> str:
        picked = (
            [text(self.names.decode(value, entry.binder.local.type, seat))] if entry.binder else []
        )
        return " ".join([*entry.labels, *picked])

    def counted_name(self, entry: Entry, value: int | None) -> str:
        """What a study calls the picks of an entry, of one value or of any."""
        words = entry.labels or ((entry.binder.local.name,) if entry.binder else ())
        if value is None or entry.binder is None:
            return " ".join(words)
        owner = self.names.codes.piece(value).owner if is_piece(entry) else 0
        return " ".join([*words, text(self.names.decode(value, entry.binder.local.type, owner))])

    def unseen_name(self, entry: Entry, piece: int) -> str:
        return " ".join([*entry.labels, self.names.face_down(piece)])

    def possible_names(self, entry: Entry) -> Iterator[str]:
        type = entry.binder.local.type if entry.binder else None
        for value in self.program.picks[entry.binder] if entry.binder else [0]:
            yield self.name(entry, value, 0)
            if isinstance(type, t.Kind) and self.names.codes.piece(value).owner == 1:
                yield self.name(entry, value, 1)
            if self.program.secrecy.may_pick_blind(entry.binder):
                yield self.unseen_name(entry, value)

    @cached_property
    def by_name(self) -> dict[str, Action]:
        counts: Counter[str] = Counter()
        shapes = set()
        for point in self.program.points.values():
            shape = tuple(
                (
                    e.labels,
                    e.binder and (e.binder.local.type, self.program.picks[e.binder]),
                    self.program.secrecy.may_pick_blind(e.binder),
                )
                for e in point.entries
            )
            if shape not in shapes:
                shapes.add(shape)
                for name, count in Counter(
                    x for entry in point.entries for x in self.possible_names(entry)
                ).items():
                    counts[name] = max(counts[name], count)
            if len(counts) > limits.ACTIONS:
                message = f"the game is over the limit of {limits.ACTIONS:,} actions"
                raise error("limit", message, point.node.span, "pick among fewer things")
        ordered = sorted(counts, key=lambda name: name == "decline")
        return _numbered(_repeat(name, k + 1) for name in ordered for k in range(counts[name]))

    @cached_property
    def outcomes(self) -> dict[str, Action]:
        program = self.program
        kinds = [
            t.core(v.type)
            for v in program.call_graph.rules.variables
            if v in program.layout.shuffled
        ]
        choices = [(kind, self.names.codes.domain(kind)) for kind in kinds]
        chances = (
            node.binder for node in program.call_graph.all_nodes() if isinstance(node, n.Chance)
        )
        choices += [(binder.local.type, program.picks.get(binder, range(0))) for binder in chances]
        return _numbered(
            text(self.names.decode(code, type)) for type, codes in choices for code in codes
        )

    def offered(self, memory: Cells, entries: Cells) -> list[Action]:
        """The actions of the pending decision, in the order of its entries."""
        if not entries:
            return []
        point, seat = memory[cells.POINT], memory[cells.DECIDER]
        picks = list(zip(entries[::2], entries[1::2], strict=True))
        known = self.known[point, seat]
        try:
            found = [known[pick] for pick in picks]
        except KeyError:
            for number, value in picks:
                known[number, value] = self.by_name[
                    self.name(self.entries[point + number], value, seat)
                ]
            found = [known[pick] for pick in picks]
        if point in self.points_with_hidden_picks:
            seen = self.program.layout.seen
            for index, (number, value) in enumerate(picks):
                if self.may_be_hidden[point + number] and not memory[seen + value] >> seat - 1 & 1:
                    found[index] = self.by_name[
                        self.unseen_name(self.entries[point + number], value)
                    ]
        if len(set(map(ID, found))) < len(found):
            counts: Counter[str] = Counter()
            for index, action in enumerate(found):
                counts[action.name] += 1
                found[index] = self.by_name[_repeat(action.name, counts[action.name])]
        return found
