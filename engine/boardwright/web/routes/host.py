"""The addresses under the host's key: the start page and the lab."""

from __future__ import annotations

import json
import secrets
from collections.abc import Awaitable, Callable
from dataclasses import asdict
from typing import Any

from starlette.exceptions import HTTPException
from starlette.requests import ClientDisconnect, Request
from starlette.responses import HTMLResponse, Response
from starlette.routing import BaseRoute, Route

from boardwright import limits
from boardwright.agents.settings import BUILT_IN
from boardwright.diagnostics import RulesError, WrongUse
from boardwright.files.text import display_name
from boardwright.web.catalogue import Catalogue, Defaults, described
from boardwright.web.refusals import Refusal
from boardwright.web.routes import pages
from boardwright.web.studies import Order, Studies
from boardwright.web.tables import background
from boardwright.web.tables.lobby import Listing, Lobby
from boardwright.web.tables.plans import Seat, seat_from
from boardwright.web.tables.shelf import Edition, Setup

Handler = Callable[[Request], Awaitable[Response | dict[str, Any]]]
# The report has a policy of its own as well. The sandbox keeps it from the rest of the site.
_REPORT_POLICY = "sandbox allow-scripts; frame-ancestors 'self'"


class HostRoutes:
    def __init__(self, lobby: Lobby, studies: Studies, defaults: Defaults) -> None:
        self.lobby, self.studies, self.defaults = lobby, studies, defaults
        self.catalogue = Catalogue(defaults.game)

    def routes(self) -> list[BaseRoute]:
        handlers: list[tuple[str, str, Handler]] = [
            ("GET", "", self.start_page),
            ("GET", "games", self.games),
            ("POST", "games", self.game),
            ("GET", "games/{game:path}/print", self.cards),
            ("GET", "games/{game:path}/pictures/{name}", self.picture),
            ("GET", "tables", self.tables),
            ("POST", "tables", self.add_table),
            ("DELETE", "tables/{token}", self.remove_table),
            ("GET", "lab", self.lab_page),
            ("GET", "studies", self.list_studies),
            ("POST", "studies", self.begin_study),
            ("POST", "studies/stop", self.stop_study),
            ("GET", "studies/{number:int}/report", self.report),
        ]
        return [
            Route(f"/host/{{key}}/{path}", self._for_host(handler), methods=[method])
            for method, path, handler in handlers
        ]

    def _for_host(self, handler: Handler) -> Callable[[Request], Awaitable[Response]]:
        async def answer(request: Request) -> Response:
            key = request.path_params["key"]
            if not (key.isascii() and secrets.compare_digest(key, self.lobby.folder.key)):
                raise HTTPException(404)
            try:
                result = await handler(request)
                return result if isinstance(result, Response) else _json(result)
            except RulesError as problem:
                refusal = Refusal("failed", "That could not be done.", problem.diagnostics)
            except WrongUse as problem:
                refusal = Refusal("usage", f"{str(problem)[:1].upper()}{str(problem)[1:]}.")
            except Refusal as problem:
                refusal = problem
            except ClientDisconnect:
                return Response(status_code=400)
            return _json(refusal.to_json(for_host=True), 400)

        return answer

    async def start_page(self, request: Request) -> Response:
        return pages.page("start")

    async def lab_page(self, request: Request) -> Response:
        return pages.page("lab")

    async def games(self, request: Request) -> dict[str, Any]:
        return {
            "games": await background.loading(self.catalogue.games),
            "agents": [*BUILT_IN, *self.lobby.own_agents],
            "defaults": asdict(self.defaults) | {"seed": _text(self.defaults.seed)},
        }

    async def game(self, request: Request) -> dict[str, Any]:
        data = await _body(request)
        edition = await self._load(data.get("game"), _number(data, "players", 1, limits.SEATS))
        warnings = [*map(str, edition.warnings)]
        return described(edition.game) | {"seats": edition.seats, "warnings": warnings}

    async def _load(self, name: object, players: int | None = None) -> Edition:
        rules = await self.lobby.shelf.rules(Setup(self.catalogue.checked(name), players))
        return rules.checked()

    async def cards(self, request: Request) -> Response:
        return await pages.cards((await self._load(request.path_params["game"])).game)

    async def picture(self, request: Request) -> Response:
        edition = await self._load(request.path_params["game"])
        return await pages.picture(edition.game, request.path_params["name"])

    async def tables(self, request: Request) -> dict[str, Any]:
        listings = sorted(self.lobby.listings, key=lambda listing: listing.plan.begun)[::-1]
        folder = display_name(self.lobby.folder.path)
        return {"tables": [*map(_summary, listings)], "folder": folder}

    async def add_table(self, request: Request) -> dict[str, Any]:
        data = await _body(request)
        if not isinstance(seats := data.get("seats"), list) or not seats:
            raise WrongUse("say who sits in each seat")
        game = self.catalogue.checked(data.get("game"))
        setup = Setup.of(game, len(seats), _options(data, "options"))
        listing = await self.lobby.add(setup, [*map(seat_from, seats)], _seed(data))
        return listing.plan.paths()

    async def remove_table(self, request: Request) -> dict[str, Any]:
        if found := self.lobby.links.get(request.path_params["token"]):
            await self.lobby.remove(found[0])
        return {}

    async def list_studies(self, request: Request) -> dict[str, Any]:
        return {"studies": [study.to_json() for study in reversed(self.studies.kept)]}

    async def begin_study(self, request: Request) -> dict[str, Any]:
        data = await _body(request)
        if not isinstance(agents := data.get("agents", "random"), str):
            raise WrongUse("name the agents in one text, with commas between seats")
        for agent in agents.split(","):
            Seat("agent", agent=agent.strip()).spec(self.lobby.own_agents)
        order = Order(
            game=self.catalogue.checked(data.get("game")),
            other=self.catalogue.checked(data["other"]) if data.get("other") else None,
            players=_number(data, "players", 1, limits.SEATS),
            options=_options(data, "options"),
            other_options=_options(data, "otherOptions"),
            agents=agents,
            games=_number(data, "games", 1, limits.STUDY_GAMES) or 1000,
            seed=_seed(data),
        )
        return self.studies.begin(order).to_json()

    async def stop_study(self, request: Request) -> dict[str, Any]:
        self.studies.stop()
        return {}

    async def report(self, request: Request) -> Response:
        for study in self.studies.kept:
            if study.number == request.path_params["number"] and study.report:
                return HTMLResponse(study.report, 200, {"content-security-policy": _REPORT_POLICY})
        raise HTTPException(404)


