"""Where a game's files come from: the disk, or an editor that holds unsaved text."""

from __future__ import annotations

import os
from collections.abc import Mapping
from pathlib import Path
from typing import Protocol

from boardwright.diagnostics import Span
from boardwright.files.text import read_bytes, refuse_oversized
from boardwright.limits import FILE_BYTES


class SourceProvider(Protocol):
    def read(self, path: Path, named_at: Span | None = None, most: int = FILE_BYTES) -> bytes | str:
        """A file's content, as text if it is decoded already. Raises `RulesError` at `named_at`
        if it cannot be read, or has more than `most` bytes."""


class Disk:
    def read(self, path: Path, named_at: Span | None = None, most: int = FILE_BYTES) -> bytes | str:
        return read_bytes(path, named_at, most)


DISK = Disk()


def real_path(path: Path) -> Path:
    """One name for a file, however it was reached."""
    try:
        return Path(os.path.realpath(path))
    except ValueError:  # a null character, which reading the file will report
        return path


class Unsaved:
    """Texts that stand in for some files, which need not exist. The rest come from `below`."""

    def __init__(self, texts: Mapping[Path, str], below: SourceProvider = DISK) -> None:
        self.texts = {real_path(path): text for path, text in texts.items()}
        self.below = below

    def read(self, path: Path, named_at: Span | None = None, most: int = FILE_BYTES) -> bytes | str:
        if (text := self.texts.get(real_path(path))) is None:
            return self.below.read(path, named_at, most)
        refuse_oversized(len(text), most, path, named_at)
        return text


class Recording:
    """Notes each file that is asked for, even one that is missing."""

    def __init__(self, below: SourceProvider = DISK) -> None:
        self.below = below
        self.paths: list[Path] = []

    def read(self, path: Path, named_at: Span | None = None, most: int = FILE_BYTES) -> bytes | str:
        if real_path(path) not in self.paths:
            self.paths.append(real_path(path))
        return self.below.read(path, named_at, most)
