"""What takes too long to follow each key: the other player counts, random games and rule tests.
It runs as a process of its own, so that the next edit can end it."""

from __future__ import annotations

import contextlib
import os
import pickle
import sys
from collections.abc import Iterator
from pathlib import Path

from boardwright.diagnostics import Diagnostic, RulesError
from boardwright.files.document import load_document
from boardwright.files.sources import Unsaved
from boardwright.lsp.findings import Finding, finding
from boardwright.ruletests.suite import Suite
from boardwright.validation.verdict import Plan, validate_document

_PLAYOUTS = 10  # as `validate` plays


def _diagnostics(path: Path, game: Path, provider: Unsaved) -> Iterator[Diagnostic]:
    try:
        document = load_document(game, provider=provider)
        if path == game:
            yield from validate_document(document, Plan(_PLAYOUTS, seed=1)).diagnostics
        else:
            suite = Suite(path, document=document, provider=provider)
            yield from (found for title in suite.titles for found in suite.run(title))
    except RulesError as problem:
        yield from problem.diagnostics


def main() -> None:
    with contextlib.suppress(AttributeError, OSError):
        os.nice(10)
    path, game, texts = pickle.load(sys.stdin.buffer)
    found: list[Finding] = [finding(d, path) for d in _diagnostics(path, game, Unsaved(texts))]
    pickle.dump(found, sys.stdout.buffer)


if __name__ == "__main__":
    main()
