"""What the host calls to have agents play."""

from boardwright.agents.kernel.cells import GAME, Agent, Kind, P, W
from boardwright.agents.kernel.expert import expert_action
from boardwright.agents.kernel.greedy import greedy_action
from boardwright.agents.kernel.machine import (
    M,
    T,
    game_close_game,
    game_open_game,
    game_relist,
)
from boardwright.agents.kernel.mcts import mcts_action
from boardwright.agents.kernel.network import learned_entry
from boardwright.agents.kernel.picks import (
    entry_of,
    forget_picks,
    list_actions,
    random_index,
    restrict,
    take_for_good,
)
from boardwright.agents.kernel.worlds import bring_root_back, set_root_aside
from boardwright.compiler.kernel.machine import mix
from boardwright.compiler.layout.cells import (
    BROKEN,
    DECIDER,
    DECISIONS,
    ENTRIES,
    INTERRUPTED,
    ROW_OPENER,
    ROW_SEED,
)


def choose(agent: int, game_seed: int) -> int:
    """Gives the entry that an agent takes, or `NO_SAMPLE` or `STOPPED`."""
    list_actions()
    kind, restriction = T[agent + Agent.KIND], T[agent + Agent.RESTRICTION]
    if kind == Kind.RANDOM:
        return random_index(restriction, mix(game_seed, 0))
    if M[GAME + ENTRIES] == 1:
        return 0
    seed = mix(mix(mix(game_seed, 0), -M[GAME + DECIDER]), M[GAME + DECISIONS])
    if kind == Kind.LEARNED:
        return learned_entry(agent, seed)
    set_root_aside()
    restrict(restriction)
    if M[GAME + ENTRIES] == 1:
        return 0
    if kind == Kind.GREEDY:
        action = greedy_action(agent, seed)
    elif kind == Kind.MCTS:
        action = mcts_action(agent, seed)
    else:
        action = expert_action(agent, seed)
    bring_root_back()
    return action if action < 0 else entry_of(action)


def choose_here(length: int, game_seed: int) -> int:
    """For the state in the game's memory, and the first agent: gives its action's id."""
    M[W.LENGTH] = length
    game_relist()
    index = choose(T[T[P.LINEUPS]], game_seed)
    return index if index < 0 else M[T[P.IDS] + index]


def play_games(count: int, last_decision: int, counting: int) -> int:
    """Plays the game of each row's seed, and gives how many came before any that failed. Until it
    is played, a row's `ROW_OPENER` is twice its lineup, plus 1 to check every decision."""
    for game in range(count):
        row = T[P.ROWS] + game * T[P.ROW_SIZE]
        seed = M[row + ROW_SEED] | M[row + ROW_SEED + 1] << 31
        lineup = T[P.LINEUPS] + (M[row + ROW_OPENER] >> 1) * T[P.PLAYERS] - 1
        length = game_open_game(seed, M[row + ROW_OPENER] & 1, counting)
        if length < 0:
            return game
        M[W.LENGTH] = length
        forget_picks()
        while M[GAME + DECIDER] and M[GAME + DECISIONS] < last_decision:
            if M[GAME + BROKEN] or M[GAME + INTERRUPTED] or not M[GAME + ENTRIES]:
                return game
            index = choose(T[lineup + M[GAME + DECIDER]], seed)
            if index < 0 or not take_for_good(index):
                return game
        if game_close_game(row - GAME) <= 0:
            return game
    return count
