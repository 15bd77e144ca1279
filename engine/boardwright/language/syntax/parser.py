"""Text to a Lark tree, with syntax errors in the designer's words."""

from __future__ import annotations

import hashlib
import io
import marshal
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from functools import cache
from pathlib import Path
from typing import Any, Literal

import lark
from lark import Lark, Token, Tree, UnexpectedCharacters, UnexpectedToken
from lark.lark import PostLex

from boardwright import limits
from boardwright.diagnostics import error
from boardwright.files import cache as stored
from boardwright.files.nodes import Scalar
from boardwright.files.text import find_lookalike, odd_character
from boardwright.language.syntax import packing
from boardwright.language.syntax.errors import Explainer, bare_code, check_brackets

Start = Literal["block", "formula", "type", "key"]
GRAMMAR = Path(__file__).with_name("grammar.lark")
_MOST_TREES = 4096
_trees: list[dict[tuple[str, Start], Tree[Any]]] = [{}, {}]  # the newer, and the older
_WORTH_STORING = 1000  # characters that had to be parsed


class _Shelf:
    """One game's parses: those that an earlier run stored, and those that this one asks for."""

    def __init__(self, packed: dict[tuple[str, Start], Any]) -> None:
        self.packed = packed
        self.used: dict[tuple[str, Start], Tree[Any]] = {}
        self.parsed = 0


_shelf: ContextVar[_Shelf | None] = ContextVar("shelf", default=None)


class _BadIndent(Exception):
    def __init__(self, offset: int) -> None:
        self.offset = offset


class _Indenter(PostLex):
    """Lark's own indenter cannot say where an indent goes wrong, and keeps state between uses."""

    always_accept = ("_NL",)

    def process(self, stream: Iterator[Token]) -> Iterator[Token]:
        levels, brackets = [0], 0
        for token in stream:
            brackets += (token.type in ("LPAR", "LSQB")) - (token.type in ("RPAR", "RSQB"))
            if token.type != "_NL":
                yield token
            elif not brackets:
                yield token
                indent = len(token.rpartition("\n")[2])
                if indent > levels[-1]:
                    levels.append(indent)
                    yield Token.new_borrow_pos("_INDENT", "", token)
                while indent < levels[-1]:
                    levels.pop()
                    if indent > levels[-1]:
                        raise _BadIndent(token.end_pos or 0)
                    yield Token.new_borrow_pos("_DEDENT", "", token)


def build_parser(strict: bool = False) -> Lark:
    return Lark(
        GRAMMAR.read_text(encoding="utf-8"),
        parser="lalr",
        lexer="basic",
        postlex=_Indenter(),
        start=["block", "formula", "type", "key"],
        propagate_positions=True,
        strict=strict,
    )


@cache
def _recipe() -> bytes:
    files = GRAMMAR, Path(__file__), Path(packing.__file__)
    return hashlib.sha256(
        b"".join(map(Path.read_bytes, files)) + lark.__version__.encode()
    ).digest()


@cache
def load_parser() -> Lark:
    """Working out the tables is a third of a command's start-up, so they are kept."""
    key = f"parser-{_recipe().hex()[:32]}"
    if tables := stored.read(key):
        return Lark.load(io.BytesIO(tables))
    parser, file = build_parser(), io.BytesIO()
    parser.save(file)
    stored.write(key, file.getvalue())
    return parser


def age_parses() -> None:
    """Forgets the trees that have not been used since the last call, such as half-typed code."""
    _trees[:] = {}, _trees[0]


@contextmanager
def stored_parses(game: str) -> Iterator[None]:
    """Keeps a game's trees between runs. Each is found by its text, so an edit leaves the rest."""
    name = f"{sys.version} {game}".encode(errors="replace")
    key = f"parses-{hashlib.sha256(_recipe() + name).hexdigest()[:32]}"
    shelf = _Shelf(marshal.loads(data) if (data := stored.read(key)) else {})
    outer = _shelf.set(shelf)
    try:
        yield
    finally:
        _shelf.reset(outer)
    if shelf.parsed > _WORTH_STORING:
        trees = {code: tree for code, tree in shelf.used.items() if not _is_too_deep(tree)}
        stored.write(key, marshal.dumps({code: packing.pack(trees[code]) for code in trees}))


