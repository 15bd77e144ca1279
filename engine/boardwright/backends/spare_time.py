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
        self.running: dict[str, subprocess.Popen[bytes]] = {}

    def work_on(self, texts: Collection[str]) -> None:
        """Drops any other assembly that it is at work on."""
        for text in self.running.keys() - texts:
            process = self.running.pop(text)
            process.kill()
            process.wait()
        for text in set(texts) - self.running.keys():
            with contextlib.suppress(OSError), tempfile.TemporaryFile() as file:
                file.write(text.encode())
                file.seek(0)
                self.running[text] = subprocess.Popen(
                    [sys.executable, "-P", "-m", __name__],
                    stdin=file,
                    stdout=subprocess.DEVNULL,
                    stderr=subprocess.DEVNULL,
                )


if __name__ == "__main__":
    from boardwright.backends.jit import MachineCode

    with contextlib.suppress(AttributeError, OSError):
        os.nice(10)
    MachineCode(sys.stdin.buffer.read().decode(), True, {}).compile()
