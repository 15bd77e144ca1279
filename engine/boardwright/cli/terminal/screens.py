"""What one person is shown, and keeping it from the next."""

from __future__ import annotations

from collections.abc import Collection, Sequence
from itertools import groupby

from rich.text import Text

from boardwright.api import compiled
from boardwright.cli.render.story import print_score_sheet, print_story
from boardwright.cli.terminal.console import Terminal
from boardwright.display import text
from boardwright.display.board import Board
from boardwright.display.phrasing import phrasing_for
from boardwright.display.shapes import drawings
from boardwright.display.story import has_logs
from boardwright.display.text import listed, styled
from boardwright.display.wording import Wording
from boardwright.language import tree as n
from boardwright.language import types as t
from boardwright.runtime.trace.story import Line
from boardwright.session import scores
from boardwright.session.choices import Choice
from boardwright.session.match import Match
from boardwright.session.prompts import Prompts
from boardwright.session.questions import Question

_MOST_DESCRIBED = 24  # with more choices than this, a line for each would fill the screen


class Screens:
    def __init__(self, match: Match, terminal: Terminal) -> None:
        self.match, self.terminal, game = match, terminal, compiled(match.state.game)
        self.prompts, self.details = Prompts(match.state.game), not has_logs(game.program)
        self.last_table: object = None
        self.card_kinds = {t.core(v.type) for v in game.rules.variables if v.is_zone}
        self.familiar: dict[int, set[t.Item]] = {seat: set() for seat in match.people}

    def unread(self, seat: int) -> list[Line]:
        return self.match.bookmarks.take_unread(self.match.state, seat)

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
        words, is_first = Wording(state, seat), not self.match.bookmarks.read[seat]
        lines = self.unread(seat)
        if is_first:  # the table shows the set-up
            start = next((at for at, x in enumerate(lines) if x.seat is not None), len(lines))
            lines = [line for at, line in enumerate(lines) if at >= start or line.kind == "log"]
        others_acted = any(line.seat not in (None, seat) for line in lines)
        turn = seat, state.turns, words.view["phase"]
        described: set[t.Item] = set()
        if afresh or others_acted or turn != self.last_table:
            self.last_table, described = turn, self.table(seat, offered)
            self.story(lines, seat, "So far" if is_first else "Since the last choice")
        else:
            self.story(lines, seat)
        asked = "choose" if question.count == 1 else f"choose {question.count}"
        self.terminal.heading(f"{state.game.seats[seat]} to {asked}")
        if context := self.prompts.context(state):
            self.terminal.show(text.wrap(styled(context, "dim"), width, "  ", 6))
        for item in words.items_in_use():
            self.terminal.show(list(drawings(words.compiled, item, width)))
        asking = styled(self.prompts.question(state, question.count), "bold")
        self.terminal.show(text.wrap(asking, width, "  ", 6))
        # Cards come and go, but what is printed on the rest need be told only once.
        familiar = self.familiar[seat]
        self.terminal.show(_choice_lines(offered, words, width, described | familiar))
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
        rows = [["", *scores.scored_names(state)]]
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
        if self.match.is_private:
            self.story(self.match.bookmarks.common_unread(state), people[0], "How it ended")
        else:
            self.table(people[0])
            self.story(self.unread(people[0]), people[0], "How it ended")
        self.what_wins()
        print_score_sheet(state)

    def what_wins(self) -> None:
        """Where scores decide nothing: what does, with the players' secrets that it reads."""
        state, width = self.match.state, self.terminal.width
        game = compiled(state.game)
        if not (state.is_over and (wins := game.rules.wins)):
            return
        self.terminal.heading("Who wins")
        told = f"You win if: {phrasing_for(game).condition(wins)}."
        self.terminal.show(text.wrap(styled(told), width, "  ", 2))
        read = {node.variable for node in n.walk(wins) if isinstance(node, n.StateValue)}
        words = Wording(state, None)
        rows = [
            [name, *(words.value(held[name], variable.type) for held in words.holdings)]
            for name, variable in game.rules.symbols.player.items()
            if variable in read and variable.is_hidden and not variable.is_zone
        ]
        if rows:
            rows.insert(0, ["", *(seat.name for seat in game.rules.symbols.seats)])
            self.terminal.show(text.table([[*map(styled, row)] for row in rows], width))


def _choice_lines(
    choices: list[Choice], words: Wording, width: int, described: Collection[t.Item] = ()
) -> list[Text]:
    """Each choice says what lies on its item, and what is printed there unless that is
    `described`. Where that tells none from another, they stand in columns."""
    digits = len(str(max(choice.number for choice in choices)))
    if len(choices) > _MOST_DESCRIBED and len({c.labels[:1] for c in choices if c.pick}) > 1:
        return _grouped(choices, digits, width)
    names = [styled(f"{c.number:{digits}}", "bold") + styled(f") {c.title}") for c in choices]
    notes = [
        words.changes(c.piece) + ([] if c.item in described else words.printed(c.item))
        if c.item and len(choices) <= _MOST_DESCRIBED
        else []
        for c in choices
    ]
    if not any(notes) or (notes[1:] and all(note == notes[0] for note in notes)):
        return text.columns(names, width)
    room = min(max(name.cell_len for name in names) + 1, width // 2)
    return [
        line
        for name, note in zip(names, notes, strict=True)
        for line in text.flow(
            [text.padded(name, room), *listed(note, style="dim")], width, "  ", digits + 8
        )
    ]


def _grouped(choices: list[Choice], digits: int, width: int) -> list[Text]:
    """A long menu, with the name of each action said once."""
    found = []
    for action, group in groupby(choices, lambda choice: choice.title.partition(" ")[0]):
        own = list(group)
        found += [styled(f"  {action}:", "dim")] * (len(own) > 1)
        titles = [c.title.removeprefix(f"{action} ") if own[1:] else c.title for c in own]
        numbers = [styled(f"{c.number:{digits}}", "bold") for c in own]
        names = [number + styled(f") {x}") for number, x in zip(numbers, titles, strict=True)]
        found += text.columns(names, width)
    return found
