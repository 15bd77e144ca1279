"""One game between people and agents. A front end calls `advance`, puts the question that comes
back, and gives the picks to `answer`."""

from __future__ import annotations

from collections.abc import Callable, Container
from contextlib import AbstractContextManager, nullcontext
from functools import cached_property

from boardwright import limits
from boardwright.agents.match import Seated
from boardwright.agents.policies import prepare
from boardwright.agents.settings import Learned
from boardwright.agents.specs import AgentSpec, agent_spec
from boardwright.api import State, position_of
from boardwright.runtime.observe.knowledge import has_private_knowledge
from boardwright.runtime.records import write_record
from boardwright.session.bookmarks import Bookmarks
from boardwright.session.choices import Choice
from boardwright.session.questions import Question, question_of
from boardwright.session.seats import HUMAN, OPPONENT
from boardwright.session.undo import before_choice_of

Thinking = Callable[[int], AbstractContextManager[object]]


class Match:
    """`state` is only ever replaced, so an interrupt leaves it at a whole decision. `is_private`
    says that the people have secrets from each other."""

    def __init__(
        self, state: State, specs: list[AgentSpec], max_decisions: int | None = None
    ) -> None:
        position = position_of(state)
        self.state, self.specs, self.max_decisions = state, specs, max_decisions
        self.agents = {
            seat: Seated(spec, position.seed, seat)
            for seat, spec in enumerate(specs)
            if spec.name != HUMAN
        }
        self.people = [seat for seat in range(len(specs)) if seat not in self.agents]
        self.is_private = len(self.people) > 1 and has_private_knowledge(position.game.program)
        self._taken_up = state

    @cached_property
    def bookmarks(self) -> Bookmarks:
        """In a game that is taken up again, each has read as far as their last choice."""
        bookmarks, state = Bookmarks(self.people, self.is_private), self._taken_up
        for seat in self.people if state.decisions else ():
            if earlier := before_choice_of(state, bookmarks.readers(seat)):
                bookmarks.mark_read(earlier, seat)
        return bookmarks

    def prepare(self, on_progress: Callable[[int, int], object]) -> None:
        """Gets the policies that play cannot start without: all but those that an `expert` has
        still to learn."""
        waiting = [
            agent
            for agent in self.agents.values()
            if (wanted := agent.spec.policy_settings) and (wanted.file or type(wanted) is Learned)
        ]
        specs = prepare([(agent.spec, self.state.game) for agent in waiting], None, on_progress)
        for agent, spec in zip(waiting, specs, strict=True):
            agent.spec = spec

    def advance(
        self, thinking: Thinking = nullcontext, elsewhere: Container[int] = ()
    ) -> Question | None:
        """Plays on until a person must choose, or to the end or the limit on decisions. An agent
        chooses inside `thinking(seat)`. Play also stops at one that thinks `elsewhere`."""
        while (seat := self.state.current_player) is not None:
            state = self.state.clone()
            if state.decisions >= (self.max_decisions or limits.DECISIONS):
                if self.max_decisions:
                    break
                position = position_of(state)
                raise position.with_seed(position.too_long())
            if seat in elsewhere:
                break
            if seat in self.agents:
                with thinking(seat):
                    state.apply(self.agents[seat].choose(state))
            elif len(state.legal_actions()) == 1 and not self.is_private:
                # Between people with secrets, skipping this would tell that there was no choice.
                state.apply(state.legal_actions()[0])
            else:
                return question_of(state)
            self.state = state
        return None

    def answer(self, question: Question, picked: list[Choice]) -> None:
        self.state = question.answered(picked)

    def hint(self, question: Question) -> list[Choice]:
        """What an agent would pick that knows only what the seat does."""
        return question.answer_of(Seated(agent_spec(OPPONENT), 0, question.seat))

    def undo(self, seat: int) -> bool:
        """Whether there was a choice to go back to. Between people with secrets, one goes back
        only to a choice of one's own. Chance then falls anew, or a card that was drawn and put
        back would be known in another's hand."""
        earlier = before_choice_of(self.state, self.bookmarks.readers(seat), self.is_private)
        if earlier is None:
            return False
        assert earlier.current_player is not None
        self.state = earlier
        self.bookmarks.rewind(earlier)
        self.bookmarks.mark_read(earlier, earlier.current_player)
        return True

    def record(self) -> str:
        return write_record(position_of(self.state), [spec.name for spec in self.specs])
