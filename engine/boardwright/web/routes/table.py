"""The addresses under a table's link."""

from __future__ import annotations

import asyncio
import contextlib
import io
import time
import weakref

import segno
from starlette.exceptions import HTTPException
from starlette.requests import HTTPConnection, Request
from starlette.responses import Response
from starlette.routing import BaseRoute, Route, WebSocketRoute
from starlette.websockets import WebSocket, WebSocketDisconnect

from boardwright import limits
from boardwright.diagnostics import RulesError, WrongUse
from boardwright.web.refusals import Refusal, explained
from boardwright.web.routes import pages
from boardwright.web.tables.lobby import Listing, Lobby
from boardwright.web.tables.messages import Listener
from boardwright.web.tables.plans import Link
from boardwright.web.tables.table import Table
from boardwright.web.tables.visitors import Visitor


class Allowance:
    """Holds back messages that come too fast, and so loses none."""

    def __init__(self) -> None:
        self.due = 0.0

    async def wait(self) -> None:
        now, each = time.monotonic(), 1 / limits.MESSAGES_A_SECOND
        self.due = max(self.due, now - limits.MESSAGES_AT_ONCE * each) + each
        await asyncio.sleep(max(0, self.due - now))


class TableRoutes:
    """`address` starts the links that the host hands out, if the page's own would not do."""

    def __init__(self, lobby: Lobby, address: str) -> None:
        self.lobby, self.address = lobby, address
        self._allowances = weakref.WeakKeyDictionary[Link, Allowance]()

    def routes(self) -> list[BaseRoute]:
        return [
            Route("/table/{token}/", self.page),
            Route("/table/{token}/print", self.cards),
            Route("/table/{token}/pictures/{name}", self.picture),
            Route("/table/{token}/record", self.record),
            Route("/table/{token}/code.svg", self.code),
            WebSocketRoute("/table/{token}/socket", self.socket),
        ]

    def _find(self, request: HTTPConnection) -> tuple[Listing, Link]:
        if not (found := self.lobby.links.get(request.path_params["token"])):
            raise HTTPException(404)
        return found

    async def _table(self, request: Request) -> Table:
        try:
            return await self.lobby.open(self._find(request)[0])
        except (RulesError, WrongUse, Refusal):
            raise HTTPException(404) from None

    async def page(self, request: Request) -> Response:
        listing, link = self._find(request)
        home = f"/host/{self.lobby.folder.key}/" if link.is_host else ""
        address = self.address if link.is_host else ""
        return pages.page("table", title=listing.plan.title, home=home, address=address)

    async def cards(self, request: Request) -> Response:
        return await pages.cards((await self._table(request)).edition.game)

    async def picture(self, request: Request) -> Response:
        game = (await self._table(request)).edition.game
        return await pages.picture(game, request.path_params["name"])

    async def record(self, request: Request) -> Response:
        """For the host alone, since some secrets outlast the game."""
        if not self._find(request)[1].is_host:
            raise HTTPException(404)
        record = (await self._table(request)).match.record()
        headers = {"content-disposition": 'attachment; filename="game.json"'}
        return Response(record, media_type="application/json", headers=headers)

    async def code(self, request: Request) -> Response:
        """The link as a QR code, for a phone's camera."""
        start = self.address or str(request.base_url).rstrip("/")
        link, picture = f"{start}/table/{self._find(request)[1].token}/", io.BytesIO()
        segno.make_qr(link).save(picture, kind="svg", light="white", omitsize=True)
        return Response(picture.getvalue(), media_type="image/svg+xml")

    async def socket(self, socket: WebSocket) -> None:
        if not (found := self.lobby.links.get(socket.path_params["token"])):
            return await socket.close()
        listing, link = found
        allowance = self._allowances.setdefault(link, Allowance())
        with contextlib.suppress(WebSocketDisconnect):
            await allowance.wait()
            await socket.accept()
            try:
                table = await self._enter(listing, link)
            except Refusal as refusal:
                await socket.send_json(refusal.to_json(link.is_host) | {"type": "closed"})
                return await socket.close()
            await _converse(socket, Visitor(table, link), allowance)

    async def _enter(self, listing: Listing, link: Link) -> Table:
        try:
            table = await self.lobby.open(listing)
        except Refusal:
            raise
        except Exception as problem:
            raise Refusal("failed", "This table cannot be opened.", explained(problem)) from None
        if sum(visitor.link == link for visitor in table.visitors) >= limits.BROWSERS_A_LINK:
            message = f"This link is open in {limits.BROWSERS_A_LINK} places already."
            raise Refusal("too-many-browsers", f"{message} Close one, and load this page again.")
        return table


async def _converse(socket: WebSocket, visitor: Visitor, allowance: Allowance) -> None:
    table, listener = visitor.table, Listener(visitor)
    speaking = asyncio.create_task(_speak(socket, visitor))
    try:
        table.visitors.append(visitor)
        if visitor.link.is_host:
            table.wake_agent()
        table.show()
        while (message := await socket.receive())["type"] == "websocket.receive":
            await allowance.wait()
            await listener.hear(message.get("text"))
    finally:
        speaking.cancel()
        listener.close()
        if visitor in table.visitors:
            table.visitors.remove(visitor)
            table.last_visited = time.monotonic()
            table.show()


async def _speak(socket: WebSocket, visitor: Visitor) -> None:
    with contextlib.suppress(WebSocketDisconnect, RuntimeError):  # the browser has gone
        while (text := await visitor.outbox.get()) is not None:
            await socket.send_text(text)
        await socket.close()
