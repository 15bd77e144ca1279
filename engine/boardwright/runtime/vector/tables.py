"""Tells the kernel where a game's state lies, and which columns of the tensor it fills."""

from __future__ import annotations

from collections.abc import Iterable

from boardwright.backends.driver import TableBuilder
from boardwright.compiler import ir
from boardwright.compiler.layout.memory import Layout
from boardwright.compiler.layout.schema import Place
from boardwright.compiler.program import Program
from boardwright.language import types as t
from boardwright.runtime.names import Names
from boardwright.runtime.observe.tensor import Tensors, is_word
from boardwright.runtime.vector.kernel.cells import GAME, Form, P, Run, Spot


def add_list(tables: TableBuilder, rows: Iterable[Iterable[int]]) -> int:
    cells = [int(cell) for row in rows for cell in row]
    return tables.add([len(cells), *cells])


def form_of(type: t.Type) -> Form:
    plain = t.core(type)
    if isinstance(type, t.Zone):
        return Form.ZONE
    if isinstance(type, t.Collection):
        return Form.PIECES if isinstance(plain, t.Kind) else Form.WORDS
    return Form.PIECE if isinstance(plain, t.Kind) else Form.WORD if is_word(plain) else Form.NUMBER


def is_guarded(place: Place) -> bool:
    """Whether a seat may not know what it holds."""
    return bool(place.row.to_mask or place.row.on_pieces)


def _is_number_on_piece(place: Place) -> bool:
    is_plain = isinstance(place.variable.type, t.Int) or place.variable.type == t.BOOL
    return is_plain and place.row.on_pieces and not place.row.to_mask


def add_tensor_tables(
    program: Program, names: Names, tensors: Tensors, tables: TableBuilder
) -> None:
    layout, codes, cells = program.layout, program.layout.codes, tables.cells
    for parameter, row in {
        P.BOTTOM: layout.bottom,
        P.TOP: layout.top,
        P.ABOVE: layout.above,
        P.SEEN: layout.seen,
        P.UNDETERMINED: layout.undetermined,
        P.RULED_OUT: layout.ruled_out,
        P.OPEN_PICKS: program.addresses.open_picks,
    }.items():
        cells[parameter] = GAME + row
    cells[P.MOVABLE], cells[P.SIZE] = codes.movable, tensors.size
    cells[P.MINDS], cells[P.CLUE_WORDS] = layout.minds, layout.clue_words
    cells[P.SEAT_WIDTH] = tensors.seats[1]
    cells[P.PHASE], cells[P.PICKS] = tensors.phase, tensors.picks

    points = range(max(tensors.points, default=0) + 1)
    tables.set(P.COLUMN_OF_POINT, (tensors.points.get(point, 0) for point in points))
    faces = ((piece, is_seen) for piece in range(codes.count) for is_seen in (False, True))
    tables.set(P.COLUMN_OF_PIECE, (tensors.columns.get(face, 0) for face in faces))
    keys = [
        key
        for piece in range(1, codes.movable)
        for key in ((False, names.face_down(piece)), (True, layout.piece_name(piece)))
    ]
    ranks = {key: rank for rank, key in enumerate(sorted(keys), 1)}
    tables.set(P.RANK_OF_PIECE, [0, 0, *map(ranks.__getitem__, keys)])

    runs: dict[Form, dict[t.Variable, list[int]]] = {Form.WORD: {}, Form.NUMBER: {}}
    on_pieces: dict[t.Variable, list[int]] = {}
    spots: dict[Place, list[int]] = {}
    for place, column in tensors.blocks:
        if _is_number_on_piece(place):
            run = [column, 2, GAME + place.at, 0, GAME + layout.masks(place)[0]]
            on_pieces.setdefault(place.variable, run)[Run.COUNT] += 1
            continue
        if (form := form_of(place.type)) not in runs or is_guarded(place):
            spots[place] = _spot(layout, tensors, place, column)
            continue
        run = [column, 1 + tensors.width(t.core(place.type)), GAME + place.at, 0, 0]
        runs[form].setdefault(place.variable, run)[Run.COUNT] += 1
    for place, column in (*tensors.clued, *tensors.rows):
        spots[place][Spot.CLUES] = column
        spots[place][Spot.CLUE_BITS] = layout.clues.widths.get(t.core(place.type), 0)
    for place, _ in tensors.rows:
        spots[place][Spot.FACES] = tensors.widths[t.core(place.type)]
    cells[P.OPEN_WORDS] = add_list(tables, runs[Form.WORD].values())
    cells[P.OPEN_NUMBERS] = add_list(tables, runs[Form.NUMBER].values())
    cells[P.ON_PIECES] = add_list(tables, on_pieces.values())
    guarded = (spot[: Spot.MAY_HIDE] for spot in spots.values() if spot[Spot.FORM] in runs)
    cells[P.GUARDED] = add_list(tables, guarded)
    cells[P.PLACES] = add_list(tables, (s for s in spots.values() if s[Spot.FORM] not in runs))
    copies = [tables.add([*group.shape, *group.ravel().tolist()]) for group in tensors.copies]
    cells[P.COPIES] = add_list(tables, [copies])
    shapes = ((column, _pick_form(pick.local.type)) for pick, column in tensors.in_use.items())
    tables.set(P.IN_USE, (cell for shape in shapes for cell in shape))


def _pick_form(type: t.Type) -> Form:
    return Form.NUMBER if isinstance(type, t.Optional) else form_of(type)


def _spot(layout: Layout, tensors: Tensors, place: Place, column: int) -> list[int]:
    type, plain, spot = place.type, t.core(place.type), [0] * Spot.SIZE
    spot[Spot.FORM], spot[Spot.COLUMN] = form_of(type), column
    spot[Spot.AT] = place.at + GAME * (not place.is_zone)
    spot[Spot.HOLDER_MASK], spot[Spot.MASK] = (GAME + mask for mask in layout.masks(place))
    spot[Spot.NONE] = layout.codes.none(type) if isinstance(type, t.Optional) else ir.NONE
    spot[Spot.MAY_HIDE] = place.row.holds_pieces
    if isinstance(type, t.Collection):
        members = layout.codes.domain(plain)
        spot[Spot.FIRST], spot[Spot.COUNT] = members.start, len(members)
    if place.is_zone:
        spot[Spot.TOPS] = tensors.tops[plain]
        spot[Spot.OWNER] = (place.owner or -1) * (place.variable.seen_by == "owner")
    return spot
