"""Gives the clue that lies at `A.clue`."""

from boardwright.compiler.kernel.clues import (
    fits_clue,
    fits_place,
    forget_clues,
    forget_common_clues,
    note_clue,
)
from boardwright.compiler.kernel.knowledge import is_placed, mix_places
from boardwright.compiler.kernel.machine import A, L, M, T, narrator
from boardwright.compiler.layout.cells import HAND


def give_clue(piece: int, audience: int, is_by_choice: int) -> None:
    zone = M[L.zone + piece]
    is_one_of_many = (
        is_by_choice != 0 and T[A.sort_of_zone + zone] == HAND and M[L.length + zone] > 1
    )
    for mind in range(L.minds):
        if audience >> mind & 1:
            if is_one_of_many and not T[A.viewers_of_zone + zone] >> mind & 1:
                tell_of_one(piece, zone, mind)
            else:
                note_clue(piece, mind)
    if is_one_of_many:
        forget_common_clues(zone)
    elif audience & L.everyone == L.everyone:
        note_clue(piece, L.minds)
    narrator.clue_given(piece, audience)


def tell_of_one(piece: int, zone: int, mind: int) -> None:
    """A mind hears of some card in a hand. That may be one that it has seen or heard of before."""
    other = M[L.bottom + zone]
    while other:
        if is_placed(other, mind) and fits_clue(other):
            return
        other = M[L.above + other]
    other = M[L.bottom + zone]
    while other:
        for each in range(T[A.kind_of_piece + piece], T[A.end_of_kind + piece]):
            if fits_clue(each) and fits_place(each, other, mind):
                forget_clues(other, mind)
        other = M[L.above + other]
    mix_places(zone, piece, mind, 1)
    note_clue(piece, mind)
