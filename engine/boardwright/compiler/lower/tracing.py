"""A second lowering of a game, whose listings narrate what they try and the values that they see.
It adds no pause and keeps no variable across one, so it can run on the states of the first."""

from __future__ import annotations

from collections.abc import Callable, Hashable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass

from boardwright.compiler import ir
from boardwright.compiler.lower.builder import Builder
from boardwright.compiler.lower.dispatch import DISPATCH
from boardwright.compiler.lower.environment import Env
from boardwright.compiler.lower.forms import Source, Stream, Visit
from boardwright.compiler.lower.sources import each
from boardwright.diagnostics import Span
from boardwright.language import tree as n
from boardwright.rules.analysis.call_graph import CallGraph
from boardwright.rules.analysis.secrecy import Secrecy


@dataclass(frozen=True, eq=False)
class Listing:
    """The note for a block whose entries are listed."""

    block: n.Block


@dataclass(frozen=True)
class Candidate:
    """The note for one member that a binder tries."""

    binder: n.Binder


class TracingBuilder(Builder):
    is_tracing = True

    def __init__(self, call_graph: CallGraph, secrecy: Secrecy) -> None:
        super().__init__(call_graph, secrecy, DISPATCH)
        self.picks: set[n.Node] = set()
        self.guards: set[n.Node] = set()
        self.is_in_guard = False
        for node in call_graph.all_nodes():
            if isinstance(node, n.Require):
                self.guards.add(node.condition)
            elif isinstance(node, n.Choose | n.ChooseSeveral):
                binders = [part for part in n.children(node) if isinstance(part, n.Binder)]
                self.picks.update(binders)
                self.guards.update(binder.condition for binder in binders if binder.condition)
                self.guards.update([node.count] if isinstance(node, n.ChooseSeveral) else [])

    @contextmanager
    def step(self, thing: object, value: ir.Operand = 0) -> Iterator[None]:
        self.narrate("step_begun", self.note(thing))
        yield
        self.narrate("step_ended", self.note(thing), value)

    def value(self, node: n.Expression, env: Env) -> ir.Expr:
        if not self.is_in_guard and node not in self.guards:
            return super().value(node, env)
        was_in_guard, self.is_in_guard = self.is_in_guard, True
        self.narrate("step_begun", self.note(node))
        value = self.let(super().value(node, env))
        self.narrate("step_ended", self.note(node), value)
        self.is_in_guard = was_in_guard
        return value

    def define(
        self,
        key: Hashable,
        build: Callable[[], None],
        title: str = "",
        span: Span | None = None,
        name: str = "",
    ) -> str:
        def traced() -> None:
            self.is_in_guard = isinstance(key, n.Formula)
            build()

        return super().define(key, traced, title, span, name)

    @contextmanager
    def listing(self, block: n.Block, env: Env) -> Iterator[None]:
        this = next((value for local, value in env.values.items() if local.name == "this"), 0)
        was_in_guard, self.is_in_guard = self.is_in_guard, False
        # Only a lister's own parameter: a paused rule may not have kept its `this`.
        is_at_hand = self.function.name in self.listers and this in self.function.parameters
        with self.step(Listing(block), this if is_at_hand else 0):
            yield
        self.is_in_guard = was_in_guard

    def trying(self, binder: n.Binder, source: Source) -> Source:
        if binder not in self.picks:
            return source

        def produce(visit: Visit) -> None:
            def attempt(member: ir.Expr) -> None:
                with self.step(Candidate(binder), member := self.let(member)):
                    visit(member)

            with self.step(binder):
                each(self, source, attempt)

        return Stream(source.member, source.capacity, source.distinct, produce)
