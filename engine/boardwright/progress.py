"""Shows how far long work has come: a bar in a terminal, and a line now and then in a log."""

from __future__ import annotations

import contextlib
import sys
import time
from collections.abc import Callable, Iterator
from contextvars import ContextVar
from functools import partial

_FIRST_LINE_SECONDS = 10.0

Show = Callable[[int, int], None]
Listener = Callable[[str, int, int], None]

_LISTENER: ContextVar[Listener | None] = ContextVar("listener", default=None)


class _Lines:
    """They come less often as the work goes on."""

    def __init__(self, what: str) -> None:
        self.what, self.began, self.due = what, time.monotonic(), _FIRST_LINE_SECONDS

    def show(self, done: int, total: int) -> None:
        if (spent := time.monotonic() - self.began) >= self.due and 0 < done < total:
            minutes, seconds = divmod(round(spent * (total / done - 1)), 60)
            left = f"{minutes // 60}:{minutes % 60:02}:{seconds:02}"
            if sys.stderr:
                print(f"{done:,} of {total:,} {self.what}, {left} left", file=sys.stderr)
            self.due = spent + max(_FIRST_LINE_SECONDS, spent / 4)


@contextlib.contextmanager
def sent_to(listener: Listener) -> Iterator[None]:
    """Inside this block, a front end of another kind is told what would have been shown."""
    token = _LISTENER.set(listener)
    try:
        yield
    finally:
        _LISTENER.reset(token)


@contextlib.contextmanager
def showing(what: str) -> Iterator[Show]:
    """Gives a function to tell how many are done, and of how many. Until then, nothing shows."""
    if listener := _LISTENER.get():
        yield partial(listener, what)
        return
    if not (sys.stderr and sys.stderr.isatty()):
        yield _Lines(what).show
        return
    from rich import console, progress

    bar = progress.Progress(
        progress.BarColumn(bar_width=30),
        progress.TextColumn("{task.completed:,} of {task.total:,} " + what + ","),
        progress.TimeRemainingColumn(),
        progress.TextColumn("left"),
        console=console.Console(stderr=True, markup=False, emoji=False, highlight=False),
        transient=True,
        redirect_stdout=False,
        refresh_per_second=4,
    )
    with contextlib.ExitStack() as stack:

        def show(done: int, total: int) -> None:
            if not bar.task_ids:
                stack.enter_context(bar).add_task("", total=total)
            bar.update(bar.task_ids[0], completed=done, total=total)

        yield show
