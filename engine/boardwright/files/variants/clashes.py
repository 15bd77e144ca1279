"""Finds what two combined variants both change. A node's file tells who put it there."""

from __future__ import annotations

from typing import NamedTuple

from boardwright.diagnostics import Diagnostic, Note, Source, Span
from boardwright.files.nodes import Entry, Mapping, Node, Scalar, to_plain, values_in
from boardwright.files.variants.layers import Layer
from boardwright.files.variants.places import PROSE, Place, is_at

WINS = "this one is laid on later, and wins"
BUILDS = "this one is laid on later, and builds on the other"
JOINS = "the two are merged, and this one wins where both give a value"
GONE = "the other removes it, and it stays removed"


class _Clash(NamedTuple):
    layers: frozenset[Layer]
    diagnostic: Diagnostic


class Clashes:
    """`layer` is the one being laid on. Its rivals are the earlier ones that it does not extend."""

    def __init__(self, layers: list[Layer]) -> None:
        self.owners: dict[Source, Layer] = {layer.root.span.source: layer for layer in layers}
        self.are_possible = any(len(layer.parents) > 1 for layer in layers)
        self.layer: Layer | None = None
        self.removals: dict[Place, Span] = {}
        self.found: dict[Place, _Clash] = {}

    def is_rival(self, span: Span) -> bool:
        owner, layer = self.owners.get(span.source), self.layer
        if not (owner and layer) or owner is layer:
            return False
        return owner not in layer.below and layer not in owner.below

    def rival_in(self, node: Node | None) -> Span | None:
        if node is None or not self.are_possible:
            return None
        spans = (each.span for part in ([node], values_in(node)) for each in part)
        return next(filter(self.is_rival, spans), None)

    def replace(self, place: Place, old: Node | None, new: Node, builds: bool = False) -> None:
        """Notes that `new` takes the place of all of `old`, or `builds` on it."""
        if not self.are_possible:
            return
        self.settle(place, whole=True)
        if theirs := self.rival_in(old):
            alike = old is not None and not builds and to_plain(old) == to_plain(new)
            self.add(place, theirs, new.span, None if alike else BUILDS if builds else WINS)

    def join(self, place: Place, old: Node, new: Entry) -> None:
        """Notes that entries are laid over `old`, which is a clash only if a rival brought it."""
        if isinstance(old, Mapping) and isinstance(new.value, Mapping) and self.is_rival(old.span):
            alike = to_plain(old) == to_plain(new.value)
            self.add(place, old.span, new.key.span, None if alike else JOINS)

    def remove(self, place: Place, old: Node, key: Scalar) -> None:
        self.replace(place, old, key)
        self.removals[place] = key.span

    def rival_removal(self, place: Place) -> Span | None:
        span = self.removals.get(place)
        return span if span and self.is_rival(span) else None

    def is_settled(self, place: Place) -> bool:
        """Whether a removal only repeats another, to settle a clash over it."""
        return self.are_possible and place in self.removals

    def add(self, place: Place, theirs: Span, mine: Span, outcome: str | None) -> None:
        """With no `outcome`, the two agree."""
        assert self.layer
        if is_at(place, PROSE) or any(place[:n] in self.found for n in range(len(place))):
            return
        what, other = f"`{'.'.join(place).removesuffix('.default')}`", self.owners[theirs.source]
        message = f"{what} is changed both here and in `{other.root.span.source.name}`"
        notes: tuple[Note, ...] = (Note("the other change is here", theirs),)
        if outcome:
            hint = f"{outcome}. To settle it, give {what} in the file that combines them"
            found = Diagnostic("variant-clash", message, mine, hint, notes, "warning")
        else:
            found = Diagnostic("variant-clash", f"{message}, alike", mine, None, notes, "remark")
        if not (first := self.found.get(place)):
            self.found[place] = _Clash(frozenset([other, self.layer]), found)
            return
        earlier = first.diagnostic
        notes = (*notes, *(Note("and here", note.span) for note in earlier.notes))
        severity = "warning" if outcome else earlier.severity
        found = Diagnostic(found.code, message, mine, found.hint or earlier.hint, notes, severity)
        self.found[place] = _Clash(first.layers | {self.layer}, found)

    def settle(self, place: Place, whole: bool = False) -> None:
        """A file that extends both sides of a clash has the last word on it."""
        if not self.layer or not any(
            len(each.parents) > 1 for each in self.layer.below | {self.layer}
        ):
            return
        inside = [at for at in self.found if at[: len(place)] == place] if whole else [place]
        for at in filter(self.found.__contains__, inside):
            if self.found[at].layers <= self.layer.below:
                del self.found[at]

    @property
    def diagnostics(self) -> list[Diagnostic]:
        return [clash.diagnostic for clash in self.found.values()]
