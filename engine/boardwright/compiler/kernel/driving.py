"""What the host calls. Those that play give the state's length, so that it can be copied out."""

from boardwright.compiler.kernel.choices import (
    answer,
    check_invariants,
    prepare_noise,
    random_entry,
)
from boardwright.compiler.kernel.machine import (
    A,
    L,
    M,
    T,
    copy,
    measure_metrics,
    mix,
    prepare,
    run_segment,
)
from boardwright.compiler.kernel.results import score
from boardwright.compiler.kernel.samples import reseed
from boardwright.compiler.kernel.tracing import close_timeline
from boardwright.compiler.kernel.zones import set_wide, wide
from boardwright.compiler.layout.cells import (
    AGENT_SEED,
    BROKEN,
    CHECKING,
    COUNTING,
    DECIDER,
    DECISIONS,
    ENTRIES,
    FINISHED,
    FORGETFUL,
    FRAME,
    INTERRUPTED,
    LAST_DECISION,
    OPENER,
    READ_ONLY,
    ROW_DECISIONS,
    ROW_OPENER,
    ROW_RESULTS,
    ROW_SEED,
    ROW_STATUS,
    ROW_TURNS,
    SEED,
    SEGMENT,
    STEPS,
    TURNS,
    UNFINISHED,
)
from boardwright.compiler.layout.timeline import TRACING


def run(segment: int) -> int:
    M[STEPS] = 0
    while segment:
        segment = run_segment(segment)
    if not M[DECIDER]:
        M[ENTRIES] = 0
        if M[CHECKING]:
            check_invariants()
        return L.stack
    return M[FRAME] + T[A.size_of_frame + M[SEGMENT]]


def set_up() -> int:
    """Finishes the declared starting state."""
    M[FRAME] = L.stack
    M[STEPS] = 0
    prepare()
    return L.stack


def enter(segment: int) -> int:
    for offset in range(3):
        M[L.stack + offset] = 0
    return run(segment)


def begin(seed: int, segment: int, checking: int) -> int:
    set_wide(SEED, seed)
    M[CHECKING] = checking
    return enter(segment)


def relist() -> int:
    M[READ_ONLY] = 1
    length = run(M[SEGMENT])
    M[READ_ONLY] = 0
    return length


def resume(index: int) -> int:
    """Takes one of the entries that lie listed."""
    answer(index)
    return run(M[SEGMENT] + 1)


def resume_with(number: int, value: int) -> int:
    M[A.entries] = number
    M[A.entries + 1] = value
    return resume(0)


def play_on(agent_seed: int, last_decision: int, segment: int) -> int:
    set_wide(AGENT_SEED, agent_seed)
    prepare_noise()
    M[LAST_DECISION] = last_decision
    length = run(segment)
    M[LAST_DECISION] = 0
    return length


def listed_pick(agent_seed: int) -> int:
    """The one of the entries that lie listed which random play would take."""
    set_wide(AGENT_SEED, agent_seed)
    return random_entry()


def playout(seed: int, last_decision: int) -> int:
    checking = M[CHECKING]
    M[CHECKING] = 0
    reseed(seed)
    length = play_on(mix(seed, 0), last_decision, M[SEGMENT])
    M[CHECKING] = checking
    return length


def read_metrics() -> int:
    M[STEPS] = 0
    M[READ_ONLY] = 1
    measure_metrics(A.metrics)
    M[READ_ONLY] = 0
    return 0


def random_games(count: int, last_decision: int, checked: int, counting: int) -> int:
    """Plays a game of `random` agents from `A.start` for the seed in each row. The first `checked`
    test their invariants at every decision, and the rest at the end. Stops at a broken one."""
    row = A.end
    for game in range(count):
        seed = wide(row + ROW_SEED)
        reset(seed, game < checked, counting)
        M[FORGETFUL] = 1
        play_on(mix(seed, 0), last_decision, A.main)
        row = close_game(row)
        if not row:
            return 0
    return 0


def reset(seed: int, checking: int, counting: int) -> None:
    copy(0, A.start, INTERRUPTED)
    copy(L.world, A.start + L.world, L.stack + 3 - L.world)
    set_wide(SEED, seed)
    M[CHECKING] = checking
    M[COUNTING] = counting
    if counting:
        for offset in range(A.study_size):
            M[A.tally + offset] = 0


def open_game(seed: int, checking: int, counting: int) -> int:
    """Starts a game of a batch from `A.start`, and plays to its first decision."""
    reset(seed, checking, counting)
    return run(A.main)


def close_game(row: int) -> int:
    """Ends a game of a batch. Gives the next row, or 0 if the batch must stop."""
    if not (M[DECIDER] or M[CHECKING]):
        check_invariants()
    return 0 if M[BROKEN] or M[INTERRUPTED] else write_row(row)


def write_row(row: int) -> int:
    """Notes the game in memory. Gives the next row."""
    study = row + ROW_RESULTS + A.result_count
    if not M[DECIDER]:
        score()
        for offset in range(A.result_count):  # a `copy` would wait for the cells just stored
            M[row + ROW_RESULTS + offset] = M[A.results + offset]
        if M[COUNTING]:
            read_metrics()
        if M[COUNTING] == TRACING:
            close_timeline()
    M[row + ROW_STATUS] = UNFINISHED if M[DECIDER] else FINISHED
    M[row + ROW_DECISIONS] = M[DECISIONS]
    M[row + ROW_TURNS] = M[TURNS]
    M[row + ROW_OPENER] = M[OPENER] if M[OPENER] else M[A.start_player]
    if not M[COUNTING]:
        return study
    copy(study, A.tally, A.study_size)
    return study + A.study_size


def perft(length: int, depth: int, at: int, end: int) -> int:
    """Adds up, in two cells for each number of turns from `A.end`, the ways to play on from the
    decision in memory. Keeps states from `at` to `end`, and gives 0 if that room runs out."""
    turns = M[TURNS]
    count = M[ENTRIES]
    entries = at + length
    if entries + 2 * count > end or M[INTERRUPTED]:
        return 0
    copy(at, 0, length)
    copy(entries, A.entries, 2 * count)
    for index in range(count):
        copy(0, at, INTERRUPTED)
        copy(L.world, at + L.world, length - L.world)
        reached = resume_with(M[entries + 2 * index], M[entries + 2 * index + 1])
        for turn in range(turns, min(M[TURNS], depth)):
            cell = A.end + 2 * turn
            M[cell] += 1
            if M[cell] == 1 << 30:
                M[cell] = 0
                M[cell + 1] += 1
        if M[DECIDER] and M[TURNS] < depth and not perft(reached, depth, entries + 2 * count, end):
            return 0
    return 1
