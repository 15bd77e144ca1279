"""Actor-critic in self-play: plays games, and adds up the gradient of every row of weights.

A game is written on a tape and then read backwards. A row that an eye holds for many decisions gets
their gradients at once: what has been carried back to where it was gained, less that to where it
was lost. Sums of whole numbers do not depend on how games are shared among workers."""

from boardwright.agents.kernel.cells import (
    GAME,
    LONGEST_LESSON,
    ONE,
    ROW,
    Agent,
    Eye,
    Lesson,
    Outcome,
    P,
    Rows,
    Step,
    W,
)
from boardwright.agents.kernel.machine import (
    M,
    T,
    add_row,
    add_scaled,
    add_signed,
    bend,
    game_open_game,
    keep_active,
    keep_unbent,
    set_row,
)
from boardwright.agents.kernel.network import (
    appraise,
    draw_entry,
    eye_of,
    rate_entries,
    softmax,
    think,
)
from boardwright.agents.kernel.picks import forget_picks, list_actions, restrict, take_for_good
from boardwright.agents.kernel.previews import preview
from boardwright.agents.kernel.standing import judge, lead, weigh
from boardwright.backends.vectors import WIDTH
from boardwright.compiler.kernel.machine import copy, mix
from boardwright.compiler.layout.cells import DECIDER, DECISIONS, ENTRIES, INTERRUPTED

STEEPEST = 4 * ONE  # of one logit's or value's gradient
FAINTEST = 8  # a smaller one is not worth its time


