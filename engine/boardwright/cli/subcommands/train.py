"""`boardwright train`"""

from __future__ import annotations

import shlex
import time
from pathlib import Path
from typing import TYPE_CHECKING

import click

from boardwright import limits, progress
from boardwright.cli import options, output, outputs
from boardwright.files import saving

if TYPE_CHECKING:
    from boardwright.agents.curve import Point

_BAR = 24  # characters


@click.command("train")
@options.game
@click.option("--out", type=options.FILE, required=True, metavar="FILE", help="The policy's file.")
@click.option(
    "--games",
    type=options.Between(1, limits.TRAINING_GAMES),
    metavar="N",
    help="How many games of self-play.  [default: as many as `learned` takes]",
)
@click.option(
    "--from",
    "start",
    type=options.FILE,
    metavar="FILE",
    help="Go on from this policy, which may be for a base or a variant of the game.",
)
@options.players
@options.settings
@click.option(
    "--seed",
    type=options.SEED,
    default=0,
    show_default=True,
    metavar="S",
    help="Another seed trains another policy.",
)
@click.option(
    "--jobs",
    type=options.Between(1, 1024),
    metavar="J",
    help="How many cores to use. Any number gives the same policy.  [default: all]",
)
@options.backend
@options.force
@options.as_json
def command(
    name: str,
    out: Path,
    games: int | None,
    start: Path | None,
    players: int | None,
    settings: dict[str, str],
    seed: int,
    jobs: int | None,
    backend: str,
    force: bool,
    as_json: bool,
) -> None:
    """Teach a policy the game by self-play, save it, and show how it learned."""
    from boardwright.agents.curve import learning_curve, plan_training, train_in_stages
    from boardwright.api import compiled

    game = compiled(options.load(name, players, settings, backend))
    outputs.check(out, force, "JSON", outputs.read_by([game.document]))
    stages, first = plan_training(game, games, seed, str(start) if start else None)
    began = time.perf_counter()
    with progress.showing("games of training") as show:
        policies, played = train_in_stages(stages, first, jobs, show)
    seconds = time.perf_counter() - began
    out = saving.Output(out, force).write(policies[-1].to_bytes())
    curve = learning_curve(game, policies)
    if as_json:
        points = [point._asdict() for point in curve]
        output.print_json({"path": str(out), "games": played, "seconds": seconds, "curve": points})
        return
    heading = f"{game.rules.name} for {game.players}: {played:,} games in {seconds:.1f} s"
    output.say(heading, bold=True)
    _print_curve(curve)
    output.say(f"Wrote {out}. Play it with --agents {shlex.quote(f'learned:file={out}')}")


def _print_curve(curve: list[Point]) -> None:
    """The bar follows the wins against the finished policy, or the table's wins, or the score."""
    heights = [
        next(x for x in (p.against_last, p.table_wins, p.score) if x is not None) for p in curve
    ]
    low, high = min(0, *heights), max(heights)
    rows = [
        [
            f"{point.games:,}",
            f"{point.score:.1f}",
            *(f"{wins:.0%}" for wins in point[2:] if wins is not None),
            ("#" * round(_BAR * (height - low) / (high - low or 1))).ljust(_BAR, "."),
        ]
        for point, height in zip(curve, heights, strict=True)
    ]
    named = zip(("Beats greedy", "Beats the last", "Table wins"), curve[0][2:], strict=True)
    rates = [name for name, rate in named if rate is not None]
    output.print_table(["Games", "Score", *rates, ""], rows, left=0)
