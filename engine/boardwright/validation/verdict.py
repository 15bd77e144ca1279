"""All that `boardwright validate` does to one game."""

from __future__ import annotations

import contextlib
import itertools
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field, replace
from pathlib import Path

from boardwright.api import Game
from boardwright.diagnostics import Diagnostic, Note, RulesError
from boardwright.files.bundled import TESTS_SUFFIX, find_game
from boardwright.files.document import Document, load_document
from boardwright.files.nodes import text_of
from boardwright.files.schema import read_checked
from boardwright.files.sources import real_path
from boardwright.files.text import display_name, read_source
from boardwright.language.syntax.parser import load_parser
from boardwright.rules.declare.setting import player_counts
from boardwright.runtime.compiled import CompiledGame
from boardwright.validation import forking
from boardwright.validation.coverage import Coverage, Rule
from boardwright.validation.playing import random_faults

_ENDLESS = ("endless-game", "endless-loop")  # it ran to a limit, and the next would take as long


@dataclass(frozen=True)
class Plan:
    """`playouts` is the number of games at each player count; `players` keeps to one count.
    With `may_fork`, the counts are tried side by side, to the same verdict."""

    playouts: int = 0
    players: int | None = None
    settings: dict[str, str] = field(default_factory=dict)
    seed: int = 0
    backend: str = "auto"
    max_decisions: int | None = None
    coverage: bool = False
    may_fork: bool = False


@dataclass
class _Trial:
    """Of one player count."""

    diagnostics: list[Diagnostic]
    played: int = 0
    ran: dict[Rule, bool] = field(default_factory=dict)

    @property
    def is_endless(self) -> bool:
        return any(fault.code in _ENDLESS for fault in self.diagnostics)


_Stage = dict[int, _Trial]


@dataclass
class Verdict:
    """`own_coverage` is kept for a variant's own rules, unless `coverage` is kept for all."""

    diagnostics: list[Diagnostic] = field(default_factory=list)
    counts: list[int] = field(default_factory=list)
    played: int = 0
    coverage: Coverage | None = None
    own_coverage: Coverage | None = None

    def count(self, severity: str) -> int:
        return sum(found.severity == severity for found in self.diagnostics)

    def passes(self, strict: bool) -> bool:
        return not (self.count("error") or (strict and self.count("warning")))


def validate(name: str, plan: Plan) -> Verdict:
    try:
        if name.endswith(TESTS_SUFFIX):
            return _validate_tests(name)
        return validate_document(load_document(name), plan)
    except RulesError as problem:
        return Verdict(problem.diagnostics)


def _validate_tests(name: str) -> Verdict:
    """`validate *.yaml` meets rule tests too. All but their shape is for `boardwright test`."""
    path = find_game(name)
    game = read_checked(read_source(path), "tests").entries["game"].value
    load_document(text_of(game), path.parent, game.span)
    return Verdict()


def validate_document(document: Document, plan: Plan) -> Verdict:
    try:
        counts = player_counts(document.root) if plan.players is None else [plan.players]
    except RulesError as problem:
        return Verdict([*document.diagnostics, *problem.diagnostics])
    verdict = Verdict([], counts, coverage=Coverage() if plan.coverage else None)
    if plan.playouts and not plan.coverage and (base := _base_files(document)):
        verdict.own_coverage = Coverage(base)
    coverage = verdict.coverage or verdict.own_coverage
    shares = _shared_out(counts, 1 + (forking.spare_cores() if plan.may_fork else 0))
    if len(shares) > 1:
        load_parser()  # once, rather than in each process
    own, *others = (_trials(document, share, plan, coverage) for share in shares)
    with contextlib.ExitStack() as stack:
        work = [own, *(stack.enter_context(forking.ahead(other)) for other in others)]
        verdict.diagnostics = _once_each({c: t.diagnostics for c, t in _stage(work, counts)})
        if not verdict.count("error"):
            _add_play(verdict, (trial for _, trial in _stage(work, counts)))
    if verdict.count("error"):  # a game that fails is not listened to
        verdict.own_coverage = None
    return verdict


