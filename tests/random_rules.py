"""Writes random rules that are well typed, and free to fail in play.

For a longer run of the tests, set BOARDWRIGHT_RANDOM_RULES to other seeds, such as 100..1000."""

import os
import random
import textwrap

_FIRST, _LAST = map(int, os.environ.get("BOARDWRIGHT_RANDOM_RULES", "1..10").split(".."))
SEEDS = range(_FIRST, _LAST + 1)
HEAD = """\
players: 2..3
options: {size: 3, mood: {type: Colour, default: red}}
enums: {Colour: [red, green, blue]}
events: {"rang(n int)": A bell}
table:
  deck:
    zone: Card
    seen_by: nobody
    starts_with: all
    when_empty: move discards to deck; shuffle deck
  discards: {zone: Card}
  total: 1
  small: -3..9
  leader: optional Player
  maybe: optional int
  stock: int per Colour
  rounds: 0
player:
  hand: {zone: Card, seen_by: owner}
  shown: {zone: Card, active: true}
  coins: 2
  secret: {type: 0..5, seen_by: owner}
  flag: false
  liked: set of Colour
"""
COLOURS = ["red", "green", "blue"]


class Writer:
    def __init__(self, seed):
        self.rng = random.Random(seed)
        self.count = 0
        self.scope = []
        self.has_me = self.runs = False
        self.formulas, self.effects = 0, 0

    def pick(self, *options):
        chosen = self.rng.choice(options)
        return chosen() if callable(chosen) else chosen

    def name(self):
        self.count += 1
        return f"v{self.count}"

    def leaf(self, type):
        names = [name for name, held in self.scope if held == type]
        if names and self.rng.random() < 0.7:
            return self.rng.choice(names)
        return self.pick(
            *{
                "int": ["0", "1", "2", "3", "-2", "7", "size", "total", "small", "rounds"] * 3
                + ["65536", "2147483647"],
                "bool": ["true", "false", "(total > 2)"],
                "Player": ["start_player", "players[1]"] + ["me"] * 4 * self.has_me,
                "Colour": ["mood", *(f"Colour.{colour}" for colour in COLOURS)],
                "Cell": ["Cell(1, 1)", "Cell(2, 2)", "Cell(3, 2)"],
                "Card": ["(top(discards) or Card[0])", "Card[3]"],
            }[type]
        )

    def value(self, type, depth=2):
        if depth <= 0 or self.rng.random() < 0.2:
            return self.leaf(type)

        def v(type):
            return self.value(type, depth - 1)

        def some(type):
            return self.collection(type, depth - 1)

        def any_type():
            return self.pick("int", "Player", "Colour", "Cell", "Card")

        def same(form):
            other = any_type()
            return form.format(v(other), v(other), some(other))

        general = [
            lambda: f"({v(type)} if {v('bool')} else {v(type)})",
            lambda: f"({self.pick('first', 'top', 'only')}({some(type)}) or {v(type)})",
        ]
        return self.pick(
            *(general if type != "bool" else []),
            *{
                "int": [
                    lambda: f"({v('int')} {self.pick('+', '-', '*', '+', '-')} {v('int')})",
                    lambda: f"({v('int')} {self.pick('//', '%')} {self.pick('2', '-3', v('int'))})",
                    lambda: f"{self.pick('min', 'max')}({v('int')}, {v('int')})",
                    lambda: f"{self.pick('sum', 'sum', 'sum', 'max')}({some('int')})",
                    lambda: f"count({some(any_type())})",
                    lambda: f"abs({v('int')})",
                    lambda: f"{v('Player')}.{self.pick('coins', 'seat', 'secret')}",
                    lambda: f"{v('Card')}.{self.pick('rank', 'wear', 'worth(2)')}",
                    lambda: f"{v('Cell')}.{self.pick('x', 'y', 'height')}",
                    lambda: f"stock[{v('Colour')}]",
                    lambda: f"(maybe or {v('int')})",
                    lambda: self.formula(v),
                ],
                "bool": [
                    lambda: f"({v('int')} {self.pick('<', '<=', '>', '==', '!=')} {v('int')})",
                    lambda: f"({v('bool')} {self.pick('and', 'or')} {v('bool')})",
                    lambda: f"(not {v('bool')})",
                    lambda: same(self.pick("({0} == {1})", "({0} in {2})", "({0} not in {2})")),
                    lambda: self.pick("any", "all") + self.mapped("bool", depth - 1),
                    lambda: f"(not {some(any_type())})",
                    lambda: f"{v('Player')}.flag",
                    lambda: f"possible(e0({v('int')}))" if self.effects and self.runs else "true",
                    lambda: f"({v('Cell')}.owner == {v('Player')})",
                ],
                "Player": [
                    lambda: f"{self.pick('next', 'previous')}({v('Player')})",
                    lambda: f"({self.pick('leader', v('Cell') + '.owner')} or {v('Player')})",
                ],
                "Colour": [lambda: f"{v('Card')}.colour", lambda: f"Colour[{v('int')} % 3]"],
                "Cell": [lambda: f"Cell(1 + {v('int')} % 3, {self.pick(*'121212', v('int'))})"],
                "Card": [lambda: f"(top({self.zone()}) or {v('Card')})"],
            }[type],
        )

    def formula(self, v):
        if not self.formulas:
            return v("int")
        return f"f{self.rng.randrange(self.formulas)}({v('Player')}, {v('int')})"

    def zone(self):
        player = self.leaf("Player")
        return self.pick("deck", "discards", f"{player}.hand", f"{player}.shown")

    def binder(self, type, depth, source=None):
        """Leaves the new name in scope."""
        name = self.name()
        is_ray = type == "Cell" and not source and self.rng.random() < 0.4
        if is_ray:
            ways = self.pick("straight", "around", "[step(1, 0), step(-1, 1)]")
            source = f"rays({self.value('Cell', depth)}, {ways})"
        text = f"{name} in {source or self.collection(type, depth)}"
        self.scope.append((name, type))
        if is_ray:
            text += f" {self.pick('while', 'until')} {self.value('bool', 1)}"
        return text + (f" where {self.value('bool', depth + 1)}" * (self.rng.random() < 0.5))

    def mapped(self, type, depth, form="({1} for {0})"):
        size = len(self.scope)
        binder = self.binder(self.pick("int", "Player", "Colour", "Cell", "Card"), depth)
        text = form.format(binder, self.value(type, depth + 1))
        del self.scope[size:]
        return text

    def collection(self, type, depth):
        plain = {
            "int": ["(1..3)", "(small..4)", "[2, 2, 5]", "(0..size)"],
            "Player": ["players", f"players_from({self.leaf('Player')})"],
            "Colour": ["Colour", f"{self.leaf('Player')}.liked"],
            "Cell": ["Cell", f"rays({self.leaf('Cell')}, around)"],
            "Card": [self.zone, self.zone, self.zone, "Card"],
        }[type]
        if depth <= 0:
            return self.pick(*plain)

        def query(form):
            size = len(self.scope)
            source = self.collection(type, depth - 1)
            self.scope.append((name := self.name(), type))
            text = form.format(name, source, self.value("bool", depth), self.value("int", depth))
            del self.scope[size:]
            return text

        def other():
            return self.collection(type, depth - 1)

        return self.pick(
            *plain,
            lambda: query("({0} in {1} where {2})"),
            lambda: query("most({3} for {0} in {1})"),
            lambda: self.mapped(type, depth - 1),
            lambda: f"[{self.value(type, depth - 1)}, {self.value(type, depth - 1)}]",
            lambda: f"({other()} {self.pick('+', '-')} {other()})",
            lambda: f"({other()} if {self.value('bool', depth - 1)} else {other()})",
        )

    def change(self):
        v = self.value
        player, op = self.leaf("Player"), self.pick("=", "+=", "-=")
        return self.pick(
            lambda: f"total = {v('int')} % 50",
            lambda: f"small = {v('int')} % {self.pick('10', '10', '10', '11')}",
            lambda: f"{player}.coins {op} {v('int')}",
            lambda: f"{player}.secret = {v('int')} % 6",
            lambda: f"{player}.flag = {v('bool')}",
            lambda: f"{player}.liked {op} {self.collection('Colour', 1)}",
            lambda: f"stock[{v('Colour', 1)}] {op} {v('int')}",
            lambda: f"leader = {self.pick('none', v('Player'))}",
            lambda: f"maybe = {self.pick('none', v('int'))}",
            lambda: f"start_player = {v('Player')}",
            lambda: f"{self.leaf('Cell')}.owner = {self.pick('none', v('Player'))}",
            lambda: f"{self.leaf('Cell')}.height {op} {v('int', 1)}",
            lambda: f"draw {self.pick('1', '2')} from deck to {self.zone()}",
            lambda: f"move {self.zone()} {self.pick('to', 'under')} {self.zone()}",
            lambda: f"shuffle {self.zone()}",
            lambda: f"reveal {self.zone()} to {player}",
            lambda: f'log "{{{v("int", 1)}}} and {{{self.leaf("Card")}}}"',
            self.use_card,
        )

    def use_card(self):
        card = next((name for name, type in self.scope[::-1] if type == "Card"), None)
        if not card:
            return "total += 1"
        return self.pick(
            f"move {card} {self.pick('to', 'under')} {self.zone()}",
            f"move {card} to {self.leaf('Player')}.shown",
            f"{card}.wear = 1 - {card}.wear",
            f"run {card}.power" if self.effects == 3 else "nothing",
        )

    def block(self, depth):
        size = len(self.scope)
        lines = [self.statement(depth) for _ in range(self.rng.randint(1, 3))]
        del self.scope[size:]
        return "\n".join(lines)

    def compound(self, depth, head, may_have_else=False):
        size = len(self.scope)
        text = f"{head()}\n{textwrap.indent(self.block(depth - 1), '  ')}"
        del self.scope[size:]
        if may_have_else and self.rng.random() < 0.4:
            text += f"\nelse\n{textwrap.indent(self.block(depth - 1), '  ')}"
        return text

    def picker(self):
        type = self.pick("int", "Player", "Colour", "Cell", "Card", "Card")
        return self.binder(type, 1, "small..4" if type == "int" else None)

    def die(self):
        if self.rng.random() < 0.2:
            return self.picker()
        type, source = self.pick(("int", "1..4"), ("Card", "Card"), ("Player", "players"))
        self.scope.append((name := self.name(), type))
        return f"{name} in {source}"

    def let(self):
        type = self.pick("int", "bool", "Player", "Card", "Cell")
        text = f"let {(name := self.name())} = {self.value(type)}"
        self.scope.append((name, type))
        return text

    def call(self):
        if not self.effects:
            return "nothing"
        effect = self.rng.randrange(self.effects)
        return self.pick("", "", "may ", "may 2 ") + f"e{effect}({self.value('int', 1)})"

    def statement(self, depth):
        if depth <= 0 or self.rng.random() < 0.35:
            rare = self.pick(self.call, "stop", "emit rang(small)" if self.effects else "nothing")
            return self.pick(self.change, self.change, self.change, self.let, self.call, rare)

        def nest(head, may_have_else=False):
            return lambda: self.compound(depth, head, may_have_else)

        def either():
            first = nest(lambda: 'either "left"')()
            return first + "\n" + nest(lambda: 'or "right"', True)()

        return self.pick(
            nest(lambda: f"if {self.value('bool')}", True),
            nest(lambda: f"repeat {self.value('int', 1)} % 3"),
            nest(lambda: f"for {self.binder(self.pick('Card', 'Colour', 'Player', 'int'), 1)}"),
            nest(lambda: f"each where {self.value('bool', 1)}"),
            nest(lambda: f"as {self.value('Player', 1)}"),
            nest(lambda: f"chance {self.die()}"),
            nest(lambda: f"{self.pick('', 'may ')}choose {self.picker()}", True),
            nest(lambda: f"choose {self.picker()}, {self.picker()}", True),
            nest(lambda: f"choose {self.pick('2', 'small', '1')} of {self.picker()}", True),
            nest(lambda: 'may "try"', True),
            either,
        )

    def code(self, indent, scope=(), depth=2):
        self.scope, self.has_me, self.runs = list(scope), True, True
        opening = f"require {self.value('bool', 1)}\n" * (self.rng.random() < 0.2)
        return "|\n" + textwrap.indent(opening + self.block(depth), " " * indent)

    def expression(self, type, scope=(), has_me=False):
        self.scope, self.has_me, self.runs = list(scope), has_me, False
        return f'"{self.value(type)}"'


