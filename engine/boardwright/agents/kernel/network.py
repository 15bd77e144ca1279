"""A policy's network. One hidden layer sums a row of weights for each thing that the decider sees.
An entry's logit is the dot product of that layer and the sum of the entry's own rows."""

from boardwright.agents.kernel.cells import (
    CURVE_POINTS,
    EXP_STEP,
    GAME,
    ONE,
    RECENT_PICKS,
    ROW,
    SHORTFALLS,
    Agent,
    Eye,
    P,
    Rows,
    W,
)
from boardwright.agents.kernel.machine import (
    M,
    T,
    activate,
    add_row,
    bend,
    dot,
    game_known_point,
    game_open_picks,
    set_row,
)
from boardwright.agents.kernel.picks import is_face_down, restrict
from boardwright.agents.kernel.previews import preview
from boardwright.agents.kernel.sight import gain, look, note
from boardwright.backends.vectors import WIDTH
from boardwright.compiler.kernel.machine import copy, mix
from boardwright.compiler.layout.cells import DECIDER, ENTRIES, POINT


def eye_of(number: int) -> int:
    """Each seat has the eye of its own number, and one more for `expert` to look ahead with."""
    return T[P.EYES] + (number - 1) * T[P.EYE_SIZE]


def think(eye: int, weights: int, is_restricted: int) -> None:
    """Works out the hidden layer for the decider."""
    seat = M[GAME + DECIDER]
    look(eye, weights, seat)
    note(0)
    M[W.IS_BLIND] = T[P.BLIND_ROWS] != 0 and game_known_point(seat) < 0
    in_use = game_open_picks(seat) if T[P.IN_USE] else 0
    copy(W.SUM, eye, WIDTH)
    if not M[W.IS_BLIND]:
        gain(W.SUM, weights, T[T[P.POINT_ROWS] + M[GAME + POINT]])
    if is_restricted:
        gain(W.SUM, weights, T[P.RESTRICTED_ROW])
    for back in range(RECENT_PICKS):
        if M[W.RECENT + back]:
            row = T[T[P.RECENT_ROWS] + 2 * M[W.RECENT + back] - 2 + (back > 0)]
            if row:
                gain(W.SUM, weights, row)
    for index in range(in_use):
        pick = T[P.IN_USE] + 4 * M[T[P.OPEN_PICKS] + 2 * index]
        offset = M[T[P.OPEN_PICKS] + 2 * index + 1] - T[pick + 3]
        if offset >= 0 and offset < T[pick + 2]:
            traits, tape = T[T[pick + 1] + T[pick + 2] * seat + T[pick + 3] + offset], M[W.TAPE]
            notes = add_value(eye, weights, T[pick], traits, tape if tape else W.NOTES)
            M[W.TAPE] = notes if tape else 0
    note(0)
    activate(W.HIDDEN, W.SUM)


def add_value(eye: int, weights: int, block: int, traits: int, notes: int) -> int:
    """Adds the rows of a value and of its traits to `W.SUM`, lists them at `notes`, and gives the
    list's end. An absent trait adds zeros, which is quicker than a branch that is hard to guess."""
    add_row(W.SUM, weights + (block + T[traits]) * ROW)
    M[notes] = block + T[traits]
    notes += 1
    for trait in range(T[traits + 1]):
        at = traits + 2 + 5 * trait
        code = M[eye + Eye.CODES + T[at]] - T[at + 2]
        is_there = (code > 0) & (code <= T[at + 3])
        row = (block + T[at + 1] + min(code, T[at + 4])) & -is_there
        add_row(W.SUM, weights + row * ROW)
        M[notes] = row
        notes += is_there
    return notes


def add_numbered(eye: int, weights: int, record: int, value: int, notes: int) -> int:
    """Like `add_value`, for the piece that lies at the place which a number picks."""
    seat, place = M[GAME + DECIDER], value + T[record + 3]
    piece = M[T[P.BOTTOM] + T[record + 3 + seat]]
    while piece and place > 0:
        piece = M[T[P.ABOVE] + piece]
        place -= 1
    if place or not piece:
        return notes
    return add_value(
        eye, weights, T[record], T[T[record + 1] + T[record + 2] * seat + piece], notes
    )


def best_preview() -> int:
    best = -(1 << 30)
    for index in range(M[GAME + ENTRIES]):
        best = max(best, M[T[P.PREVIEWS] + M[T[P.IDS] + index]])
    return best