def _json(data: dict[str, Any], status: int = 200) -> Response:
    """In ASCII, which any text can be written in."""
    return Response(json.dumps(data), status, media_type="application/json")


def _summary(listing: Listing) -> dict[str, Any]:
    plan = listing.plan
    return {
        "title": plan.title,
        "begun": plan.begun,
        "record": plan.record,
        "token": plan.host,
        "path": plan.paths()["host"],
        "seats": [{"kind": s.kind, "name": s.name, "agent": s.agent} for s in plan.seats],
    }


async def _body(request: Request) -> dict[str, Any]:
    body = b""
    async for chunk in request.stream():
        if len(body := body + chunk) > limits.MESSAGE_BYTES:
            raise HTTPException(413)
    try:
        data = json.loads(body)
        json.dumps(data, ensure_ascii=False).encode()  # half a character fails here
    except (ValueError, RecursionError):
        data = None
    if not isinstance(data, dict):
        raise WrongUse("send one JSON object")
    return data


def _text(number: int | None) -> str:
    """A browser's numbers are too short for a seed."""
    return "" if number is None else str(number)


def _seed(data: dict[str, Any]) -> int | None:
    return _number(data, "seed", 0, 2**62 - 1)


def _number(data: dict[str, Any], key: str, low: int, high: int) -> int | None:
    if (value := data.get(key)) in (None, ""):
        return None
    digits = str(value).strip()
    if not (digits.isdecimal() and len(digits) < 20 and low <= int(digits) <= high):
        raise WrongUse(f"the {key} must be a whole number from {low} to {high:,}")
    return int(digits)


def _options(data: dict[str, Any], key: str) -> dict[str, str]:
    options = data.get(key) or {}
    if not (isinstance(options, dict) and all(type(value) is str for value in options.values())):
        raise WrongUse("give each option's value as a text")
    return options
