"""Decides when the open files are checked: at once after a key, and thoroughly after a pause."""

from __future__ import annotations

import asyncio
import contextlib
import logging
import pickle
import sys
from collections.abc import Callable
from pathlib import Path
from weakref import WeakKeyDictionary

from boardwright.lsp.checked import Checked
from boardwright.lsp.findings import Finding, finding
from boardwright.lsp.workspace import Workspace

# Long enough for the request that an editor sends along with a key to be answered first.
_SETTLE_SECONDS = 0.005
_PAUSE_SECONDS = 1.0
_log = logging.getLogger(__name__)


class Checking:
    """`publish` gets a file's findings when they change, and after each edit to it."""

    def __init__(
        self, workspace: Workspace, publish: Callable[[Path, list[Finding]], None]
    ) -> None:
        self.workspace, self.publish = workspace, publish
        self.is_thorough = True
        self._edited: dict[Path, None] = {}
        self._found: dict[Path, list[Finding]] = {}
        self._shown: dict[Path, list[Finding]] = {}
        self._slow: WeakKeyDictionary[Checked, list[Finding]] = WeakKeyDictionary()
        self._task: asyncio.Task[None] | None = None

    def start(self, edited: Path | None = None) -> None:
        if edited:
            self._edited[edited] = None
        self.stop()
        self._task = asyncio.ensure_future(self._run())

    def stop(self) -> None:
        if self._task:
            self._task.cancel()

    def slow_findings(self, checked: Checked) -> list[Finding]:
        return self._slow.get(checked, [])

    async def _run(self) -> None:
        try:
            await self._check_all()
        except Exception:  # a bug of ours must not end the checking of later edits
            _log.exception("checking failed")

    async def _check_all(self) -> None:
        await asyncio.sleep(_SETTLE_SECONDS)
        files = [
            p for p in [*reversed(self._edited), *self.workspace.texts] if p in self.workspace.texts
        ]
        subjects = {path: found for path in files if (found := self.workspace.subject(path))}
        formats = dict(subjects.values())
        self._edited = {path: None for path in self._edited if path in subjects}
        self._found = {path: found for path, found in self._found.items() if path in formats}
        for count, (path, format) in enumerate(formats.items()):
            if count:
                await asyncio.sleep(_SETTLE_SECONDS)
            checked = self.workspace.check(path, format)
            # What other games found in this file is out of date, and is about to be found again.
            for other in list(formats)[count + 1 :]:
                self._found[other] = [
                    f for f in self._found.get(other, []) if f.at.path not in self._edited
                ]
            self._note(checked, [file for file, (owner, _) in subjects.items() if owner == path])
        self._show([])
        await asyncio.sleep(_PAUSE_SECONDS)
        for path, format in formats.items() if self.is_thorough else ():
            checked = self.workspace.check(path, format)
            if not checked.errors and checked not in self._slow:
                self._slow[checked] = await self._thoroughly(checked)
                self._note(checked, [])

    def _note(self, checked: Checked, files: list[Path]) -> None:
        quick = [finding(found, checked.path) for found in checked.diagnostics]
        self._found[checked.path] = quick + self.slow_findings(checked)
        self._show([file for file in files if file in self._edited])

    def _show(self, edited: list[Path]) -> None:
        by_file: dict[Path, list[Finding]] = {path: [] for path in [*edited, *self._shown]}
        for found in dict.fromkeys(each for some in self._found.values() for each in some):
            by_file.setdefault(found.at.path, []).append(found)
        for path, findings in by_file.items():
            if path in edited or findings != self._shown.get(path, []):
                self._edited.pop(path, None)
                self.publish(path, findings)
        self._shown = {path: findings for path, findings in by_file.items() if findings}

    async def _thoroughly(self, checked: Checked) -> list[Finding]:
        game = checked.bases[-1] if checked.format == "tests" and checked.bases else checked.path
        # With -P, no Python file in the game's folder can stand in for one of ours.
        command = sys.executable, "-P", "-m", "boardwright.lsp.thorough"
        pipe = asyncio.subprocess.PIPE
        process = await asyncio.create_subprocess_exec(*command, stdin=pipe, stdout=pipe)
        try:
            answer, _ = await process.communicate(
                pickle.dumps((checked.path, game, self.workspace.texts))
            )
        finally:
            with contextlib.suppress(ProcessLookupError):
                process.kill()
            await process.wait()
        found: list[Finding] = pickle.loads(answer) if answer else []
        return found
