"""The cells in which a study follows the course of one game, from `A.timeline`.

A mark is a look at the scores: at the start, after each round of turns, and after each phase in
which anything was played. So the lead is judged only when all have had as many turns."""

TRACING = 2  # the value of `COUNTING` at which these are kept

MARKS = 0
HALVINGS = 1  # only every 2**HALVINGS-th mark's scores are kept
UNMARKED = 2  # whether anything was played since the last mark
IN_ROUND = 3  # turns since the last mark
LEADER = 4  # who alone has the highest score, or 0
LAST_LEADER = 5  # who last had
LEAD_CHANGES = 6
LEAD_SINCE = 7  # the mark from which `LEADER` has been as it is
TURNS_GIVEN = 8
IDLE_TURNS = 9
HAS_CHOSEN = 10  # in this turn
CHOICES = 11  # decisions with two entries or more
CHOICES_IN_TURNS = 12
OPTIONS = 13  # the entries of all those
SCORES = 14  # each player's, at each of the `POINTS`

POINTS = 11  # the start, and the end of each tenth of the marks
KEPT_MARKS = 64  # at `A.marks`
