"""Keeps compiled code and parser tables in the user's cache folder. Whatever goes wrong here, they
are simply built again: a damaged file would crash the process, so each carries a checksum."""

from __future__ import annotations

import contextlib
import hashlib
import os
import tempfile
from pathlib import Path

import platformdirs

MOST_BYTES = 100_000_000


def folder() -> Path:
    return Path(os.environ.get("BOARDWRIGHT_CACHE") or platformdirs.user_cache_dir("boardwright"))


def _checksum(key: str, code: bytes) -> bytes:
    return hashlib.sha256(key.encode() + code).digest()


def read(key: str) -> bytes | None:
    path = folder() / f"{key}.code"
    try:
        data = path.read_bytes()
    except OSError:
        return None
    with contextlib.suppress(OSError):
        os.utime(path)  # the least recently used go first
    return data[32:] if data[:32] == _checksum(key, data[32:]) else None


def write(key: str, code: bytes) -> None:
    with contextlib.suppress(OSError):
        folder().mkdir(parents=True, exist_ok=True, mode=0o700)
        handle, unfinished = tempfile.mkstemp(suffix=".partial.code", dir=folder())
        with os.fdopen(handle, "wb") as file:
            file.write(_checksum(key, code) + code)
        os.replace(unfinished, folder() / f"{key}.code")
        _trim()


def _trim() -> None:
    files = [(path.stat(), path) for path in folder().glob("*.code")]
    total = 0
    for status, path in sorted(files, key=lambda file: -file[0].st_mtime):
        total += status.st_size
        if total > MOST_BYTES:
            path.unlink(missing_ok=True)