def learn(count: int) -> int:
    """Plays the game of each row's seed, and gives how many came before any that failed."""
    agent, lesson = T[T[P.LINEUPS]], T[P.ROWS]
    for game in range(count):
        row = lesson + Lesson.SIZE + game * T[P.ROW_SIZE]
        seed = M[row + Outcome.SEED] | M[row + Outcome.HIGH_SEED] << 31
        if not (record_game(agent, seed) and judge()):
            return game
        weigh(agent)
        for seat in range(1, T[P.PLAYERS] + 1):
            figure = lead(seat) if T[P.HAS_CONDITION] else M[W.SCORES + seat]
            M[row + Outcome.SCORES + seat - 1] = figure
            M[W.VALUES + seat] = M[W.MERITS + seat]
            copy(T[P.CARRIED] + (seat - 1) * WIDTH, W.ZEROS, WIDTH)
        last, steps, squares = M[W.LAST_STEP], 0, 0
        while last:
            advantage = learn_from(last, T[agent + Agent.WEIGHTS])
            squares += advantage * advantage
            steps += 1
            last = M[last + Step.BEFORE]
        M[row + Outcome.DECISIONS] = M[W.TAKEN_COUNT]
        M[row + Outcome.ADVANTAGE] = min(squares // max(1, steps) >> 4, 0x7FFFFFFF)
    return count


def record_game(agent: int, seed: int) -> int:
    """Gives 0 if a rule fails. A long game is cut short."""
    weights, players = T[agent + Agent.WEIGHTS], T[P.PLAYERS]
    M[W.LAST_STEP] = 0
    M[W.TAKEN_COUNT] = 0
    length = game_open_game(seed, 0, 0)
    if length < 0:
        return 0
    M[W.LENGTH] = length
    forget_picks()
    for seat in range(1, players + 1):
        eye = eye_of(seat)
        M[eye + Eye.WEIGHTS] = 0
        M[W.MERITS + seat] = 0
    step, opening = T[P.TAPE], mix(seed, -100) % (1 + M[T[P.ROWS] + Lesson.OPENING])
    while M[GAME + DECIDER] and step < T[P.TAPE_END]:
        if M[GAME + INTERRUPTED] or not M[GAME + ENTRIES]:
            return 0
        if M[W.TAKEN_COUNT] == LONGEST_LESSON:
            break
        list_actions()
        noise = mix(mix(seed, 0), M[GAME + DECISIONS])
        if M[W.TAKEN_COUNT] >= opening and M[GAME + ENTRIES] > 1:
            preview(agent, noise)
        # Half of the seats play freely, so that a restricted policy also learns to meet those.
        restriction = T[agent + Agent.RESTRICTION] * (mix(seed, -M[GAME + DECIDER]) & 1)
        restrict(restriction)
        count, index = M[GAME + ENTRIES], 0
        if M[W.TAKEN_COUNT] < opening:
            index = mix(seed, 1 + M[W.TAKEN_COUNT]) % count
        elif count > 1:
            M[W.TAPE] = step + Step.VALUES + players
            eye = eye_of(M[GAME + DECIDER])
            think(eye, weights, restriction)
            rate_entries(eye, agent)
            index = draw_entry(ONE, noise)
            logits = M[W.TAPE]
            M[W.TAPE] = 0
            copy(logits, T[P.LOGITS], count)
            softmax(logits + count, ONE)
            copy(step + Step.HIDDEN, W.HIDDEN, WIDTH)
            M[step + Step.BEFORE] = M[W.LAST_STEP]
            M[step + Step.SEAT] = M[GAME + DECIDER]
            M[step + Step.COUNT] = count
            M[step + Step.CHOSEN] = index
            M[step + Step.LOGITS] = logits
            if judge():  # scoring may be unable to judge a turn that is half done
                weigh(agent)
            appraise(weights)
            copy(step + Step.VALUES, W.VALUES + 1, players)
            M[W.LAST_STEP] = step
            step = logits + 2 * count + 15 & -16
        M[T[P.TAKEN] + M[W.TAKEN_COUNT]] = M[T[P.IDS] + index]
        M[W.TAKEN_COUNT] += 1
        if not take_for_good(index):
            return 0
    return 1


def slope_of(row: int) -> int:
    M[T[P.TOUCHED] + row] = 1
    return T[P.GRADIENTS] + row * WIDTH


def learn_from(step: int, weights: int) -> int:
    """`W.VALUES` has each seat's λ-return from after this step. Gives the step's advantage."""
    lesson, seat, players = T[P.ROWS], M[step + Step.SEAT], T[P.PLAYERS]
    copy(W.SLOPE, W.ZEROS, WIDTH)
    for ahead in range(players):
        other = (seat - 1 + ahead) % players
        miss = M[W.VALUES + other + 1] - M[step + Step.VALUES + other]
        slope = max(-STEEPEST, min(miss * M[lesson + Lesson.CRITIC] >> 12, STEEPEST))
        set_row(W.SUM, weights + (Rows.VALUES + ahead) * ROW)
        add_scaled(W.SLOPE, W.SUM, slope >> (4 if ahead == 0 else 6))
        add_scaled(slope_of(Rows.VALUES + ahead), step + Step.HIDDEN, slope)
    value = M[step + Step.VALUES + seat - 1]
    advantage = M[W.VALUES + seat] - value
    M[W.VALUES + seat] = value + (advantage * M[lesson + Lesson.TRACE] >> 12)

    changes = step + Step.VALUES + players
    passing = past_list(changes)
    learn_entries(step, past_list(passing), weights, advantage * M[lesson + Lesson.ACTOR] >> 12)
    keep_active(W.SLOPE, step + Step.HIDDEN)
    add_signed(slope_of(Rows.NONE), step + Step.HIDDEN, 1)
    carried = T[P.CARRIED] + (seat - 1) * WIDTH
    add_signed(carried, W.SLOPE, 1)
    while M[passing]:
        add_signed(slope_of(M[passing]), W.SLOPE, 1)
        passing += 1
    while M[changes]:
        row = M[changes]
        add_signed(slope_of(max(row, -row)), carried, row > 0)
        changes += 1
    return advantage


def past_list(at: int) -> int:
    while M[at]:
        at += 1
    return at + 1


def learn_entries(step: int, rows: int, weights: int, advantage: int) -> None:
    """The gradient of the advantage times the pick's log-probability, plus the entropy."""
    count, logits = M[step + Step.COUNT], M[step + Step.LOGITS]
    advantage = max(-STEEPEST, min(advantage, STEEPEST))
    highest, mean = -(1 << 62), 0
    for index in range(count):
        highest = max(highest, M[logits + index])
    for index in range(count):
        mean += M[logits + count + index] * (M[logits + index] - highest)
    for index in range(count):
        odds = M[logits + count + index]
        surprise = (mean >> 12) - (M[logits + index] - highest)
        slope = advantage * (ONE * (index == M[step + Step.CHOSEN]) - odds) + (
            odds * surprise * M[T[P.ROWS] + Lesson.ENTROPY] >> 12
        )
        slope = slope + 2048 >> 12
        if max(slope, -slope) < FAINTEST:
            rows = past_list(rows)
            continue
        copy(W.SUM, W.ZEROS, WIDTH)
        at = rows
        while M[at]:
            add_row(W.SUM, weights + M[at] * ROW)
            at += 1
        copy(W.HIDDEN, W.ZEROS, WIDTH)
        add_scaled(W.HIDDEN, step + Step.HIDDEN, slope)
        keep_unbent(W.HIDDEN, W.SUM, weights + Rows.BENDS * ROW)
        while M[rows]:
            add_signed(slope_of(M[rows]), W.HIDDEN, 1)
            rows += 1
        rows += 1
        bend(W.SUM, weights + Rows.BENDS * ROW)
        add_scaled(W.SLOPE, W.SUM, slope + 8 >> 4)
