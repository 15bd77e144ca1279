"""Plays the interpreter along a tape, and fails where it would not have done as the engine did."""

from collections import Counter, deque

from boardwright.language import tree as n
from boardwright.language import types as t
from oracle.interpreter.play import Play
from oracle.interpreter.world import Piece, RuleError, item_of, shown
from oracle.tape import Decision, End, Fault, Roll, Shuffle


class Disagreement(AssertionError):
    pass


class _TapeEnds(Exception):
    pass


def name_of(value, viewer=None):
    if isinstance(value, Piece) and value.owner not in (None, viewer):
        return f"{value.owner.name}.{value.item.name}"
    return str(value).lower() if isinstance(value, int) else item_of(value).name


class Follower:
    """The interpreter's host."""

    def __init__(self, rules, world, reader, tape, checks_invariants=True):
        self.play, self.reader = Play(rules, world, self), reader
        self.events, self.picks = deque(tape.events), []
        self.checks_invariants = checks_invariants
        self.has_secrets = any(variable.is_hidden for variable in rules.variables)
        self.shuffles = {}  # for each piece that has lain still since one
        self.untouched = set()  # the shuffled zones that have only been drawn from

    def fail(self, what, theirs, ours):
        raise Disagreement(
            f"{what} is {shown(theirs)} in the engine, but {shown(ours)} in the interpreter,"
            f" after the picks {self.picks}"
        )

    def expect(self, kind, doing):
        if not isinstance(event := self.events.popleft(), kind):
            theirs = event.names if isinstance(event, Decision) else event
            self.fail("the next event", "the end" if isinstance(event, End) else theirs, doing)
        return event

    def compare(self, memory):
        for difference in self.reader.differences(memory, self.play):
            self.fail(*difference)

    def follow(self):
        """Gives whether the game came to its end."""
        try:
            self.play.to_the_end()
            self.check_invariants()
        except _TapeEnds:
            return False
        except RuleError as error:
            line = error.span and error.span.line
            fault = self.expect(Fault, f"{error.code} at line {line}")
            if fault.code != error.code or line not in (None, fault.line):
                self.fail("the rule error", fault, f"{error.code} at line {line}")
            return False
        self.compare(self.expect(End, "the end").memory)
        return True

    def check_invariants(self):
        if self.checks_invariants:
            self.play.check_invariants()

    # Decisions

    def remembers(self, seat, piece):
        """Settles what the manual leaves open, by the engine's memory at its next decision."""
        memories = (event.memory for event in self.events if isinstance(event, Decision | End))
        return (memory := next(memories, None)) and self.reader.has_seen(memory, seat, piece)

    def is_put_anyway(self, seat, entry):
        """A decision with one entry is put if it rests on a secret. Which do is for the tests of
        secrecy to say, so here the engine has its way, in any game that has secrets."""
        event = self.events[0]
        if not self.has_secrets or seat.neutral:
            return False
        if isinstance(event, Fault) and event.code == "broken-invariant":
            self.check_invariants()
        return (
            isinstance(event, Decision)
            and self.reader.decider(event.memory) is seat
            and len(event.entries) == 1
            and self.is_entry(event.entries[0], entry)
            and not any(self.reader.differences(event.memory, self.play))
        )

    def must_be_put(self, node, entry):
        """The plainest case: the only card of a hand, which someone has not seen."""
        if not (isinstance(node, n.Choose) and entry.values):
            return False
        world, (binder, *later) = self.play.world, node.binders
        if later or not isinstance(binder.source.type, t.Zone):
            return False
        sure, unsure = world.knowers[entry.values[0]]
        return sure | unsure != world.everyone

    def value_of(self, theirs):
        _, binder, code = theirs
        return self.reader.value(code, binder.local.type) if binder else None

    def is_entry(self, theirs, ours):
        return theirs[0] == ours.labels and self.value_of(theirs) in (ours.values or [None])

    def decide(self, node, seat, entries):
        """Gives the entry that is taken, its value, and whether the decision was put."""
        if len(entries) == 1 and not self.is_put_anyway(seat, entry := entries[0]):
            if self.must_be_put(node, entry) and not isinstance(self.events[0], Fault):
                self.fail(f"the pick of {entry.values[0]}", "made without asking", "a secret")
            return entry, next(iter(entry.values), None), False
        self.check_invariants()
        listed = [" ".join([*e.labels, *map(shown, e.values[:1])]) for e in entries]
        event = self.expect(Decision, listed)
        self.compare(event.memory)
        if (decider := self.reader.decider(event.memory)) is not seat:
            self.fail("the decider", decider, seat)
        left, matched = list(entries), []
        for theirs in event.entries:
            if found := next((entry for entry in left if self.is_entry(theirs, entry)), None):
                left.remove(found)
                matched.append(found)
        if left or len(matched) != len(event.entries):
            self.fail("what is on offer", event.names, listed)
        names = self.names_for(event, seat)
        if names != event.names:
            self.fail("what the picks are called", event.names, names)
        if event.pick is None:
            raise _TapeEnds
        self.picks.append(names[event.pick])
        return matched[event.pick], self.value_of(event.entries[event.pick]), True

    def names_for(self, event, seat):
        names, uses = [], Counter()
        for theirs, called in zip(event.entries, event.names, strict=True):
            words, value = list(theirs[0]), self.value_of(theirs)
            is_unseen = isinstance(value, Piece) and not self.reader.has_seen(
                event.memory, seat, value
            )
            # Out of a whole kind, a player may name a card without having seen it.
            if is_unseen and ("hidden" in called or isinstance(theirs[1].source.type, t.Zone)):
                back = ", ".join(name_of(value.item.printed[f]) for f in value.item.kind.back)
                words.append(f"hidden({back})" if back else "hidden")
            elif value is not None:
                words.append(name_of(value, seat))
            uses[name := " ".join(words)] += 1
            names.append(name if uses[name] == 1 else f"{name}#{uses[name]}")
        return names

    # Chance

    def roll(self, outcomes):
        event = self.expect(Roll, f"chance among {shown(outcomes)}")
        outcome, odds = self.reader.value(event.code, event.type), Counter(map(name_of, outcomes))
        if event.odds != odds or outcome not in outcomes:
            self.fail("the odds of a `chance`", event.odds, odds)
        return outcome

    def shuffle(self, zone, pile):
        event = self.expect(Shuffle, f"a shuffle of {zone}")
        order = [self.reader.pieces[code] for code in event.order]
        if Counter(order) != Counter(pile):
            self.fail(f"the shuffled {zone}", order, pile)
        self.shuffles |= dict.fromkeys(pile, event)
        self.untouched.add(zone)
        return order

    def looked_into(self, zone):
        self.untouched.discard(zone)

    def moved(self, piece):
        self.shuffles.pop(piece, None)

    def drawing(self, zone, piece):
        """Each shuffled card is as likely to be on top. If the rules have looked into the pile,
        the engine may have found this one earlier, among more cards."""
        if not (shuffle := self.shuffles.get(piece)):
            return
        code, pile = self.reader.numbers[piece], self.play.world.values[zone]
        if code not in shuffle.odds:
            self.fail(f"drawing {piece}", "no chance step", "one")
        found = list(shuffle.odds)
        earlier = {self.reader.pieces[other] for other in found[: found.index(code)]}
        odds = Counter(name_of(p) for p in pile if p in self.shuffles and p not in earlier)
        theirs = shuffle.odds[code]
        if not (odds == theirs if zone in self.untouched else odds <= theirs):
            self.fail(f"the odds of a draw from {zone}", theirs, odds)
