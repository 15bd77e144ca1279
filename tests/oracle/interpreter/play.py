"""Plays one game from its start to its end, by walking the typed tree."""

from boardwright.language import types as t
from boardwright.rules.model import END
from oracle.interpreter.decisions import DECISIONS, block_entries
from oracle.interpreter.expressions import ME, bindings, evaluate, holds, within_range
from oracle.interpreter.questions import Unnoticed, note_positions, positions_of
from oracle.interpreter.statements import STATEMENTS, Stop
from oracle.interpreter.world import Piece, RuleError

# Far below the engine's limits, and far above all but what never ends.
DEEPEST, LONGEST = 60, 100_000


class Play:
    """The `host` makes the picks and settles chance."""

    def __init__(self, rules, world, host):
        self.rules, self.host = rules, host
        self.world = world
        self.phase = self.turn = None
        self.turns, self.has_acted = 0, False
        self.depth = self.blocks = 0
        self.positions = positions_of(rules)
        self.alone, self.sent = (
            None,
            [],
        )  # in `together`: who acts, and moves to zones not their own

    def to_the_end(self):
        self.set_up()
        self.phase = self.rules.first_phase
        while self.phase != END:
            phase = self.rules.graph.nodes[self.phase]["phase"]
            self.until_stop(self.run, phase.body, {ME: None})
            if phase.turns:
                self.take_turns(phase.turns)
            self.phase = self.way_out(phase)

    def set_up(self):
        for variable in self.rules.variables:
            start = self.rules.symbols.starts.get(variable)
            for place in self.world.places(variable) if start else ():
                value = evaluate(self, start, {ME: place.holder})
                if variable.is_zone:
                    for piece in (piece for piece in value if piece not in self.world.zone_of):
                        self.world.move(piece, place)
                elif isinstance(variable.type, t.Collection):
                    self.world.assign(place, self.world.as_set(value))
                else:
                    self.world.assign(place, within_range(value, variable.type, start.span))

    def take_turns(self, turns):
        order = self.world.turn_order()
        while not evaluate(self, turns.until, {ME: order[0]}):
            self.turn, self.has_acted = order[0], False
            note_positions(self, {ME: self.turn})
            self.until_stop(self.run, turns.body, {ME: self.turn})
            self.turns += self.has_acted
            following = evaluate(self, turns.next, {ME: self.turn}) if turns.next else None
            if following and following not in order:
                raise RuleError("neutral")
            at = order.index(following) if following else 1
            order = (*order[at:], *order[:at])
        self.turn = None

    def way_out(self, phase):
        for transition, target in self.rules.transitions(phase.name):
            if holds(self, transition.condition, {}):
                return target
        raise RuleError("no-way-out")

    def check_invariants(self):
        for invariant in self.rules.invariants if not self.alone else ():
            if not evaluate(self, invariant.value, {}):
                raise RuleError("broken-invariant", invariant.span)

    def measured(self, measures):
        """By seat that is scored, then by category or tie-break."""
        return [[evaluate(self, m.value, {ME: p}) for m in measures] for p in self.rules.scored]

    def shares(self):
        """Each player's part of the win."""
        if self.rules.wins:
            won = [evaluate(self, self.rules.wins, {ME: p}) for p in self.rules.scored]
            return [float(each) for each in won[: len(self.world.players)]]
        categories, tiebreaks = map(self.measured, (self.rules.categories, self.rules.tiebreaks))
        ranks = [(sum(points), *rest) for points, rest in zip(categories, tiebreaks, strict=True)]
        best = max(ranks)
        return [(rank == best) / ranks.count(best) for rank in ranks[: len(self.world.players)]]

    def winners(self):
        return [seat for seat, share in enumerate(self.shares()) if share]

    def value(self, node, env):
        return evaluate(self, node, env)

    def bindings(self, binders, env):
        return bindings(self, binders, env)

    # Blocks

    def run(self, block, env):
        self.blocks += 1
        if self.blocks > LONGEST:
            raise RuleError("endless-loop")
        env = dict(env)
        for node in block:
            (STATEMENTS.get(type(node)) or DECISIONS[type(node)])(self, node, env)

    def until_stop(self, action, *values):
        self.depth += 1
        if self.depth > DEEPEST:
            raise RuleError("too-deep")
        try:
            action(*values)
        except Stop:
            pass
        finally:
            self.depth -= 1

    def perform(self, effect, env):
        self.until_stop(self.run, effect.body, env)

    def after(self, node, env):
        """Runs an effect on a copy of the world, with a host that notices nothing."""
        before = self.world, self.host, self.alone
        self.world, self.host, self.alone = self.world.copy(), Unnoticed(self.host), None
        try:
            self.run([node.attempt], env)
            return evaluate(self, node.value, env)
        finally:
            self.world, self.host, self.alone = before

    def is_possible(self, statement, env):
        return bool(block_entries(self, [statement], env))

    def sees(self, seat, piece):
        sure, unsure = self.world.knowers[piece]
        return seat in sure or (seat in unsure and self.host.remembers(seat, piece))

    def are_alike(self, a, b, seat):
        """Whether two values are one pick for a seat."""
        return a == b or (self.world.are_twins(a, b) and self.sees(seat, a) and self.sees(seat, b))

    def decide(self, node, entries, env):
        if len(entries) > 1:
            if env[ME].neutral:
                raise RuleError("neutral", node.span)
            self.blocks = 0
        entry, value, was_put = self.host.decide(node, env[ME], entries)
        self.has_acted |= was_put or entry.labels != ("decline",)
        entry.follow(value)

    # Changes, which `together` limits to a player's own things

    def holder_of(self, piece):
        zone = self.world.zone_of.get(piece)
        return zone.owner if zone else piece.owner

    def assign(self, place, value, span):
        owner = place.owner
        if isinstance(place.holder, Piece) and not owner:
            owner = self.holder_of(place.holder)
        if self.alone and owner is not self.alone:
            raise RuleError("together", span)
        self.world.assign(place, value)

    def move(self, piece, zone, under, span):
        if self.alone:
            if self.holder_of(piece) is not self.alone:
                raise RuleError("together", span)
            if zone.owner is not self.alone:
                self.sent.append((piece, zone, under))
        self.host.moved(piece)
        self.world.move(piece, zone, under)

    def together(self, block, env):
        """Each player acts on a copy of the world, and their changes are then joined."""
        before, after, self.sent = self.world, self.world.copy(), []
        for self.alone in before.turn_order():
            self.world = own = before.copy()
            self.until_stop(self.run, block, env | {ME: self.alone})
            for place, value in own.values.items():
                is_given_to = place.variable.is_zone and place.owner is not self.alone
                if value != before.values[place] and not is_given_to:
                    after.values[place] = value
            after.zone_of |= own.zone_of.items() - before.zone_of.items()
            for thing, knowers in own.knowers.items() - before.knowers.items():
                after.knowers[thing] = after.knowers[thing].merged(before.knowers[thing], knowers)
        for piece, zone, under in self.sent:
            pile = after.values[zone]
            after.values[zone] = (piece, *pile) if under else (*pile, piece)
        for piece, zone in after.zone_of.items():
            after.knowers[piece] = after.knowers[piece].joined_by(after.viewers(zone))
        self.world, self.alone = after, None
