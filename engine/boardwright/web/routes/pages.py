"""Pages and pictures, as both the host's and a table's addresses give them."""

from __future__ import annotations

from functools import cache
from pathlib import Path
from typing import Any

import jinja2
from starlette.exceptions import HTTPException
from starlette.responses import HTMLResponse, Response

from boardwright.api import Game
from boardwright.display.looks import looks_of
from boardwright.web.printing import print_page
from boardwright.web.tables import background

HOME = Path(__file__).parents[1]
_TYPES = {
    ".gif": "image/gif",
    ".jpeg": "image/jpeg",
    ".jpg": "image/jpeg",
    ".png": "image/png",
    ".svg": "image/svg+xml",
    ".webp": "image/webp",
}
_PICTURE_HEADERS = {
    # An SVG file can hold scripts, which would run if its address were opened by itself.
    "content-security-policy": "sandbox; default-src 'none'; style-src 'unsafe-inline'; "
    "img-src data:",
    "cache-control": "private, max-age=3600",
}


@cache
def _templates() -> jinja2.Environment:
    loader = jinja2.FileSystemLoader(HOME / "templates")
    return jinja2.Environment(loader=loader, autoescape=True, undefined=jinja2.StrictUndefined)


def page(name: str, status: int = 200, **values: Any) -> Response:
    return HTMLResponse(_templates().get_template(f"{name}.html").render(values), status)


async def cards(game: Game) -> Response:
    return HTMLResponse(await background.aside(print_page, game, "/static/", "pictures/"))


async def picture(game: Game, name: str) -> Response:
    """A name is looked up among those that the rules give, and is never part of a path."""
    try:
        path = looks_of(game).pictures[name]
        if path.resolve() != path:  # it has become a link since the rules were read
            raise KeyError(name)
        kind, content = _TYPES[path.suffix.lower()], await background.aside(path.read_bytes)
    except (KeyError, OSError):
        raise HTTPException(404) from None
    return Response(content, media_type=kind, headers=_PICTURE_HEADERS)
