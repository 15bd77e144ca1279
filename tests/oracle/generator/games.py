"""Whole games: `games()` is the Hypothesis strategy, and `game_for(seed)` one plain example."""

import random
import textwrap
from typing import NamedTuple

from hypothesis import strategies as st

from oracle.generator.writer import Writer

BOX = """\
players: 2..3
neutrals: {neutrals}
options: {{size: {size}, mood: {{type: Colour, default: green}}}}
enums: {{Colour: [red, green, blue]}}
events: {{"rang(n int)": A bell, "laid(c Card)": A card}}
table:
  deck:
    zone: Card
    seen_by: {nobody}
    starts_with: {deck}
    when_empty: {when_empty}
  discards: {{zone: Card}}
  market: {{zone: Card, active: true}}
  stalls: {{zone: Card, per: Colour}}
  heap: {{zone: Slot}}
  trace: 1
  total: {{type: int, starts_with: size + count(players)}}
  rounds: 0
  fuel: 0
  huge: {huge}
  roof: 2147483647
  level: -2..4
  gauge: {{type: 0..3, starts_with: 2, seen_by: {gauge}}}
  lit: true
  maybe: optional int
  limit: optional 0..2
  vote: optional bool
  leader: optional Player
  trump: optional Colour
  lost: optional Card
  held: Card
  wish: {{type: Card, starts_with: c1}}
  spot: Cell
  way: {{type: Step, starts_with: "step(0, 1)"}}
  stock: {{type: int per Colour, starts_with: 2 red + blue}}
  debts: int per Player
  tolls: int per Card
  grudges: int per Colour per Player
  team: {{type: set of Player, starts_with: p1}}
  walls: {{type: set of Cell, starts_with: cell_1_2 + cell_2_1}}
  marked: set of Card
  spares: set of Slot
  fees: int per Slot
  wanted: {{type: set of Card, starts_with: c2}}
player:
  hand: {{zone: Card, seen_by: {owner}}}
  shown: {{zone: Card, active: true}}
  rack: {{zone: Slot, starts_with: all}}
  coins: {{type: int, starts_with: 2 + me.seat}}
  bid: {{type: 0..3, seen_by: {owner}}}
  flag: false
  liked: {{type: set of Colour, starts_with: red + blue, seen_by: {owner}}}
  noted: set of Card
  goods: {{type: 0..9 per Colour, seen_by: {owner}}}
components:
  Cell:
    grid: {{x: 1..3, y: 1..3}}
    state:
      owner: optional Player
      height: 0
      trap: {{type: bool, seen_by: {traps}}}
      pile: {{zone: Card}}
    items: {{{cells}}}
  Slot:
    per_player: mat
    grid: {{colour: Colour, row: 1..2}}
    state: {{fill: 1, cards: {{zone: Card, active: {slots_are_active}}}}}
    items: {{{pegs}}}
  Card:
    back: [{back}]
    state: {{wear: 0..1}}
    fields:
      name: text
      rank: int
      colour: Colour
      cost: int per Colour
      tags: set of Colour
      home: optional Cell
      worth: formula(n int) int
      power: effect
      gift: effect(n int)
    items:
"""
PRINTED = [
    "name: Ace, rank: 1, colour: red, cost: 2 red + blue, tags: green + blue",
    "rank: 2, colour: green, cost: 1, home: cell_2_2",
    "rank: 3, colour: red, tags: red, wear: 1",
    "rank: 0, colour: blue, cost: 3 green, home: cell_3_1",
    "rank: 4, colour: green, tags: red..blue",
]
BARGAINS = ["value + this", "value - {Card}", "{Card*} + value", "value if {bool} else p.shown"]
NUMBER, CARD, THIS = [("n", "int")], [("c", "Card")], [("this", "Card")]


class Game(NamedTuple):
    text: str
    players: int

    def __repr__(self):
        return f"\n# {self.players} players\n{self.text}"


def games(*, risks=True, secrets=None):
    """Without `risks`, a rule seldom fails in play. `secrets` says whether anything is hidden, and
    leaves that to chance if it is None."""
    return _games(risks, secrets)


def game_for(seed, *, risks=True, secrets=None):
    return _GameWriter(_Seeded(seed), risks, secrets).game()


@st.composite
def _games(draw, risks, secrets):
    return _GameWriter(_Drawn(draw), risks, secrets).game()


class _Seeded:
    def __init__(self, seed):
        self.below = random.Random(seed).randrange

    def part(self, write):
        return write()


class _Drawn:
    """Each part is drawn as a strategy of its own, so Hypothesis can drop or simplify it whole."""

    def __init__(self, draw):
        self.draw, self.write = draw, None
        self.parts = st.builds(lambda: self.write())

    def below(self, count):
        return self.draw(st.integers(0, count - 1))

    def part(self, write):
        self.write = write
        return self.draw(self.parts)


