"""Where a server keeps its tables, its finished games and the host's key."""

from __future__ import annotations

import contextlib
import hashlib
import itertools
import json
import os
import re
import warnings
from pathlib import Path

import filelock
import platformdirs

from boardwright.diagnostics import error
from boardwright.files import saving
from boardwright.files.schema import FORMAT
from boardwright.web.tables.journals import SUFFIX, Journal
from boardwright.web.tables.plans import new_token

NAME = "boardwright-tables"


class Folder:
    """One server has it at a time. `port` is the one that was last used, where old links lead."""

    def __init__(self, path: Path) -> None:
        self.path, self.key, self.port = path, new_token(), 0
        path.mkdir(mode=0o700, parents=True, exist_ok=True)
        self.lock = filelock.FileLock(path / "server.lock", blocking=False, thread_local=False)
        self.lock.acquire()
        if not (ignore := path / ".gitignore").exists():
            ignore.write_text(f"# These hold links that let anyone in.\nserver.*\n*{SUFFIX}\n")
        with contextlib.suppress(OSError, ValueError):
            match json.loads((path / "server.json").read_bytes()):
                case {"key": str(key), "port": int(port)} if re.fullmatch(r"[\w-]{22,}", key, re.A):
                    self.key, self.port = key, port % 65536

    def remember(self, port: int) -> None:
        self.port, data = port, {"format": FORMAT, "key": self.key, "port": port}
        saving.write_text(self.path / "server.json", json.dumps(data) + "\n", force=True)

    def journals(self) -> list[Journal]:
        """The one that was last written comes first."""
        paths = sorted(self.path.glob(f"*{SUFFIX}"))
        return [Journal(path) for path in sorted(paths, key=_last_written, reverse=True)]

    def new_journal(self, reference: str) -> Journal:
        stem = re.sub(r"[^\w-]", "", Path(reference).stem)[:50].lstrip("-") or "game"
        paths = (self.path / f"{stem}-{number}{SUFFIX}" for number in itertools.count(1))
        return Journal(
            next(p for p in paths if not (p.exists() or p.with_suffix(".json").exists()))
        )

    def close(self) -> None:
        self.lock.release()


def _last_written(path: Path) -> int:
    try:
        return path.stat().st_mtime_ns
    except OSError:
        return 0


def keep_record(journal: Journal, record: str, mark: str = "") -> Path:
    """Beside a table's own file, and never over another."""
    path = journal.path.with_name(f"{journal.path.stem}{mark}.json")
    if os.path.lexists(path):
        path = saving.free_name(path.parent, path.stem, path.suffix)
    saving.write_text(path, record)
    return path


def open_folder(path: Path | None) -> Folder:
    """With no path, it is in the current folder, or among the user's data if that is read-only.
    If another server has it, the next name is taken."""
    first = path or Path(NAME)
    if not path and not os.access(first if first.exists() else ".", os.W_OK):
        here = hashlib.sha256(os.fsencode(os.getcwd())).hexdigest()[:12]
        first = platformdirs.user_data_path("boardwright") / f"tables-{here}"
    for number in itertools.count(1):
        tried = first if number == 1 else first.with_name(f"{first.name}-{number}")
        try:
            folder = Folder(tried)
        except filelock.Timeout:
            if path:
                message = f"another server keeps its tables in `{path}`"
                raise error("cannot-write", message, hint="stop it, or name another") from None
        except OSError as problem:
            raise saving.cannot_write(f"the folder `{tried}`", problem) from None
        else:
            break
    if tried != first:
        warnings.warn(f"another server has `{first}`, so tables go in `{tried}`", stacklevel=2)
    return folder
