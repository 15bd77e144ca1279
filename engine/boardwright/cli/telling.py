"""A game's story and score sheet, for people and as JSON."""

from __future__ import annotations

from collections.abc import Iterable
from typing import TYPE_CHECKING

from boardwright.cli import output

if TYPE_CHECKING:
    from boardwright.runtime.state import State
    from boardwright.runtime.story import Line

_INDENTS = {"phase": 0, "turn": 0, "pick": 2, "log": 2, "detail": 6}


def print_story(lines: Iterable[Line], seat: int | None = None) -> None:
    """As a seat reads it, or with no seat, in full."""
    for line in lines:
        text = " " * _INDENTS[line.kind] + line.read(seat, titles=True)
        if line.kind == "phase":
            output.say()
            text = f"== {text} =="
        output.say(text, bold=line.kind in ("phase", "turn"))


def print_score_sheet(state: State) -> None:
    seats = state.game.seats
    rows = [(name, *points) for name, points in state.categories.items()]
    output.say()
    output.print_table(["", *seats], [*rows, ("total", *state.scores)])
    output.say()
    winners = [seats[seat] for seat in state.winners]
    if not winners:
        output.say(f"The game is unfinished after {state.decisions:,} decisions.")
    elif len(winners) > 1:
        output.say(f"{', '.join(winners[:-1])} and {winners[-1]} share the win.", bold=True)
    else:
        on_tiebreak = state.scores.count(max(state.scores)) > 1
        output.say(f"{winners[0]} wins{' on a tie-break' * on_tiebreak}.", bold=True)


def print_game(state: State, as_json: bool, quiet: bool) -> None:
    if as_json:
        output.print_json(
            {
                "seed": state._seed,
                "decisions": state.decisions,
                "finished": state.is_over,
                "scores": state.scores,
                "winners": state.winners,
                "categories": state.categories,
            }
        )
        return
    seed = "" if state._seed is None else f", seed {state._seed}"
    output.say(f"{state.game.name} for {', '.join(state.game.seats)}{seed}", bold=True)
    if not quiet:
        print_story(state._told().story.lines)
    print_score_sheet(state)
