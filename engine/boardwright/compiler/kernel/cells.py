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
TOGETHERS = 17  # how many have ended

# The rest mean nothing from one call to the next.
ENTRIES = 18
KNOWERS = 19
PICK = 20
PICKED = 21
OUTCOME = 22
STEPS = 23
LAST_DECISION = 24  # random play goes on while DECISIONS is below this
AGENT_SEED = 25  # two cells
LOOKING = 27  # set while the rules are only read: no pick is taken, and no piece settled
CHECKING = 28  # whether to test the invariants at each decision
BROKEN = 29
STUDYING = 30  # whether to count picks and draws for the lab
FAULT = 31
INTERRUPTED = 32
COUNT = 33
