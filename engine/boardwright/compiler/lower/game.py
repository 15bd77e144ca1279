"""Lowers the phase graph, the start and the scoring: the functions that the host calls."""

from __future__ import annotations

from functools import partial

from boardwright.compiler import ir
from boardwright.compiler.layout import cells
from boardwright.compiler.layout.timeline import TRACING
from boardwright.compiler.lower.builder import Builder
from boardwright.compiler.lower.changes import assignment
from boardwright.compiler.lower.environment import Env
from boardwright.compiler.lower.formulas import formula_function
from boardwright.compiler.lower.places import real_player, seat_after, start_player
from boardwright.compiler.lower.questions import note_positions
from boardwright.compiler.lower.sources import each, fixed
from boardwright.compiler.lower.statements import stoppable
from boardwright.compiler.lower.verbs import place_piece
from boardwright.language import tree as n
from boardwright.language import types as t
from boardwright.rules.model import END, Phase, Rules

MAIN = "main"
_STEPS_A_ROUND = 20  # for a phase or a turn, whose light loops spend nothing themselves


def turn_label(phase: str) -> str:
    return f"{phase} turn"


def lower_game(b: Builder) -> None:
    for name, build in (
        (MAIN, lower_phases),
        ("prepare", lower_starts),
        ("measure", lower_measures),
        ("has_won", lower_wins),
        ("measure_metrics", lower_metrics),
        ("broken_invariant", lower_invariants),
    ):
        b.define(name, partial(build, b), name=name)
    b.build_waiting()


def lower_phases(b: Builder) -> None:
    for number, phase in enumerate(b.rules.phases):
        b.span = phase.span
        b.emit(ir.Label(phase.name))
        b.store(cells.PHASE, number)
        begin_stage(b)
        b.store(cells.TURN, 0)
        b.emit(b.spend(_STEPS_A_ROUND, "the phases go round", patience=0))
        b.narrate("phase", b.note(phase))
        stoppable(b, phase.body, Env())
        trace(b, "trace_mark")
        lower_turns(b, phase)
        for transition, target in b.rules.transitions(phase.name):
            with b.when(
                b.value(transition.condition, Env()) if transition.condition else ir.expr(1)
            ):
                b.emit(ir.Goto(target))
        message = f"no way out of the phase `{phase.name}` holds"
        b.fail_if(
            ir.expr(1),
            "no-way-out",
            message,
            "end its `next` with a `{to: …}` that has no `if`",
        )
    b.emit(ir.Label(END))
    b.store(cells.PHASE, len(b.rules.phases))
    b.store(cells.TURN, 0)
    b.store(cells.DECIDER, 0)
    b.emit(ir.Jump(ir.expr(0)))


def begin_stage(b: Builder) -> None:
    b.store(cells.STAGES, ir.binary("&", ir.load(cells.STAGES) + 1, ir.CELL[1]))


def lower_turns(b: Builder, phase: Phase) -> None:
    if phase.turns is None:
        return
    b.store(cells.TURN, start_player(b))
    begin_stage(b)
    with b.when(ir.binary("==", ir.load(cells.OPENER), 0)):
        b.store(cells.OPENER, start_player(b))
    b.emit(ir.Label(turn_label(phase.name)))
    me = b.let(ir.load(cells.TURN, (1, b.layout.player_count)))
    b.span = phase.turns.until.span
    with b.when(ir.negate(b.value(phase.turns.until, Env(me)))):
        b.emit(b.spend(_STEPS_A_ROUND, "the turns go round", patience=1))
        b.store(cells.ACTED, 0)
        b.narrate("turn", me)
        note_positions(b, me)
        stoppable(b, phase.turns.body, Env(me))
        b.store(cells.TURNS, ir.load(cells.TURNS) + ir.load(cells.ACTED))
        trace(b, "trace_turn")
        if following := phase.turns.next:
            b.store(cells.TURN, real_player(b, b.value(following, Env(me)), following.span))
        else:
            b.store(cells.TURN, seat_after(b, me, 1))
        b.emit(ir.Goto(turn_label(phase.name)))
    trace(b, "trace_mark")


def trace(b: Builder, name: str) -> None:
    with b.when(ir.binary("==", ir.load(cells.COUNTING), TRACING)):
        b.do(name)


def lower_starts(b: Builder) -> None:
    """Each `starts_with` that is an expression."""
    for variable in b.rules.variables:
        if start := b.rules.symbols.starts.get(variable):
            b.span = start.span
            for seat in b.layout.holders(variable):
                holder = n.Me(start.span, t.PLAYER) if seat else None
                set_start(
                    b,
                    n.StateValue(start.span, variable.type, variable, holder),
                    start,
                    Env(ir.expr(seat)),
                )


def set_start(b: Builder, target: n.StateValue, start: n.Expression, env: Env) -> None:
    if not target.variable.is_zone:
        return assignment(b, n.Assign(start.span, target, "=", start), env)
    zone, kind = b.let(b.value(target, env)), t.core(target.type)

    def put(piece: ir.Expr) -> None:
        with b.when(ir.binary("==", ir.load(piece + b.layout.zone), 0)):
            place_piece(b, start, piece, kind, zone, under=False)

    return each(b, fixed(b, b.members(start, env), lasting=False), put)


def lower_measures(b: Builder) -> None:
    """Writes each seat's categories and tie-breaks in its row of results, from an address."""
    address, measures = b.parameter(), b.rules.categories + b.rules.tiebreaks
    with b.counting(1, len(b.rules.scored) + 1) as me:
        row = address + (me - 1) * result_width(b.rules)
        for index, measure in enumerate(measures):
            b.store(row + index, b.value(measure.value, Env(me)))


def result_width(rules: Rules) -> int:
    """See `kernel.results`."""
    return len(rules.categories + rules.tiebreaks) + 1


def lower_wins(b: Builder) -> None:
    """Whether `scoring.wins` holds for a seat."""
    seat = b.parameter()
    if b.rules.wins:
        me = b.let(ir.binary("min", ir.binary("max", seat, 1), len(b.rules.scored)))
        b.emit(ir.Return(b.value(b.rules.wins, Env(me))))


def lower_metrics(b: Builder) -> None:
    """Writes each player's metrics, one after another, from an address."""
    address, metrics = b.parameter(), b.rules.metrics
    with b.counting(1, b.layout.player_count + 1) as me:
        for index, metric in enumerate(metrics):
            b.store(address + (me - 1) * len(metrics) + index, b.value(metric.value, Env(me)))


def lower_invariants(b: Builder) -> None:
    """Gives the number of the first that fails, from 1, or 0."""
    for number, invariant in enumerate(b.rules.invariants, 1):
        build = partial(lower_invariant, b, invariant.value)
        name = b.define(invariant, build, span=invariant.span, name=f"invariant_{number}")
        with b.when(ir.negate(ir.call(name, bounds=(0, 1)))):
            b.emit(ir.Return(ir.expr(number)))


def lower_invariant(b: Builder, value: n.Expression) -> None:
    b.emit(ir.Return(b.value(value, Env())))


def lower_probes(b: Builder) -> None:
    """For rule tests: `probe_N` gives the Nth formula's value, if it has 0 or 1 parameters."""
    for number, formula in enumerate(b.rules.formulas.values()):
        if len(formula.parameters) <= 1 and not n.takes_zones(formula):
            b.define(("probe", formula), partial(lower_probe, b, formula), name=f"probe_{number}")
    b.build_waiting()


def lower_probe(b: Builder, formula: n.Formula) -> None:
    given = [b.parameter() for _ in formula.parameters]
    b.emit(ir.Return(ir.call(formula_function(b, formula), *given)))
