"""Lowers the phase graph, the start and the scoring: the functions that the host calls."""

from __future__ import annotations

from functools import partial

from boardwright.compiler import ir
from boardwright.compiler.layout import cells
from boardwright.compiler.lower.builder import ME, Env
from boardwright.compiler.lower.decisions import Decisions
from boardwright.language import tree as n
from boardwright.language import types as t
from boardwright.rules.model import END, Phase

MAIN = "main"
_STEPS_A_ROUND = 20  # for a phase or a turn, whose light loops spend nothing themselves


def turn_label(phase: str) -> str:
    return f"{phase} turn"


class Play(Decisions):
    def lower_game(self) -> None:
        for name, build in (
            (MAIN, self.phases),
            ("prepare", self.prepare),
            ("measure", self.measure),
            ("broken_invariant", self.invariants),
        ):
            self.define(name, build, name=name)
        self.build_waiting()

    def phases(self) -> None:
        for number, phase in enumerate(self.rules.phases):
            self.span = phase.span
            self.emit(ir.Label(phase.name))
            self.store(cells.PHASE, number)
            self.store(cells.TURN, 0)
            self.do("spend", _STEPS_A_ROUND, self.endless("the phases go round"))
            self.narrate("phase", self.note(phase))
            self.stoppable(phase.body, {})
            self.turns(phase)
            for transition, target in self.rules.transitions(phase.name):
                with self.when(
                    self.value(transition.condition, {}) if transition.condition else ir.expr(1)
                ):
                    self.emit(ir.Goto(target))
            message = f"no way out of the phase `{phase.name}` holds"
            self.fail_if(
                ir.expr(1),
                "no-way-out",
                message,
                "end its `next` with a `{to: …}` that has no `if`",
            )
        self.emit(ir.Label(END))
        self.store(cells.PHASE, len(self.rules.phases))
        self.store(cells.TURN, 0)
        self.store(cells.DECIDER, 0)
        self.emit(ir.Jump(ir.expr(0)))

    def turns(self, phase: Phase) -> None:
        if phase.turns is None:
            return
        self.store(cells.TURN, self.start_player())
        with self.when(ir.binary("==", ir.load(cells.OPENER), 0)):
            self.store(cells.OPENER, self.start_player())
        self.emit(ir.Label(turn_label(phase.name)))
        me = self.let(ir.load(cells.TURN, (1, self.layout.player_count)))
        self.span = phase.turns.until.span
        with self.when(ir.negate(self.value(phase.turns.until, {ME: me}))):
            self.do("spend", _STEPS_A_ROUND, self.endless("the turns go round"))
            self.store(cells.ACTED, 0)
            self.narrate("turn", me)
            self.stoppable(phase.turns.body, {ME: me})
            self.store(cells.TURNS, ir.load(cells.TURNS) + ir.load(cells.ACTED))
            self.store(cells.TURN, self.seat_after(me, 1))
            self.emit(ir.Goto(turn_label(phase.name)))

    def prepare(self) -> None:
        """Each `starts_with` that is an expression."""
        for variable in self.rules.variables:
            if start := variable.start_from:
                self.span = start.span
                for seat in self.layout.holders(variable):
                    holder = n.Me(start.span, t.PLAYER) if seat else None
                    self.start(
                        n.StateValue(start.span, variable.type, variable, holder),
                        start,
                        {ME: ir.expr(seat)},
                    )

    def start(self, target: n.StateValue, start: n.Expression, env: Env) -> None:
        if not target.variable.is_zone:
            return self.assignment(n.Assign(start.span, target, "=", start), env)
        zone, kind = self.let(self.value(target, env)), t.core(target.type)

        def put(piece: ir.Expr) -> None:
            with self.when(ir.binary("==", ir.load(piece + self.layout.zone), 0)):
                self.place(start, piece, kind, zone, under=False)

        return self.each(self.fixed(self.members(start, env), lasting=False), put)

    def measure(self) -> None:
        """Writes each player's categories and tie-breaks, one after another, from an address."""
        address, measures = self.parameter(), self.rules.categories + self.rules.tiebreaks
        with self.counting(1, self.layout.player_count + 1) as me:
            for index, measure in enumerate(measures):
                self.store(
                    address + (me - 1) * len(measures) + index, self.value(measure.value, {ME: me})
                )

    def invariants(self) -> None:
        """Gives the number of the first that fails, from 1, or 0."""
        for number, invariant in enumerate(self.rules.invariants, 1):
            with self.when(ir.negate(self.value(invariant.value, {}))):
                self.emit(ir.Return(ir.expr(number)))

    def lower_probes(self) -> None:
        """For rule tests: `probe_N` gives the Nth formula's value, if it has 0 or 1 parameters."""
        for number, formula in enumerate(self.rules.formulas.values()):
            if len(formula.parameters) <= 1:
                self.define(
                    ("probe", formula), partial(self.probe, formula), name=f"probe_{number}"
                )
        self.build_waiting()

    def probe(self, formula: n.Formula) -> None:
        given = [self.parameter() for _ in formula.parameters]
        self.emit(ir.Return(ir.call(self.formula_function(formula), *given)))
