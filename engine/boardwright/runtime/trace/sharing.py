"""Lets a long line of scripted steps write one story. Each would else copy and keep all that came
before it, which takes time and memory by the square of a game's length."""

from __future__ import annotations

import contextlib
from collections.abc import Iterator

from boardwright.runtime.trace.history import History
from boardwright.runtime.trace.story import Story


class _Uncopied(Story):
    def copy(self) -> Story:
        return self


class SharedStory:
    """For positions that nobody else holds. `holder` is the last step that was replayed."""

    def __init__(self) -> None:
        self.holder: History | None = None

    @contextlib.contextmanager
    def lent(self, last: History | None, goes_on: bool) -> Iterator[None]:
        """For the step after `last`. Only if the line `goes_on` does it write in place."""
        if last and last.replayed:
            self._forget()
            self.holder = last
        if self.holder and (replayed := self.holder.replayed):
            story = (_Uncopied if goes_on else Story)(**vars(replayed.story))
            self.holder.replayed = replayed._replace(story=story)
        try:
            yield
        except BaseException:
            self._forget()
            raise

    def _forget(self) -> None:
        """It can be told again from the start."""
        if self.holder:
            self.holder.replayed = None
