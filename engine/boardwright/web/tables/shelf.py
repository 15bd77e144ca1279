"""Loaded rules, shared by the tables that play them, and read again when their files change."""

from __future__ import annotations

import gc
import json
import weakref
from collections import deque
from dataclasses import dataclass
from typing import NamedTuple

from boardwright.api import Game, compiled, load
from boardwright.diagnostics import Diagnostic, RulesError
from boardwright.display.looks import looks_of
from boardwright.files import watched
from boardwright.language.syntax.parser import age_parses
from boardwright.web.refusals import explained
from boardwright.web.scene import Painter
from boardwright.web.tables import background

_KEPT_UNUSED = 4


class Edition:
    """A game, with all that its tables draw on. It is played in Python, which is ample for one
    move at a time, and never stops the server to compile."""

    def __init__(self, game: Game) -> None:
        self.game, self.painter = game, Painter(game)
        self.kit = json.dumps({"type": "kit", "kit": self.painter.kit}, separators=(",", ":"))
        self.warnings = [found for found in game.warnings if found.severity == "warning"]
        labels = enumerate(map(looks_of(game).label, compiled(game).rules.players))
        self.seats = [f"Player {at + 1}" if label == f"p{at}" else label for at, label in labels]
        executor = compiled(game).executor
        _ = executor.narrated_code, executor.signature  # now, rather than at the first move


class Setup(NamedTuple):
    reference: str
    players: int | None
    options: tuple[tuple[str, str], ...] = ()

    @staticmethod
    def of(reference: str, players: int, options: dict[str, str]) -> Setup:
        return Setup(reference, players, tuple(options.items()))


@dataclass(eq=False)
class Rules:
    """What a setup's files held when they were last read: an `edition`, or else `problems`."""

    setup: Setup
    files: watched.Watched
    edition: Edition | None = None
    problems: tuple[Diagnostic, ...] = ()

    def checked(self) -> Edition:
        if self.edition is None:
            raise RulesError(*self.problems)
        return self.edition


class Shelf:
    def __init__(self) -> None:
        self._held = weakref.WeakValueDictionary[Setup, Rules]()
        self._recent = deque[Rules](maxlen=_KEPT_UNUSED)

    async def rules(self, setup: Setup) -> Rules:
        """As the files are now."""
        return await background.loading(self._rules, setup)

    def _rules(self, setup: Setup) -> Rules:
        if (rules := self._held.get(setup)) and not rules.files.changed():
            return rules
        age_parses()
        with watched.recording() as files:
            rules = self._held[setup] = Rules(setup, files)
            try:
                game = load(setup.reference, setup.players, dict(setup.options), backend="python")
                rules.edition = Edition(game)
            except Exception as problem:
                rules.problems = tuple(explained(problem))
        self._recent.append(rules)
        # Rules are a great many objects. Frozen, they are not walked while a move waits.
        gc.unfreeze()
        gc.collect()
        gc.freeze()
        return rules
