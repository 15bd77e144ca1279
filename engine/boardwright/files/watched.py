"""Notes the files that some work reads, and waits until one of them changes."""

from __future__ import annotations

import contextlib
import os
from collections.abc import Iterator
from contextvars import ContextVar
from pathlib import Path

_QUIET_MILLISECONDS = 15  # an editor saves in several steps
_LOOK_MILLISECONDS = 250


class Watched:
    """Each stamp is from before the file was read, so an edit during the work counts too."""

    def __init__(self) -> None:
        self.stamps: dict[Path, object] = {}

    def changed(self) -> list[Path]:
        return [path for path, stamp in self.stamps.items() if _stamp(path) != stamp]

    def wait(self) -> list[Path]:
        """Folders are watched, since saving often replaces a file. Looking now and then as well
        covers those that send no events, or do not exist yet."""
        from watchfiles import watch

        while not (found := self.changed()):
            both = (p for path in self.stamps for p in (path, Path(os.path.realpath(path))))
            folders = {next(filter(os.path.isdir, path.parents)) for path in both}
            with contextlib.suppress(FileNotFoundError):  # a folder has just gone
                for _ in watch(
                    *folders,
                    watch_filter=None,
                    step=_QUIET_MILLISECONDS,
                    debounce=_LOOK_MILLISECONDS,
                    rust_timeout=_LOOK_MILLISECONDS,
                    yield_on_timeout=True,
                    recursive=False,
                    ignore_permission_denied=True,
                ):
                    if self.changed():
                        break
        return found


_RECORDING: ContextVar[Watched | None] = ContextVar("recording", default=None)


def _stamp(path: Path) -> object:
    try:
        if "*" in path.name:
            return sorted(path.parent.glob(path.name))
        found = path.stat()
    except (OSError, ValueError):
        return None
    return found.st_mtime_ns, found.st_size, found.st_ino


def note(path: Path) -> None:
    """A name with `*` stands for the list of such files in a folder."""
    if (files := _RECORDING.get()) and "\0" not in str(path):
        whole = Path(os.path.abspath(path))
        files.stamps.setdefault(whole, _stamp(whole))


@contextlib.contextmanager
def recording() -> Iterator[Watched]:
    token = _RECORDING.set(files := Watched())
    try:
        yield files
    finally:
        _RECORDING.reset(token)
