"""Puts `choose 2 of …` as one question. The engine asks for each pick in the collection's order,
so a person who named a late card first would find the early ones gone."""

from __future__ import annotations

from dataclasses import dataclass

from boardwright.agents.match import Seated
from boardwright.api import State, compiled, position_of
from boardwright.compiler.layout import cells
from boardwright.diagnostics import RulesError
from boardwright.session.choices import Choice, choices_of, decision_point, number

_MOST_PICKS = 100


def is_several(state: State) -> bool:
    """Whether the pending decision is a pick of a `choose n of`."""
    if state.current_player is None:
        return False
    node, purposes = decision_point(state).node, compiled(state.game).actions.purposes
    return node in purposes.exact_sets


def goes_on(before: State, after: State) -> bool:
    """Whether `after` asks for the next pick of the same set. Until all are made, none acts."""
    layout = compiled(before.game).program.layout
    old, new = (position_of(state).snapshot.cells for state in (before, after))
    marks = cells.POINT, cells.DECIDER, cells.FRAME, cells.TURNS
    return (
        is_several(before)
        and all(old[mark] == new[mark] for mark in marks)
        and [*old[layout.world : layout.stack]] == [*new[layout.world : layout.stack]]
    )


@dataclass
class Question:
    """`count` of the `choices` are wanted, or else `decline` alone."""

    state: State
    choices: list[Choice]
    count: int = 1

    @property
    def seat(self) -> int:
        assert self.state.current_player is not None
        return self.state.current_player

    def answered(self, picked: list[Choice]) -> State:
        state = self.state.clone()
        for index, choice in enumerate(sorted(picked, key=self.choices.index)):
            if index and not goes_on(self.state, state):  # the rest were forced
                break
            state.apply(choice.action)
        return state

    def answer_of(self, agent: Seated) -> list[Choice]:
        by_action = {choice.action: choice for choice in self.choices}
        state, picked = self.state.clone(), [by_action[agent.choose(self.state)]]
        while len(picked) < self.count and picked[0].action.name != "decline":
            state.apply(picked[-1].action)
            if goes_on(self.state, state):
                picked.append(by_action[agent.choose(state)])
            else:  # the rest are forced
                picked += self.choices[self.choices.index(picked[-1]) + 1 :]
        return picked[: self.count]


def question_of(state: State) -> Question:
    """Taking the first on offer each time brings up one new member, until all have been seen.
    Where copies or unseen items break that pattern, the picks are put one at a time."""
    plain = Question(state, choices_of(state))
    if not is_several(state):
        return plain
    pool, walker = _members(state), state.clone()
    for count in range(1, _MOST_PICKS):
        try:
            walker.apply(pool[count - 1].action)
        except RulesError:
            break
        if not goes_on(state, walker):
            break
        *old, new = _members(walker)
        known = [choice.action for choice in pool]
        if [choice.action for choice in old] != known[count:] or new.action in known:
            return plain
        pool.append(new)
    if count == 1:
        return plain
    pool += [choice for choice in plain.choices if choice.action.name == "decline"]
    number(pool)
    return Question(state, pool, count)


def _members(state: State) -> list[Choice]:
    """In the collection's order."""
    by_action = {choice.action: choice for choice in choices_of(state)}
    return [
        by_action[action] for action in position_of(state).offered() if action.name != "decline"
    ]
