"""Answers "why can't I…?" for a person, who may name just a card, or give its title."""

from __future__ import annotations

from pathlib import PurePath

from boardwright.api import compiled, position_of
from boardwright.diagnostics import Span
from boardwright.display.matching import mentions, words_of
from boardwright.runtime.names import title
from boardwright.session.choices import decision_point, hinted, named
from boardwright.session.questions import Question

_MOST_MEANT = 3


def why_not(question: Question, entry: str) -> list[str]:
    """Lines for the seat that is asked."""
    if found := named(entry, question.choices):
        return [f"You can: it is {found[0].number}) {found[0].title}."]
    lines = []
    for name in _meant(question, entry)[:_MOST_MEANT] or [entry]:
        for reason in question.state.explain(name):
            lines.append(f"{reason.message}{_place(reason.span)}")
            lines += [f"  {note.message}{_place(note.span)}" for note in reason.notes]
    if found := hinted(entry, question.choices):
        lines.append(f"On offer: {', '.join(f'{c.number}) {c.title}' for c in found[:8])}")
    return lines


def names_an_action(question: Question, entry: str) -> bool:
    return bool(_meant(question, entry))


def _meant(question: Question, entry: str) -> list[str]:
    """The actions that an entry may stand for. Which rule asks may be a secret, so this looks
    only at what the decision could offer when the seat knows that."""
    actions, words = compiled(question.state.game).actions, words_of(entry)
    if entry in actions.by_name:
        return [entry]
    if position_of(question.state).known_point(question.seat) is None:
        return []
    titles = {}
    for way in decision_point(question.state).entries:
        titles[" ".join(way.labels)] = ""
        items = getattr(way.binder and way.binder.local.type, "items", {})
        for name in actions.possible_names(way):
            item = items.get(name.rpartition(" ")[2])
            titles[name] = " ".join([*way.labels, title(item)]) if item else name
    exact = [name for name, shown in titles.items() if words in (words_of(name), words_of(shown))]
    near = (n for n, shown in titles.items() if mentions(words, n) or mentions(words, shown))
    return exact or list(near)


def _place(span: Span | None) -> str:
    return f" ({PurePath(span.source.name).name}, line {span.line})" if span else ""
