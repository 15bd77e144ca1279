"""The whole site, and the server that runs it."""

from __future__ import annotations

import asyncio
import contextlib
import socket
from collections.abc import Callable
from dataclasses import dataclass

import uvicorn
from starlette.applications import Starlette
from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Mount, Route
from starlette.staticfiles import StaticFiles
from starlette.types import ASGIApp, Receive, Scope, Send
from starlette.websockets import WebSocketClose

from boardwright import limits
from boardwright.session.match import Match
from boardwright.session.saves import can_be_stored
from boardwright.web.addresses import Address
from boardwright.web.catalogue import Defaults
from boardwright.web.guards import Guard
from boardwright.web.routes import pages
from boardwright.web.routes.host import HostRoutes
from boardwright.web.routes.table import TableRoutes
from boardwright.web.studies import Studies
from boardwright.web.tables.folder import Folder
from boardwright.web.tables.lobby import Lobby


@dataclass(frozen=True)
class Launch:
    """`saved` is a game from a record, to be opened in place of the start page."""

    folder: Folder
    address: Address
    defaults: Defaults
    backend: str = "auto"
    saved: Match | None = None


class _Assets(StaticFiles):
    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        answer = super().__call__ if scope["type"] == "http" else WebSocketClose()
        await answer(scope, receive, send)

    async def get_response(self, path: str, scope: Scope) -> Response:
        response = await super().get_response(path, scope)
        response.headers["cache-control"] = "no-cache"  # kept, but asked after each time
        if path.endswith(".js"):  # Windows may have another type on record
            response.headers["content-type"] = "text/javascript; charset=utf-8"
        return response


async def _front_door(request: Request) -> Response:
    return pages.page("lost", is_wrong=False)


async def _wrong_link(request: Request, problem: Exception) -> Response:
    return pages.page("lost", 404, is_wrong=True)


def site(launch: Launch, lobby: Lobby, studies: Studies) -> ASGIApp:
    routes = [
        Route("/", _front_door),
        Mount("/static", _Assets(directory=pages.HOME / "static")),
        *TableRoutes(lobby, launch.address.shared).routes(),
        *HostRoutes(lobby, studies, launch.defaults).routes(),
    ]
    app = Starlette(routes=routes, exception_handlers={404: _wrong_link})
    return Guard(app, launch.address.names, launch.address.is_open)


def serve(launch: Launch, listener: socket.socket, announce: Callable[[str], None]) -> None:
    """Until it is interrupted. `announce` is told the host's address, once that can be opened."""
    asyncio.run(_serve(launch, listener, announce))


async def _serve(launch: Launch, listener: socket.socket, announce: Callable[[str], None]) -> None:
    own_agents = [name for name in launch.defaults.agents if not can_be_stored(name)]
    lobby, studies = Lobby(launch.folder, own_agents, launch.backend), Studies(launch.backend)
    config = uvicorn.Config(
        site(launch, lobby, studies),
        ws="websockets-sansio",
        ws_max_size=limits.MESSAGE_BYTES,
        ws_per_message_deflate=False,  # it costs more time and memory than it saves
        limit_concurrency=limits.CONNECTIONS,
        lifespan="off",
        log_level="error",
        access_log=False,  # addresses hold tokens
        proxy_headers=False,
        server_header=False,
        timeout_graceful_shutdown=2,
    )
    watch = asyncio.create_task(lobby.keep_watch())
    with contextlib.closing(lobby):
        path = f"/host/{launch.folder.key}/"
        if launch.saved:
            path = (await lobby.take_up(launch.saved)).plan.paths()["host"]
        announce(launch.address.own + path)
        try:
            await uvicorn.Server(config).serve([listener])
        finally:
            watch.cancel()
            await studies.close()
