"""Follows an action's name down the steps of a listing, to the rule that said no."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import islice

from boardwright.compiler.layout import cells
from boardwright.compiler.lower.tracing import Candidate, Listing
from boardwright.diagnostics import Diagnostic, Note, RulesError, Span, suggest
from boardwright.language import tree as n
from boardwright.rules.analysis.call_graph import opening_of
from boardwright.runtime.explain.trace import Step, trace_listing, trace_pool, traced
from boardwright.runtime.explain.values import Values, start_of, written
from boardwright.runtime.position import Position

_MOST_REASONS = 3
_Reasons = Iterator[Diagnostic]


def explain(position: Position, name: str, sees_all: bool = False) -> list[Diagnostic]:
    """Nothing if it is on offer. Unless it `sees_all`, it says only what the decider can know."""
    name, game, seat = " ".join(name.split()), position.game, position.decider
    offered = [action.name for action in position.legal_actions()]
    if name in offered:
        return []
    phases = game.rules.phases
    span = phases[min(position.snapshot.cells[cells.PHASE], len(phases) - 1)].span
    hint = None if name in game.actions.by_name else suggest(name, offered)
    if seat is None:
        reasons = [_reason("the game is over" if position.is_over else "chance comes next", span)]
    elif not sees_all and position.known_point(seat) is None:
        reasons = [_reason("the rule that asks is one that you cannot see", span)]
    else:
        node = game.program.points[position.snapshot.cells[cells.POINT]].node
        reasons = list(islice(_Walk(position, sees_all).point(node, name), _MOST_REASONS))
        reasons = reasons or [_reason("it is not among the entries of this decision", node.span)]
    return [
        replace(each, message=f"`{name}` is not on offer: {each.message}", hint=each.hint or hint)
        for each in reasons
    ]


def _reason(message: str, span: Span, *notes: Note) -> Diagnostic:
    return Diagnostic("not-offered", message, span, None, notes)


def _after(label: str, name: str) -> str | None:
    """The rest of a name that starts with some words."""
    return name[len(label) + 1 :] if f"{name} ".startswith(f"{label} ") else None


class _Walk:
    """Which test fails first can itself tell a secret. So once a step has read one, the answer is
    the same whatever it found: up to there, the seat could have followed the listing itself."""

    def __init__(self, position: Position, sees_all: bool) -> None:
        self.position, self.game = position, position.game
        seat = position.snapshot.cells[cells.DECIDER]
        self.bit = 0 if sees_all else 1 << seat - 1
        self.values = Values(self.game.actions.names, seat)

    def is_secret(self, own: Step, whole: Iterable[Step] = ()) -> bool:
        steps = [own, *(each for step in whole for each in step.walk())]
        return any(self.bit & ~step.knowers for step in steps)

    def secret(self, span: Span) -> Diagnostic:
        return _reason("that depends on something that you cannot see", span)

    def failed(self, keyword: str, step: Step, aside: str = "") -> Diagnostic:
        message = f"{aside}`{keyword} {written(step.thing)}` does not hold"
        return _reason(message, start_of(step.thing), *self.values.notes(step))

    def point(self, node: n.Node, name: str) -> _Reasons:
        try:
            self.entries = traced(self.game).entries
        except RulesError:  # the rules are too near a limit to be traced
            return
        several = traced(self.game).severals.get(node) if isinstance(node, n.Binder) else None
        if name == "decline":
            is_late = several and (several.optional or several.most)
            yield _reason("more must be picked" if is_late else "there is no `may` here", node.span)
        elif not (root := trace_listing(self.position)):
            return
        elif self.is_secret(root):
            yield self.secret(node.span)
        elif several:
            yield from self.of_several(several.binder, name)
        else:
            yield from self.decision(node, root, name)

    def of_several(self, binder: n.Binder, name: str) -> _Reasons:
        pool = trace_pool(self.position, binder)
        found = list(self.picks(binder, pool, name)) if pool else []
        message = "each set is picked in one order, and this is not next in any"
        hint = "pick in the order of the list. It may be picked already, or come later"
        if not pool:
            message = "it is not among the members that are left to pick"
        yield from found or [replace(_reason(message, binder.span), hint=hint)]

    def decision(self, node: n.Node, step: Step, rest: str) -> _Reasons:
        if isinstance(node, n.Choose | n.Binder):
            binder = node.binders[0] if isinstance(node, n.Choose) else node
            for tried in (inner for inner in step.inner if inner.thing is binder):
                yield from self.picks(binder, tried, rest)
            return
        assert isinstance(node, n.Statement)
        ways = {(label, id(way.block)): way for label, way in self.entries.ways(node)}
        listed = [inner for inner in step.inner if isinstance(inner.thing, Listing)]
        is_known = False
        for (label, _), way in ways.items():
            words = " ".join(label)
            after = _after(words, rest) if words and rest else rest
            if after is None and _after(rest, words) is None:
                continue
            is_known |= after is not None  # the start of a label may be that of one on offer
            own = [each for each in listed if each.thing.block is way.block]
            if len(label) > 1:
                own = [
                    x for x in own if self.values.names.codes.piece(x.value).item.name == label[1]
                ]
            for each in own[:1]:
                yield from self.block(each, after or "")
            if not own and way.effect and way.piece:
                message = f"`{words}` comes with an item, which is in no active zone of yours"
                yield _reason(message, way.effect.span)
            elif not own and isinstance(node, n.MayRepeat):
                yield _reason(f"`{words}` has been taken as often as it may be", node.span)
        if not is_known and rest:
            labels = list(dict.fromkeys(f"`{' '.join(label)}`" for label, _ in ways))
            listing = ", ".join(labels[:8]) + ", …" * (len(labels) > 8)
            yield _reason(f"the choice here is among {listing}", node.span)

    def block(self, step: Step, rest: str) -> _Reasons:
        block, opening = step.thing.block, opening_of(step.thing.block)
        guards = [inner for inner in step.inner if isinstance(inner.thing, n.Expression)]
        conditions = [line.condition for line in block if isinstance(line, n.Require)]
        if self.is_secret(step, guards):
            secrecy = self.game.program.secrecy
            lines = (x for x in block if isinstance(x, n.Let | n.Require) and secrecy.is_secret(x))
            yield self.secret(next(lines, opening or block[0]).span)
        elif failed := [each for each in guards if each.thing in conditions and not each.value]:
            yield self.failed("require", failed[0])
        elif opening and self.entries.fuses(opening):
            yield from self.decision(opening, step, rest)
        elif isinstance(opening, n.ChooseSeveral) and not opening.optional and not rest:
            yield from self.too_few(opening, step)
        elif block and rest:
            yield _reason(f"no `{rest}` follows here; any picks come afterwards", block[0].span)

    def too_few(self, node: n.ChooseSeveral, step: Step) -> _Reasons:
        pools = [inner for inner in step.inner if inner.thing is node.binder]
        wanted = next(inner.value for inner in step.inner if inner.thing is node.count)
        if self.is_secret(step, pools):
            yield self.secret(node.span)
            return
        members = [member for pool in pools for member in self.members(pool)]
        refused = [member for member in members if self.refusal(member)]
        message = f"this picks {wanted}, and there are only {len(members) - len(refused)}"
        yield _reason(message, node.span, *self.examples(refused))

    def members(self, step: Step) -> list[Step]:
        """In the order of the box, since that of a pile may be a secret."""
        found = (inner for inner in step.inner if isinstance(inner.thing, Candidate))
        return sorted(found, key=lambda member: member.value)

    def name(self, member: Step) -> str:
        return self.values.name(member.value, member.thing.binder.local.type)

    def refusal(self, member: Step) -> Step | None:
        condition = member.thing.binder.condition
        return next((x for x in member.inner if x.thing is condition and not x.value), None)

    def picks(self, binder: n.Binder, step: Step, rest: str) -> _Reasons:
        members, source = self.members(step), f"`{written(binder.source)}`"
        wanted = rest.partition("#")[0]
        others = [inner for inner in step.inner if inner not in members]
        if self.is_secret(step, others) or any(map(self.is_face_down, members)):
            yield self.secret(binder.span)
        elif not members:
            yield _reason(f"{source} is empty", start_of(binder.source))
        elif not rest:
            yield from self.of_all(binder, members)
        elif named := [member for member in members if self.name(member) == wanted]:
            yield from self.member(named[-1] if "#" in rest else named[0])
        else:
            names = list(dict.fromkeys(map(self.name, members)))
            holds = Note(f"{source} has {', '.join(names[:12])}{', …' * (len(names) > 12)}")
            reach = " within reach" * bool(binder.reach)
            yield _reason(f"`{wanted}` is not{reach} in {source}", start_of(binder.source), holds)

    def is_face_down(self, member: Step) -> bool:
        if not self.game.program.secrecy.may_pick_blind(member.thing.binder):
            return False
        seen = self.position.snapshot.cells[self.game.program.layout.seen + member.value]
        return bool(self.bit & ~seen)

    def of_all(self, binder: n.Binder, members: list[Step]) -> _Reasons:
        """For an action that was named without its pick."""
        reasons = [next(self.member(member), None) for member in members]
        if not all(reasons):
            yield _reason(f"it needs a pick for `{binder.local.name}` after it", binder.span)
            return
        for member, reason in zip(members, reasons, strict=True):
            assert reason
            yield replace(reason, message=f"with `{self.name(member)}`, {reason.message}")

    def member(self, member: Step) -> _Reasons:
        binder = member.thing.binder
        later = [inner for inner in member.inner if isinstance(inner.thing, n.Binder)]
        if self.is_secret(member, (inner for inner in member.inner if inner not in later)):
            yield self.secret(start_of(binder.condition) if binder.condition else binder.span)
        elif refusal := self.refusal(member):
            yield self.failed("where", refusal)
        elif later and self.is_secret(member, later):
            yield self.secret(later[0].thing.span)
        elif later and not self.can_finish(member):
            then, tried = later[0].thing, self.members(later[0])
            message = f"nothing in `{written(then.source)}` would then do for `{then.local.name}`"
            span = start_of(then.condition) if tried and then.condition else then.span
            yield _reason(message, span, *self.examples(tried))

    def can_finish(self, member: Step) -> bool:
        later = [inner for inner in member.inner if isinstance(inner.thing, n.Binder)]
        goes_on = not later or any(map(self.can_finish, self.members(later[0])))
        return goes_on and not self.refusal(member)

    def examples(self, members: list[Step]) -> list[Note]:
        """One member for each part of the rule that refused some."""
        groups: dict[str, list[tuple[Step, Note]]] = {}
        for member in members:
            for reason in islice(self.member(member), 1):
                note = reason.notes[-1] if reason.notes else Note(reason.message)
                groups.setdefault(str(note.span), []).append((member, note))
        notes = []
        for (member, note), *more in list(groups.values())[:_MOST_REASONS]:
            alike = f" (and {len(more)} more)" * bool(more)
            notes.append(replace(note, message=f"for `{self.name(member)}`{alike}, {note.message}"))
        return notes