def _shared_out(counts: list[int], cores: int) -> list[list[int]]:
    """To and fro, since more players take longer."""
    cores = min(cores, len(counts))
    turns = itertools.cycle([*range(cores), *reversed(range(cores))])
    owners = dict(zip(counts, turns, strict=False))
    return [[count for count in counts if owners[count] == core] for core in range(cores)]


def _stage(work: list[Iterator[_Stage]], counts: list[int]) -> Iterator[tuple[int, _Trial]]:
    """The next trial of each count, in order. This process does its whole share before it waits
    for another's, and waits only if it must."""
    trials, pending = _Stage(), iter(work)
    for count in counts:
        while count not in trials:
            trials |= next(next(pending))
        yield count, trials[count]


def _trials(
    document: Document, counts: list[int], plan: Plan, coverage: Coverage | None
) -> Iterator[_Stage]:
    """What reading finds for each count, and then what playing finds, up to an endless game."""
    games, read, played = {}, _Stage(), _Stage()
    for count in counts:
        try:
            game = Game(CompiledGame(document, count, plan.settings, plan.backend))
        except RulesError as problem:
            read[count] = _Trial(problem.diagnostics)
        else:
            read[count] = _Trial(game.warnings)
            if plan.playouts:
                games[count] = game
    yield read
    heard = Coverage(coverage.base) if coverage else None  # the verdict may not want every count
    for count in counts:
        played[count] = _play(games[count], plan, heard) if count in games else _Trial([])
        if played[count].is_endless:
            break
    yield played


def _play(game: Game, plan: Plan, coverage: Coverage | None) -> _Trial:
    trial = _Trial([])
    for fault in random_faults(game, plan.playouts, plan.seed, plan.max_decisions, coverage):
        trial.played += 1
        if fault:
            trial.diagnostics = without_repeats([*trial.diagnostics, fault])
            if trial.is_endless:
                break
    trial.ran = dict(coverage.rules) if coverage else {}
    return trial


def _add_play(verdict: Verdict, trials: Iterable[_Trial]) -> None:
    faults: list[Diagnostic] = []
    for trial in trials:
        faults += trial.diagnostics
        verdict.played += trial.played
        if coverage := verdict.coverage or verdict.own_coverage:
            coverage.merge(trial.ran)
        if trial.is_endless:
            break
    verdict.diagnostics += without_repeats(faults)


def _base_files(document: Document) -> list[str]:
    """For a variant, the names of the whole game that it extends and of that game's tables."""
    name = document.root.span.source.name
    for path in document.files[1:]:
        if path == real_path(Path(name)):
            try:
                return [name, *map(display_name, load_document(path).files)]
            except RulesError:  # the variant may mend what is wrong with its base
                return [name]
    return []


def _identity(found: Diagnostic) -> tuple[object, ...]:
    """An error's message may hold a number that differs between games and player counts."""
    words = "".join(char for char in found.message if not char.isdigit() and char != "-")
    return found.code, found.file, found.line, found.column, words


def without_repeats(diagnostics: Iterable[Diagnostic]) -> list[Diagnostic]:
    firsts: dict[object, Diagnostic] = {}
    for found in diagnostics:
        firsts.setdefault(_identity(found), found)
    return list(firsts.values())


def _once_each(by_count: dict[int, list[Diagnostic]]) -> list[Diagnostic]:
    """An error that only some player counts have says which."""
    places = {count: set(map(_identity, found)) for count, found in by_count.items()}
    merged = []
    for found in without_repeats(each for some in by_count.values() for each in some):
        counts = [str(count) for count in places if _identity(found) in places[count]]
        if found.severity == "error" and len(counts) < len(places):
            found = replace(
                found, notes=(*found.notes, Note(f"with {' or '.join(counts)} players"))
            )
        merged.append(found)
    return merged
