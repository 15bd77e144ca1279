"""The question that a seat is asked, with each pick tied to the things that it is made by."""

from __future__ import annotations

from collections import defaultdict

from boardwright.api import Game, compiled, position_of
from boardwright.compiler.entries import Entry, is_piece
from boardwright.compiler.layout import cells
from boardwright.language import types as t
from boardwright.rules.analysis.pieces import Piece
from boardwright.session.choices import Choice, decision_point
from boardwright.session.prompts import Prompts
from boardwright.session.questions import Question
from boardwright.web.scene.contents import Contents
from boardwright.web.scene.footprints import footprints
from boardwright.web.scene.keys import Json, filled, fixed_thing, key_of
from boardwright.web.scene.kit import Kit, shape_of
from boardwright.web.scene.landings import Landings

Ways = dict[str, tuple[Entry, int]]


def ways_of(question: Question) -> Ways:
    """The entry and the picked code of each action that is on offer just now. The code may be a
    piece that the seat cannot see."""
    position = position_of(question.state)
    (memory, offered), entries = position.snapshot, position.game.actions.entries
    return {
        action.name: (entries[memory[cells.POINT] + way], code)
        for action, way, code in zip(position.offered(), offered[::2], offered[1::2], strict=True)
    }


def pieces_on_offer(question: Question, ways: Ways) -> dict[str, int]:
    """By the action that picks each. The later members of a set are not among the `ways` yet."""
    found = {name: code for name, (entry, code) in ways.items() if is_piece(entry)}
    return found | {choice.action.name: choice.piece for choice in question.choices if choice.piece}


class Asker:
    def __init__(self, game: Game, kit: Kit) -> None:
        self.kit, self.prompts = kit, Prompts(game)
        self.later_binders = compiled(game).actions.purposes.later_binders
        self.landings = Landings(compiled(game).program.call_graph.all_nodes(), kit)

    def ask(self, question: Question, ways: Ways, contents: Contents) -> Json:
        state, position = question.state, position_of(question.state)
        pieces = pieces_on_offer(question, ways)
        picks = [self.pick(c, pieces.get(c.action.name, 0), contents) for c in question.choices]
        if question.count == 1:
            _add_copies(picks, contents)
        asked: Json = {"count": question.count, "picks": picks}
        if position.known_point(question.seat) is None:
            return asked | {"text": "Make your choice"}

        picked = [
            code
            for binder, code in position.open_picks(question.seat)
            if isinstance(binder.local.type, t.Kind)
        ]
        subjects = [piece for _, piece in self.prompts.subjects(state)] + picked
        items = [contents.codes.piece(p).item for p in subjects if contents.view.sees(p)]
        tile = next((item for item in reversed(items) if shape_of(item)), None)
        covered = footprints(question, self.kit) if tile else {}
        landings = self.landings.of(question, {name: way[0].binder for name, way in ways.items()})
        for choice, pick in zip(question.choices, picks, strict=True):
            pick |= filled(lands=landings.get(choice.action.name))
            is_card = choice.item and choice.item.kind in self.kit.plan.cards
            if len(covers := covered.get(choice.action.name, [])) > 1 and not is_card:
                pick["covers"] = covers
                continue
            entry, code = ways.get(choice.action.name, (Entry(), 0))
            if not entry.binder or "things" in pick:
                continue
            if tile and entry.binder.local in self.kit.plan.turns:
                pick["turned"] = {"look": key_of(tile), "turns": code}
            elif line := self.line(entry.binder.local.name, choice.value, question.seat):
                pick["things"] = [thing for thing in line if thing not in contents.spots] or line
        cards = [item for item in items if item.kind in self.kit.plan.cards]
        return asked | filled(
            text=self.prompts.question(state, question.count),
            context=self.prompts.context(state),
            about=cards and key_of(cards[-1]),
            held=[thing for piece in picked if (thing := contents.thing(piece))],
            partial=decision_point(state).node in self.later_binders,
        )

    def pick(self, choice: Choice, piece: int, contents: Contents) -> Json:
        value: Json = {}
        if isinstance(choice.value, t.Seat):
            value = {"seat": choice.value.index}
        elif isinstance(choice.value, t.Item | t.Word):
            value = {"look": key_of(choice.value)}
        said = {"name": choice.action.name, "verb": ", ".join(choice.labels), "text": choice.pick}
        thing = contents.thing(piece)
        return said | filled(
            things=thing and [thing], value=value, declines=choice.action.name == "decline"
        )

    def line(self, name: str, value: object, seat: int) -> list[str]:
        """A pick that is named after an axis, as a `column` is, can be made on any of its cells."""
        return [
            fixed_thing(Piece(item, seat + 1 if kind.per_player else 0))
            for kind, grid in self.kit.grids.items()
            for axis in kind.axes
            if axis.field.name == name
            for item in grid.cells
            if item.printed[axis.field] == value
        ]


def _add_copies(picks: list[Json], contents: Contents) -> None:
    """Of cards that are alike, the rules may offer just one. A click on any of them picks it."""
    taken = {thing for pick in picks for thing in pick.get("things", ())}
    spare = defaultdict[object, list[str]](list)
    for thing, likeness in contents.likeness.items():
        if thing not in taken:
            spare[likeness].append(thing)
    for pick in picks:
        if (first := pick.get("things", [""])[0]) in contents.likeness:
            pick["things"] += spare[contents.likeness[first]]
