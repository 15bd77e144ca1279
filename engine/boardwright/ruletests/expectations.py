"""Holds a state against a test's `expect`."""

from __future__ import annotations

from collections.abc import Iterator
from typing import Any

from boardwright.api import State, compiled, position_of
from boardwright.backends.python import PythonMachine
from boardwright.diagnostics import Diagnostic, Note, error, suggest
from boardwright.files.nodes import Mapping, Node, Sequence, child, entries, text_of
from boardwright.language import types as t
from boardwright.language.check.values import read_value
from boardwright.ruletests.clues import stated_clues
from boardwright.ruletests.subjects import Probed, Stated, Subjects
from boardwright.runtime.executor import Call
from boardwright.runtime.explain.reasons import explain
from boardwright.runtime.names import plain, text

_MOST_EXPLAINED = 3


def mismatch(subject: str, node: Node, expected: str, actual: str, *notes: Note) -> Diagnostic:
    message = f"{subject}: expected {expected}, but it is {actual}"
    hint = "mend the rule, or the test if the rule is right"
    return Diagnostic("test-failed", message, node.span, hint, notes)


def reasons(state: State, name: str) -> tuple[Note, ...]:
    """Why an action is not on offer. A test's author knows every secret."""
    found = explain(position_of(state), name, sees_all=True) if not state.is_over else []
    return tuple(note for each in found for note in (Note(each.message, each.span), *each.notes))


def offer_problems(said: Node | None, state: State) -> Iterator[Diagnostic]:
    """Of the `offered` and `not_offered` in a choice or in `expect`."""
    actual, known = [*map(str, state.legal_actions())], compiled(state.game).actions.by_name
    barred = child(said, "not_offered")
    for item in barred.items if isinstance(barred, Sequence) else []:
        if (name := text_of(item)) not in known:  # a misspelt name would always pass
            raise error(
                "unknown-name", f"`{name}` is never an action", item.span, suggest(name, known)
            )
        if name in actual:
            yield mismatch(f"`{name}`", item, "that it is not offered", "on offer")
    if isinstance(node := child(said, "offered"), Sequence):
        expected = [*map(text_of, node.items)]
        if sorted(expected) != sorted(actual):
            sides = {"not offered": (expected, actual), "also offered": (actual, expected)}
            notes = [
                Note(f"{side}: {', '.join(odd)}")
                for side, (some, others) in sides.items()
                if (odd := [name for name in some if name not in others])
            ]
            missing = [name for name in expected if name not in actual][:_MOST_EXPLAINED]
            notes += [note for name in missing for note in reasons(state, name)]
            yield mismatch("the offer", node, text(expected), text(actual), *notes)


def _compare(subject: str, node: Node, expected: Any, actual: Any) -> Iterator[Diagnostic]:
    if expected != actual:
        yield mismatch(subject, node, text(expected), text(actual))


class Expectations:
    def __init__(self, subjects: Subjects, state: State) -> None:
        self.subjects, self.state, self.game = subjects, state, state.game
        self.layout, self.seat_view = subjects.layout, position_of(state).seat_view(None)
        self.scored = [seat.name for seat in compiled(self.game).rules.scored]

    def problems(self, expect: Node | None) -> Iterator[Diagnostic]:
        seats, decider = self.game.seats, self.state.current_player
        if turn := child(expect, "turn"):
            actual = "none" if decider is None else seats[decider]
            yield from _compare("the next to decide", turn, text_of(turn) or "none", actual)
        if phase := child(expect, "phase"):
            yield from _compare("the phase", phase, text_of(phase), self.seat_view.phase)
        yield from offer_problems(expect, self.state)
        for said in self.subjects.read(child(expect, "state")):
            yield from self.of_place(said) if isinstance(said, Stated) else self.of_formula(said)
        for entry in entries(child(expect, "clues")):
            seat_view = position_of(self.state).seat_view(self.subjects.player(entry.key))
            for zone in entries(entry.value):
                for comparison in stated_clues(seat_view, zone):
                    yield from _compare(*comparison)
        for entry in entries(child(expect, "score")):
            yield from self.of_score(self.subjects.seat_among(entry.key, self.scored), entry.value)
        if isinstance(winners := child(expect, "winners"), Sequence):
            yield from self.of_winners(winners)

    def of_winners(self, node: Sequence) -> Iterator[Diagnostic]:
        """`[]` says that the game is lost, so it must not hold of one that is still going."""
        seats = sorted(self.subjects.seat_among(item, self.scored) for item in node.items)
        named = [self.scored[seat] for seat in seats]
        if self.state.is_over:
            results = zip(self.scored, position_of(self.state).results(), strict=True)
            yield from _compare("the win", node, named, [name for name, r in results if r.wins])
        elif named or compiled(self.game).rules.wins:
            yield mismatch("the win", node, text(named), "not yet decided")

    def read(self, node: Node, type: t.Type) -> Any:
        return plain(read_value(self.subjects.symbols, node, type))

    def of_place(self, stated: Stated) -> Iterator[Diagnostic]:
        """A number stands for the size of a zone or a set. A shuffled pile has no order."""
        place, node, memory = stated.place, stated.node, self.seat_view.memory
        name, type = self.layout.place_name(place), place.type
        actual = self.seat_view.value(place)
        if t.is_collection(type) and text_of(node).isdigit():
            yield from _compare(f"the size of `{name}`", node, self.read(node, t.INT), len(actual))
            return
        expected = self.read(node, t.widened(type))
        if isinstance(type, t.Collection) or (
            isinstance(type, t.Zone)
            and any(
                memory[self.layout.undetermined + p] for p in self.layout.contents(memory, place.at)
            )
        ):
            expected, actual = sorted(expected), sorted(actual)
        yield from _compare(f"`{name}`", node, expected, actual)

    def of_formula(self, probed: Probed) -> Iterator[Diagnostic]:
        executor, type = compiled(self.game).executor, probed.formula.value.type
        if not t.is_single(type):
            message = f"`{probed.formula.name}` gives {t.describe(type)}, which a test cannot read"
            raise error("bad-type", message, probed.node.span, "expect the state that it reads")
        number = list(compiled(self.game).rules.formulas.values()).index(probed.formula)
        call = Call(f"probe_{number}", (probed.holder,) if probed.holder else ())
        code = executor.call(
            PythonMachine(executor.program, executor.python_code), self.seat_view.memory, call
        )
        actual = compiled(self.game).actions.names.decode(int(code), type)
        if isinstance(t.core(type), t.Kind) and actual:
            actual = actual.rpartition(".")[2]
        expected = self.read(probed.node, t.widened(type))
        yield from _compare(f"`{probed.title}`", probed.node, expected, actual)

    def of_score(self, seat: int, node: Node) -> Iterator[Diagnostic]:
        name, result = self.scored[seat], position_of(self.state).results()[seat]
        categories = dict(zip(self.game.categories, result.categories, strict=True))
        if not isinstance(node, Mapping):
            yield from _compare(f"{name}'s score", node, self.read(node, t.INT), result.score)
        for entry in entries(node):
            if (category := entry.key.text) not in categories:
                message = f"`{category}` is not a scoring category"
                raise error("unknown-name", message, entry.key.span, suggest(category, categories))
            expected, actual = self.read(entry.value, t.INT), categories[category]
            yield from _compare(f"{name}'s score for `{category}`", entry.value, expected, actual)
