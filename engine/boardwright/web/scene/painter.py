"""Makes the scenes of one game, and reads what a browser answers."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Sequence
from functools import cached_property

from boardwright.api import Game, State, compiled, position_of
from boardwright.diagnostics import RulesError
from boardwright.display import english
from boardwright.display.keeping import for_each_game
from boardwright.language import types as t
from boardwright.runtime.actions import IllegalAction
from boardwright.runtime.position import Position
from boardwright.session.choices import Choice
from boardwright.session.questions import Question
from boardwright.web.scene.contents import Contents
from boardwright.web.scene.keys import Json, key_of
from boardwright.web.scene.kit import Kit
from boardwright.web.scene.log import Feed, Teller
from boardwright.web.scene.questions import Asker, pieces_on_offer, ways_of
from boardwright.web.scene.reasons import Reasons
from boardwright.web.scene.scores import ScoreSheet
from boardwright.web.scene.views import PUBLIC, view_of

_SHORTEST_NAME = 3  # to be told that `n` is 2 helps nobody


class Painter:
    """A `seat` of None sees all, and `PUBLIC` only what every player does. It keeps nothing of any
    match, so tables and threads may share it."""

    def __init__(self, game: Game) -> None:
        self._game, self._kit = game, Kit(game)
        self._asker, self._sheet = Asker(game, self._kit), ScoreSheet(game)
        self.teller, self.kit = Teller(game, self._kit), self._kit.json
        self._seat_the_players()

    def _seat_the_players(self) -> None:
        """Turns a board round for a seat whose pieces start beyond all others, as black's do."""
        try:
            start = Contents(self._kit, view_of(position_of(self._game.new_state(0)), PUBLIC))
        except RulesError:  # a match will tell of it
            return
        for board in (board for board in self.kit["boards"] if "axes" in board):
            rows = defaultdict[int, list[float]](list)
            for spot in board["spots"]:
                for mark in start.spots.get(spot["key"], {}).get("marks", ()):
                    if "seat" in mark:
                        rows[mark["seat"]].append(spot["y"])
            if len(rows) == 2:
                far, near = sorted(rows, key=lambda seat: min(rows[seat]))
                board["turned"] = [far] * (max(rows[far]) < min(rows[near]))

    @cached_property
    def _reasons(self) -> Reasons:
        return Reasons(self._game)

    def scene(self, state: State, seat: int | None, question: Question | None = None) -> Json:
        """Give the `question` only to one who may answer it."""
        position = position_of(state)
        view, ways = view_of(position, seat), ways_of(question) if question else {}
        on_offer = set(pieces_on_offer(question, ways).values()) if question else set()
        contents, is_over = Contents(self._kit, view, on_offer), state.is_over
        phase = "Game over" if is_over else self._kit.looks.named("phases", view.phase)
        nearest = question.seat if question else None if seat == PUBLIC else seat
        return {
            "seat": nearest,
            "status": {"phase": phase, "decider": position.decider, "over": is_over},
            "table": contents.table,
            "players": contents.players,
            "spots": contents.spots,
            "shown": self._shown(contents, on_offer),
            "rolls": self._rolls(position, seat, contents),
            "question": self._asker.ask(question, ways, contents) if question else None,
            "scores": self._sheet.final(state) if is_over else self._sheet.so_far(state, seat),
        }

    def _shown(self, contents: Contents, on_offer: set[int]) -> dict[str, list[str]]:
        """The spots to draw of each table that grows."""
        found, codes = {}, contents.codes
        for kind, grid in self._kit.grids.items():
            for owner in codes.owners(kind) if grid.grows else ():
                used = [
                    piece.item
                    for number, thing in self._kit.fixed.items()
                    if thing in contents.spots and (piece := codes.piece(number)).owner == owner
                ]
                offered = [codes.piece(n).item for n in on_offer if n in self._kit.fixed]
                name = key_of(kind) + (f"@{owner - 1}" if owner else "")
                found[name] = [*map(key_of, grid.near(used, offered))]
        return found

    def _rolls(self, position: Position, seat: int | None, contents: Contents) -> list[Json]:
        """Picks of things show on the table itself."""
        seats = range(position.game.players) if seat == PUBLIC else [seat]
        first, *others = (position.open_picks(each) for each in seats)
        found = []
        for binder, code in first:
            name, type = binder.local.name, binder.local.type
            if len(name) < _SHORTEST_NAME:
                name = "" if isinstance(type, t.Int) else str(type)
            is_known = all((binder, code) in known for known in others)
            if name and is_known and not isinstance(type, t.Kind | t.Optional):
                label = english.capital(english.spaced(name))
                found.append({"label": label} | contents.value(code, type))
        return found

    def picked(self, question: Question, names: Sequence[str]) -> list[Choice]:
        by_name = {choice.action.name: choice for choice in question.choices}
        count = 1 if "decline" in names else question.count
        if len(names) != count or len(by_name.keys() & names) != count:
            raise IllegalAction("that is not an answer to the question")
        return [by_name[name] for name in names]

    def hint(self, question: Question, choices: Sequence[Choice]) -> list[str]:
        return [choice.action.name for choice in choices]

    def why(self, question: Question, thing: str) -> list[str]:
        """Why a thing on the table of the seat that is asked cannot be picked. There are no
        lines if the question is not about such things."""
        view = view_of(position_of(question.state), question.seat)
        named = self._kit.fixed | Contents(self._kit, view).things
        piece = next((piece for piece, name in named.items() if name == thing), 0)
        return self._reasons.why_not(question, piece) if piece and view.sees(piece) else []


class LogFeed(Feed):
    def __init__(self, painter: Painter, seat: int | None) -> None:
        super().__init__(painter.teller, seat)


_painter_for = for_each_game(lambda inner: Painter(Game(inner)))


def painter_of(game: Game) -> Painter:
    return _painter_for(compiled(game))
