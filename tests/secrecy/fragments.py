"""Builds secret-heavy games from fragments, with a script that says which steps a seat cannot see.

The script comes from the manual's section on secrets, never from the engine. In a fragment, ACTOR
and THIRD are the two seats other than the WATCHER, and `@` makes a name the fragment's own. At
PAUSE the watcher decides something, and the next fragment may run, while this one's locals wait.
"""

import textwrap
from typing import NamedTuple

import yaml

SEATS = ("ann", "bob", "cat")


class Step(NamedTuple):
    """`by` is a role, or `chance`. A hidden step may differ between two games, but for the back."""

    by: str
    is_hidden: bool
    never: str = ""


def hidden(by, never=""):
    return Step(by, True, never)


def seen(by):
    return Step(by, False)


DEALT, TURNED_UP, PICKED = hidden("chance"), seen("chance"), hidden("ACTOR")
PAUSE = "pause"
SEALED = "one pick by each seat, hidden unless it is the watcher's"
OPENED = "the step before this shows a secret, so the watcher can tell the games apart"


class Fragment(NamedTuple):
    """`code` runs as ACTOR. The other parts are YAML for the section of that name."""

    code: str
    steps: list
    table: str = ""
    player: str = ""
    state: str = ""
    effects: str = ""
    actions: str = ""


BID = "bid@: {type: 0..9, seen_by: owner}"
KEPT = BID + ", kept@: {type: 0..20, seen_by: owner}"
SIGN = "sign@: {type: Sign, seen_by: owner}"
SPY = "spy@: {type: bool, seen_by: owner}"
DOWN = "down@: {zone: Card, seen_by: owner}"
THROW = '"throw@(s Sign)": me.sign@ = s'
DRAW_ONE, DRAW_TWO = (f"draw {count} from deck to me.hand@\n" for count in (1, 2))

