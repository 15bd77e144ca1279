"""Lets an edited game borrow optimised code for the functions that the edit left alone.

A *library* has a game's plain functions, which do most of its work. Each is named by a hash of its
assembly and of all that it calls, so a function of that name can stand in for it in any program.
Segments are left out, since one new rule renumbers them all. Faults are renumbered too, so borrowed
code says only that one happened, and the same call in Python says which."""

from __future__ import annotations

import hashlib
import re
from functools import cached_property

from boardwright.compiler.layout import cells

UNKNOWN_FAULT = 2**31 - 1
_START = "define internal i64 @"
_NAME = re.compile(r"@([\w.]+)")
_FAULT = re.compile(rf"(ptr %M, i64 {cells.FAULT}\n%[\w.]+ = trunc i64 )\d+")


class Assembly:
    """A program's text, cut into its functions and the `rest`."""

    def __init__(self, text: str) -> None:
        first, *chunks = text.split(f"\n{_START}")
        self.functions: dict[str, str] = {}  # from the bracket after the name
        self.rest = [first]
        for chunk in chunks:
            start, end = chunk.index("("), chunk.index("\n}") + 2
            self.functions[chunk[:start]] = chunk[start:end]
            self.rest += filter(None, [chunk[end:]])
        lines = "\n".join(self.rest).split("\n")
        self.shared = "\n".join(line for line in lines if line.startswith(("declare ", "!")))
        self.parts: dict[str, str] = {}  # the library's functions, by their names there
        self.names: dict[str, str | None] = {}

    def name_in_library(self, name: str) -> str | None:
        """None for all that leads to a segment, to a global or back to itself."""
        if name.startswith("llvm."):
            return name
        if name not in self.names:
            self.names[name] = None
            text = self.functions.get(name)
            if text and not re.fullmatch(r"s\d+", name):
                callees = {each: self.name_in_library(each) for each in _NAME.findall(text)}
                if all(callees.values()):
                    text = _NAME.sub(lambda match: f"@{callees[match[1]]}", text)
                    text = _FAULT.sub(rf"\g<1>{UNKNOWN_FAULT}", text)
                    digest = hashlib.sha256((self.shared + text).encode()).hexdigest()
                    self.names[name] = new = f"part.{digest[:32]}"
                    self.parts[new] = text
        return self.names[name]

    @cached_property
    def lendable(self) -> dict[str, str]:
        """The library's name for each function that it can have."""
        return {name: new for name in self.functions if (new := self.name_in_library(name))}

    def library(self) -> str:
        names = sorted(set(self.lendable.values()))
        return "\n".join([self.shared, *(f"define i64 @{n}{self.parts[n]}" for n in names)])

    def borrowing(self, available: set[str]) -> str:
        """The program, less the functions that a library has. Its operators stay, to be inlined."""
        lent = {
            name: new
            for name, new in self.lendable.items()
            if new in available and "alwaysinline" not in self._head(name)
        }
        declared = {new: self._head(name).removesuffix("{") for name, new in lent.items()}
        own = [f"{_START}{name}{text}" for name, text in self.functions.items() if name not in lent]
        text = "\n".join([*self.rest, *own])
        text = _NAME.sub(lambda match: f"@{lent.get(match[1], match[1])}", text)
        return "\n".join([text, *(f"declare i64 @{new}{head}" for new, head in declared.items())])

    def _head(self, name: str) -> str:
        return self.functions[name].partition("\n")[0]
