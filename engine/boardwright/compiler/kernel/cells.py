"""The first cells of the state, which are the same in every game. Seats here count from 1."""

SEGMENT = 0  # the one that lists the entries of the pending decision
FRAME = 1
PHASE = 2
TURN = 3  # whose turn it is in a `turns` block, or 0
DECIDER = 4  # 0 once the game is over
SITE = 5  # the number of the pending decision's first entry
DECISIONS = 6
TURNS = 7  # finished turns in which an action was taken
ACTED = 8
ROLLS = 9
SEED = 10  # two cells
ALONE = 12  # who is acting inside a `together`, or 0
TOGETHER_SEGMENT = 13
TOGETHER_FRAME = 14
PARCELS = 15  # moves to shared zones that wait for a `together` to end
PARCELS_SET_ASIDE = 16

# The rest mean nothing from one call to the next.
ENTRIES = 17
KNOWERS = 18
PICK = 19
PICKED = 20
OUTCOME = 21
STEPS = 22
LAST_DECISION = 23  # random play goes on while DECISIONS is below this
AGENT_SEED = 24  # two cells
ALWAYS_ASK = 26
CHECKING = 27  # whether to test the invariants at each decision
BROKEN = 28
STUDYING = 29  # whether to count picks and draws for the lab
FAULT = 30
INTERRUPTED = 31
COUNT = 32
