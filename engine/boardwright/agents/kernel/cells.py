"""Where the agents keep things, and what their numbers mean."""

from enum import IntEnum, auto

from boardwright.backends.driver import LINK_CELLS, FromZero
from boardwright.backends.vectors import WIDTH
from boardwright.limits import SEATS

ONE = 1 << 12  # of a weight, logit, value, reward or probability
ROW = WIDTH // 2  # cells of `T` that a row of weights takes
RECENT_PICKS = 4  # of this turn, that a policy sees
MOST_SEALED = 1024  # picks inside one `together`
MOST_TRAITS = 16  # of a value that is picked
SHORTFALLS = 10  # levels of how far a pick's preview is behind the best
ENTRY_ROWS = 2 * MOST_TRAITS + SHORTFALLS + 5  # room to list the rows of one entry
LONGEST_LESSON = 3_000  # decisions; a game of self-play still going is judged by its scores
DEEPEST = 512  # a search tree's
CURVE_POINTS = 1024  # in each table of a function
EXP_STEP, TANH_STEP = 64, 256  # points to a unit

WIN = ONE // 2  # what winning adds to a policy's reward
RIVAL = 14  # sixteenths of the best rival's score that are taken off it
AVOIDED, FAVOURED = 1, 2  # flags of a restriction

# What `choose` gives in place of an entry.
NO_SAMPLE, STOPPED = -1, -2


class W(IntEnum):
    """Working cells, at the start of `M`. The game's memory follows them."""

    HIDDEN = LINK_CELLS  # these are vectors
    SUM = HIDDEN + WIDTH
    SLOPE = SUM + WIDTH
    ZEROS = SLOPE + WIDTH
    SCORES = ZEROS + WIDTH  # these go by seat
    SHARES = SCORES + SEATS + 1  # of the win
    MERITS = SHARES + SEATS + 1  # what the scores and the win are worth
    VALUES = MERITS + SEATS + 1
    USUAL = VALUES + SEATS + 1  # the mean lead in this search
    RECENT = USUAL + SEATS + 1  # the decider's picks this turn, the last first: 1 + an action's id
    ROOT_RECENT = RECENT + RECENT_PICKS
    SEALED_COUNT = ROOT_RECENT + RECENT_PICKS
    LENGTH = auto()  # of the state in the game's memory
    STAMP = auto()  # marks the actions now on offer
    ROOT_LENGTH = auto()
    ROOT_COUNT = auto()  # of its entries
    ROOT_OFFER = auto()  # hashes, which a sample must match
    ROOT_SIGHT = auto()
    IS_BLIND = auto()  # whether the decider cannot tell which rule asks
    SAMPLED = auto()  # whether this search has found a sample
    MATES = auto()  # those of `greedy`, in its sample
    RIVALS = auto()
    NEXT_NODE = auto()
    NODES_END = auto()
    DEPTH = auto()
    TAKEN_COUNT = auto()
    LAST_STEP = auto()  # on the tape
    TAPE = auto()  # where learning writes next, or 0
    NOTES = auto()  # takes an entry's rows when nothing is learning


GAME = (W.NOTES + ENTRY_ROWS + 15) // 16 * 16


class P(FromZero):
    """Parameters, at the start of `T`."""

    PLAYERS = auto()
    SCORED = auto()  # the players, and any neutrals that can win
    HAS_CONDITION = auto()  # these two are the game's `Stakes`
    IS_COMMON = auto()
    CATEGORIES = auto()
    RESULT_WIDTH = auto()
    SLOT_COUNT = auto()
    EYE_SIZE = auto()
    ROW_SIZE = auto()  # of a batch
    MOVABLE = auto()
    IS_PERFECT = auto()  # whether the game is without chance and secrets
    ENTRY_COUNT = auto()  # in the whole game
    # Addresses in `M`.
    WORLD = auto()
    STACK = auto()
    SEEN = auto()
    BOTTOM = auto()
    ABOVE = auto()
    ENTRIES = auto()
    RESULTS = auto()
    OPEN_PICKS = auto()
    IDS = auto()  # these four go by entry
    LOGITS = auto()
    WORTH = auto()
    ROOT_IDS = auto()
    ROOT_ENTRIES = auto()
    OFFERS = auto()  # by action: a stamp, and the entry that it is
    SEALED = auto()  # a seat and an action for each pick
    ROOT = auto()  # the true state, while an agent looks ahead
    SAMPLE = auto()
    PREVIEWS = auto()  # by action: the merit that it leads to
    BRANCHES = auto()  # these two hold a state and its entries, during a preview
    FOLLOWERS = auto()
    PATH = auto()
    NODES = auto()
    EYES = auto()
    ROWS = auto()
    GRADIENTS = auto()  # a vector for each row of weights
    TOUCHED = auto()
    TAKEN = auto()  # the actions of a game of self-play
    CARRIED = auto()  # a vector for each seat
    TAPE = auto()
    TAPE_END = auto()
    # Addresses in `T`.
    NAMING = auto()  # see `tables.actions`
    REPEATS = auto()
    SLOTS = auto()  # see `tables.features`
    WATCHED = auto()
    READERS = auto()
    RESTLESS = auto()
    POINT_ROWS = auto()
    RESTRICTED_ROW = auto()  # not a table, but the row of a seat that avoids or favours something
    RECENT_ROWS = auto()
    IN_USE = auto()
    BLIND_ROWS = auto()
    SHORTFALL_ROWS = auto()
    SHORTFALLS = auto()
    PICKS = auto()
    NUMBERED = auto()
    LINEUPS = auto()
    EXP = auto()
    GUMBEL = auto()
    TANH = auto()
    ROOT_OF_LOG = auto()
    INVERSE_ROOT = auto()
    COUNT = auto()


