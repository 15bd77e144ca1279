"""All the tables of a server. One that nobody is at rests in its file until a link is opened."""

from __future__ import annotations

import asyncio
import contextlib
import hashlib
import secrets
import time
import warnings
from collections.abc import Collection
from dataclasses import dataclass, field

from boardwright import limits
from boardwright.api import State, compiled
from boardwright.diagnostics import RulesError, error
from boardwright.files import saving
from boardwright.files.text import display_name
from boardwright.runtime.records import seat_of
from boardwright.session.match import Match
from boardwright.session.seats import HUMAN
from boardwright.web.refusals import Refusal
from boardwright.web.tables import background, reloading
from boardwright.web.tables.folder import Folder, keep_record
from boardwright.web.tables.journals import Journal
from boardwright.web.tables.plans import Link, Plan, Seat
from boardwright.web.tables.shelf import Edition, Rules, Setup, Shelf
from boardwright.web.tables.table import Table
from boardwright.web.tables.thinking import Thinkers, check_agents

_LOOK_SECONDS = 0.25
_QUIET_SECONDS = 0.05  # an editor saves in several steps
_REST_SECONDS = 300


@dataclass(eq=False)
class Listing:
    plan: Plan
    journal: Journal
    table: Table | None = None
    opening: asyncio.Lock = field(default_factory=asyncio.Lock)


