"""Checks the files that a command is asked to write, before it does the work."""

from __future__ import annotations

import contextlib
import sys
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import TYPE_CHECKING

from boardwright.cli import output
from boardwright.diagnostics import Diagnostic, RulesError
from boardwright.files import saving

if TYPE_CHECKING:
    from boardwright.agents.specs import AgentSpec
    from boardwright.files.document import Document

_SUFFIXES = {
    "CSV": "csv",
    "HTML": "html htm",
    "JSON": "json",
    "YAML": "yaml yml",
    "Mermaid": "mmd md",
    "DOT": "dot gv",
    "a picture": "svg png pdf",
    "": "xlsx xlsm xls ods numbers tsv parquet feather arrow jsonl xml toml doc docx odt "
    "rtf jpg jpeg gif webp zip gz bz2 xz db sqlite h5 npy npz pkl pickle pt onnx py",
}


def check(path: Path | None, force: bool, holds: str, inputs: Iterable[Path]) -> None:
    """`holds` is the name of the file's format, and `inputs` is as `read_by` gives."""
    if path is None:
        return
    saving.check_free(path, force, inputs)
    suffix, own = path.suffix[1:].lower(), _SUFFIXES.get(holds, "").split()
    if suffix not in own and any(suffix in each.split() for each in _SUFFIXES.values()):
        message = f"`{path}` will hold {holds}, which is not what `{path.suffix}` stands for"
        hint = f"end the name in `.{own[0]}`" if own else "end the name otherwise"
        output.print_diagnostics([Diagnostic("odd-flag", message, hint=hint, severity="warning")])


def read_by(documents: Iterable[Document], agents: Iterable[AgentSpec] = ()) -> list[Path]:
    """The rules, bases and tables of some games, and the files that their agents come from."""
    return [
        *(path for document in documents for path in document.files or _stood_for(document)),
        *(path for agent in agents for path in _agent_files(agent)),
    ]


def _stood_for(stored: Document) -> list[Path]:
    """The rules in a save stand in for files that the user still has, perhaps half edited."""
    from boardwright.files.document import load_document
    from boardwright.files.sources import Recording

    with contextlib.suppress(RulesError):
        load_document(stored.reference, provider=(files := Recording()))
    return files.paths


def _agent_files(agent: AgentSpec) -> Iterator[Path]:
    if (settings := agent.policy_settings) and settings.file:
        yield Path(settings.file)
    elif not agent.is_built_in and ":" in agent.name:
        module = sys.modules.get(agent.name.partition(":")[0])
        if file := getattr(module, "__file__", None):
            yield Path(file)
