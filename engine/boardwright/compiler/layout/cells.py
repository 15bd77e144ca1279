"""The first cells of the state, which are the same in every game. Seats here count from 1."""

SEGMENT = 0  # the one that lists the entries of the pending decision
FRAME = 1
PHASE = 2
TURN = 3  # whose turn it is in a `turns` block, or 0
DECIDER = 4  # 0 once the game is over
POINT = 5  # the number of the pending decision's first entry
DECISIONS = 6
TURNS = 7  # finished turns in which an action was taken
ACTED = 8
ROLLS = 9
SEED = 10  # two cells
TOGETHER_SEAT = 12  # who is acting inside a `together`, or 0
TOGETHER_SEGMENT = 13
TOGETHER_FRAME = 14
DEFERRED_MOVES = 15  # moves to shared zones that wait for a `together` to end
DEFERRED_MOVES_SET_ASIDE = 16
TOGETHERS = 17  # how many have ended
OPENER = 18  # the start player when the first `turns` block began, or 0
STAGES = 19  # how many phases and `turns` blocks have begun

# The rest mean nothing from one call to the next.
ENTRIES = 20
KNOWERS = 21
PICK = 22
PICKED = 23
OUTCOME = 24
STEPS = 25
LAST_DECISION = 26  # random play goes on while DECISIONS is below this
AGENT_SEED = 27  # two cells
READ_ONLY = 29  # set while the rules are only read: no pick is taken, and no piece settled
CHECKING = 30  # whether to test the invariants at each decision
BROKEN = 31
COUNTING = 32  # whether to count picks and draws for the lab
POOL = 33  # the list that a `choose n of` picks from, or 0 at any other decision
POOL_START = 34
LEAST = 35
WANTED = 36
SAMPLED_SEAT = 37
FORGETFUL = 38  # set in a game that will never be sampled, so that pools need not be kept
NOISE = 39  # what random play will pick by at the next decision
SCRIPT = 40  # under manual chance, the address of the next outcome; else 0
FAULT = 41
INTERRUPTED = 42
COUNT = 43

SCRIPT_END = -1  # where it has no more outcomes. Play then stops, with this in `FAULT`:
NO_OUTCOME = -1

# A batch has a row for each game: these cells, then its results, then what was studied.
ROW_SEED = 0  # two cells
ROW_STATUS = 2
ROW_DECISIONS = 3
ROW_TURNS = 4
ROW_OPENER = 5
ROW_RESULTS = 6
UNPLAYED, UNFINISHED, FINISHED = 0, 1, 2

POOLS = 31  # of places, that one mask has room for
CLUE_BITS = 31  # in one cell

# Only its owner knows the order of a hand. All know which place of a row a piece is taken from.
PILE, HAND, ROW = 0, 1, 2
