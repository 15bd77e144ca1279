"""The eyes that a scene is drawn with: a seat's, the host's, or an onlooker's."""

from __future__ import annotations

from boardwright.compiler.layout.schema import Place
from boardwright.runtime.observe.view import SeatView
from boardwright.runtime.position import Position

PUBLIC = -1


class _PublicView(SeatView):
    """Knows only what all the players do. It sits in a seat that the game does not have."""

    def __init__(self, position: Position) -> None:
        game = position.game
        spare = len(game.rules.symbols.seats)
        super().__init__(game.program, game.actions.names, position.snapshot.cells, spare)

    def is_common(self, knowers: int) -> bool:
        return knowers & self.layout.everyone == self.layout.everyone

    def sees(self, piece: int) -> bool:
        return self.is_common(self.memory[self.layout.piece_mask(piece)])

    def ruled_out(self, piece: int) -> list[int]:
        return [self.memory[cell] for cell in self.layout.clue_cells(piece, self.layout.minds)]

    def knows(self, place: Place) -> bool:
        return self.is_common(self.layout.knowers(self.memory, place))


def view_of(position: Position, seat: int | None) -> SeatView:
    return _PublicView(position) if seat == PUBLIC else position.seat_view(seat)
