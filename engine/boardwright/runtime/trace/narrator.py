"""Listens to the narrated program: writes the story, and settles chance by a script if given."""

from __future__ import annotations

from collections import Counter, deque
from collections.abc import Iterable
from typing import Any

from boardwright.backends.machine import Machine
from boardwright.compiler.layout import cells
from boardwright.compiler.layout.schema import Place
from boardwright.diagnostics import Span, suggest
from boardwright.language import tree as n
from boardwright.language import types as t
from boardwright.runtime.actions import Actions, IllegalAction
from boardwright.runtime.names import text
from boardwright.runtime.trace.story import EVERYONE, Kind, Line, Open, Part, Story


class NeedsChance(Exception):
    """Under manual chance, play has reached a step that the script does not cover."""

    def __init__(self, weights: Counter[str]) -> None:
        self.weights = weights


def _aside(purpose: str) -> Part:
    """Words for people alone, before a pick that has no label."""
    return Part("", f"({purpose}) " if purpose else "")


class Narrator:
    """The methods below `chance` are the events that the compiler and the kernel narrate."""

    def __init__(
        self, machine: Machine, actions: Actions, story: Story, script: Iterable[str], manual: bool
    ) -> None:
        self.program, self.memory = machine.program, machine.memory
        self.layout, self.actions, self.names = machine.program.layout, actions, actions.names
        self.story, self.script, self.manual = story, deque(script), manual
        self.calls: dict[str, Any] = machine.calls
        self.heading: Line | None = None
        self.rule: Span | None = None
        self.values: list[int] = []
        self.parts: list[tuple[Part, int]] = []

    def add(
        self,
        kind: Kind,
        *parts: Part | str,
        knowers: int = EVERYONE,
        seat: int | None = None,
        follows: bool = False,
    ) -> None:
        if alone := self.memory[cells.TOGETHER_SEAT]:
            self.story.withheld[len(self.story.lines)] = alone - 1
        whole = tuple(Part(part) if isinstance(part, str) else part for part in parts)
        depth, together = sum(self.story.reactions), next(iter(self.story.withheld), None)
        self.story.lines.append(
            Line(kind, whole, knowers, seat, follows, depth, self.rule, together)
        )

    def seen(self, piece: int) -> int:
        mask = int(self.memory[self.layout.piece_mask(piece)])
        return mask if piece < self.layout.codes.movable else EVERYONE

    def part(self, code: int, type: t.Type, viewer: int = 0, may_hide: bool = True) -> Part:
        name = text(self.names.decode(code, type, viewer))
        if not isinstance(t.required(type), t.Kind) or not code:
            return Part(name)
        knowers = self.seen(code) if may_hide else EVERYONE
        return Part(name, self.names.title(code, viewer), knowers, self.names.face_down(code))

    def place(self, place: Place) -> Part:
        name = self.layout.place_name(place)
        if not isinstance(place.variable.holder, t.Kind):
            return Part(name)
        rest = name.removeprefix(self.layout.piece_name(place.holder))
        return Part(
            name, self.names.title(place.holder) + rest, self.seen(place.holder), "hidden" + rest
        )

    def zone_of(self, piece: int) -> Place | None:
        if piece >= self.layout.codes.movable:
            return None
        return self.layout.zones.get(self.memory[self.layout.zone + piece])

    def place_in_row(self, piece: int) -> list[Part]:
        zone = self.zone_of(piece)
        if not zone or zone.variable.seen_by != "others":
            return []
        return [Part(f" (place {self.layout.contents(self.memory, zone.at).index(piece) + 1})")]

    def add_pick(
        self, who: str, labels: Part, binder: n.Binder | None, value: int, seat: int
    ) -> None:
        """`seat` counts from 1, and is 0 for chance."""
        parts, follows = [Part(f"{who}: "), labels], binder in self.actions.purposes.later_binders
        if binder:
            secrecy, local = self.program.secrecy, binder.local
            picked = self.part(value, local.type, seat, may_hide=secrecy.is_placed(local))
            # In a list, a number says little.
            if follows and seat and isinstance(local.type, t.Int):
                picked = picked._replace(title=f"{local.name} = {picked.text}")
            own = 1 << seat >> 1
            if local in secrecy.concealed:
                picked = picked._replace(knowers=picked.knowers & own)
                if not secrecy.is_placed(local):
                    picked = picked._replace(veil="hidden")
            elif picked.knowers != EVERYONE:
                # Until its block ends, a pick from a hidden zone shows only to those who look in.
                place = self.zone_of(value)
                onlookers = (self.layout.viewers(place) if place else 0) | own
                picked = picked._replace(knowers=picked.knowers & onlookers)
                self.story.open.append(Open(binder, len(self.story.lines), 3, value))
            if not secrecy.may_pick_blind(binder):
                picked = picked._replace(knowers=picked.knowers | own)
            parts += [Part(" " * bool(labels.text)), picked]
            if secrecy.is_placed(local) and local not in secrecy.concealed:
                parts += self.place_in_row(value)
        self.add("pick", *parts, seat=seat - 1 if seat else None, follows=follows)

    def chance(self, names: list[str], seeded: int) -> int:
        """Which of some equally likely outcomes happens. With only one name, it is no step."""
        weights = Counter(names)
        if len(weights) > 1:
            if self.script:
                if (name := self.script.popleft()) not in weights:
                    raise IllegalAction(
                        f"`{name}` is not an outcome of this chance step: {suggest(name, weights)}"
                    )
                seeded = seeded if names[seeded] == name else names.index(name)
            elif self.manual:
                raise NeedsChance(weights)
            self.story.steps.append(f"chance: {names[seeded]}")
        return seeded

    def at(self, note: int) -> None:
        self.rule = self.program.notes[note].span

    def chance_in_run(self, note: int, start: int, count: int) -> None:
        self.chance_among(self.program.notes[note], list(range(start, start + count)))

    def chance_in_list(self, note: int, address: int) -> None:
        self.chance_among(
            self.program.notes[note], self.memory[address + 1 : address + 1 + self.memory[address]]
        )

    def chance_among(self, binder: n.Binder, codes: list[int]) -> None:
        self.rule = binder.span
        names = [text(self.names.decode(code, binder.local.type)) for code in codes]
        index = self.memory[cells.OUTCOME] = self.chance(names, self.memory[cells.OUTCOME])
        self.add_pick(
            "chance", _aside(self.actions.purposes.at(binder.span)), binder, codes[index], 0
        )

    def determining(self) -> None:
        layout, memory, piece = self.layout, self.memory, self.memory[cells.OUTCOME]
        zone = memory[layout.zone + piece]
        pile = layout.contents(memory, zone)
        undetermined = [other for other in pile if memory[layout.undetermined + other]]
        memory[cells.OUTCOME] = undetermined[
            self.chance([*map(layout.piece_name, undetermined)], undetermined.index(piece))
        ]

    def picked(self, index: int, was_put: int) -> None:
        memory, start = self.memory, self.program.addresses.entries
        seat, entry = (
            memory[cells.DECIDER],
            self.actions.entries[memory[cells.POINT] + memory[cells.PICK]],
        )
        if was_put:
            action = self.actions.offered(
                memory, memory[start : start + 2 * memory[cells.ENTRIES]]
            )[index]
            self.story.steps.append(f"{seat - 1}: {action}")
        elif entry.labels == ("decline",):
            return
        purposes, point = self.actions.purposes, self.program.points[memory[cells.POINT]]
        purpose, self.rule = purposes.of(point), (entry.binder or point.node).span
        if entry.labels == ("decline",):
            knowers = EVERYONE if purposes.at(point.node.span) else 1 << seat - 1
            labels = Part("decline", f"decline ({purpose})" if purpose else "", knowers, "decline")
        elif entry.labels:
            knowers = 1 << seat - 1 if entry.private else EVERYONE
            labels = Part(" ".join(entry.labels), entry.told, knowers)
        else:
            labels = _aside(purpose)
        self.add_pick(
            self.layout.codes.seats[seat - 1].name, labels, entry.binder, memory[cells.PICKED], seat
        )

    def closed(self, note: int) -> None:
        for held in [held for held in self.story.open if held.block is self.program.notes[note]]:
            zone = self.zone_of(held.piece)
            # To know that a card is in a hand is not to know that it was picked.
            if not (isinstance(held.block, n.Binder) and zone and zone.variable.seen_by == "owner"):
                self.disclose(held.piece)
            self.story.open.remove(held)

    def disclose(self, piece: int) -> None:
        for held in self.story.open:
            if held.piece == piece:
                line = self.story.lines[held.line]
                parts = list(line.parts)
                parts[held.part] = parts[held.part]._replace(
                    knowers=parts[held.part].knowers | self.seen(piece)
                )
                self.story.lines[held.line] = line._replace(parts=tuple(parts))

    def moved(self, piece: int, source: int, zone: int, under: int) -> None:
        self.disclose(piece)
        origin: list[Part | str] = (
            [" from ", self.place(self.layout.zones[source])] if source else []
        )
        what = self.part(piece, self.layout.codes.piece(piece).item.kind)
        self.add(
            "move",
            what,
            *origin,
            " under " if under else " to ",
            self.place(self.layout.zones[zone]),
        )

    def shown(self, piece: int, audience: int) -> None:
        zone = self.zone_of(piece)
        self.disclose(piece)
        seats = [seat.name for seat in self.layout.rules.players if audience >> seat.index & 1]
        is_private = 0 < len(seats) < self.layout.player_count
        self.add(
            "move",
            self.part(piece, self.layout.codes.piece(piece).item.kind),
            " shown",
            *([Part(" from "), self.place(zone)] if zone else []),
            # Who is shown may itself be a secret, so only the whole story says.
            Part(f" to {', '.join(seats)}" * is_private, knowers=0, veil=""),
            knowers=audience,
        )

    def clue_given(self, piece: int, audience: int) -> None:
        layout, start = self.layout, self.program.addresses.clue
        kind = layout.codes.piece(piece).item.kind
        clue = self.memory[start : start + layout.clue_words]
        what = self.part(piece, kind)
        if place := self.zone_of(piece):
            # To name it would tell those who know some of a hand whether it is one of those.
            is_hand = place.variable.seen_by == "owner"
            what = what._replace(knowers=layout.viewers(place)) if is_hand else what
        where = [Part(" in "), self.place(place), *self.place_in_row(piece)] if place else []
        if told := self.names.clue(piece, clue):
            self.add("move", what, *where, f": {told}", knowers=audience)

    def shuffled(self, zone: int) -> None:
        self.story.open = [
            held for held in self.story.open if self.memory[self.layout.zone + held.piece] != zone
        ]
        self.add("detail", self.place(self.layout.zones[zone]), " is shuffled")

    def changing(self, note: int, address: int, value: int) -> None:
        place = self.layout.place_at(self.program.notes[note], address)
        variable, type, old = place.variable, place.type, self.memory[address]
        if value != old or variable.is_hidden:
            change = (
                f" ({value - old:+})" if isinstance(type, t.Int) and not variable.is_hidden else ""
            )
            new = self.part(value, type, may_hide=place.row.holds_pieces)
            self.add("detail", self.place(place), " = ", new, change, knowers=self.watchers(place))

    def watchers(self, place: Place) -> int:
        return self.layout.viewers(place) & (
            self.seen(place.holder) if place.row.on_pieces else EVERYONE
        )

    def held(self, place: Place) -> list[Part | str]:
        type, may_hide = place.type, place.row.holds_pieces
        if not isinstance(type, t.Collection):
            return [self.part(self.memory[place.at], type, may_hide=may_hide)]
        codes = enumerate(self.layout.codes.domain(type.member), place.at)
        members = [
            self.part(code, type.member, may_hide=may_hide) for at, code in codes if self.memory[at]
        ]
        members.sort(key=lambda member: (member.knowers != EVERYONE, member.knowers, member.veil))
        return ["[", *[x for member in members for x in (", ", member)][1:], "]"]

    def set_changed(self, note: int, address: int) -> None:
        place = self.layout.place_at(self.program.notes[note], address)
        self.add(
            "detail", self.place(place), " = ", *self.held(place), knowers=self.watchers(place)
        )

    def revealed(self, note: int, address: int, audience: int) -> None:
        place = self.layout.place_at(self.program.notes[note], address)
        if place.at == address:
            self.add(
                "detail", self.place(place), " is shown to be ", *self.held(place), knowers=audience
            )

    def log_value(self, value: int) -> None:
        self.values.append(value)

    def log_part(self, note: int, index: int, knowers: int) -> None:
        node = self.program.notes[note].parts[index]
        secret, self.values, values = self.program.secrecy.holds_placed(node), [], self.values
        parts = [self.part(value, t.member_of(node.type), may_hide=secret) for value in values]
        is_lone = len(parts) == 1 and t.is_single(node.type) and knowers == self.layout.everyone
        if is_lone and parts[0].knowers != EVERYONE:
            self.parts.append((parts[0], values[0]))
            return
        for part in parts:
            knowers &= part.knowers
        texts, titles = (
            ", ".join(words) or "nothing"
            for words in ([p.text for p in parts], [p.title or p.text for p in parts])
        )
        self.parts.append((Part(texts, titles, knowers), 0))

    def log(self, note: int) -> None:
        node, values, parts = self.program.notes[note], iter(self.parts), []
        for index, given in enumerate(node.parts):
            part, piece = (Part(given), 0) if isinstance(given, str) else next(values)
            parts.append(part)
            if piece:
                self.story.open.append(Open(node, len(self.story.lines), index, piece))
        self.parts = []
        self.add("log", *parts)

    def phase(self, note: int) -> None:
        self.at(note)
        name = self.program.notes[note].name
        self.add("phase", Part(f"phase {name}", name))

    def turn(self, seat: int) -> None:
        self.rule = self.program.call_graph.rules.phases[self.memory[cells.PHASE]].span
        self.add("turn", f"turn of {self.layout.codes.seats[seat - 1].name}", seat=seat - 1)

    def reacting(self, piece: int, owner: int, note: int) -> None:
        item = self.layout.codes.piece(piece).item
        effect = next(r.effect for r in self.program.notes[note].reactions if r.item is item)
        self.rule = effect.item_spans[effect.items.index(item)]
        what = self.part(piece, item.kind, owner)
        self.add(
            "log", f"{self.layout.codes.seats[owner - 1].name}'s ", what, ":", knowers=what.knowers
        )
        self.heading = self.story.lines[-1]
        self.story.reactions.append(what.knowers & self.layout.everyone == self.layout.everyone)

    def reacted(self) -> None:
        """A reaction that did nothing is not told."""
        del self.story.reactions[-1:]  # a sample's story may start inside one
        if self.story.lines and self.story.lines[-1] is self.heading:
            self.story.lines.pop()

    def listing(self) -> None:
        """A pick is named among all the entries, so random play must leave none out."""
        self.memory[cells.OUTCOME] = 0

    def trying(self) -> None:
        self.calls["narrator"] = _Silence(self.calls)

    def all_done(self) -> None:
        self.story.withheld = {}

    def ran(self, note: int, this: int) -> None:
        pass


class _Silence:
    """Stands in for the narrator while an `after` tries something."""

    def __init__(self, calls: dict[str, Any]) -> None:
        self.calls, self.before = calls, calls["narrator"]

    def trying(self) -> None:
        self.calls["narrator"] = _Silence(self.calls)

    def tried(self) -> None:
        self.calls["narrator"] = self.before

    def __getattr__(self, event: str) -> Any:
        return lambda *_: None


class Listener:
    """A narrator that only notes which rules have run, and for which item."""

    def __init__(self) -> None:
        self.runs: set[tuple[int, int]] = set()

    def ran(self, note: int, this: int) -> None:
        self.runs.add((note, this))

    def __getattr__(self, event: str) -> Any:
        setattr(self, event, lambda *_: None)
        return getattr(self, event)
