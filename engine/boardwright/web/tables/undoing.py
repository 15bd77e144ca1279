"""Taking a move back, with the leave of the people at other screens."""

from __future__ import annotations

from boardwright.api import State, position_of
from boardwright.runtime.records import seat_of
from boardwright.session.undo import before_choice_of
from boardwright.web.refusals import Refusal
from boardwright.web.tables import background
from boardwright.web.tables.table import Table


def can_undo(table: Table, seat: int) -> bool:
    seats = _takers(table, seat)
    return not table.match.state.is_over and any(seat_of(s) in seats for s in reversed(table.steps))


async def ask(table: Table, seat: int) -> None:
    """Nobody need agree if the seat has only made picks that have had no effect yet."""
    earlier = await _earlier(table, seat)
    others = [other for other in table.match.people if other not in _neighbours(table, seat)]
    if _is_harmless(earlier, table.match.state, seat):
        table.go_to(earlier, [seat])
    elif others:
        table.undo_votes = {seat: True} | dict.fromkeys(others, False)
        table.show()
    else:
        _undo(table, seat, earlier)


async def vote(table: Table, seats: tuple[int, ...], agrees: bool) -> None:
    votes = table.undo_votes
    if not (voters := [seat for seat in seats if seat in votes]):
        raise Refusal("stale", "Nobody is asking to undo any more.")
    asker = next(iter(votes))
    votes.update(dict.fromkeys(voters, True))
    if not agrees:
        table.undo_votes = {}
        _tell(table, f"{table.names[voters[0]]} would rather play on.")
    elif all(votes.values()):
        return _undo(table, asker, await _earlier(table, asker))
    table.show()


def _neighbours(table: Table, seat: int) -> list[int]:
    """The seats that are played from the same screen."""
    return [*next(link.seats for link in table.plan.links() if seat in link.seats)]


def _takers(table: Table, seat: int) -> list[int]:
    """Between people with secrets, one goes back only to a choice of one's own."""
    return [seat] if table.match.is_private else _neighbours(table, seat)


async def _earlier(table: Table, seat: int) -> State:
    """Between people with secrets, chance falls anew, and a forced pick counts as a choice, since
    skipping it would tell that it was forced."""
    match, is_private = table.match, table.match.is_private
    arguments = match.state, _takers(table, seat), is_private, is_private
    if match.state.is_over or not (earlier := await background.aside(before_choice_of, *arguments)):
        raise Refusal("no-undo", "There is nothing to undo.")
    return earlier


def _is_harmless(earlier: State, now: State, seat: int) -> bool:
    """Judged by what the seat knows, so that the answer tells it nothing."""
    old, new = (position_of(state).story().known_to(seat) for state in (earlier, now))
    is_own = all(line.kind == "pick" and line.seat == seat for line in new[len(old) :])
    return now.current_player == seat and is_own


def _undo(table: Table, seat: int, earlier: State) -> None:
    table.plan.stop = None
    table.go_to(earlier)
    anew = ", and chance falls anew" if table.match.is_private else ""
    _tell(table, f"{table.names[seat]} has taken a move back{anew}.")


def _tell(table: Table, message: str) -> None:
    for visitor in table.visitors:
        visitor.notify(message)