class _Yaml(str):
    """Text that is YAML already."""


def _lines(entries):
    """A YAML map, from (key, text) or (key, more entries). Empty ones are left out."""
    lines = []
    for key, value in entries:
        if not isinstance(value, str):
            if inner := _lines(value or []):
                lines.append(f"{key}:\n{textwrap.indent(inner, '  ')}")
        elif isinstance(value, _Yaml) or (value[0].isalnum() and "\n" not in value):
            lines.append(f"{key}: {value}")
        else:
            lines.append(f"{key}: |\n{textwrap.indent(value, '  ')}")
    return "\n".join(lines)


class _GameWriter(Writer):
    def __init__(self, source, risks, secrets):
        super().__init__(source)
        self.has_risks = risks and self.happens(3, 4)
        self.has_secrets = self.happens(2, 3) if secrets is None else secrets
        self.neutrals = self.one_of([0, 0, 1, 2])
        self.declared = {"shared", "fuel"} | ({"neutral0"} if self.neutrals else set())
        self.declared |= {"teller"} if self.has_secrets else set()

    def within(self, names, permits, write):
        self.locals, self.permits = list(names), frozenset(self.declared | set(permits.split()))
        return self.source.part(write)

    def expression(self, type, names=(), permits="", depth=2):
        return self.within(names, permits, lambda: self.value(type, depth))

    def code(self, names=(), nesting=1, length=2, may_require=True):
        permits = "me calls decisions" + " risks" * self.has_risks
        return self.within(names, permits, lambda: self.block(nesting, may_require, length))

    def sometimes(self, write):
        return self.source.part(lambda: write() if self.happens(1, 3) else None)

    def hidden_from(self, whom):
        return whom if self.has_secrets and self.happens(3, 4) else "everyone"

    def box(self):
        refill = self.within((), "", lambda: self.write(["nothing", "note({int})"], 1))
        return BOX.format(
            neutrals=self.neutrals,
            size=self.one_of([3, 1, 2]),
            nobody=self.hidden_from("nobody"),
            owner="owner" if self.has_secrets else "everyone",
            gauge=self.hidden_from(self.one_of(["everyone", "nobody"])),
            deck=self.one_of(["all", "all", "c in Card where c.rank > 0", "c3 + c1 + c0 + c4"]),
            when_empty=self.one_of(
                ["", "move discards to deck; ", "move discards to deck; shuffle deck; "]
            )
            + refill,
            huge=self.one_of([2147483647, -2147483647, 2147483645, 65536, -46341, 1073741824]),
            cells=self.one_of(["", "cell_3_3: remove", "cell_2_3: remove, cell_1_1: {height: 2}"]),
            traps="nobody" if self.has_secrets else "everyone",
            pegs=self.one_of(["", "peg: {colour: blue, row: 1, copies: 2}"]),
            slots_are_active=self.one_of(["false", "true"]),
            back=self.one_of(["", "colour"]),
        )

    def on_cards(self, write):
        return [self.sometimes(write) for _ in PRINTED]

    def modifiers(self, names):
        def write():
            change = self.one_of(["value + {}", "2 * value - {}", "{} - value"])
            return change.format(self.expression("small", [*names, *THIS], depth=1))

        return self.on_cards(write)

    def reactions(self, event, names):
        def write():
            key = event + self.one_of(["", " by others", " by anyone", " by anyone"])
            code = self.code([*names, ("actor", "Player"), *THIS], length=1, may_require=False)
            return key, f"note(this.rank + 5 * me.seat + 20 * actor.seat)\n{code}"

        return [found or (event, None) for found in self.on_cards(write)]

    def game(self):
        box, declare = self.box(), self.declared.add
        worth = self.on_cards(lambda: f"{self.expression('int', NUMBER + THIS, depth=1)} % 30")
        declare("worth")
        formulas = [("tax", f"{self.expression('int')} % 20")]
        taxes = self.modifiers([])
        declare("tax")
        names = [("p", "Player"), *NUMBER]
        prices = self.modifiers(NUMBER)
        formulas.append(
            ("price(p Player, n int)", f"({self.expression('int', NUMBER)} + p.coins) % 20")
        )
        declare("price")
        bargains = self.on_cards(lambda: self.within(THIS, "", lambda: self.write(BARGAINS, 0)))
        cheap = self.expression("Card*", names[:1], depth=1)
        formulas.append(("cheap(p Player)", f"c in {cheap} where c.rank < 4"))
        bulk = self.expression("int", [("cs", "Card*"), ("c", "Card?")], depth=1)
        total = "sum(d.rank for d in cs where d != c)"
        formulas.append(("bulk(cs set of Card, c optional Card)", f"({total} + {bulk}) % 20"))
        formulas.append(("store(p Player, open bool)", "p.shown if open else p.hand"))
        self.declared |= {"cheap", "bulk", "store"}

        effects = [("note(n int)", "trace = (31 * trace + n % 9973) % 9973")]
        self.nesting = 2
        own = self.within(NUMBER, "me decisions", lambda: self.fill("{branch -shared}", 1))
        effects.append(("tend(n int)", own))  # it can be called inside `together`
        declare("tend")
        effects.append(("e0(n int)", self.code(NUMBER)))
        declare("e0")
        powers = self.on_cards(lambda: self.code(THIS, length=1))
        gifts = self.on_cards(lambda: self.code(NUMBER + THIS, nesting=0, length=1))
        self.declared |= {"power", "gift"}
        rang = self.reactions("rang", NUMBER)
        declare("rang")
        laid = self.reactions("laid", CARD)
        declare("laid")
        effects.append(("e1(c Card, k 0..3)", self.code([*CARD, ("k", "small")])))
        declare("e1")
        dig = textwrap.indent(self.code(NUMBER, length=1, may_require=False), "  ")
        effects.append(("dig(n int)", f"if n != 0 do dig(n - 1)\nif n > 0\n{dig}\nnote(n)"))
        declare("dig")
        steps = [
            (step, self.code([("cs", "Card*"), ("p", "Player?")], 1, 1, False)) for step in "ab"
        ]
        effects.append(("e2(cs set of Card, p optional Player)", steps))
        declare("e2")
        uses = [(name, self.code(CARD, length=1)) for name in ("keep", "spend")]
        added_uses = self.on_cards(lambda: self.code(CARD + THIS, nesting=0, length=1))
        declare("use")
        turn = [(f"a{index}", self.code(nesting=2, length=3)) for index in range(3)]
        turn.append(("lay", "choose c in me.hand do move c to me.shown; emit laid(c)"))
        added = self.on_cards(lambda: self.code(THIS, length=1))

        cards = []
        for index, printed in enumerate(PRINTED):
            entries = [tuple(entry.split(": ")) for entry in printed.split(", ")]
            entries += [
                ("copies", self.one_of(["1", "2", "3", "count(players)"] if index else ["1"])),
                ("worth", worth[index]),
                ("power", powers[index]),
                ("gift", gifts[index]),
                (
                    "modify",
                    [("tax", taxes[index]), ("price", prices[index]), ("cheap", bargains[index])],
                ),
                ("when", [rang[index], laid[index]]),
                (
                    "actions",
                    [
                        ("turn", [("extra", added[index])]),
                        ("use", [(f"lend{index}", added_uses[index])]),
                    ],
                ),
            ]
            cards.append((f"c{index}", entries))
        rest = [
            ("formulas", formulas),
            ("effects", effects),
            ("actions", [("turn", turn), ("use(c Card)", uses)]),
            *self.order_of_play(),
        ]
        text = f"{box}{textwrap.indent(_lines(cards), ' ' * 6)}\n{_lines(rest)}\n"
        return Game(text, self.one_of([2, 3, 3]))

    def order_of_play(self):
        def phase_code(form):
            return self.within((), "calls decisions", lambda: self.fill(form, 1))

        self.nesting = 2
        deal = [
            self.one_of(["nothing", "shuffle deck", "shuffle deck"]),
            "chance n in 1..60 do note(n)",
            "each do draw 2 from deck to me.hand",
            self.one_of(["nothing", "each do draw 1 from deck to me.shown"]),
            self.one_of(["nothing", "draw 1 from deck to market"]),
        ]
        between = phase_code(
            self.one_of(["nothing", "{block}", "together\n  {block +me -shared -calls}"])
        )
        until = self.expression("bool", permits="me", depth=1)
        turn = self.one_of(["offer turn", "may offer turn", "if rounds % 4 != 1 do offer turn"])
        ways = "[{if: rounds < 10, to: play}, {if: trace % 5 > 0, to: end}, {to: last}]"
        last = "[{if: trace % 2 == 0, to: end}]" if self.has_risks and self.happens(1, 3) else "end"
        turns = [
            ("until", f"rounds >= 10 or rounds % 5 == 4 and {until}"),
            ("do", f"rounds += 1\nnote(me.seat)\n{turn}"),
        ]
        phases = [
            ("setup", [("do", "\n".join(deal)), ("next", "play")]),
            ("play", [("do", f"rounds += 1\n{between}"), ("turns", turns), ("next", _Yaml(ways))]),
            ("last", [("do", "note(3)"), ("next", _Yaml(last))]),
        ]
        score = [
            ("coins", "me.coins % 2"),
            ("other", f"{self.expression('int', permits='me')} % 2"),
        ]
        ties = [("first", f"{self.expression('int', permits='me', depth=1)} % 2")]
        ties.append(("second", "-count(me.hand)"))
        return [
            ("phases", phases),
            ("scoring", [("categories", score), ("tiebreaks", ties)]),
            ("invariants", [("modest", "total < 900")] if self.has_risks else None),
        ]