def random_rules(seed):
    writer = Writer(seed)
    n, formula_scope = [("n", "int")], [("p", "Player"), ("n", "int")]
    cards = []
    for index in range(5):
        cards += [
            f"      c{index}:",
            f"        rank: {index}",
            f"        colour: {COLOURS[index % 3]}",
            f"        copies: {1 + index % 2}",
            f"        worth: n + this.rank * {index}",
            f"        power: {writer.code(10, depth=1)}",
        ]
        if index < 2:
            cards.append(f"        modify: {{f0: value + this.rank + {index + 1}}}")
            hears = writer.pick("", " by others", " by anyone")
            cards.append(f"        when:\n          rang{hears}: {writer.code(12, n, 1)}")
        if index == 3:
            cards.append(f"        actions:\n          turn:\n            extra: {writer.code(14)}")
    formulas, effects = [], []
    for index in range(2):
        formulas.append(f"  f{index}(p Player, n int): {writer.expression('int', formula_scope)}")
        writer.formulas += 1
    for index in range(3):
        effects.append(f"  e{index}(n int): {writer.code(4, n)}")
        writer.effects += 1
    actions = [f"    a{index}: {writer.code(6)}" for index in range(3)]
    sealed = writer.pick(
        "nothing",
        "together\n        choose n in 0..3 do me.secret = n",
        "together\n        may choose c in me.hand do move c to discards; me.coins += c.rank",
    )
    newline = "\n"
    return f"""{HEAD}\
components:
  Cell:
    grid: {{x: 1..3, y: 1..2}}
    state: {{owner: optional Player, height: 0}}
  Card:
    fields: {{rank: int, colour: Colour, worth: formula(n int) int, power: effect}}
    back: [{writer.pick("", "colour")}]
    state: {{wear: 0}}
    items:
{newline.join(cards)}
formulas:
{newline.join(formulas)}
effects:
{newline.join(effects)}
actions:
  turn:
{newline.join(actions)}
    lay: choose c in me.hand do move c to me.shown
phases:
  play:
    do: |
      shuffle deck
      each do draw 2 from deck to me.hand
      {sealed}
    turns:
      until: rounds >= 8
      do: |
        rounds += 1
        offer turn
    next: end
scoring:
  categories:
    coins: me.coins
    other: {writer.expression("int", has_me=True)}
"""