def add_shortfall(weights: int, shortfall: int, notes: int) -> int:
    """Like `add_value`, with a row for each level by which a pick's preview is behind the best."""
    first = T[T[P.SHORTFALL_ROWS] + M[GAME + POINT]]
    for level in range(SHORTFALLS):
        if shortfall < T[T[P.SHORTFALLS] + level]:
            break
        add_row(W.SUM, weights + (first + level) * ROW)
        M[notes] = first + level
        notes += 1
    return notes


def rate_entries(eye: int, agent: int) -> None:
    """After `think` and any preview: fills `P.LOGITS`."""
    weights, previews = T[agent + Agent.WEIGHTS], T[agent + Agent.PREVIEWS] * (M[W.IS_BLIND] == 0)
    best = best_preview() if previews else 0
    seat, entries, point, tape = M[GAME + DECIDER], T[P.ENTRIES], M[GAME + POINT], M[W.TAPE]
    for index in range(M[GAME + ENTRIES]):
        number, value = point + M[entries + 2 * index], M[entries + 2 * index + 1]
        pick, notes = T[P.PICKS] + 4 * number, tape if tape else W.NOTES
        row, block = T[pick], T[pick + 1]
        if M[W.IS_BLIND]:
            row, block = T[T[P.BLIND_ROWS] + M[T[P.IDS] + index]], 0
        set_row(W.SUM, weights + row * ROW)
        M[notes] = row
        notes += 1
        if block:
            viewer = 0 if is_face_down(T[P.NAMING] + 3 * number, value) else seat
            traits = T[T[pick + 2] + T[pick + 3] * viewer + value]
            notes = add_value(eye, weights, block, traits, notes)
            if T[P.NUMBERED] and T[T[P.NUMBERED] + number]:
                notes = add_numbered(eye, weights, T[T[P.NUMBERED] + number], value, notes)
        if previews:
            notes = add_shortfall(weights, best - M[T[P.PREVIEWS] + M[T[P.IDS] + index]], notes)
        M[notes] = 0
        tape = notes + 1 if tape else 0
        bend(W.SUM, weights + Rows.BENDS * ROW)
        logit = dot(W.SUM, W.HIDDEN) >> 4
        M[T[P.LOGITS] + index] = logit
    M[W.TAPE] = tape


def appraise(weights: int) -> None:
    """After `think` and `weigh`: the merit that each seat can expect to end with."""
    seat = M[GAME + DECIDER]
    for ahead in range(T[P.PLAYERS]):
        set_row(W.SUM, weights + (Rows.VALUES + ahead) * ROW)
        to_come = dot(W.SUM, W.HIDDEN) >> 4
        M[W.VALUES + seat] = M[W.MERITS + seat] + to_come
        seat = seat + 1 if seat < T[P.PLAYERS] else 1


def draw_entry(temperature: int, seed: int) -> int:
    """Draws from the softmax by adding Gumbel noise, which goes by the action and not by its
    place among the entries."""
    best, highest = 0, -(1 << 62)
    for index in range(M[GAME + ENTRIES]):
        action = M[T[P.IDS] + index]
        noise = T[T[P.GUMBEL] + (mix(seed, action) & CURVE_POINTS - 1)] * temperature >> 12
        rank = (M[T[P.LOGITS] + index] + noise << 20) + action
        best = index if rank > highest else best
        highest = max(highest, rank)
    return best


def softmax(target: int, sharpness: int) -> None:
    """Writes each entry's probability, for the logits times `sharpness`."""
    highest, total = -(1 << 62), 0
    for index in range(M[GAME + ENTRIES]):
        highest = max(highest, M[T[P.LOGITS] + index])
    for index in range(M[GAME + ENTRIES]):
        steps = (highest - M[T[P.LOGITS] + index]) * sharpness * EXP_STEP >> 24
        odds = T[T[P.EXP] + min(steps, CURVE_POINTS - 1)]
        M[target + index] = odds
        total += odds
    part = (ONE << 32) // total
    for index in range(M[GAME + ENTRIES]):
        M[target + index] = M[target + index] * part + (1 << 31) >> 32


def learned_entry(agent: int, seed: int) -> int:
    eye, weights = eye_of(M[GAME + DECIDER]), T[agent + Agent.WEIGHTS]
    preview(agent, seed)
    restrict(T[agent + Agent.RESTRICTION])
    think(eye, weights, T[agent + Agent.RESTRICTION])
    rate_entries(eye, agent)
    return draw_entry(T[agent + Agent.NOISE], seed)