class Lobby:
    """`own_agents` are the user's, which may be seated since the command line named them."""

    def __init__(self, folder: Folder, own_agents: Collection[str], backend: str) -> None:
        self.folder, self.own_agents = folder, own_agents
        self.shelf, self.thinkers = Shelf(), Thinkers(backend)
        self.listings: list[Listing] = []
        self.links: dict[str, tuple[Listing, Link]] = {}
        for journal in folder.journals():
            try:
                plan = journal.plan()
            except RulesError as problem:
                warnings.warn(problem.diagnostics[0].message, stacklevel=2)
                continue
            if found := self.links.get(plan.host):
                old, new = map(display_name, (journal.path, found[0].journal.path))
                warnings.warn(f"`{old}` is left alone, as an older copy of `{new}`", stacklevel=2)
            else:
                self._list(Listing(plan, journal))

    def _list(self, listing: Listing) -> None:
        self.listings.append(listing)
        self.links |= {link.token: (listing, link) for link in listing.plan.links()}

    async def add(self, setup: Setup, seats: list[Seat], seed: int | None) -> Listing:
        """Raises `RulesError` or `WrongUse` if no such game can be played."""
        rules = await self.shelf.rules(setup)
        edition = rules.checked()
        # A seed of the usual length could be found by trying them all against one's own hand.
        seed = secrets.randbits(62) if seed is None else seed
        state = await background.aside(edition.game.new_state, seed)
        return await self._seat(rules, edition, state, Plan(edition.game.name, seats))

    async def take_up(self, saved: Match) -> Listing:
        """A game from a record, whose rules may no longer be those of its files. The same record
        leads to the same table again, with any moves that have been made there."""
        source = hashlib.sha256(saved.record().encode()).hexdigest()[:16]
        for listing in self.listings:
            if listing.plan.source == source:
                return listing
        seats = [
            Seat("screen") if spec.name == HUMAN else Seat("agent", agent=spec.name)
            for spec in saved.specs
        ]
        game, plan = compiled(saved.state.game), Plan(saved.state.game.name, seats, source=source)
        rules = await self.shelf.rules(
            Setup.of(game.document.reference, game.players, game.settings)
        )
        return await self._seat(rules, Edition(saved.state.game), saved.state, plan)

    async def _seat(self, rules: Rules, edition: Edition, state: State, plan: Plan) -> Listing:
        match = Match(state, [seat.spec(self.own_agents) for seat in plan.seats])
        await background.aside(check_agents, state.game, match.specs)
        self._make_room()
        journal = self.folder.new_journal(rules.setup.reference)
        table = Table(plan, journal, rules, edition, match, [0] * len(plan.seats), self.thinkers)
        table.begin()
        if problems := table.problems.get("saving"):
            table.close("")
            raise RulesError(*problems)
        self._list(listing := Listing(plan, journal, table))
        return listing

    def _make_room(self) -> None:
        """The oldest finished table gives way. Its record stays."""
        if len(self.listings) >= limits.TABLES:
            done = [
                x for x in self.listings if x.plan.record and not (x.table and x.table.visitors)
            ]
            if not done:
                message = f"A server keeps at most {limits.TABLES} tables. Remove one first."
                raise Refusal("too-many-tables", message)
            self._forget(min(done, key=lambda listing: listing.plan.begun))

    async def open(self, listing: Listing) -> Table:
        async with listing.opening:
            if listing not in self.listings:
                raise Refusal("removed", "The host has removed this table.")
            if not listing.table:
                listing.table = await self._reopen(listing.plan, listing.journal)
            listing.table.last_visited = time.monotonic()
            return listing.table

    async def _reopen(self, plan: Plan, journal: Journal) -> Table:
        record, numbers = await background.aside(journal.game, len(plan.seats))
        setup = Setup.of(record.data["game"], len(plan.seats), record.data["options"])
        rules = await self.shelf.rules(setup)
        is_over = bool(plan.record)
        edition, state = await background.loading(reloading.reopened, record, rules, is_over)
        match = Match(state, [seat.spec(self.own_agents) for seat in plan.seats])
        table = Table(plan, journal, rules, edition, match, numbers, self.thinkers)
        if rules.problems and not is_over:
            table.problems["rules"] = rules.problems
        elif edition is not rules.edition and not is_over:
            table.keeps_old_rules = True
        table.begin()
        if plan.stop and reloading.have_changed(rules, record):  # the edit may have been undone
            await reloading.reload(table, rules)
        return table

    async def remove(self, listing: Listing) -> None:
        """A game that has begun is kept as a record."""
        async with listing.opening:
            if listing not in self.listings:
                return
            if not listing.plan.record:
                _keep_the_moves(listing)
            self._forget(listing)

    def _forget(self, listing: Listing) -> None:
        try:
            listing.journal.path.unlink(missing_ok=True)
        except OSError as problem:
            message = (
                f"`{display_name(listing.journal.path)}` cannot be removed: {problem.strerror}"
            )
            raise error("cannot-write", message, hint="check the folder's permissions") from None
        if listing.table:
            listing.table.close("The host has removed this table.")
        self.listings.remove(listing)
        for link in listing.plan.links():
            self.links.pop(link.token, None)

    async def keep_watch(self) -> None:
        """Reloads the tables whose rules have been saved, and puts deserted ones to rest."""
        while True:
            await asyncio.sleep(_LOOK_SECONDS)
            for listing in self.listings:
                if (table := listing.table) and _is_deserted(table):
                    table.close("")
                    listing.table = None
                elif table and "saving" in table.problems:
                    table.save_again()
            tables = [listing.table for listing in self.listings if listing.table]
            for old in {table.rules for table in tables}:
                if await background.aside(old.files.changed):
                    await asyncio.sleep(_QUIET_SECONDS)
                    new = await self.shelf.rules(old.setup)
                    for table in tables:
                        if table.rules is old:
                            await reloading.reload(table, new)

    def close(self) -> None:
        for listing in self.listings:
            if listing.table:
                listing.table.close("")
        self.thinkers.close()


def _is_deserted(table: Table) -> bool:
    is_needed = table.visitors or table.lock.locked() or "saving" in table.problems
    return not is_needed and time.monotonic() - table.last_visited > _REST_SECONDS


def _keep_the_moves(listing: Listing) -> None:
    journal = listing.journal
    try:
        if listing.table:
            text, steps = listing.table.match.record(), listing.table.steps
        else:
            record, _ = journal.game(len(listing.plan.seats))
            text, steps = record.source.text, record.data["steps"]
    except RulesError:  # someone may yet mend it by hand
        with contextlib.suppress(OSError):
            journal.path.rename(
                saving.free_name(journal.path.parent, journal.path.stem, ".damaged")
            )
        return
    if any(seat_of(step) is not None for step in steps):
        keep_record(journal, text)
