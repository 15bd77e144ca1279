"""Runs one study for the lab page. Each line that it prints has news of it, in JSON."""

from __future__ import annotations

import contextlib
import json
import os
import signal
import sys
import threading
import time
from collections.abc import Callable

from boardwright import interrupts, progress
from boardwright.api import load
from boardwright.diagnostics import RulesError, WrongUse
from boardwright.lab.analysis.differences import read_comparison
from boardwright.lab.analysis.simulation import read_simulation
from boardwright.lab.report.page import to_html
from boardwright.lab.run.experiment import Chunk
from boardwright.lab.run.running import make_experiment, play
from boardwright.lab.run.strength import ready
from boardwright.web.studies import Order

_SECONDS_BETWEEN_NEWS = 0.1


def conduct(order: Order, backend: str, tell: Callable[..., None]) -> None:
    last, played = 0.0, 0

    def show(what: str, done: int, total: int) -> None:
        nonlocal last
        if done in (0, total) or time.monotonic() - last > _SECONDS_BETWEEN_NEWS:
            last = time.monotonic()
            tell(what=what, done=done, total=total)

    def on_chunk(chunk: Chunk) -> None:
        nonlocal played
        show("games", played := played + int(chunk.totals.tallies[0].games), order.games)

    games = [load(order.game, order.players, order.options, backend=backend)]
    if order.other:
        options = order.options | order.other_options
        games.append(load(order.other, order.players, options, backend=backend))
    experiment = make_experiment(games, order.games, order.agents, order.seed, None, False)
    with progress.sent_to(show):
        experiment = ready(experiment, None, None)
        show("games", 0, order.games)
        run = play(experiment, None, None, on_chunk)
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    if run.failure:
        tell(problems=[*map(str, run.failure.diagnostics)])
    if count := run.totals.tallies[0].games:
        result = read_comparison(run) if order.other else read_simulation(run)
        tell(done=count, report=to_html(result))


def main() -> None:
    # A user's agent may print, and the news must not be mixed with that.
    news = os.fdopen(os.dup(sys.stdout.fileno()), "w")
    os.dup2(sys.stderr.fileno(), sys.stdout.fileno())

    def tell(**fields: object) -> None:
        with contextlib.suppress(OSError):  # the server has gone
            print(json.dumps(fields), file=news, flush=True)

    def stop_when_asked() -> None:
        os.read(sys.stdin.fileno(), 1)
        interrupts.send(signal.SIGINT)

    signal.signal(signal.SIGINT, signal.default_int_handler)  # the server may have it ignored
    interrupts.heed()
    order, backend = json.loads(sys.argv[1])
    try:
        threading.Thread(target=stop_when_asked, daemon=True).start()
        conduct(Order(**order), backend, tell)
    except RulesError as problem:
        tell(problems=[*map(str, problem.diagnostics)])
    except WrongUse as problem:
        tell(problems=[str(problem)])
    except KeyboardInterrupt:
        tell(problems=["The study was stopped before any game was played."])


if __name__ == "__main__":
    main()