FRAGMENTS = {
    "a draw": Fragment(DRAW_TWO + "PAUSE", [DEALT, DEALT, PAUSE]),
    "a draw by each": Fragment(
        "for p in [ACTOR, WATCHER, THIRD] do draw 1 from deck to p.hand@\nPAUSE",
        [DEALT, TURNED_UP, DEALT, PAUSE],
    ),
    "a card put back": Fragment(
        DRAW_TWO + "choose c in me.hand@ do move c to spare@\nPAUSE\nshuffle spare@",
        [DEALT, DEALT, PICKED, PAUSE],
        table="spare@: {zone: Card, seen_by: nobody}",
    ),
    "a card passed on": Fragment(
        DRAW_TWO + "choose c in me.hand@ do move c to THIRD.hand@\nPAUSE",
        [DEALT, DEALT, PICKED, PAUSE],
    ),
    "a known card beside an unknown one": Fragment(
        "draw 1 from deck to row@\nmove row@ to me.hand@\n"
        + DRAW_ONE
        + "choose c in me.hand@ do move c to me.down@\nPAUSE",
        [TURNED_UP, DEALT, PICKED, PAUSE],
        table="row@: {zone: Card}",
        player=DOWN,
    ),
    "a clue to a third player": Fragment(
        DRAW_TWO + "for c in me.hand@ do reveal c.rank to THIRD\nPAUSE", [DEALT, DEALT, PAUSE]
    ),
    "a clue that is true of every card": Fragment(
        DRAW_TWO + "choose c in me.hand@ do reveal c.rank >= 0 to players\nPAUSE",
        [DEALT, DEALT, PICKED, PAUSE],
    ),
    "cards that only their holder cannot see": Fragment(
        "draw 2 from deck to WATCHER.brow@\nPAUSE",
        [DEALT, DEALT, PAUSE],
        player="brow@: {zone: Card, seen_by: others}",
    ),
    "a number that only its holder cannot see": Fragment(
        "chance n in 1..3 do WATCHER.brow@ = n\nPAUSE",
        [DEALT, PAUSE],
        player="brow@: {type: 0..9, seen_by: others}",
    ),
    "a card that is played later": Fragment(
        DRAW_TWO + "choose c in me.hand@\n  ASK\n  move c to row@",
        [DEALT, DEALT, PICKED, seen("WATCHER"), OPENED],
        table="row@: {zone: Card}",
    ),
    "state on a drawn card": Fragment(
        DRAW_ONE + "for c in me.hand@ do c.fresh@ = true\nPAUSE",
        [DEALT, PAUSE],
        state="fresh@: false",
    ),
    "state on a picked card": Fragment(
        DRAW_TWO + "choose c in me.hand@ do c.wear@ += 1\nPAUSE",
        [DEALT, DEALT, PICKED, PAUSE],
        state="wear@: 0..3",
    ),
    "state keyed by a drawn card": Fragment(
        DRAW_ONE + "for c in me.hand@ do me.held@[c] = true\nPAUSE",
        [DEALT, PAUSE],
        player="held@: {type: bool per Card, seen_by: owner}",
    ),
    "an open set of hidden cards": Fragment(
        DRAW_TWO + "me.new@ = me.hand@\nPAUSE", [DEALT, DEALT, PAUSE], player="new@: set of Card"
    ),
    "a hidden set of hidden cards": Fragment(
        DRAW_TWO + "me.new@ = me.hand@\nPAUSE",
        [DEALT, DEALT, PAUSE],
        player="new@: {type: set of Card, seen_by: owner}",
    ),
    "a variable that holds a hidden card": Fragment(
        DRAW_ONE + "me.last@ = top(me.hand@)\nPAUSE", [DEALT, PAUSE], player="last@: optional Card"
    ),
    "a paused pick": Fragment(
        "choose n in 1..3\n  me.bid@ = n\n  PAUSE\n  me.kept@ = n", [PICKED, PAUSE], player=KEPT
    ),
    "a paused roll": Fragment(
        "chance n in 1..3\n  me.bid@ = n\n  PAUSE\n  me.kept@ = n", [DEALT, PAUSE], player=KEPT
    ),
    "a paused sum": Fragment(
        "choose n in 1..3 do me.bid@ = n\nlet twice = 2 * me.bid@\nPAUSE\nme.kept@ = twice",
        [PICKED, PAUSE],
        player=KEPT,
    ),
    "a paused argument": Fragment(
        "choose n in 1..3 do hold@(n)",
        [PICKED, PAUSE],
        player=KEPT,
        effects='"hold@(k int)": "me.bid@ = k\\nPAUSE\\nme.kept@ = k"',
    ),
    "a paused field of a hidden card": Fragment(
        DRAW_ONE + "let rank = top(me.hand@).rank\nPAUSE\nme.kept@ = rank",
        [DEALT, PAUSE],
        player=KEPT,
    ),
    "a paused loop over a hand": Fragment(
        DRAW_TWO + "for c in me.hand@\n  ASK\n  move c to me.down@",
        [DEALT, DEALT, seen("WATCHER"), seen("WATCHER")],
        player=DOWN,
    ),
    "a hidden card's paused code": Fragment(
        DRAW_ONE + "for c in me.hand@ do run c.ability", [DEALT, seen("WATCHER")]
    ),
    "a roll as the holder": Fragment(
        "chance p in players do p.spy@ = true\nPAUSE",
        [hidden("chance", never="WATCHER"), PAUSE],
        player=SPY,
    ),
    "a pick as the holder": Fragment(
        "choose p in players - WATCHER\n  p.spy@ = true\n  PAUSE", [PICKED, PAUSE], player=SPY
    ),
    "a pick as the key": Fragment(
        "choose s in Sign do me.marks@[s] = true\nPAUSE",
        [PICKED, PAUSE],
        player="marks@: {type: bool per Sign, seen_by: owner}",
    ),
    "a roll as the key of a count": Fragment(
        "chance s in Sign\n  if buried@[s] < 2 do buried@[s] += 1\nPAUSE",
        [DEALT, PAUSE],
        table="buried@: {type: 0..2 per Sign, seen_by: nobody}",
    ),
    "a label": Fragment(
        'either "rock" do me.sign@ = rock\nor "paper" do me.sign@ = paper\nPAUSE',
        [PICKED, PAUSE],
        player=SIGN,
    ),
    "a label through an effect": Fragment(
        'either "rock" do throw@(rock)\nor "paper" do throw@(paper)\nPAUSE',
        [PICKED, PAUSE],
        player=SIGN,
        effects=THROW,
    ),
    "an action through an effect": Fragment(
        "offer signs@\nPAUSE",
        [PICKED, PAUSE],
        player=SIGN,
        effects=THROW,
        actions="signs@: {fist: throw@(rock), palm: throw@(paper)}",
    ),
    "a log of a pick": Fragment(
        'choose n in 1..3\n  me.bid@ = n\n  log "{me} bids {n}, not {n + 1}"\nPAUSE',
        [PICKED, PAUSE],
        player=BID,
    ),
    "a log of hidden state": Fragment(
        'choose n in 1..3 do me.bid@ = n\nlet b = me.bid@\nlog "{me.bid@} or {b}"\nPAUSE',
        [PICKED, PAUSE],
        player=BID,
    ),
    "a log of a hidden card": Fragment(
        DRAW_ONE + 'for c in me.hand@\n  let r = c.rank\n  log "{c}: {c.rank}, {r}"\nPAUSE',
        [DEALT, PAUSE],
    ),
    "a where on a hand": Fragment(
        DRAW_TWO + "choose c in Card where c in me.hand@ do move c to me.down@\nPAUSE",
        [DEALT, DEALT, PICKED, PAUSE],
        player=DOWN,
    ),
    "a where on a number": Fragment(
        "choose n in 1..3 do me.bid@ = n\n"
        "choose k in 1..3 where k <= me.bid@ do me.kept@ = k\nPAUSE",
        [PICKED, PICKED, PAUSE],
        player=KEPT,
    ),
    "a card shown to another": Fragment(
        DRAW_TWO + "choose c in me.hand@ do reveal c to THIRD\nPAUSE",
        [DEALT, DEALT, PICKED, PAUSE],
    ),
    "a card shown to the watcher": Fragment(
        DRAW_ONE + "reveal me.hand@ to WATCHER\n" + DRAW_ONE + "PAUSE", [TURNED_UP, DEALT, PAUSE]
    ),
    "a number shown to another": Fragment(
        "choose n in 1..3 do me.bid@ = n\nreveal me.bid@ to THIRD\nPAUSE",
        [PICKED, PAUSE],
        player=BID,
    ),
    "a number that changes after it was shown": Fragment(
        "me.bid@ = 2\nreveal me.bid@ to players\nchoose n in 1..3 do me.bid@ = n\nPAUSE",
        [PICKED, PAUSE],
        player=BID,
    ),
    "sealed bids": Fragment(
        "together\n  choose n in 1..3 do me.bid@ = n\nPAUSE", [SEALED, PAUSE], player=BID
    ),
    "sealed labels": Fragment(
        'together\n  either "rock" do throw@(rock)\n  or "paper" do throw@(paper)\nPAUSE',
        [SEALED, PAUSE],
        player=SIGN,
        effects=THROW,
    ),
    "sealed cards": Fragment(
        "for p in [ACTOR, WATCHER, THIRD] do draw 2 from deck to p.hand@\n"
        "together\n  choose c in me.hand@ do move c to me.down@\nPAUSE",
        [DEALT, DEALT, TURNED_UP, TURNED_UP, DEALT, DEALT, SEALED, PAUSE],
        player=DOWN,
    ),
    "hands passed on": Fragment(
        "for p in [ACTOR, WATCHER, THIRD] do draw 2 from deck to p.hand@\n"
        "together\n  choose c in me.hand@ do move c to me.down@\n"
        "  let heir = THIRD if me == ACTOR else ACTOR\n  move me.hand@ to heir.hand@\nPAUSE",
        [DEALT, DEALT, TURNED_UP, TURNED_UP, DEALT, DEALT, SEALED, PAUSE],
        player=DOWN,
    ),
    "a pick from a zone that is passed": Fragment(
        DRAW_TWO + "lay@(me.hand@, me.down@)\nPAUSE",
        [DEALT, DEALT, PICKED, PAUSE],
        player=DOWN,
        effects='"lay@(a zone of Card, b zone of Card)": choose c in a do move c to b',
    ),
    "sealed picks that end in the open": Fragment(
        "together\n  choose n in 1..3 do me.shown@ = n", [SEALED, OPENED], player="shown@: 0..3"
    ),
}  # fmt: skip

