"""The actions on offer, and taking one."""

from boardwright.agents.kernel.cells import (
    AVOIDED,
    FAVOURED,
    GAME,
    MOST_SEALED,
    RECENT_PICKS,
    P,
    W,
)
from boardwright.agents.kernel.machine import M, T, game_listed_pick, game_resume_with
from boardwright.compiler.kernel.machine import mix
from boardwright.compiler.layout.cells import (
    DECIDER,
    DECISIONS,
    ENTRIES,
    POINT,
    STAGES,
    TOGETHER_SEAT,
    TOGETHERS,
    TURNS,
)


def is_face_down(naming: int, value: int) -> int:
    """Whether the decider picks this piece without knowing which it is."""
    if not T[naming + 2] or value >= T[P.MOVABLE]:
        return 0
    return not M[T[P.SEEN] + value] >> M[GAME + DECIDER] - 1 & 1


def list_actions() -> None:
    """Gives each entry its action's id. Agents go by these alone, since the entries' order, and
    the piece behind a pick that is face down, may be secret."""
    if M[W.STAMP] == 0x7FFFFFFF:
        M[W.STAMP] = 0
    M[W.STAMP] += 1
    stamp, seat, entries = M[W.STAMP], M[GAME + DECIDER], T[P.ENTRIES]
    point = T[P.NAMING] + 3 * M[GAME + POINT]
    for index in range(M[GAME + ENTRIES]):
        naming, value = point + 3 * M[entries + 2 * index], M[entries + 2 * index + 1]
        if is_face_down(naming, value):
            action = T[T[naming + 2] + value]
        else:
            action = T[T[naming] + T[naming + 1] * seat + value]
        while M[T[P.OFFERS] + 2 * action] == stamp and T[T[P.REPEATS] + action]:
            action = T[T[P.REPEATS] + action]
        M[T[P.OFFERS] + 2 * action] = stamp
        M[T[P.OFFERS] + 2 * action + 1] = index
        M[T[P.IDS] + index] = action


def entry_of(action: int) -> int:
    """After `list_actions`: the entry that is this action, or -1."""
    offer = T[P.OFFERS] + 2 * action
    return M[offer + 1] if M[offer] == M[W.STAMP] else -1


def rank_of(restriction: int, index: int) -> int:
    flags = T[restriction + M[GAME + POINT] + M[T[P.ENTRIES] + 2 * index]]
    flags |= T[restriction + T[P.ENTRY_COUNT] + M[T[P.IDS] + index]]
    return 0 if flags & AVOIDED else 1 + (flags == FAVOURED)


def restrict(restriction: int) -> int:
    """After `list_actions`: keeps only the entries that an agent allows itself, as if no others
    were on offer. Gives how many it has dropped."""
    if not restriction:
        return 0
    count, entries, highest, kept = M[GAME + ENTRIES], T[P.ENTRIES], 0, 0
    for index in range(count):
        highest = max(highest, rank_of(restriction, index))
    for index in range(count):
        action = M[T[P.IDS] + index]
        if rank_of(restriction, index) < highest:
            M[T[P.OFFERS] + 2 * action] = 0
            continue
        M[entries + 2 * kept] = M[entries + 2 * index]
        M[entries + 2 * kept + 1] = M[entries + 2 * index + 1]
        M[T[P.IDS] + kept] = action
        M[T[P.OFFERS] + 2 * action + 1] = kept
        kept += 1
    M[GAME + ENTRIES] = kept
    return count - kept


def random_index(restriction: int, seed: int) -> int:
    """After `list_actions`: the pick of random play, among those allowed."""
    if not restrict(restriction):
        return game_listed_pick(seed)
    return mix(seed, M[GAME + DECISIONS]) % M[GAME + ENTRIES]


def take(index: int) -> int:
    """After `list_actions`: plays on to the next decision. Gives 0 if a rule fails."""
    seat, turns, entry = M[GAME + DECIDER], M[GAME + TURNS], T[P.ENTRIES] + 2 * index
    stages = M[GAME + STAGES]
    length = game_resume_with(M[entry], M[entry + 1])
    if length < 0:
        return 0
    M[W.LENGTH] = length
    goes_on = M[GAME + DECIDER] == seat and M[GAME + TURNS] == turns and M[GAME + STAGES] == stages
    for back in range(1, RECENT_PICKS):
        M[W.RECENT + RECENT_PICKS - back] = goes_on * M[W.RECENT + RECENT_PICKS - back - 1]
    M[W.RECENT] = goes_on * (M[T[P.IDS] + index] + 1)
    return 1


def take_for_good(index: int) -> int:
    """Also keeps the picks of a `together`, which a sample must make again."""
    seat, is_sealed, ended = M[GAME + DECIDER], M[GAME + TOGETHER_SEAT], M[GAME + TOGETHERS]
    if not take(index):
        return 0
    if not is_sealed or M[GAME + TOGETHERS] != ended:
        M[W.SEALED_COUNT] = 0
    elif M[W.SEALED_COUNT] < MOST_SEALED:
        M[T[P.SEALED] + 2 * M[W.SEALED_COUNT]] = seat
        M[T[P.SEALED] + 2 * M[W.SEALED_COUNT] + 1] = M[T[P.IDS] + index]
        M[W.SEALED_COUNT] += 1
    return 1


def forget_picks() -> None:
    M[W.SEALED_COUNT] = 0
    for back in range(RECENT_PICKS):
        M[W.RECENT + back] = 0
