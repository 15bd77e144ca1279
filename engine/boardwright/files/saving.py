"""Writes the files that users ask for, and never loses one of theirs."""

from __future__ import annotations

import contextlib
import os
from collections.abc import Iterator
from pathlib import Path
from typing import IO, Any

from boardwright.diagnostics import RulesError, error


def check_free(path: Path, force: bool = False) -> None:
    """Call this before long work, so that a bad path does not waste it."""
    if os.path.isdir(path):
        raise error("cannot-write", f"`{path}` is a folder", hint="name a file inside it")
    if os.path.lexists(path) and not force:
        hint = "choose another name, or add `--force` to replace it"
        raise error("file-exists", f"`{path}` already exists", hint=hint)
    if not os.path.isdir(path.parent):
        raise error("cannot-write", f"there is no folder `{path.parent}`", hint="make it first")
    if not os.access(path.parent, os.W_OK):
        raise _cannot_write(path, "the folder is read-only")


def _cannot_write(path: Path, reason: str | None) -> RulesError:
    return error(
        "cannot-write", f"`{path}` cannot be written: {reason}", hint="choose another path"
    )


@contextlib.contextmanager
def writing(path: Path, force: bool = False, binary: bool = False) -> Iterator[IO[Any]]:
    """The file appears whole or not at all, so a failure leaves any older one as it was."""
    check_free(path, force)
    in_place = os.path.exists(path) and not os.path.isfile(path)  # a pipe or a device
    target = Path(os.path.realpath(path))
    draft = path if in_place else target.with_name(f".{os.urandom(6).hex()}.partial")
    text: dict[str, Any] = {"encoding": "utf-8", "errors": "backslashreplace", "newline": ""}
    try:
        with open(draft, "wb") if binary else open(draft, "w", **text) as file:
            yield file
        if not in_place:
            os.replace(draft, target)
    except OSError as problem:
        raise _cannot_write(path, problem.strerror) from None
    finally:
        if not in_place:
            with contextlib.suppress(OSError):
                draft.unlink()


def write_text(path: Path, text: str, force: bool = False) -> None:
    with writing(path, force) as file:
        file.write(text)
