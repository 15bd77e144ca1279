"""What every request passes through: the checks of Host and Origin, and the answer's headers."""

from __future__ import annotations

import ipaddress
import re
from collections.abc import Collection

from starlette.datastructures import Headers, MutableHeaders
from starlette.responses import PlainTextResponse
from starlette.types import ASGIApp, Message, Receive, Scope, Send
from starlette.websockets import WebSocketClose

POLICY = (
    "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self' data:; "
    "connect-src 'self'; frame-src 'self'; base-uri 'none'; form-action 'none'; "
    "frame-ancestors 'none'; require-trusted-types-for 'script'"
)
_HEADERS = {
    "content-security-policy": POLICY,
    "cache-control": "no-store",
    "cross-origin-resource-policy": "same-origin",
    "referrer-policy": "same-origin",  # an address holds its token
    "x-content-type-options": "nosniff",
}
_HOST = re.compile(r"(?:\[([0-9a-f:.]+)\]|([a-z0-9_.-]+))(?::[0-9]{1,5})?")


class Guard:
    """Another site can point a name of its own at this machine, so only known `names` are
    answered. It cannot do that with an address, so any will do if the server `is_open`."""

    def __init__(self, app: ASGIApp, names: Collection[str], is_open: bool) -> None:
        self.app, self.names, self.is_open = app, {name.lower() for name in names}, is_open

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def send_with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                headers = MutableHeaders(scope=message)
                for name, value in _HEADERS.items():
                    headers.setdefault(name, value)
            await send(message)

        answer = self.app
        if scope["type"] != "lifespan" and (fault := self._fault(Headers(scope=scope))):
            answer = PlainTextResponse(fault, 403) if scope["type"] == "http" else WebSocketClose()
        await answer(scope, receive, send_with_headers if scope["type"] == "http" else send)

    def _fault(self, headers: Headers) -> str | None:
        host = ",".join(headers.getlist("host")).lower()
        if not ((parts := _HOST.fullmatch(host)) and self._is_ours(parts[1] or parts[2])):
            return "This server is not known by that name. Its host can add one with --allow-host."
        own = f"http://{host}", f"https://{host}"
        if any(origin.lower() not in own for origin in headers.getlist("origin")):
            return "This server answers only its own pages."
        return None

    def _is_ours(self, name: str) -> bool:
        try:
            return ipaddress.ip_address(name).is_loopback or self.is_open or name in self.names
        except ValueError:
            return name == "localhost" or name in self.names
