"""Where this kernel keeps things, and the shapes of its tables. A list in `T` is its length in
cells, and then its rows."""

from enum import IntEnum, auto

from boardwright.backends.driver import LINK_CELLS, FromZero
from boardwright.runtime.actions import RECENT_PICKS

SCAN = 16  # cells that `differences` compares
SCANS = 3  # of those, whose bits a number holds
LINE = 64  # bytes of a cache line
MOST_DEALS = 1_000  # in search of a game that has a decision


class W(IntEnum):
    """Working cells, at the start of `M`. Those from `LENGTH` are saved with the game's state."""

    ZEROS = LINK_CELLS
    # What the host says of a batch. Seeds and the addresses of arrays take two cells each.
    SEED = ZEROS + SCAN
    SEATS = SEED + 2
    ENDINGS = SEATS + 2  # a byte for each game that has ended, then one for each that is cut short
    SCORES = ENDINGS + 2
    SPLITS = SCORES + 2
    GAMES = SPLITS + 2  # how many
    LAST_DECISION = auto()
    ROOM = auto()  # for a state, in a slot
    STOPPED_AT = auto()  # the game at which a call has stopped
    FAILED_SEED = auto()
    LENGTH = ZEROS + 2 * SCAN + 5  # of the state, which then starts a cache line
    STAMP = auto()  # what marks the actions now on offer
    PICK_COUNT = auto()  # of the decider in this turn
    PICKS = auto()  # the last of those, in a ring


GAME = W.PICKS + RECENT_PICKS
HEAD = GAME - W.LENGTH


class P(FromZero):
    """Parameters, at the start of `T`."""

    # Rows of the game's memory, by zone or by piece.
    BOTTOM = auto()
    TOP = auto()
    ABOVE = auto()
    SEEN = auto()
    UNDETERMINED = auto()
    RULED_OUT = auto()
    MINDS = auto()
    CLUE_WORDS = auto()
    MOVABLE = auto()  # how many pieces have a place in those
    # Other places in `M`.
    ENTRIES = auto()
    OPEN_PICKS = auto()
    IDS = auto()  # of the entries
    RESULT_ROW = auto()  # counted from `GAME`
    FULL = auto()  # the tensor in whole numbers; all 0 between calls
    COMPACT = auto()  # likewise
    # Columns of the tensor.
    SIZE = auto()
    SEAT_WIDTH = auto()
    PHASE = auto()
    PICKS = auto()
    # Tables.
    COLUMN_OF_POINT = auto()
    COLUMN_OF_PIECE = auto()  # among its kind: if it is unseen, and if it is seen
    RANK_OF_PIECE = auto()  # likewise, from 1, in the order that a seat gives to a mixed pile
    OPEN_WORDS = auto()  # a list of `Run`s
    OPEN_NUMBERS = auto()  # likewise
    ON_PIECES = auto()  # runs of plain numbers, each known with its piece
    GUARDED = auto()  # a list of other numbers and words: a `Spot`, up to `MAY_HIDE`
    PLACES = auto()  # a list of `Spot`s
    COPIES = auto()  # a list of tables: how many copies, how many columns each has, and those
    IN_USE = auto()  # a column and a `Form` for each pick that can be in use
    # The compact tensor, if it is asked for.
    COMPACT_SIZE = auto()
    TARGETS = auto()  # for each seat and full column, a list of compact columns and weights
    SCALES = auto()
    # A batch, if there is one.
    NAMING = auto()
    REPEATS = auto()
    HAS_ALIASES = auto()  # whether an entry can go by another id: as a repeat, or face down
    ACTIONS = auto()  # how many
    PLAYERS = auto()
    CATEGORIES = auto()
    RESULT_WIDTH = auto()
    HAS_OPEN_PICKS = auto()
    HAS_RESTARTS = auto()
    IS_STREAMED = auto()  # whether the tensors are too many for the cache
    COUNT = auto()


class Run(FromZero):
    """The places of a variable that all can see."""

    COLUMN = auto()
    WIDTH = auto()
    CELL = auto()
    COUNT = auto()
    MASK = auto()  # of the first piece, in a run of `P.ON_PIECES`
    SIZE = auto()


class Form(FromZero):
    NUMBER = auto()
    WORD = auto()
    PIECE = auto()
    WORDS = auto()
    PIECES = auto()
    ZONE = auto()


class Spot(FromZero):
    """A single place."""

    FORM = auto()
    COLUMN = auto()
    AT = auto()  # a cell, or a zone's number
    HOLDER_MASK = auto()
    MASK = auto()
    NONE = auto()  # the value that is not encoded, or one that no cell of the type holds
    MAY_HIDE = auto()  # whether pieces can lie face down there
    FIRST = auto()  # of a set's possible members
    COUNT = auto()
    TOPS = auto()  # a zone's first column among the tops
    OWNER = auto()  # the seat whose hand a zone is, -1 if it is no seat's, or 0 if it is no hand
    CLUES = auto()  # a zone's first column for its clues, or for its places; 0 if it has none
    CLUE_BITS = auto()
    FACES = auto()  # how many columns say what lies at each place, or 0 if the clues are summed
    SIZE = auto()


class Status(FromZero):
    """What a call for a batch gives. After the first two it has stopped at `W.STOPPED_AT`."""

    DONE = auto()
    ASIDE = auto()  # done, but some decider's `together` is another's, which the host must encode
    ILLEGAL = auto()
    NO_ROOM = auto()
    FAILED = auto()
    FAILED_TO_OPEN = auto()  # the game with `W.FAILED_SEED`
    NO_DECISIONS = auto()


OFFER = 3  # cells for each action at the start of a slot: a stamp, an entry's number and its value
