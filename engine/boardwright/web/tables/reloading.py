"""Carries a game over to rules that have changed."""

from __future__ import annotations

from boardwright.api import Game, State, compiled, position_of
from boardwright.diagnostics import RulesError
from boardwright.files.text import display_name
from boardwright.runtime.records import Record, recorded_game, seat_of
from boardwright.session.replaying import Carried, carried_over, name_of, state_after
from boardwright.web.refusals import explained
from boardwright.web.tables import background
from boardwright.web.tables.folder import keep_record
from boardwright.web.tables.plans import Stop
from boardwright.web.tables.shelf import Edition, Rules
from boardwright.web.tables.table import Table


async def reload(table: Table, rules: Rules) -> None:
    """Faulty rules leave the game as it is. Moves that the new ones refuse are kept as a record,
    and are tried again at the next reload unless a person has moved since."""
    async with table.lock:
        stop = table.plan.stop
        table.rules, steps = rules, stop.steps if stop else table.steps
        table.problems.pop("warnings", None)
        try:
            edition, seed = rules.checked(), position_of(table.match.state).seed
            carried = await background.aside(carried_over, edition.game, seed, steps)
            table.plan.stop = _stop(table, steps, carried)
        except Exception as problem:
            table.problems["rules"] = explained(problem)
            table.show()
            return
        table.problems.pop("rules", None)
        if edition.warnings:
            table.problems["warnings"] = edition.warnings
        if _fingerprint(edition.game) != _fingerprint(table.edition.game):
            table.plan.record = None
        table.change_rules(edition, carried.state)
        for visitor in table.visitors if not carried.refused else ():
            visitor.notify("The rules have changed, and the game goes on.")


def _stop(table: Table, steps: list[str], carried: Carried) -> Stop | None:
    """The refused pick may be a secret, and so may the count of picks."""
    if not (step := carried.refused):
        return None
    if table.plan.stop:
        kept = table.plan.stop.kept
    else:
        kept = display_name(keep_record(table.journal, table.match.record(), "-before-reload"))
    who = table.names[seat_of(step) or 0]
    for_all = f"The rules have changed. The game is back where {who} made a move that they refuse."
    reasons = [reason.message for reason in carried.reasons]
    if not reasons:
        reasons = ["the game ends here" if carried.state.is_over else "someone else decides here"]
    for_host = (
        f"The rules have changed. The game stopped after {carried.kept} of {carried.of} picks, "
        f"at {who}'s “{name_of(step)}”: {'; '.join(reasons)}. "
        "Until someone moves, saving the rules again tries all the picks again. "
        f"The game as it was is in {kept}."
    )
    return Stop(steps, kept, for_all, for_host)


def have_changed(rules: Rules, record: Record) -> bool:
    return not rules.edition or _fingerprint(rules.edition.game) != record.data["fingerprint"]


def reopened(record: Record, rules: Rules, is_over: bool) -> tuple[Edition, State]:
    """A game takes up rules that changed while it was put away only if it loses no move by it. A
    finished one keeps its own."""
    seed, steps = record.data["seed"], record.data["steps"]
    if edition := rules.edition:
        if not have_changed(rules, record):
            return edition, state_after(edition.game, seed, steps)
        try:
            if not is_over and not (carried := carried_over(edition.game, seed, steps)).refused:
                return edition, carried.state
        except RulesError:
            pass  # the stored rules still play
    stored = Edition(Game(recorded_game(record, "python", stored_rules=True)))
    return stored, state_after(stored.game, seed, steps)


def _fingerprint(game: Game) -> str:
    return compiled(game).document.fingerprint
