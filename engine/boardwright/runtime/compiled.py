"""A game ready to run: its rules, its program, and the names of its picks."""

from __future__ import annotations

import pickle
import zlib
from collections.abc import Iterable, Mapping
from functools import cached_property, lru_cache
from typing import TYPE_CHECKING, Any

from boardwright.backends.machine import Cells
from boardwright.compiler.layout import cells
from boardwright.compiler.pipeline import compile_rules
from boardwright.diagnostics import RulesError, error
from boardwright.files.document import Document
from boardwright.files.nodes import without
from boardwright.language.syntax.parser import stored_parses
from boardwright.rules.check import analyse
from boardwright.rules.declare.settings import value_of
from boardwright.runtime.actions import Actions
from boardwright.runtime.executor import Call, Executor
from boardwright.runtime.names import Names, plain

if TYPE_CHECKING:
    from boardwright.runtime.observe.tensor import Tensors
from boardwright.runtime.results import Result


class CompiledGame:
    """For one number of players and one setting of the options. Threads may share it."""

    def __init__(
        self,
        document: Document,
        players: int | None,
        settings: dict[str, str],
        backend: str,
        probes: bool = False,
        seat_names: tuple[str, ...] = (),
    ) -> None:
        self.document, self.settings = document, settings
        with stored_parses(document.reference):
            analysis = analyse(document, players, settings)
        call_graph, secrecy = analysis.checked()
        self.as_played = analysis.document or document  # with the settings of items laid on
        self.rules = call_graph.rules
        for seat, name in zip(self.rules.players, seat_names, strict=False):
            seat.name = name
        self.players = len(self.rules.players)
        self.program = compile_rules(call_graph, secrecy, probes)
        self.executor = Executor(self.program, backend)
        self.actions = Actions(self.program, Names(self.program), document.root)
        self.kept: dict[object, object] = {}  # what front ends work out from the rules

    def with_settings(self, more: Mapping[str, str]) -> CompiledGame:
        """The same game with more settings. No file is read again, and a printed number or an
        option's value leaves the machine code as it is."""
        settings = self.settings | dict(more)
        return CompiledGame(self.document, self.players, settings, self.executor.backend)

    def values(self, names: Iterable[str]) -> dict[str, Any]:
        """What this game has for the names of some settings, as JSON-ready data."""
        symbols, root = self.rules.symbols, self.as_played.root
        return {name: plain(value_of(symbols, root, name)) for name in names}

    def measure(self, memory: Cells) -> list[Result]:
        """Of each seat that is scored."""
        machine, addresses = self.executor.machine(), self.program.addresses
        self.executor.call(machine, memory, Call("score"))
        first, width = addresses.results, addresses.result_width
        return [
            Result.of(machine.memory[start : start + width], addresses.categories)
            for start in range(first, first + addresses.result_count, width)
        ]

    def too_long(self, memory: Cells) -> RulesError:
        phase = self.rules.phases[memory[cells.PHASE]]
        span = phase.turns.until.span if phase.turns and memory[cells.TURN] else phase.span
        message = f"the game has not ended after the limit of {memory[cells.DECISIONS]:,} decisions"
        hint = f"make sure that random play can get past the phase `{phase.name}`"
        return error("endless-game", message, span, hint)

    @cached_property
    def tensors(self) -> Tensors:
        from boardwright.runtime.observe.tensor import Tensors

        return Tensors(self.program, self.actions.names, len(self.actions.by_name))

    @cached_property
    def packed(self) -> bytes:
        """The rules travel with a pickled game, so its files need not."""
        document = Document(without(self.document.root, ["display"]), self.document.reference)
        recipe = document, self.players, self.settings, self.executor.backend
        return zlib.compress(pickle.dumps(recipe), 1)

    def __reduce__(self) -> tuple[Any, ...]:
        return _unpack, (self.packed,)

    def __deepcopy__(self, memo: object) -> CompiledGame:
        return self


@lru_cache(maxsize=16)
def _unpack(packed: bytes) -> CompiledGame:
    game = CompiledGame(*pickle.loads(zlib.decompress(packed)))
    game.packed = packed
    return game
