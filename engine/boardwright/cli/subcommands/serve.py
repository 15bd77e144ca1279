"""`boardwright serve`"""

from __future__ import annotations

import contextlib
import os
import threading
import webbrowser
from pathlib import Path

import click

from boardwright.cli import options, output


@click.command("serve")
@click.argument("name", metavar="[GAME]", required=False)
@click.option(
    "--host",
    default="127.0.0.1",
    show_default=True,
    metavar="H",
    help="The address to listen on. 0.0.0.0 lets others on your network in.",
)
@click.option(
    "--port",
    type=options.Between(0, 65535),
    metavar="P",
    help="0 takes a free one.  [default: the one last used here, or 8765]",
)
@click.option("--no-browser", is_flag=True, help="Print the address, and open nothing.")
@click.option(
    "--allow-host",
    "more_names",
    multiple=True,
    metavar="NAME",
    help="Also answer to this name, such as a tunnel's. As https://NAME, it also starts the links.",
)
@click.option(
    "--saves",
    type=options.FILE,
    metavar="FOLDER",
    help="Where tables and finished games are kept.  [default: boardwright-tables]",
)
@options.players
@options.settings
@options.seed
@click.option(
    "--agents",
    metavar="A,B",
    help="One for each seat, or one for all: human, or any agent that `run` takes. "
    "An agent of your own can be seated only if it is named here.",
)
@options.backend
@options.as_json
def command(
    name: str | None,
    host: str,
    port: int | None,
    no_browser: bool,
    more_names: tuple[str, ...],
    saves: Path | None,
    players: int | None,
    settings: dict[str, str],
    seed: int | None,
    agents: str | None,
    backend: str,
    as_json: bool,
) -> None:
    """Play in the browser, against agents or with friends.

    The start page opens with GAME and the flags filled in. GAME may also be a record or a save.
    """
    from boardwright.agents.specs import agent_spec, per_seat
    from boardwright.api import compiled
    from boardwright.files.text import display_name
    from boardwright.session.saves import resumed
    from boardwright.session.seats import HUMAN
    from boardwright.web.addresses import address_of, listen
    from boardwright.web.app import Launch, serve
    from boardwright.web.catalogue import Defaults
    from boardwright.web.tables.folder import open_folder

    if not host.strip():  # which would mean every address
        raise click.UsageError("--host needs an address, such as 127.0.0.1")
    seats = [each.strip() for each in agents.split(",")] if agents else []
    seats = [each if each == HUMAN else agent_spec(each).name for each in seats]
    saved = None
    if name and name.lower().endswith(".json"):
        if settings or players is not None or seed is not None:
            raise click.UsageError("a record holds its players, options and seed: omit them")
        saved, name = resumed(Path(name), agents, "python", None), None
    elif name:
        game = options.load(name, players or (len(seats) if seats[1:] else None), settings)
        name, players = compiled(game).document.reference, game.players
        seats = [*map(str, per_seat(seats, players))] if seats else []
    elif settings or players is not None:
        raise click.UsageError("--players and --set are for a GAME: name one")

    def announce(url: str) -> None:
        if as_json:
            output.print_json({"url": url})
        else:
            output.say(url)
            output.note(f"Games are kept in {display_name(folder.path)}{os.sep}. Ctrl-C stops.")
        if address.shared:
            output.note(f"Links for others start with {address.shared}")
        if not no_browser:  # some browsers do not return until they are closed
            threading.Thread(target=webbrowser.open, args=[url], daemon=True).start()

    with (
        contextlib.closing(open_folder(saves)) as folder,
        listen(host, port, folder.port) as listener,
    ):
        bound, port = listener.getsockname()[:2]
        folder.remember(port)
        address = address_of(host, bound, port, more_names)
        defaults = Defaults(name, players, settings, seats, seed)
        serve(Launch(folder, address, defaults, backend, saved), listener, announce)
