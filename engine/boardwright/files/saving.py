"""Writes the files that users ask for, and never loses one of theirs."""

from __future__ import annotations

import contextlib
import errno
import itertools
import os
import warnings
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import IO, Any

from boardwright.diagnostics import RulesError, error
from boardwright.files.text import display_name

NO_ROOM = errno.ENOSPC, errno.EDQUOT, errno.EFBIG
_ELSEWHERE = "choose another path"


def is_same_file(a: Path, b: Path) -> bool:
    """Through symbolic and hard links, and whether or not it exists yet."""
    try:
        return os.path.samefile(a, b)
    except OSError:
        return os.path.realpath(a) == os.path.realpath(b)


def check_free(path: Path, force: bool = False, inputs: Iterable[Path] = ()) -> None:
    """Call this before long work, so that a bad path does not waste it. Not even `force` replaces
    one of the `inputs`."""
    if os.path.isdir(path):
        raise error("cannot-write", f"`{path}` is a folder", hint="name a file inside it")
    for read in inputs:
        if is_same_file(path, read):
            alias = f"`{display_name(read)}`, " * (display_name(read) != display_name(path))
            message = f"`{path}` is {alias}a file that the game reads"
            raise error("file-exists", message, hint="choose another name for the output")
    if os.path.lexists(path) and not force:
        hint = "choose another name, or add `--force` to replace it"
        raise error("file-exists", f"`{path}` already exists", hint=hint)
    if not os.path.isdir(path.parent):
        raise error("cannot-write", f"there is no folder `{path.parent}`", hint="make it first")
    if not os.access(path.parent, os.W_OK):
        raise error("cannot-write", f"the folder `{path.parent}` is read-only", hint=_ELSEWHERE)


def free_name(folder: Path, stem: str, suffix: str) -> Path:
    """The first of `stem-1`, `stem-2`… that no file has."""
    paths = (folder / f"{stem}-{number}{suffix}" for number in itertools.count(1))
    return next(path for path in paths if not os.path.lexists(path))


def cannot_write(what: str, problem: OSError) -> RulesError:
    hint = "free some space, or write to another disk" if problem.errno in NO_ROOM else _ELSEWHERE
    return error("cannot-write", f"{what} cannot be written: {problem.strerror}", hint=hint)


class Output:
    """A file that `check_free` has passed. If another has taken its name during the work, both are
    kept, and `path` becomes where this one went."""

    def __init__(self, path: Path, force: bool = False) -> None:
        self.path, self.force = path, force

    @contextlib.contextmanager
    def writing(self, binary: bool = False) -> Iterator[IO[Any]]:
        """The file appears whole or not at all, so a failure leaves any older one as it was."""
        path, target = self.path, Path(os.path.realpath(self.path)) if self.force else self.path
        in_place = self.force and os.path.exists(path) and not os.path.isfile(path)  # as a pipe
        draft = path if in_place else target.with_name(f".{os.urandom(6).hex()}.partial")
        text: dict[str, Any] = {"encoding": "utf-8", "errors": "backslashreplace", "newline": ""}
        try:
            with open(draft, "wb") if binary else open(draft, "w", **text) as file:
                yield file
            if not self.force and os.path.lexists(path):
                self.path = free_name(path.parent, path.stem, path.suffix)
                os.replace(draft, self.path)
                message = f"`{path}` has come to exist, so this is in `{self.path}`"
                warnings.warn(message, stacklevel=3)
            elif not in_place:
                os.replace(draft, target)
        except OSError as problem:
            raise cannot_write(f"`{path}`", problem) from None
        finally:
            if not in_place:
                with contextlib.suppress(OSError):
                    draft.unlink()

    def write(self, data: str | bytes) -> Path:
        with self.writing(isinstance(data, bytes)) as file:
            file.write(data)
        return self.path


def write_text(path: Path, text: str, force: bool = False) -> None:
    """Refuses a name that is taken, so it is for work that costs nothing to do again."""
    check_free(path, force)
    Output(path, force).write(text)
