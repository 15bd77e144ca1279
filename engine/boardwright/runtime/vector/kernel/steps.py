"""Steps some games of a batch.

Each game rests in a slot, outside `M`: its offers by action, the cells from `W.LENGTH`, and its
state. A step reads one bank of slots and writes another, so one that stops has changed nothing."""

from boardwright.compiler.kernel.machine import mix
from boardwright.compiler.layout.cells import (
    DECIDER,
    DECISIONS,
    ENTRIES,
    POINT,
    ROW_RESULTS,
    SEED,
    STAGES,
    TOGETHER_SEAT,
    TURNS,
)
from boardwright.runtime.actions import RECENT_PICKS
from boardwright.runtime.vector.kernel.cells import (
    GAME,
    HEAD,
    LINE,
    MOST_DEALS,
    OFFER,
    P,
    Status,
    W,
)
from boardwright.runtime.vector.kernel.clues import sees
from boardwright.runtime.vector.kernel.machine import (
    M,
    T,
    clear_bytes,
    game_close_game,
    game_known_point,
    game_open_game,
    game_open_picks,
    game_resume_with,
    load_cells,
    peek,
    peek_wide,
    poke,
    poke_byte,
    poke_wide,
    prefetch,
    save_cells,
)
from boardwright.runtime.vector.kernel.tensor import write_tensor

_LINES_AHEAD = 6  # the processor finds the rest of a long slot by itself
_LOW = 0x7FFFFFFF


def wide(cell: int) -> int:
    return M[cell] | M[cell + 1] << 31


def step_games(
    first: int, stop: int, stamp: int, source: int, target: int, actions: int, rows: int, masks: int
) -> int:
    """With no `actions`, the games begin. `stamp` is new at each step."""
    slot_bytes = 4 * (OFFER * T[P.ACTIONS] + HEAD + M[W.ROOM])
    row_bytes = 4 * (T[P.COMPACT_SIZE] if T[P.COMPACT_SIZE] else T[P.SIZE])
    clear_bytes(masks + first * T[P.ACTIONS], (stop - first) * T[P.ACTIONS])
    clear_bytes(wide(W.ENDINGS) + first, stop - first)
    clear_bytes(wide(W.ENDINGS) + M[W.GAMES] + first, stop - first)
    results = 8 * T[P.PLAYERS]
    clear_bytes(wide(W.SCORES) + first * results, (stop - first) * results)
    clear_bytes(wide(W.SPLITS) + first * results, (stop - first) * results)
    outcome = Status.DONE
    for game in range(first, stop):
        if actions:
            if game + 1 < stop:
                fetch_ahead(
                    source, target, (game + 1) * slot_bytes, peek_wide(actions + 8 * game + 8)
                )
            status = play(game, source + game * slot_bytes, peek_wide(actions + 8 * game))
        else:
            status = deal(wide(W.SEED) + game)
        if not status and M[W.LENGTH] > M[W.ROOM]:
            status = Status.NO_ROOM
        if status:
            M[W.STOPPED_AT] = game
            return status
        slot, seat = target + game * slot_bytes, M[GAME + DECIDER]
        M[W.STAMP] = stamp
        list_offers(slot, masks + game * T[P.ACTIONS], stamp)
        save_cells(slot + 4 * OFFER * T[P.ACTIONS], W.LENGTH, HEAD + M[W.LENGTH])
        poke_wide(wide(W.SEATS) + 8 * game, seat - 1)
        point = game_known_point(seat) if T[P.HAS_RESTARTS] else M[GAME + POINT]
        open_picks = game_open_picks(seat) if T[P.HAS_OPEN_PICKS] else 0
        write_tensor(rows + game * row_bytes, seat, seat, point, open_picks)
        if M[GAME + TOGETHER_SEAT] and M[GAME + TOGETHER_SEAT] != seat:
            outcome = Status.ASIDE
    return outcome


def fetch_ahead(source: int, target: int, slot: int, action: int) -> None:
    """The slots do not fit the nearest caches, and the rules leave time to fetch the next."""
    head = slot + 4 * OFFER * T[P.ACTIONS]
    prefetch(source + slot + 4 * OFFER * min(max(action, 0), T[P.ACTIONS]))
    for line in range(_LINES_AHEAD):
        prefetch(source + head + LINE * line)
        prefetch(target + head + LINE * line)


