"""A loaded game."""

from __future__ import annotations

import os
import pickle
import zlib
from collections.abc import Mapping
from functools import cached_property, lru_cache
from typing import TYPE_CHECKING, Any, Literal

from boardwright.backends.machine import Cells
from boardwright.compiler.kernel import cells
from boardwright.compiler.program import compile_rules
from boardwright.diagnostics import Diagnostic, RulesError, error
from boardwright.files.document import Document, load_document
from boardwright.rules.check import check_rules
from boardwright.rules.setting import setting_text
from boardwright.runtime.actions import Actions
from boardwright.runtime.engine import BACKENDS, Call, Engine, Snapshot
from boardwright.runtime.history import History, root
from boardwright.runtime.names import Names, plain
from boardwright.runtime.state import SEED_MASK, Moment, State, fresh_seed

if TYPE_CHECKING:
    from boardwright.runtime.tensors import Tensors


def load(
    game: str | os.PathLike[str],
    players: int | None = None,
    options: Mapping[str, object] | None = None,
    *,
    backend: str = "auto",
) -> Game:
    """Loads a bundled game by its name, or a rules file by its path. `players` is the fewest that
    the game allows unless given. Raises `RulesError` with every mistake found."""
    if backend not in BACKENDS:
        raise ValueError(f"the back end must be one of {', '.join(BACKENDS)}, not {backend!r}")
    settings = {name: setting_text(value) for name, value in (options or {}).items()}
    return Game(load_document(game), players, settings, backend)


class Game:
    """Checked and compiled rules, for one number of players and one setting of the options.
    Get one from `load`. It never changes, so threads may share it."""

    def __init__(
        self,
        document: Document,
        players: int | None,
        settings: dict[str, str],
        backend: str,
        probes: bool = False,
        seat_names: tuple[str, ...] = (),
    ) -> None:
        self._document, self._settings = document, settings
        survey, secrecy = check_rules(document, players, settings)
        for seat, name in zip(survey.rules.players, seat_names, strict=False):
            seat.name = name
        program = compile_rules(survey, secrecy, probes)
        self._rules = program.survey.rules
        self._engine = Engine(program, backend)
        self._actions = Actions(program, Names(program), document.root)

    @property
    def name(self) -> str:
        return self._rules.name

    @cached_property
    def players(self) -> int:
        """How many play."""
        return len(self._rules.players)

    @property
    def seats(self) -> list[str]:
        """The players' names."""
        return [seat.name for seat in self._rules.players]

    @property
    def options(self) -> dict[str, Any]:
        """The value of every option."""
        return {name: plain(option.value) for name, option in self._rules.world.options.items()}

    @cached_property
    def categories(self) -> tuple[str, ...]:
        """The names of the scoring categories."""
        return tuple(measure.name for measure in self._rules.categories)

    @property
    def warnings(self) -> list[Diagnostic]:
        return list(self._rules.warnings)

    @property
    def num_actions(self) -> int:
        """Every pick's `id` is below this."""
        return len(self._actions.by_name)

    def new_state(
        self, seed: int | None = None, *, chance: Literal["seeded", "manual"] = "seeded"
    ) -> State:
        """The game at its first decision. Manual chance also stops at each chance step."""
        if chance not in ("seeded", "manual"):
            raise ValueError(f"chance is 'seeded' or 'manual', not {chance!r}")
        return self._begin(None if chance == "manual" else fresh_seed(seed))

    def _begin(
        self,
        seed: int | None,
        script: tuple[str, ...] = (),
        start: Cells | None = None,
        label: str = "",
    ) -> State:
        """A rule test gives its own `start`, and the `label` of a phase or a turn."""
        program, origin = self._engine.program, Snapshot(start or self._engine.start, ())
        state = State(self, Moment(origin, root(origin, start is None)), seed)
        segment = program.labels[label] if label else program.addresses.main
        call = Call("begin", ((seed or 0) & SEED_MASK, segment, 1))
        state._moment = state._play(History(state._moment.history, call, script))
        return state

    def load_state(self, text: str) -> State:
        """Restores what `State.save` wrote, by playing it again. Raises `RulesError` if the text
        is damaged, or was saved under other rules."""
        from boardwright.runtime.records import read_record, restore

        return restore(self, read_record(text, "the saved game"))

    def _measure(self, memory: Cells) -> list[list[int]]:
        """Each seat's categories, then its tie-breaks."""
        machine, addresses = self._engine.machine(), self._engine.program.addresses
        self._engine.call(machine, memory, Call("score"))
        flat = [
            *map(
                int, machine.memory[addresses.results : addresses.results + addresses.result_count]
            )
        ]
        width = addresses.result_count // self.players
        return [flat[seat * width : (seat + 1) * width] for seat in range(self.players)]

    def _too_long(self, memory: Cells) -> RulesError:
        phase = self._rules.phases[memory[cells.PHASE]]
        span = phase.turns.until.span if phase.turns and memory[cells.TURN] else phase.span
        message = f"the game has not ended after the limit of {memory[cells.DECISIONS]:,} decisions"
        return error(
            "endless-game",
            message,
            span,
            f"make sure that random play can get past the phase `{phase.name}`",
        )

    @cached_property
    def _tensors(self) -> Tensors:
        from boardwright.runtime.tensors import Tensors

        return Tensors(self._engine.program, self._actions.names, self.num_actions)

    @cached_property
    def _packed(self) -> bytes:
        """The rules travel with a pickled game, so its files need not."""
        document = Document(self._document.root, self._document.reference)
        return zlib.compress(
            pickle.dumps((document, self.players, self._settings, self._engine.backend)), 1
        )

    def __reduce__(self) -> tuple[Any, ...]:
        return _unpack, (self._packed,)

    def __deepcopy__(self, memo: object) -> Game:
        return self

    def __repr__(self) -> str:
        return f"<Game {self.name} for {self.players} players>"


@lru_cache(maxsize=16)
def _unpack(packed: bytes) -> Game:
    game = Game(*pickle.loads(zlib.decompress(packed)))
    game._packed = packed
    return game