# Every deck has enough cards of each back for the longest game. A name starts with its back.
DECKS = {
    "plain": {"backs": ["red"], "ranks": 26, "copies": 1},
    "backs": {"backs": ["red", "blue"], "ranks": 13, "copies": 1},
    "copies": {"backs": ["red"], "ranks": 9, "copies": 4},
}
MOST_PARTS = 4


def back_of(name):
    return name.split("_")[0] if "_" in name else ""


class Part(NamedTuple):
    """A fragment in a game. With `nests`, the parts that follow run inside its pause."""

    fragment: str
    actor: int = 0
    nests: bool = False


def build(parts, deck, watcher):
    """The rules as text, and the script with seats in place of roles."""
    rules = _box(**DECKS[deck], watcher=SEATS[watcher])
    others = [seat for seat in SEATS if seat != SEATS[watcher]]
    script = []
    for index, part in reversed(list(enumerate(parts))):
        fragment = FRAGMENTS[part.fragment]
        roles = {
            "WATCHER": SEATS[watcher],
            "ACTOR": others[part.actor],
            "THIRD": others[1 - part.actor],
        }
        rest = f"part{index + 1}" if index + 1 < len(parts) else "nothing"
        nests = part.nests and PAUSE in fragment.steps
        ask = f"as {roles['WATCHER']} do ask"
        words = {"PAUSE": f"{ask}; {rest}" if nests else ask, "ASK": ask, "@": str(index), **roles}
        _declare(rules, fragment, words)
        code = textwrap.indent(_filled(fragment.code, words), "  ")
        rules["effects"][f"part{index}"] = f"as {roles['ACTOR']}\n{code}\n" + rest * (not nests)
        own = []
        for step in fragment.steps:
            own += _cast(step, roles) + (script if nests and step == PAUSE else [])
        script = own if nests else own + script
    rules["phases"]["showdown"]["do"] = _showdown(rules)
    if OPENED in script:
        script = script[: script.index(OPENED) - 1]
    return yaml.safe_dump(rules, sort_keys=False, width=1000), script


