"""A rules file and all that it extends, in the order in which they are laid on."""

from __future__ import annotations

from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

from boardwright import limits
from boardwright.diagnostics import Note, Report, Source, error
from boardwright.files.bundled import find_game, hidden_by_bundled, is_path
from boardwright.files.nodes import Mapping, Node, Scalar, Sequence, text_of
from boardwright.files.schema import read_checked
from boardwright.files.sources import SourceProvider, real_path
from boardwright.files.text import decode, display_name, refuse_lookalikes


@dataclass(frozen=True, eq=False)
class Layer:
    """One file. `below` has all that it extends, however indirectly."""

    root: Mapping
    folder: Path
    below: frozenset[Layer] = frozenset()
    parents: tuple[Layer, ...] = ()

    @property
    def base(self) -> Layer:
        return self.parents[0].base if self.parents else self

    @cached_property
    def name(self) -> str:
        """A combination with no name of its own goes by those of its parts."""
        names = dict.fromkeys(parent.name for parent in self.parents if parent.name)
        if len(names) > 1:
            names.pop(self.base.name, None)
        return text_of(self.root.get("name")) or " + ".join(names)[:200]


class LayerReader:
    """A file that several variants extend is read, and laid on, once."""

    def __init__(self, provider: SourceProvider, report: Report) -> None:
        self.provider, self.report = provider, report
        self.layers: list[Layer] = []
        self.by_path: dict[Path, Layer] = {}

    def read(self, source: Source, folder: Path, chain: list[Path]) -> Layer:
        root = read_checked(source, "rules", self.report)
        extends = root.get("extends")
        names = extends.items if isinstance(extends, Sequence) else [extends] if extends else []
        if extends and not names:
            hint = "write `[one.yaml, other.yaml]`"
            raise error("wrong-shape", "`extends` names no game", extends.span, hint)
        parents = [self.parent(name, folder, chain) for name in names]
        for name, parent in zip(names, parents, strict=True):
            if parent.base is not parents[0].base:
                message = (
                    f"`{text_of(name)}` and `{text_of(names[0])}` are not variants of one base"
                )
                notes = [Note("one base", p.base.root.span) for p in (parent, parents[0])]
                notes[1] = Note("the other", notes[1].span)
                hint = "let both extend the same game"
                raise error("variant-bases", message, name.span, hint, *notes)
        below = frozenset(parents).union(*(parent.below for parent in parents))
        self.layers.append(Layer(root, folder, below, tuple(dict.fromkeys(parents))))
        return self.layers[-1]

    def parent(self, name: Node, folder: Path, chain: list[Path]) -> Layer:
        if isinstance(name, Scalar) and not is_path(name.text):
            refuse_lookalikes(name)
        path = find_game(text_of(name), folder, name.span)
        if hidden := hidden_by_bundled(text_of(name), folder, name.span, besides=chain):
            self.report.add(hidden)
        if known := self.by_path.get(real_path(path)):
            return known
        source = decode(self.provider.read(path, name.span), display_name(path))
        if real_path(path) in map(real_path, chain):
            circle = " → ".join(step.name for step in [*chain, path])
            hint = "one of these files must be a whole game, or extend another"
            raise error("variant-cycle", f"variants extend each other: {circle}", name.span, hint)
        if len(chain) + len(self.layers) > limits.VARIANT_DEPTH:
            message = f"this is over the variant depth limit of {limits.VARIANT_DEPTH} files"
            raise error("limit", message, name.span, "flatten a base with `boardwright show`")
        layer = self.by_path[real_path(path)] = self.read(source, path.parent, [*chain, path])
        return layer
