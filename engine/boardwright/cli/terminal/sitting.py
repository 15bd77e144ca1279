"""One sitting at a game: asks people and agents in turn, and keeps the game if it is cut short."""

from __future__ import annotations

import contextlib
import os
import shlex
import signal
from collections.abc import Callable
from pathlib import Path

import click

from boardwright.agents.specs import AgentSpec, agent_spec
from boardwright.api import position_of
from boardwright.cli import output
from boardwright.cli.render.story import print_story
from boardwright.cli.terminal.console import Terminal, on_being_stopped
from boardwright.cli.terminal.screens import Screens
from boardwright.diagnostics import RulesError, misspelling
from boardwright.display import text
from boardwright.display.lookup import Lookup
from boardwright.display.matching import words_of
from boardwright.display.wording import Wording
from boardwright.session import choices
from boardwright.session.choices import Choice
from boardwright.session.match import Match
from boardwright.session.questions import Question
from boardwright.session.refusals import names_an_action, why_not
from boardwright.session.saves import Saves, can_be_stored
from boardwright.session.seats import OPPONENT
from boardwright.session.tutor import Tutor

_INTERRUPTED = 130
_HELP = {
    "3, or a name": "take that choice; part of a name will do",
    "look": "the table and the choices again",
    "look NAME": "a card, a pile, a choice's number, or an effect's rules",
    "score": "the scores so far, by category",
    "log": "all that you have seen happen",
    "hint": f"what the {OPPONENT} agent would do in your place",
    "why NAME": "why an action or a card is not among the choices",
    "undo": "go back to your last choice",
    "save [FILE]": "save the game, and play on",
    "quit": "save the game, and leave",
}
_SHORT = {"?": "help", "u": "undo", "q": "quit", "exit": "quit", "scores": "score"}


class _Undone(Exception):
    """The game has gone back, so the question no longer stands."""


