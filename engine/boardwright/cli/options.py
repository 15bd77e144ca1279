"""The flags that several commands share."""

from __future__ import annotations

from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from boardwright import limits
from boardwright.cli import output

if TYPE_CHECKING:
    from boardwright.api import Game


class Between(click.types.IntParamType):
    """A whole number, whose bounds are named only to someone who passes them."""

    def __init__(self, low: int, high: int) -> None:
        self.range = click.IntRange(low, high)

    def convert(self, value: Any, param: click.Parameter | None, ctx: click.Context | None) -> Any:
        return self.range.convert(value, param, ctx)


FILE = click.Path(path_type=Path, readable=False)  # we word what is wrong with a path ourselves
SEED = Between(0, 2**62 - 1)


def read_settings(
    context: click.Context, parameter: click.Parameter, given: tuple[str, ...]
) -> dict[str, str]:
    settings = {}
    for setting in given:
        name, equals, value = setting.partition("=")
        if not (name.strip() and equals):
            raise click.BadParameter(f"write OPTION=VALUE, not {setting!r}")
        if name.strip() in settings:
            output.warn_of_repeat(f"{parameter.opts[0]} {name.strip()}")
        settings[name.strip()] = value.strip()
    return settings


game = click.argument("name", metavar="GAME")
players = click.option(
    "--players", type=int, metavar="N", help="How many play.  [default: the fewest allowed]"
)
settings = click.option(
    "--set",
    "settings",
    multiple=True,
    metavar="OPTION=VALUE",
    callback=read_settings,
    help="Set an option, or an item's field as Kind.item.field=VALUE. May be repeated.",
)
seed = click.option(
    "--seed", type=SEED, metavar="S", help="Repeats the same deals and picks.  [default: random]"
)
agents = click.option(
    "--agents",
    default="random",
    show_default=True,
    metavar="A,B",
    help="One for each seat, or one for all: random, greedy, mcts, learned, expert, "
    "mcts:iterations=200:c=1.4 or package.module:Class.",
)
backend = click.option(
    "--backend",
    type=click.Choice(["auto", "python", "native"]),
    default="auto",
    show_default=True,
    help="What runs the rules. All give the same games.",
)
max_decisions = click.option(
    "--max-decisions",
    type=Between(1, 2**31 - 1),
    metavar="N",
    help=f"Leave a game unfinished after this many.  [default: {limits.DECISIONS:,}]",
)
story = click.option(
    "--story",
    type=click.Choice(["short", "full", "rules", "none"]),
    default="short",
    show_default=True,
    help="`full` tells every change to the state; `short` leaves that to `log` lines, if any; "
    "`rules` is `full` with the rule behind each line.",
)
force = click.option("--force", is_flag=True, help="Replace an output file that already exists.")
as_json = click.option("--json", "as_json", is_flag=True, help="Print one JSON object.")


def load(name: str, players: int | None, settings: dict[str, str], backend: str = "auto") -> Game:
    """Loads a game, and shows its warnings."""
    from boardwright.api import load

    loaded = load(name, players, settings, backend=backend)
    output.print_diagnostics(loaded.warnings)
    click.get_current_context().meta.get(output.LOADED, []).append(loaded)
    return loaded
