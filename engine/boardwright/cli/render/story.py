"""A game's story and score sheet, for people and as JSON."""

from __future__ import annotations

import itertools
from collections.abc import Iterable

from boardwright.api import State, position_of
from boardwright.cli import output
from boardwright.display.board import picture
from boardwright.display.story import has_logs, moves, picks
from boardwright.display.text import flow, listed, styled, wrap
from boardwright.runtime.trace.story import Line
from boardwright.session.scores import scored_names, verdict

_WIDTH = 80


def print_story(lines: Iterable[Line], seat: int | None = None, details: bool = True) -> None:
    """As a seat reads it, or with no seat, in full. `details` are the changes to variables."""
    wanted = (line for line in lines if details or line.kind != "detail")
    for (kind, depth), found in itertools.groupby(wanted, lambda line: (line.kind, line.depth)):
        group, is_small = list(found), kind in ("move", "detail")
        texts = [line.read(seat, titles=True) for line in group]
        lead = " " * (2 * min(depth, 4) + (6 if is_small else 2))
        if kind == "phase":
            for text in texts:
                output.say()
                output.say(f"== {text} ==", bold=True)
        elif kind == "turn":  # nothing happened in those before the last
            output.say(texts[-1], bold=True)
        elif kind == "detail":
            for row in flow(listed(texts, ";"), _WIDTH, lead, len(lead)):
                output.say(row.plain, dim=True)
        else:
            for text in moves(group, seat) if is_small else picks(group, seat):
                for row in wrap(styled(text), _WIDTH, lead, len(lead) + 2):
                    output.say(row.plain, dim=is_small)


def print_rules(lines: Iterable[Line]) -> None:
    """Every line after the place that made it, as compilers print those, so editors can jump."""
    for line in lines:
        output.say(f"{line.rule}: {line.read(None)}", bold=line.kind in ("phase", "turn"))


def print_score_sheet(state: State) -> None:
    results = position_of(state).results()
    rows = [
        (name, *(result.categories[index] for result in results))
        for index, name in enumerate(state.game.categories)
    ]
    output.say()
    if rows or not position_of(state).game.rules.wins:
        total = "total", *(result.score for result in results)
        output.print_table(["", *scored_names(state)], [*rows, total])
        output.say()
    if state.is_over:
        output.say(verdict(state), bold=True)
    else:
        output.say(f"The game is unfinished after {state.decisions:,} decisions.")


def print_game(state: State, as_json: bool, story: str) -> None:
    position = position_of(state)
    if as_json:
        output.print_json(
            {
                "seed": position.seed,
                "decisions": state.decisions,
                "finished": state.is_over,
                "scores": state.scores,
                "winners": state.winners,
                "categories": state.categories,
            }
            | ({"neutrals": state.neutral_results} if state.neutral_results else {})
        )
        return
    seed = "" if position.seed is None else f", seed {position.seed}"
    output.say(f"{state.game.name} for {', '.join(state.game.seats)}{seed}", bold=True)
    if story == "rules":
        print_rules(position.story().lines)
    elif story != "none":
        details = story == "full" or not has_logs(position.game.program)
        print_story(position.story().lines, details=details)
    if story == "full":
        output.say()
        for line in picture(state, None).splitlines():
            output.say(line)
    print_score_sheet(state)
