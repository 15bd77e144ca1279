"""The print page: a game's cards at their real size. It shows nothing of any game in play."""

from __future__ import annotations

from pathlib import Path
from typing import Any

from jinja2 import Environment, FileSystemLoader

from boardwright.api import Game, compiled
from boardwright.display.faces import faces_of
from boardwright.language import types as t
from boardwright.runtime.names import plain

_TEMPLATES = Environment(
    loader=FileSystemLoader(Path(__file__).parent / "templates"), autoescape=True
)


def decks(game: Game) -> list[dict[str, Any]]:
    """Every kind with something to print. Those that lie in zones are cards, and come ticked."""
    rules, faces = compiled(game).rules, faces_of(game)
    in_zones = {t.core(variable.type) for variable in rules.variables if variable.is_zone}
    found: list[dict[str, Any]] = []
    for kind in rules.symbols.kinds.values():
        sets = len(rules.symbols.seats) if kind.per_player else 1
        items = [item for item in kind.items.values() if item.copies]
        is_printed = any(faces.face(i)["fields"] or faces.face(i)["text"] for i in items)
        if items and (kind in in_zones or is_printed) and not faces.looks.of(kind).hidden:
            cards = [
                {
                    "face": faces.face(item),
                    "back": faces.back(kind, {f.name: plain(item.printed[f]) for f in kind.back}),
                    "copies": item.copies * sets,
                }
                for item in items
            ]
            count = sum(item.copies * sets for item in items)
            label = faces.looks.label(kind)
            found.append(
                {"label": label, "ticked": kind in in_zones, "count": count, "cards": cards}
            )
    if key := faces.key([card["face"] for deck in found for card in deck["cards"]]):
        card = {"face": key, "back": key, "copies": 1}
        found.append({"label": "Key to the icons", "ticked": True, "count": 1, "cards": [card]})
    return found


def print_page(game: Game, static: str = "/static/", pictures: str = "pictures/") -> str:
    """`static` and `pictures` are where the page's own files and the game's pictures are served."""
    page = _TEMPLATES.get_template("print.html")
    seats = len(game.seats)
    return page.render(
        name=game.name, seats=seats, decks=decks(game), static=static, pictures=pictures
    )
