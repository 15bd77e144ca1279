"""What each scalar of a file is: a name, some words, code, an action or a path. Completion,
colours, hover and navigation all start from these."""

from __future__ import annotations

import re
from dataclasses import dataclass, field
from typing import Literal, TypeAlias

from boardwright.files.nodes import Scalar
from boardwright.language import types as t
from boardwright.language.tree import Local
from boardwright.lsp.names import Choices, Space, Symbol
from boardwright.lsp.schemas import Schema, properties


@dataclass(frozen=True)
class Name:
    """One of the `choices`, or else a new name in the space that it `declares`. `beside` has the
    other keys of its map."""

    scalar: Scalar
    choices: Choices
    declares: Space | None = None
    beside: tuple[str, ...] = ()


@dataclass(frozen=True)
class Words:
    """A value or a type, whose words are among the `choices`."""

    scalar: Scalar
    choices: Choices


@dataclass(frozen=True)
class Code:
    scalar: Scalar
    start: Literal["block", "formula"]
    locals: dict[Local, Symbol] = field(default_factory=dict)
    expected: t.Type | None = None
    sees_me: bool = True


@dataclass(frozen=True)
class Pick:
    """The name of an action or a chance outcome, in a rule test that has these `seats`."""

    scalar: Scalar
    seats: Choices


@dataclass(frozen=True)
class Link:
    scalar: Scalar
    is_table: bool = False


Part: TypeAlias = Name | Words | Code | Pick | Link


def piece(scalar: Scalar, match: re.Match[str], group: int = 0) -> Scalar:
    return Scalar(match[group], scalar.span_at(match.start(group), len(match[group])))


def settings(schema: Schema) -> dict[str, Symbol]:
    """The keys that have a fixed meaning in a place."""
    return {key: Symbol(("key",), key, part) for key, part in properties(schema).items()}
