"""Reads entries and prints screens."""

from __future__ import annotations

import contextlib
import signal
import sys
from collections.abc import Iterable, Iterator
from typing import Any

from rich.text import Text

from boardwright import interrupts
from boardwright.cli import output
from boardwright.display import text

_NARROWEST, _WIDEST = 30, 120
_WIPE = "\x1b[H\x1b[2J\x1b[3J"  # the last code also empties the scrollback


class Terminal:
    def __init__(self) -> None:
        self.console = output.console()
        self.is_typed = bool(sys.stdin and sys.stdin.isatty())
        self.editor: Any = None
        if reconfigure := getattr(sys.stdin, "reconfigure", None):
            with contextlib.suppress(OSError):
                reconfigure(errors="replace")
        if self.is_typed:
            with contextlib.suppress(ImportError):
                import readline  # importing it gives `input` the arrow keys

                self.editor = readline

    @property
    def width(self) -> int:
        return max(_NARROWEST, min(self.console.width, _WIDEST))

    def show(self, lines: Iterable[Text]) -> None:
        trimmed = [line[: len(line.plain.rstrip())] for line in lines]
        self.console.print(Text("\n").join(trimmed), soft_wrap=True)

    def say(self, words: str = "", style: str = "") -> None:
        self.show(text.wrap(text.styled(words, style), self.width))

    def heading(self, words: str) -> None:
        self.show([Text(), *text.heading(words, self.width)])

    def ask(self, prompt: str) -> str:
        """Raises `EOFError` at the end of input."""
        if sys.stdin is None:
            raise EOFError
        entry = input(text.styled(prompt).plain)
        if not self.is_typed:
            output.say(entry)
        return entry.strip()

    def wipe(self) -> None:
        """Leaves nothing to scroll back to, and no entry to call up again."""
        if self.editor:
            self.editor.clear_history()
        if self.console.is_terminal and not self.console.is_dumb_terminal:
            self.console.file.write(_WIPE)
            self.console.file.flush()
        else:
            self.show([Text()] * (2 * self.console.height if self.is_typed else 2))

    @contextlib.contextmanager
    def waiting(self, words: str) -> Iterator[None]:
        """A line that stands only while the work lasts."""
        line = text.styled(words).plain[: self.width // 2]
        is_shown = self.console.is_terminal and not self.console.is_dumb_terminal
        self.console.file.write(line * is_shown)
        self.console.file.flush()
        try:
            yield
        finally:
            self.console.file.write("\r\x1b[K" * is_shown)


@contextlib.contextmanager
def on_being_stopped(handler: Any) -> Iterator[None]:
    """Treats Ctrl-C, a closed window and `kill` alike."""
    numbers = interrupts.catchable()
    handlers = [signal.signal(number, handler) for number in numbers]
    try:
        yield
    finally:
        for number, before in zip(numbers, handlers, strict=True):
            signal.signal(number, before)
