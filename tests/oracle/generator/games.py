"""Whole games: `games()` is the Hypothesis strategy, and `game_for(seed)` one plain example."""

import random
import textwrap
from typing import NamedTuple

from hypothesis import strategies as st

from oracle.generator import grammar
from oracle.generator.box import BOX, PRINTED
from oracle.generator.writer import Writer

FORMULAS = "note(tax + me.price(3) + count(cheap(me)) + c.worth(2))"
ATTEMPTS = [
    "total += n",
    "require n != 1\nc.wear = 1 - c.wear\nspot.height += n\nwalls += spot\nnote(n)",
    'if n % 2 == 0 do move c to market\nstart_player.bid = n % 4\nlog "tried {n}"\nnote(n)',
]
BARGAINS = ["value + this", "value - {Card}", "{Card*} + value", "value if {bool} else p.shown"]
# Each turn runs some of these, so that little of the code that is compiled goes unused.
ERRANDS = [
    *["e0(trace % 9)", "e1(c, trace % 4)", "e2(me.hand + c, leader)", "dig(2)", "tend(trace % 5)"],
    *["run c.power", "run c.gift(rounds)", "emit rang(rounds)", "emit laid(c)", "offer use(c)"],
    *["c.wear = 1 - c.wear", "move c to me.shown", "move c to market", "start_player = next(me)"],
    *["shift(me.hand, stalls[c.colour])", "shift(market, next(me).hand)"],
]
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
    """A YAML map, whose values are code or more maps."""
    lines = []
    for key, value in entries.items():
        if isinstance(value, dict):
            lines.append(f"{key}:\n{textwrap.indent(_lines(value), '  ')}")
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
        self.cards = {}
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
            owner=self.one_of(["owner", "owner", "others"]) if self.has_secrets else "everyone",
            gauge=self.hidden_from(self.one_of(["everyone", "nobody"])),
            deck=self.one_of(["all", "all", "c in Card where c.rank > 0", "c3 + c1 + c0 + c4"]),
            when_empty=self.one_of(
                ["", "move discards to deck; ", "move discards to deck; shuffle deck; "]
            )
            + refill,
            huge=self.one_of([2147483647, -2147483647, 2147483645, 65536, -46341, 1073741824]),
            cells=self.one_of(["", "cell_3_3: remove", "cell_2_3: remove, cell_1_1: {height: 2}"]),
            hexagons=self.one_of(["false", "true"]),
            traps="nobody" if self.has_secrets else "everyone",
            pegs=self.one_of(["", "peg: {colour: blue, row: 1, copies: 2}"]),
            slots_are_active=self.one_of(["false", "true"]),
            back=self.one_of(["", "colour"]),
        )

    def on_cards(self, key, write):
        """Gives some of the cards code under a key, which is a path through maps."""
        for card in self.cards.values():
            if code := self.sometimes(write):
                *parents, last = key() if callable(key) else key
                for parent in parents:
                    card = card.setdefault(parent, {})
                card[last] = code

    def modifiers(self, formula, names):
        def write():
            change = self.one_of(["value + {}", "2 * value - {}", "{} - value"])
            return change.format(self.expression("small", [*names, *THIS], depth=1))

        self.on_cards(("modify", formula), write)

    def reactions(self, event, names):
        def key():
            return "when", event + self.one_of(["", " by others", " by anyone", " by anyone"])

        def write():
            code = self.code([*names, ("actor", "Player"), *THIS], length=1, may_require=False)
            # Listeners come and go while an event is being handled.
            leaving = self.one_of(
                [
                    "",
                    "",
                    "move market to deck\n",
                    "move next(me).shown to me.shown\n",
                    "move me.shown to me.hand\n",
                ]
            )
            return f"note(this.rank + 5 * me.seat + 20 * actor.seat)\n{leaving}{code}"

        self.on_cards(key, write)
        self.declared.add(event)

    def statements(self, count, forms, names, permits, depth):
        """Each from the same forms, and left out if it shrinks away."""

        def write():
            return self.write(forms, depth) if self.happens(15, 16) else ""

        self.nesting = 1
        return [line for _ in range(count) if (line := self.within(names, permits, write))]

    def game(self):
        box = self.box()
        for index, printed in enumerate(PRINTED):
            card = self.cards[f"c{index}"] = dict(
                entry.split(": ") for entry in printed.split(", ")
            )
            card["copies"] = self.one_of(["1", "2", "3", "count(players)"] if index else ["1"])
        rest = {"formulas": self.formulas(), "effects": self.effects(), "actions": self.menus()}
        rest |= {"phases": self.phases(), "scoring": self.scoring()}
        if self.has_risks:
            rest["invariants"] = {"modest": "total < 900"}
        text = f"{box}{textwrap.indent(_lines(self.cards), ' ' * 6)}\n{_lines(rest)}\n"
        return Game(text, self.one_of([2, 3, 3]))

    def formulas(self):
        def number(names=(), depth=2):
            return self.expression("int", names, depth=depth)

        self.on_cards(["worth"], lambda: f"{number(NUMBER + THIS, 1)} % 30")
        self.declared.add("worth")
        found = {"tax": f"{number()} % 20"}
        self.modifiers("tax", [])
        self.declared.add("tax")
        found["price(p Player, n int)"] = f"({number(NUMBER)} + p.coins) % 20"
        self.modifiers("price", NUMBER)
        self.declared.add("price")
        cards = self.expression("Card*", [("p", "Player")], depth=1)
        found["cheap(p Player)"] = f"c in {cards} where c.rank < 4"
        self.on_cards(
            ("modify", "cheap"), lambda: self.within(THIS, "", lambda: self.write(BARGAINS, 0))
        )
        more = number([("cs", "Card*"), ("c", "Card?")], 1)
        bulk = f"(sum(d.rank for d in cs where d != c) + {more}) % 20"
        found["bulk(cs set of Card, c optional Card)"] = bulk
        found["store(p Player, open bool)"] = "p.shown if open else p.hand"
        found["uphill(c Cell, n int)"] = "d in neighbours(c) where d.height + n > c.height"
        found["beyond(c Cell)"] = "offset(c, way)"
        found["slopes(c Cell)"] = "[way, step(c.x - 2, 1)]"
        self.declared |= {"cheap", "bulk", "store"}
        return found

    def effects(self):
        found = {}

        def declare(key, code):
            found[key] = code
            self.declared.add(key.split("(")[0])

        declare("note(n int)", "trace = (31 * trace + n % 9973) % 9973")
        declare(
            "shift(a zone of Card, b zone of Card)",
            "if a do move a[trace % count(a)] to b\nas next(start_player) do note(count(b))",
        )
        declare("attempt(n int, c Card)", self.one_of(ATTEMPTS))
        self.nesting = 2
        own = self.within(NUMBER, "me decisions", lambda: self.fill("{branch -shared}", 1))
        declare("tend(n int)", own)  # it can be called inside `together`
        declare("e0(n int)", self.code(NUMBER))
        self.on_cards(["power"], lambda: self.code(THIS, length=1))
        self.on_cards(["gift"], lambda: self.code(NUMBER + THIS, nesting=0, length=1))
        self.declared |= {"power", "gift"}
        self.reactions("rang", NUMBER)
        self.reactions("laid", CARD)
        declare("e1(c Card, k 0..3)", self.code([*CARD, ("k", "small")]))
        dig = textwrap.indent(self.code(NUMBER, length=1, may_require=False), "  ")
        declare("dig(n int)", f"if n != 0 do dig(n - 1)\nif n > 0\n{dig}\nnote(n)")
        names = [("cs", "Card*"), ("p", "Player?")]
        steps = {step: self.code(names, length=1, may_require=False) for step in "ab"}
        declare("e2(cs set of Card, p optional Player)", steps)
        survey = [
            *self.statements(1, [FORMULAS], (), "me", 0),
            *self.statements(15, grammar.OBSERVATIONS, CARD, "me calls", 2),
            *self.statements(4, grammar.CHANGES, CARD, "me", 1),
        ]
        declare("survey(c Card)", "\n".join(survey) or "nothing")
        errands = [
            *(
                f"if trace % 7 == {k % 7} do {e}"
                for k, e in enumerate(ERRANDS)
                if self.happens(7, 8)
            ),
            *self.statements(3, grammar.CONTROL, CARD, "me calls decisions", 1),
            *self.statements(1, grammar.DECISIONS, CARD, "me calls decisions", 1),
        ]
        declare("errands(c Card)", "\n".join(errands) or "nothing")
        return found

    def menus(self):
        use = {name: self.code(CARD, length=1) for name in ("keep", "spend")}
        lend = ("actions", "use", "lend")
        self.on_cards(lend, lambda: self.code(CARD + THIS, nesting=0, length=1))
        self.declared.add("use")
        turn = {f"a{index}": self.code(nesting=2) for index in range(3)}
        turn["lay"] = "choose c in me.hand do move c to me.shown; emit laid(c)"
        self.on_cards(("actions", "turn", "extra"), lambda: self.code(THIS, length=1))
        if self.has_risks:  # late, so that most of a game is played first
            risks = self.statements(6, grammar.RISKS, (), "me calls decisions", 1)
            cases = [f"if k == {k}\n{textwrap.indent(risk, '  ')}" for k, risk in enumerate(risks)]
            turn["gamble"] = "\n".join(["require rounds > 4", "let k = trace % 6", *cases])
        return {"turn": turn, "use(c Card)": use}

    def phases(self):
        deal = [
            self.one_of(["nothing", "shuffle deck", "shuffle deck"]),
            "chance n in 1..60 do note(n)",
            "each do draw 1 from deck to me.hand",
            self.one_of(["nothing", *["each do draw 1 from deck to me.shown"] * 2]),
            self.one_of(["nothing", "draw 1 from deck to market"]),
            "each do draw 1 from deck to me.hand",
        ]
        self.nesting = 2
        starts = ["nothing", "{block}", *(f for f in grammar.CONTROL if f.startswith("together"))]
        permits = "calls decisions" + " risks" * self.has_risks
        start = self.within((), permits, lambda: self.fill(self.one_of(starts), 1))
        turn = [
            "rounds += 1",
            "note(me.seat)",
            "survey(Card[trace % count(Card)])",
            self.one_of(["offer turn", "may offer turn", "if rounds % 4 != 1 do offer turn"]),
            "errands(Card[trace % count(Card)])",
        ]
        until = (
            f"rounds >= 8 or rounds % 4 == 3 and {self.expression('bool', permits='me', depth=1)}"
        )
        following = self.one_of([{}, {}, {"next": "me if trace % 3 == 0 else previous(me)"}])
        ways = "[{if: rounds < 8, to: play}, {if: trace % 5 > 0, to: end}, {to: last}]"
        last = "[{if: trace % 2 == 0, to: end}]" if self.has_risks and self.happens(1, 3) else "end"
        return {
            "setup": {"do": "\n".join(deal), "next": "play"},
            "play": {
                "do": f"rounds += 1\n{start}",
                "turns": {"until": until, "do": "\n".join(turn)} | following,
                "next": _Yaml(ways),
            },
            "last": {"do": "note(3)", "next": _Yaml(last)},
        }

    def scoring(self):
        """The numbers are small, so that ties are common."""
        other, first = (f"{self.expression('int', permits='me', depth=d)} % 2" for d in (2, 1))
        scoring = {"categories": {"coins": "me.coins % 2", "other": other}}
        if self.happens(1, 4):  # a neutral has no place in turn order, which `other` may ask for
            scoring = {"categories": {"coins": "me.coins % 2"}, "neutrals": "true"}
            first = "me.seat % 2"
        if self.happens(1, 4):
            return scoring | {"wins": f"{first} == me.coins % 2"}
        return scoring | {"tiebreaks": {"first": first, "second": "-count(me.hand)"}}
