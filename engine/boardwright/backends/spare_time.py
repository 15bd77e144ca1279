"""Optimises machine code while nobody waits for it, so that a later run finds it cached. It takes
a process of its own, since LLVM compiles one thing at a time."""

from __future__ import annotations

import contextlib
import os
import subprocess
import sys
import tempfile
from collections.abc import Collection


class Optimiser:
    def __init__(self) -> None:
        self.running: dict[tuple[str, str], subprocess.Popen[bytes]] = {}

    def work_on(self, jobs: Collection[tuple[str, str]]) -> None:
        """Each job is a family of games, and one's assembly. Any other job is dropped."""
        for job in self.running.keys() - jobs:
            process = self.running.pop(job)
            process.kill()
            process.wait()
        for family, text in set(jobs) - self.running.keys():
            with contextlib.suppress(OSError), tempfile.TemporaryFile() as file:
                file.write(text.encode())
                file.seek(0)
                self.running[family, text] = subprocess.Popen(
                    [sys.executable, "-P", "-m", __name__, family],
                    stdin=file,
                    stdout=subprocess.DEVNULL,
                    stderr=subprocess.DEVNULL,
                )


if __name__ == "__main__":
    from boardwright.backends.jit import MachineCode, keep_library

    with contextlib.suppress(AttributeError, OSError):
        os.nice(10)
    keep_library(sys.argv[1], assembly := sys.stdin.buffer.read().decode())
    if not (whole := MachineCode(assembly, True, {})).cached:
        whole.compile()
