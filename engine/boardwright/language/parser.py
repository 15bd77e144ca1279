"""Text to a Lark tree, with syntax errors in the designer's words."""

from __future__ import annotations

import re
from collections.abc import Iterator
from functools import cache, lru_cache
from pathlib import Path
from typing import Any, Literal

from lark import Lark, Token, Tree, UnexpectedCharacters, UnexpectedToken
from lark.lark import PostLex

from boardwright import limits
from boardwright.diagnostics import RulesError, error, misspelling
from boardwright.files.nodes import Scalar
from boardwright.files.text import find_lookalike, odd_character

Start = Literal["block", "formula", "type", "key"]
_KEYWORDS = (
    "and as chance choose do each either else false for from if in let may none not of optional "
    "or per repeat require stop to together true under until where while"
)
KEYWORDS = frozenset(_KEYWORDS.split())
GRAMMAR = Path(__file__).with_name("grammar.lark")
_NOT_CODE = re.compile(r'"[^"\n]*"|#[^\n]*')
_FOREIGN = {
    "/": "`//` divides, rounding down",
    "!": "write `not`, or `!=` for unequal",
    "&": "write `and`",
    "|": "write `or`",
    ":": "drop it: a block is indented under its line, or follows `do`",
    "'": 'text goes in double quotes: "like this"',
    '"': 'close the text with `"`. If it holds ` #`, write the code under `|`',
    "{": "a list goes in square brackets, and a block is indented",
}
_EXPECTED = {
    "IN": "`in`",
    "ELSE": "`else`",
    "DO": "`do` or an indented block",
    "EQUAL": "`=`",
    "NUMBER": "a value",
    "NAME": "a name",
    "STRING": "a label in quotes",
    "RPAR": "`)`",
    "RSQB": "`]`",
}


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


_parser = cache(build_parser)


@lru_cache(maxsize=4096)
def _parse(text: str, start: Start) -> Tree[Any]:
    return _parser().parse(text, start=start)


def parse(code: Scalar, start: Start) -> Tree[Any]:
    """Positions in the tree are offsets into the scalar's text."""
    if len(code.text) > limits.CODE_CHARACTERS:
        message = f"this code is over the limit of {limits.CODE_CHARACTERS:,} characters"
        raise error("limit", message, code.span, "split it into several effects or formulas")
    bare = _NOT_CODE.sub(lambda m: ("_" if m[0][0] == '"' else " ") * len(m[0]), code.text)
    if (at := bare.find("\t") if "\t" in bare else find_lookalike(bare)) is not None:
        raise odd_character(bare[at], code.span_at(at))
    if '"' not in bare:
        _check_brackets(code, bare)
    text = code.text + "\n"
    if start != "block":  # only statements are laid out in lines
        pairs = zip(code.text, bare, strict=True)
        text = "".join(" " if blanked in " \n" else char for char, blanked in pairs)
    try:
        tree = _parse(text, start)
    except _BadIndent as problem:
        span, hint = code.span_at(problem.offset), "line it up with the block that it belongs to"
        raise error("indent", "this line's indent matches no line above it", span, hint) from None
    except UnexpectedCharacters as problem:
        span, hint = (
            code.span_at(problem.pos_in_stream or 0),
            _FOREIGN.get(problem.char, "delete it"),
        )
        raise error("syntax", f"`{problem.char}` cannot stand here", span, hint) from None
    except UnexpectedToken as problem:
        raise _unexpected(code, bare, problem, start) from None
    _check_depth(code, tree)
    return tree


def _check_brackets(code: Scalar, bare: str) -> None:
    opened: list[re.Match[str]] = []
    partner = {"(": ")", "[": "]", ")": "(", "]": "["}
    for match in re.finditer(r"[][()]", bare):
        if match[0] in "([":
            opened.append(match)
        elif opened and partner[opened[-1][0]] == match[0]:
            opened.pop()
        else:
            opened = opened or [match]
            break
    if opened:
        lone = opened[-1]
        hint = f"add the `{partner[lone[0]]}`"
        if lone[0] in "([" and not code.quoted:
            hint += ". Inside `{ }` or a table, code that holds a comma needs quotes"
        raise error("syntax", f"this `{lone[0]}` has no partner", code.span_at(lone.start()), hint)


