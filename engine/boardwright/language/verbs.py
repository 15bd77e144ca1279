"""The verbs, each declared once. `compiler/lower/verbs.py` gives each `Verb` its code."""

from __future__ import annotations

import enum
from dataclasses import dataclass


class Role(enum.Enum):
    """What may stand as an operand. All the zones and pieces of one statement are of one kind."""

    NUMBER = "a number"
    ZONE = "a zone"
    PIECES = "an item, or a collection of them"
    PLAYERS = "a player, or a collection of them"
    SECRET = "hidden state, an item, a collection of items, or a field or a test of one"


@dataclass(frozen=True, eq=False)
class Usage:
    """`clauses` lists each way that the words after the first operand may go."""

    example: str
    doc: str
    clauses: tuple[tuple[str, ...], ...]


@dataclass(frozen=True, eq=False)
class Change(Usage):
    """`roles` has one for the first operand, and one for each clause.

    A verb that `uses_chance` cannot stand inside `together`. Nor can one that `changes_shared`
    state: that is, any state, unless its code first tests that the change is the player's own."""

    roles: tuple[Role, ...]
    uses_chance: bool
    changes_shared: bool


class Verb(enum.Enum):
    """Each is checked by its roles, and becomes a `Command` node."""

    MOVE = Change(
        "move card to me.hand",
        "Puts items on top of a zone, or under it",
        clauses=(("to",), ("under",)),
        roles=(Role.PIECES, Role.ZONE),
        uses_chance=False,
        changes_shared=False,
    )
    DRAW = Change(
        "draw 2 from deck to me.hand",
        "Moves the top card, that many times",
        clauses=(("from", "to"),),
        roles=(Role.NUMBER, Role.ZONE, Role.ZONE),
        uses_chance=False,
        changes_shared=False,
    )
    SHUFFLE = Change(
        "shuffle deck",
        "Puts a zone in random order",
        clauses=((),),
        roles=(Role.ZONE,),
        uses_chance=True,
        changes_shared=True,
    )
    REVEAL = Change(
        "reveal card to players",
        "Shows an item, one of its fields, a zone or hidden state",
        clauses=(("to",),),
        roles=(Role.SECRET, Role.PLAYERS),
        uses_chance=False,
        changes_shared=False,
    )


class CodeVerb(enum.Enum):
    """These take code, a name or a text rather than values, so each has a node of its own."""

    RUN = Usage("run card.ability", "Runs the code in an item's field", ((),))
    OFFER = Usage("offer turn", "Asks for one action of a menu", ((),))
    EMIT = Usage("emit payday", "Lets cards react to an event", ((),))
    LOG = Usage('log "{me} wins"', "Adds a line to the story", ((),))


VERBS: dict[str, Verb | CodeVerb] = {verb.name.lower(): verb for verb in Verb}
VERBS |= {verb.name.lower(): verb for verb in CodeVerb}
VERB_EXAMPLES = {name: verb.value.example for name, verb in VERBS.items()}