class Kind(FromZero):
    RANDOM = auto()
    GREEDY = auto()
    MCTS = auto()
    LEARNED = auto()
    EXPERT = auto()


class Agent(FromZero):
    """An agent's record in `T`."""

    KIND = auto()
    FEWEST = auto()  # iterations or samples
    MOST = auto()
    NODES = auto()  # that its tree may have
    EXPLORING = auto()  # against taking the best so far
    WEIGHTS = auto()
    PER_POINT = auto()  # what a point of the score is worth, in parts of `ONE` squared
    PREVIEWS = auto()  # whether its policy goes by them
    NOISE = auto()  # the temperature
    RESTRICTION = auto()  # see `tables.restrictions`
    DOUBT = auto()  # the part of the priors that is spread evenly
    ROLLOUT = auto()  # decisions that the policy makes beyond the tree
    PLAYOUT = auto()  # the part of a leaf's value that a random playout gives
    SIZE = auto()


class Slot(FromZero):
    """One thing that a seat may see. If both masks have the seat's bit, `CODES` has its code for
    each value of its cell from `LOW` to `HIGH`, the nearest of which is taken. Else it is 0."""

    CELL = auto()
    MASK = auto()
    HOLDER_MASK = auto()
    CODES = auto()
    LOW = auto()
    HIGH = auto()
    ROW = auto()  # plus a code other than 0
    MODE = auto()
    SIZE = auto()


class Mode(FromZero):
    ONE_HOT = auto()
    ORDINAL = auto()  # has the rows of all lower codes too
    PIECE = auto()  # one-hot, if the seat has seen the piece in the cell
    BIT = auto()  # of the cell, numbered by the slot's `LOW`


class Eye(IntEnum):
    """What a network has made of a seat's last look: the sum of the rows of all slots, whose
    weights those were, each slot's code, and then the game's cells as they were."""

    SUM = 0
    WEIGHTS = WIDTH
    CODES = WIDTH + 16


class Node(FromZero):
    KEY = auto()  # a seat and its action
    CHILD = auto()
    SIBLING = auto()
    VISITS = auto()
    OFFERS = auto()  # visits to its parent at which it was legal
    MEAN = auto()  # the reward, in parts of `FINE` times `ONE`
    PRIOR = auto()
    PROOF = auto()  # 0, or if it is known who wins from here: 1, and bit n for each such seat n
    SIZE = auto()


FINE = 256  # parts of a unit, in a mean
WIDEST = 1 << 21  # of the leads in such a mean


class Rows(IntEnum):
    """The first rows of weights. `VALUES` has one for each seat, from the viewer's on."""

    NONE = 0
    BIAS = 1
    BENDS = 2  # the signs that `bend` takes
    VALUES = 3


class Step(IntEnum):
    """A decision on the tape. These are followed by each seat's value, the rows that its
    eye gained and lost, its passing rows, and each entry's rows. Each list ends with 0."""

    HIDDEN = 0
    BEFORE = WIDTH
    SEAT = auto()
    COUNT = auto()
    CHOSEN = auto()
    LOGITS = auto()  # where each entry's logit and probability are
    VALUES = auto()


class Lesson(FromZero):
    """What `learn` is told, and then what it adds up, at the start of a batch's rows."""

    TRACE = auto()  # λ
    ACTOR = auto()  # the weights of the three parts of the gradient
    CRITIC = auto()
    ENTROPY = auto()
    OPENING = auto()  # the most random picks that a game begins with
    SIZE = auto()


class Outcome(FromZero):
    """A row for each game of self-play."""

    SEED = auto()
    HIGH_SEED = auto()
    DECISIONS = auto()
    ADVANTAGE = auto()  # the mean square, over 16
    SCORES = auto()  # or under `scoring.wins`, the sides' leads