def _parse(text: str, start: Start) -> Tree[Any]:
    key, shelf = (text, start), _shelf.get() or _Shelf({})
    if not (tree := _trees[0].get(key)):
        tree = _trees[1].get(key) or packing.unpack(shelf.packed.get(key))
        if not tree:
            tree = load_parser().parse(text, start=start)
            shelf.parsed += len(text)
        _trees[0][key] = tree
        if len(_trees[0]) >= _MOST_TREES:
            age_parses()
    shelf.used[key] = tree
    return tree


def _prepared(text: str, start: Start) -> str:
    """Only statements are laid out in lines."""
    if start == "block":
        return text + "\n"
    if "\n" not in text and "#" not in text:
        return text
    pairs = zip(text, bare_code(text), strict=True)
    return "".join(" " if blanked in " \n" else char for char, blanked in pairs)


def _tree_or_none(text: str, start: Start) -> Tree[Any] | None:
    try:
        return _parse(_prepared(text, start), start)
    except (UnexpectedToken, UnexpectedCharacters, _BadIndent):
        return None


def try_parse(text: str, start: Start) -> Tree[Any] | None:
    """As `parse`, but with no time spent on wording a mistake."""
    tree = _tree_or_none(text, start) if len(text) <= limits.CODE_CHARACTERS else None
    return None if tree is None or _is_too_deep(tree) else tree


def _check_length(code: Scalar) -> None:
    if len(code.text) > limits.CODE_CHARACTERS:
        message = f"this code is over the limit of {limits.CODE_CHARACTERS:,} characters"
        raise error("limit", message, code.span, "split it into several effects or formulas")


def parse(code: Scalar, start: Start) -> Tree[Any]:
    """Positions in the tree are offsets into the scalar's text."""
    _check_length(code)
    bare = bare_code(code.text)
    if (at := bare.find("\t") if "\t" in bare else find_lookalike(bare)) is not None:
        raise odd_character(bare[at], code.span_at(at))
    if '"' not in bare:
        check_brackets(code, bare)
    try:
        tree = _parse(_prepared(code.text, start), start)
    except (UnexpectedToken, UnexpectedCharacters, _BadIndent) as problem:
        explainer = Explainer(code, start, lambda text: _tree_or_none(text, start) is not None)
        if isinstance(problem, UnexpectedToken):
            raise explainer.token(problem) from None
        if isinstance(problem, _BadIndent):
            raise explainer.dedent(problem.offset) from None
        raise explainer.character(problem.char, problem.pos_in_stream or 0) from None
    if len(code.text) > limits.CODE_DEPTH:
        _check_depth(code, tree)
    return tree


def refuse_joined_lines(code: Scalar) -> None:
    """Without `|`, YAML makes one line of a block, which may even parse as something else."""
    if not code.folded:
        return
    _check_length(code)
    firsts = {span.line: (offset, span) for offset, span in reversed(code.runs)}
    starts = sorted(firsts.values(), key=lambda start: start[0])
    ends = [offset for offset, _ in starts[1:]] + [len(code.text)]
    margin = min((span.column for _, span in starts), default=0)
    # A first line beside its key has no indent of its own.
    indents = [span.column - margin if offset else 0 for offset, span in starts]
    lines = (
        " " * indent + code.text[offset:end].strip()
        for indent, (offset, _), end in zip(indents, starts, ends, strict=True)
    )
    meant = _tree_or_none("\n".join(lines), "block")
    if meant is not None and len(starts) > 1:
        _check_depth(code, meant)
        if meant != _tree_or_none(code.text, "block"):
            hint = "write `|` after the `:` that starts this block"
            raise error("yaml", "YAML joins these lines into one", starts[0][1], hint)


def _check_depth(code: Scalar, tree: Tree[Any]) -> None:
    if _is_too_deep(tree):
        message = f"this code is over the nesting limit of {limits.CODE_DEPTH} levels"
        raise error("limit", message, code.span, "give part of it a name of its own")


def _is_too_deep(tree: Tree[Any]) -> bool:
    pending = [(tree, 0)]
    while pending:
        node, depth = pending.pop()
        if depth > limits.CODE_DEPTH:
            return True
        depth += node.data not in ("body", "else_", "line", "binders", "where")
        pending += [(inner, depth) for inner in node.children if isinstance(inner, Tree)]
    return False