def _box(backs, ranks, copies, watcher):
    items = {
        f"{back}_{rank}": {
            "colour": back,
            "rank": rank % 10,
            "ability": f"as {watcher} do ask\nme.power = {rank % 7}\n",
        }
        for back in backs
        for rank in range(1, ranks + 1)
    }
    card = {"fields": {"colour": "Colour", "rank": "0..9", "ability": "effect"}, "copies": copies}
    card |= {"back": ["colour"]} if len(backs) > 1 else {}
    return {
        "players": list(SEATS),
        "enums": {"Sign": ["rock", "paper", "scissors"], "Colour": ["red", "blue"]},
        "components": {"Card": card | {"state": {}, "items": items}},
        "table": {"deck": {"zone": "Card", "seen_by": "nobody", "starts_with": "all"}},
        "player": {"said": "0..2", "power": {"type": "0..6", "seen_by": "owner"}},
        "phases": {
            "play": {"do": f"shuffle deck\npart0\nas {watcher} do ask\n", "next": "showdown"},
            "showdown": {"do": "nothing", "next": "end"},
        },
        "effects": {"ask": "choose answer in 1..2 do me.said = answer"},
        "actions": {},
    }


def _filled(text, words):
    for word, meaning in words.items():
        text = text.replace(word, meaning)
    return text


def _declare(rules, fragment, words):
    sections = rules | {"state": rules["components"]["Card"]["state"]}
    for name in "table", "player", "state", "effects", "actions":
        sections[name].update(yaml.safe_load(_filled(f"{{{getattr(fragment, name)}}}", words)))
    if "hand@" in fragment.code:
        rules["player"][_filled("hand@", words)] = {"zone": "Card", "seen_by": "owner"}


def _cast(step, roles):
    if step == OPENED:
        return [step]
    if step == PAUSE:
        return [seen(roles["WATCHER"])]
    if step == SEALED:
        return [Step(seat, seat != roles["WATCHER"]) for seat in SEATS]
    return [Step(roles.get(step.by, step.by), step.is_hidden, roles.get(step.never, ""))]


def _showdown(rules):
    """Shows what nobody sees, so that playing on from a sample tells all that it holds."""
    unseen = [name for name, kept in rules["table"].items() if kept.get("seen_by") == "nobody"]
    return "".join(f"reveal {name} to players\n" for name in unseen)