def play(game: int, slot: int, action: int) -> int:
    """Takes an action, and begins the next game if that ends this one."""
    head, offer = slot + 4 * OFFER * T[P.ACTIONS], slot + 4 * OFFER * action
    if action < 0 or action >= T[P.ACTIONS] or peek(offer) != peek(head + 4 * (W.STAMP - W.LENGTH)):
        return Status.ILLEGAL
    load_cells(W.LENGTH, head, HEAD + peek(head))
    seat, turns, stages = M[GAME + DECIDER], M[GAME + TURNS], M[GAME + STAGES]
    length = game_resume_with(peek(offer + 4), peek(offer + 8))
    if length < 0:
        return Status.FAILED
    if M[GAME + DECIDER] and M[GAME + DECISIONS] < M[W.LAST_DECISION]:
        goes_on = M[GAME + DECIDER] == seat and M[GAME + TURNS] == turns
        M[W.LENGTH] = length
        M[W.PICKS + (M[W.PICK_COUNT] & RECENT_PICKS - 1)] = action
        M[W.PICK_COUNT] = (M[W.PICK_COUNT] + 1) * goes_on * (M[GAME + STAGES] == stages)
        return Status.DONE
    if M[GAME + DECIDER]:
        poke_byte(wide(W.ENDINGS) + M[W.GAMES] + game, 1)
    elif game_close_game(T[P.RESULT_ROW]) > 0:
        poke_byte(wide(W.ENDINGS) + game, 1)
        note_results(game)
    else:
        return Status.FAILED
    return deal(next_seed())


def note_results(game: int) -> None:
    """A split is stored as one more, so that 0 stands for a game that goes on."""
    for seat in range(T[P.PLAYERS]):
        result = GAME + T[P.RESULT_ROW] + ROW_RESULTS + seat * T[P.RESULT_WIDTH]
        score, at = 0, 8 * (game * T[P.PLAYERS] + seat)
        for category in range(T[P.CATEGORIES]):
            score += M[result + category]
        poke_wide(wide(W.SCORES) + at, score)
        poke_wide(wide(W.SPLITS) + at, M[result + T[P.RESULT_WIDTH] - 1] + 1)


def next_seed() -> int:
    """Depends on the run's seed too, or runs with close seeds would share nearly all games."""
    return mix(mix(wide(W.SEED), 0), wide(GAME + SEED)) >> 16


def deal(seed: int) -> int:
    """Begins a game. One that is over before anybody decides is passed over."""
    for _ in range(MOST_DEALS):
        length = game_open_game(seed, 0, 0)
        if length < 0:
            M[W.FAILED_SEED] = seed & _LOW
            M[W.FAILED_SEED + 1] = seed >> 31 & _LOW
            return Status.FAILED_TO_OPEN
        if M[GAME + DECIDER]:
            M[W.LENGTH] = length
            M[W.PICK_COUNT] = 0
            return Status.DONE
        seed = next_seed()
    return Status.NO_DECISIONS


def list_offers(slot: int, mask: int, stamp: int) -> None:
    """Gives each entry its action's id, by the tables of `runtime.naming`. All are looked up before
    any is stored by its id, since some processors hold back each load behind such a store."""
    seat, point, entries = M[GAME + DECIDER], T[P.NAMING] + 3 * M[GAME + POINT], T[P.ENTRIES]
    count = M[GAME + ENTRIES]
    for index in range(count):
        naming, value = point + 3 * M[entries + 2 * index], M[entries + 2 * index + 1]
        action = T[T[naming] + T[naming + 1] * seat + value]
        if T[P.HAS_ALIASES] and T[naming + 2] and not sees(value, seat):
            action = T[T[naming + 2] + value]
        M[T[P.IDS] + index] = action
    for index in range(count):
        action, number = M[T[P.IDS] + index], M[entries + 2 * index]
        value = M[entries + 2 * index + 1]
        if T[P.HAS_ALIASES]:
            while T[T[P.REPEATS] + action] and peek(slot + 4 * OFFER * action) == stamp:
                action = T[T[P.REPEATS] + action]
        poke(slot + 4 * OFFER * action, stamp)
        poke(slot + 4 * OFFER * action + 4, number)
        poke(slot + 4 * OFFER * action + 8, value)
        poke_byte(mask + action, 1)