def _check_depth(code: Scalar, tree: Tree[Any]) -> None:
    pending = [(tree, 0)]
    while pending:
        node, depth = pending.pop()
        if depth > limits.CODE_DEPTH:
            message = f"this code is over the nesting limit of {limits.CODE_DEPTH} levels"
            raise error("limit", message, code.span, "give part of it a name of its own")
        depth += node.data not in ("body", "else_", "line", "binders", "where")
        pending += [(inner, depth) for inner in node.children if isinstance(inner, Tree)]


def _unexpected(code: Scalar, bare: str, problem: UnexpectedToken, start: Start) -> RulesError:
    token, expected = problem.token, problem.expected
    at = len(bare.rstrip()) if token.type == "$END" else token.start_pos or 0
    if token.type == "_INDENT":
        hint = "line it up with the line above, or check how that line starts"
        return error("indent", "this line is indented too far", code.span_at(token.end_pos), hint)
    if expected == {"_INDENT"}:
        at += len(bare[at:]) - len(bare[at:].lstrip()) if token.type[0] == "_" else 0
        if not bare[at:].strip():
            at = max(0, len(bare.rstrip()) - 1)
        hint = "indent the lines that belong to it, or write `do` and a statement on its line"
        return error(
            "indent", "an indented block must follow the line before", code.span_at(at), hint
        )
    line_start = bare.rfind("\n", 0, at) + 1
    if slip := _misspelt_keyword(code, bare, line_start, at, start):
        return slip
    wanted = next((words for name, words in _EXPECTED.items() if name in expected), None)
    if token.type in ("$END", "_NL", "_DEDENT"):
        span = code.span_at(max(0, len(bare[:at].rstrip()) - 1))
        return error("syntax", "this line ends too early", span, f"add {wanted or 'the rest'}")
    span, word = code.span_at(at, len(token.strip())), token.strip()[:40]
    hint = f"{wanted} should come first" if wanted else "check the spelling and the order of words"
    if start == "block" and not code.quoted and span.line > code.span.line:
        hint = "YAML joins these lines into one: write `|` after the `:` above"
    elif word == "=":
        hint = "`==` compares; `=` only changes state, as a statement of its own"
    elif word in KEYWORDS and "NAME" in expected:
        hint = f"`{word}` is a word of the language, so it cannot be a name"
        if start == "block" and re.search(r"(\bdo|;)\s*$", bare[:at]):
            hint = f"after `do` or `;` come only simple statements: give `{word}` an indented line"
    elif token.type in ("LESSTHAN", "MORETHAN") or word in ("<=", ">=", "==", "!="):
        hint = "comparisons do not chain: join two with `and`"
    elif start == "type":
        hint = (
            "a type is like `int`, `0..9`, `bool`, `optional Card`, `set of Suit`, `int per Good`"
        )
    elif start == "key":
        hint = "a name is one word, and parameters follow it: `pay(price int, to_whom Player)`"
    return error("syntax", f"`{word}` cannot stand here", span, hint)


def _misspelt_keyword(
    code: Scalar, bare: str, start: int, at: int, rule: Start
) -> RulesError | None:
    """A word at or before the error, on its line, that parses once it is read as a keyword."""
    words = [word for word in re.compile(r"[^\W\d]\w*").finditer(bare, start) if word.start() <= at]
    for word in [*words[-1:-8:-1], *words[:1]]:
        others = KEYWORDS - {word[0]} if word[0] not in KEYWORDS else frozenset()
        for _ in range(4):
            if not (keyword := misspelling(word[0], sorted(others), loosely=True)):
                break
            others -= {keyword}
            mended = bare[: word.start()] + keyword + bare[word.end() :]
            mended = re.sub(r"\b__+\b", lambda text: f'"{text[0][2:]}"', mended)
            try:
                _parse(mended + "\n" if rule == "block" else mended.replace("\n", " "), rule)
            except (UnexpectedToken, UnexpectedCharacters, _BadIndent):
                continue
            span, hint = code.span_at(word.start(), len(word[0])), f"did you mean `{keyword}`?"
            return error("syntax", f"`{word[0]}` cannot stand here", span, hint)
    return None