class Sitting:
    """`holder` is the seat whose secrets may be on the screen."""

    def __init__(self, match: Match, resumed_from: Path | None) -> None:
        self.match, self.saves = match, Saves(match, resumed_from)
        self.terminal, self.tutor = Terminal(), Tutor(match.state.game)
        self.screens = Screens(match, self.terminal)
        self.names = match.state.game.seats
        self.holder: int | None = None
        self.notices: dict[int, str] = {}
        self.question: Question | None = None
        self.greeted: set[int] = set()
        self.commands: dict[str, Callable[[int, str], None]] = {
            name: getattr(self, name)
            for name in ("look", "score", "log", "hint", "why", "undo", "save", "quit", "help")
        }

    def run(self) -> None:
        """Returns only if the game is over."""
        try:
            with contextlib.closing(self.tutor), on_being_stopped(signal.default_int_handler):
                self.greet()
                self.play()
        except (EOFError, KeyboardInterrupt) as stop:
            self.keep()
            raise click.exceptions.Exit(0 if isinstance(stop, EOFError) else _INTERRUPTED) from None
        except Exception:
            self.keep()
            raise
        self.clear()
        self.screens.ending()
        if not self.match.state.is_over:
            self.keep()
            raise click.exceptions.Exit(0)
        self.terminal.say(f"The seed was {position_of(self.match.state).seed}.", "dim")

    def greet(self) -> None:
        match = self.match
        who = [f"{name} ({spec.name})" for name, spec in zip(self.names, match.specs, strict=True)]
        self.terminal.say(f"{match.state.game.name} for {', '.join(who)}", "bold")

    def play(self) -> None:
        while question := self.match.advance(self.thinking):
            with contextlib.suppress(_Undone):
                self.hand_over(question.seat)
                self.match.answer(question, self.ask(question))

    def thinking(self, seat: int) -> contextlib.AbstractContextManager[None]:
        return self.terminal.waiting(f"{self.names[seat]} is thinking...")

    def hand_over(self, seat: int) -> None:
        if not self.match.is_private or self.holder == seat:
            return
        if (holder := self.holder) is not None:
            self.screens.story(self.screens.unread(holder), holder)
            self.question = None
            self.terminal.say()
            prompt = f"{self.names[holder]}, press Enter to hide your screen (or undo) "
            while entry := self.terminal.ask(prompt):
                if not self.obey(holder, entry):
                    self.terminal.say(f"It is {self.names[seat]}'s decision now.")
            self.clear()
        self.terminal.heading(f"Hand the screen to {self.names[seat]}")
        while entry := self.terminal.ask(f"{self.names[seat]}, press Enter when only you see it "):
            if (name := entry.casefold()) in ("save", "quit", "q"):
                self.obey(seat, name)
        self.holder, self.screens.last_table = seat, None

    def clear(self) -> None:
        if self.holder is not None:
            self.holder = None
            self.terminal.wipe()

    def ask(self, question: Question) -> list[Choice]:
        self.question, seat = question, question.seat
        self.screens.decision(seat, question)
        if notice := self.notices.pop(seat, ""):
            self.terminal.say(notice, "bold")
        if seat not in self.greeted:
            self.greeted.add(seat)
            self.terminal.say(f"Type a number or a name, or: {', '.join(self.commands)}.", "dim")
            self.teach([agent.spec for agent in self.match.agents.values()])
        if len(question.choices) == 1:
            self.terminal.say("Press Enter to go on.", "dim")
        picked: list[Choice] = []
        while len(picked) < question.count:
            left = question.count - len(picked)
            more = f" ({left} {'more' if picked else 'to pick'})" * (question.count > 1)
            found = self.read(seat, question, self.terminal.ask(f"{self.names[seat]}{more}> "))
            if [choice.action.name for choice in found] == ["decline"]:
                return found
            actions = {choice.action for choice in picked + found}
            if len(found) > left or len(actions) < len(picked + found):
                self.terminal.say(f"Pick {question.count} different ones in all.")
            elif all(choice.action.name != "decline" for choice in found):
                picked += found
        return picked

    def teach(self, specs: list[AgentSpec]) -> None:
        """Not for a script, whose games would then depend on how fast it ran."""
        with contextlib.suppress(RulesError, OSError):
            if self.terminal.is_typed and self.tutor.teach(specs):
                words = f"The {OPPONENT} is learning this game, and plays as mcts until it has."
                self.terminal.say(words, "dim")

    def read(self, seat: int, question: Question, entry: str) -> list[Choice]:
        """What an entry picks: nothing, if it is a command or a mistake."""
        offered, words = question.choices, words_of(entry)
        if not entry and len(offered) == 1:
            return offered
        if question.count > 1 and words and all(word.isdigit() for word in words):
            numbered = [choice for word in words for choice in choices.named(word, offered)]
            if len(numbered) == len(words):
                return numbered
        found = [] if entry.startswith("/") else choices.named(entry, offered)
        if found or not self.obey(seat, entry):
            if len(found := found or choices.hinted(entry, offered)) == 1:
                return found
            self.refuse(entry, found)
        return []

    @property
    def offered(self) -> list[Choice]:
        return self.question.choices if self.question else []

    def refuse(self, entry: str, found: list[Choice]) -> None:
        if found:
            some = ", ".join(f"{choice.number}) {choice.title}" for choice in found[:8])
            self.terminal.say(f"Which one? {some}{', ...' * (len(found) > 8)}")
            return
        if self.question and not entry.isdigit() and names_an_action(self.question, entry):
            self.why(self.question.seat, entry)
            return
        numbers = sorted(choice.number for choice in self.offered)
        is_run = len(numbers) > 1 and numbers[-1] - numbers[0] == len(numbers) - 1
        number = f"a number from {numbers[0]} to {numbers[-1]}" if is_run else "a listed number"
        names = [*self.commands, *(choice.title for choice in self.offered)]
        near = None if entry.isdigit() else misspelling(entry, names, loosely=True)
        advice = f"Did you mean `{near}`?" if near else f"Type {number}, a name, or `help`."
        self.terminal.say(f"`{entry[:40]}` is not a choice. " * bool(entry) + advice)

    def obey(self, seat: int, entry: str) -> bool:
        """Whether the entry was a command. A `/` marks one that an action's name would hide."""
        word, rest = [*entry.removeprefix("/").split(maxsplit=1), "", ""][:2]
        name = _SHORT.get(word.casefold(), word.casefold())
        if name not in self.commands or (rest and name not in ("look", "save", "why")):
            return False
        self.commands[name](seat, rest)
        return True

    def look(self, seat: int, what: str) -> None:
        if what:
            lookup = Lookup(Wording(self.match.state, seat), self.terminal.width)
            numbered = choices.named(what, self.offered) if what.isdigit() else []
            if numbered and numbered[0].item:
                self.terminal.show(lookup.item(numbered[0].item, [numbered[0].piece]))
            else:  # a choice that is no item is the rule of its name
                name = numbered[0].action.name.split()[0].partition("(")[0] if numbered else what
                self.terminal.show(lookup.at(name))
        elif self.question:
            self.screens.decision(seat, self.question, afresh=True)
        else:
            self.screens.table(seat)

    def score(self, seat: int, _: str) -> None:
        self.screens.score_sheet(seat)

    def log(self, seat: int, _: str) -> None:
        lines = position_of(self.match.state).story().known_to(seat)
        print_story(lines, seat, self.screens.details)

    def hint(self, seat: int, _: str) -> None:
        if not self.question:
            self.terminal.say("You have nothing to choose now.")
            return
        try:
            with self.terminal.waiting("Thinking..."):
                best = self.match.hint(self.question)
        except RulesError as problem:
            self.terminal.say("There is no hint, since looking ahead met a fault in the rules:")
            output.print_diagnostics(problem.diagnostics)
            return
        self.terminal.say(f"Hint: {', '.join(f'{c.number}) {c.title}' for c in best)}")
        self.teach([agent_spec(OPPONENT)])

    def why(self, seat: int, what: str) -> None:
        if not self.question or not what:
            self.terminal.say("When you have a choice, type `why` and what you would like to do.")
            return
        for line in why_not(self.question, what):
            self.terminal.say(line)

    def undo(self, seat: int, _: str) -> None:
        match = self.match
        if not match.undo(seat):
            self.terminal.say("There is nothing to undo.")
            return
        self.screens.last_table = None
        for other in match.people if match.is_private else ():
            self.notices[other] = f"{self.names[seat]} has used undo, and chance falls anew."
        assert match.state.current_player is not None
        self.notices[match.state.current_player] = "Undone."
        raise _Undone

    def save(self, seat: int, name: str) -> None:
        path = Path(os.path.expanduser(name.strip("\"'"))) if name else None
        try:
            self.tell_saved(self.saves.save(path))
        except RulesError as problem:
            self.terminal.say(f"Not saved: {problem.diagnostics[0].message}. Try another name.")
        except ValueError:  # such as a null character
            self.terminal.say("Not saved: that cannot be a file's name.")

    def quit(self, seat: int, _: str) -> None:
        try:
            self.saves.save()
        except RulesError as problem:
            reason = problem.diagnostics[0].message
            self.terminal.say(f"Not saved: {reason}. Try `save FILE`, or leave with Ctrl-C.")
            return
        raise EOFError

    def help(self, seat: int, _: str) -> None:
        rows = [[text.styled(name, "bold"), text.styled(use)] for name, use in _HELP.items()]
        self.terminal.show(text.table(rows, self.terminal.width))

    def keep(self) -> None:
        with on_being_stopped(signal.SIG_IGN):
            path = self.saves.save()
            with contextlib.suppress(OSError):  # the terminal may be gone
                self.clear()
                self.terminal.say()
                self.tell_saved(path)

    def tell_saved(self, path: Path) -> None:
        self.terminal.say("The game is saved. To go on with it:")
        names = [spec.name for spec in self.match.specs]
        agents = [] if all(map(can_be_stored, names)) else ["--agents", ",".join(names)]
        command = shlex.join(["boardwright", "play", "--resume", str(path), *agents])
        output.say(f"  {command}", bold=True)
