"""What one person is shown, and keeping it from the next."""

from __future__ import annotations

from collections.abc import Sequence

from rich.text import Text

from boardwright.api import Game, State, compiled, position_of
from boardwright.cli.render.story import print_score_sheet, print_story
from boardwright.cli.terminal import choices, scores
from boardwright.cli.terminal.choices import Choice
from boardwright.cli.terminal.console import Terminal
from boardwright.cli.terminal.prompts import Asking
from boardwright.cli.terminal.seating import Match
from boardwright.cli.terminal.several import Question
from boardwright.display import text
from boardwright.display.board import Board
from boardwright.display.text import styled
from boardwright.display.wording import Wording
from boardwright.language import tree as n
from boardwright.language import types as t
from boardwright.runtime.trace.story import EVERYONE, Line


def has_private_knowledge(game: Game) -> bool:
    """Whether one player can know what another does not. A deck that nobody sees is not enough."""
    return any(
        variable.seen_by == "owner" or (variable.is_hidden and not variable.is_zone)
        for variable in compiled(game).rules.variables
    ) or any(
        isinstance(node, n.Together | n.Reveal)
        for node in compiled(game).program.call_graph.all_nodes()
    )


def _known_lines(state: State, seat: int) -> dict[int, Line]:
    """By their place in the whole story, since sealed picks come out later than they were made."""
    story = position_of(state).story()
    known = {id(line) for line in story.known_to(seat)}
    return {index: line for index, line in enumerate(story.lines) if id(line) in known}


class Screens:
    """`told` has the lines of the story that each person has read. People who have no secrets
    from each other read together."""

    def __init__(self, match: Match, terminal: Terminal) -> None:
        self.match, self.terminal, game = match, terminal, match.state.game
        self.is_private = len(match.people) > 1 and has_private_knowledge(game)
        self.asking = Asking(game)
        self.details = not any(isinstance(note, n.Log) for note in compiled(game).program.notes)
        self.told: dict[int, set[int]] = {seat: set() for seat in match.people}
        self.last_table: object = None
        self.card_kinds = {t.core(v.type) for v in compiled(game).rules.variables if v.is_zone}
        self.familiar: dict[int, set[t.Item]] = {seat: set() for seat in match.people}

    def readers(self, seat: int) -> list[int]:
        return [seat] if self.is_private else self.match.people

    def mark_read(self, state: State, seat: int) -> None:
        for reader in self.readers(seat):
            self.told[reader] = set(_known_lines(state, reader))

    def rewind(self) -> None:
        """After an undo, the lines that were taken back will be written anew."""
        for seat, told in self.told.items():
            told.intersection_update(_known_lines(self.match.state, seat))
        self.last_table = None

    def unread(self, seat: int) -> list[Line]:
        known = _known_lines(self.match.state, seat)
        lines = [line for index, line in known.items() if index not in self.told[seat]]
        self.mark_read(self.match.state, seat)
        return lines

    def story(self, lines: list[Line], seat: int, heading: str = "") -> None:
        silent = ("turn", "phase") if self.details else ("turn", "phase", "detail")
        if any(line.kind not in silent for line in lines):
            if heading:
                self.terminal.heading(heading)
            print_story(lines, seat, self.details)

    def decision(self, seat: int, question: Question, afresh: bool = False) -> None:
        """The table is shown once a turn, and again if someone else has acted since. The story
        and the question come last, so that they stay in sight on a short screen."""
        state, offered, width = self.match.state, question.choices, self.terminal.width
        words, is_first = Wording(state, seat), not self.told[seat]
        lines = self.unread(seat)
        if is_first:  # the table shows the set-up
            start = next((at for at, x in enumerate(lines) if x.seat is not None), len(lines))
            lines = [line for at, line in enumerate(lines) if at >= start or line.kind == "log"]
        others_acted = any(line.seat not in (None, seat) for line in lines)
        moment = seat, state.turns, words.view["phase"]
        described: set[t.Item] = set()
        if afresh or others_acted or moment != self.last_table:
            self.last_table, described = moment, self.table(seat, offered)
            self.story(lines, seat, "So far" if is_first else "Since the last choice")
        else:
            self.story(lines, seat)
        asked = "choose" if question.count == 1 else f"choose {question.count}"
        self.terminal.heading(f"{state.game.seats[seat]} to {asked}: {self.asking.purpose(state)}")
        for reason in self.asking.reasons(state, words):
            self.terminal.show(text.wrap(styled(reason, "dim"), width, "  ", 6))
        # Cards come and go, but what is printed on the rest need be told only once.
        familiar = self.familiar[seat]
        self.terminal.show(choices.lines_of(offered, words, width, described | familiar))
        met = described | {choice.item for choice in offered if choice.item}
        familiar |= {item for item in met if item.kind not in self.card_kinds}

    def table(self, seat: int, offered: Sequence[Choice] = ()) -> set[t.Item]:
        """Gives the items that it has spelled out."""
        state, on_offer = self.match.state, [choice.item for choice in offered if choice.item]
        board = Board(Wording(state, seat), self.terminal.width, on_offer)
        totals = [] if state.is_over else scores.totals(scores.known_points(state, seat))
        is_known = set(totals) - {scores.UNKNOWN}
        self.terminal.show([Text(), *board.lines(self.roles(seat), totals if is_known else [])])
        return board.described

    def roles(self, viewer: int) -> list[str]:
        roles = ["you" if seat == viewer else "" for seat in range(len(self.match.specs))]
        for seat, agent in self.match.agents.items():
            roles[seat] = agent.spec.name.split(":")[0 if agent.spec.is_built_in else 1]
        return roles

    def score_sheet(self, seat: int) -> None:
        state = self.match.state
        points = scores.known_points(state, seat)
        if not points:
            self.terminal.say("This game cannot be scored yet.")
            return
        rows = [["", *state.game.seats]]
        for name, row in points.items():
            rows.append([name, *(scores.UNKNOWN if each is None else str(each) for each in row)])
        rows.append(["total", *scores.totals(points)])
        cells = [[styled(cell) for cell in row] for row in rows]
        self.terminal.show(text.table(cells, self.terminal.width))
        if any(None in row for row in points.values()):
            self.terminal.say(f"  {scores.UNKNOWN} depends on what you cannot see.", "dim")

    def ending(self) -> None:
        """People with secrets look at this together, so it has only what all of them know."""
        state, people = self.match.state, self.match.people
        if self.is_private:
            self.story(self.common_story(), people[0], "How it ended")
        else:
            self.table(people[0])
            self.story(self.unread(people[0]), people[0], "How it ended")
        print_score_sheet(state)

    def common_story(self) -> list[Line]:
        people = self.match.people
        known = [_known_lines(self.match.state, seat) for seat in people]
        mask, found = sum(1 << seat for seat in people), []
        for index, line in known[0].items():
            if all(index in k for k in known) and any(index not in x for x in self.told.values()):
                parts = (
                    part._replace(knowers=EVERYONE if part.knowers & mask == mask else 0)
                    for part in line.parts
                )
                found.append(line._replace(parts=tuple(parts)))
        return found
