"""Words for code that does not parse. Likely mends are tried, and one that parses is reported."""

from __future__ import annotations

import re
import textwrap
from collections.abc import Callable

from lark import UnexpectedToken

from boardwright.diagnostics import RulesError, error, hints, misspelling
from boardwright.files.names import KEYWORDS
from boardwright.files.nodes import Scalar
from boardwright.files.yaml.indents import Indents, indent_of
from boardwright.language.verbs import VERB_EXAMPLES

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
_BORROWED = {
    "elif": "else if", "elsif": "else if", "then": "do", "is": "==", "unless": "if not",
    "foreach": "for", "otherwise": "else", "into": "to", "onto": "to", "var": "let",
}  # fmt: skip
_EXPECTED = {
    "ELSE": "`else`",
    "DO": "`do` or an indented block",
    "EQUAL": "`=`",
    "NUMBER": "a value",
    "RPAR": "`,`, `)` or an operator",
    "RSQB": "`,`, `]` or an operator",
    "PLUS": "an operator",
    "IN": "`in`",
    "NAME": "a name",
    "STRING": "a label in quotes",
}
_SHAPES = {
    "type": "a type is like `int`, `0..9`, `bool`, `optional Card`, `set of Suit`, `int per Good`",
    "key": "write one word, then each parameter's name and type: `pay(price int, payee Player)`",
}
_EXAMPLES = VERB_EXAMPLES | {
    "choose": "choose card in me.hand where card.cost < 3 do …",
    "chance": "chance die in 1..6 do …",
    "for": "for card in me.hand do …",
    "each": "each where me.coins > 0 do …",
    "repeat": "repeat 3 do …",
    "as": "as next(me) do …",
    "let": "let price = 3",
    "either": 'either "buy" do …`, with a next line like `or "sell" do …',
}
# What the line holds up to the error, a `¦` for the error's place, then what follows.
_HABITS = {
    r"\bafter\( *([\w.\[\]]+ *¦[-+]?=|(move|draw|reveal|shuffle) +¦)": (
        "`after` tries an effect: put the statement under `effects`, and give its name"
    ),
    r"[(,] *\(-?\d+¦, *-?\d+\)": "a direction is written `step(1, 0)`, and a cell `Cell(1, 0)`",
    r"\breveal (?!.* to .*¦)[^;]*¦(and|or)\b": "a clue has one test, as in `card.rank in 2..3`",
    r"¦=[<>]": "write `>=` or `<=`",
    r"<¦>": "write `!=` for unequal",
    r"\(¦\)": "with nothing in them, leave the brackets out",
    r"; *¦$": "drop the last `;`",
    r"\bdo\b.*¦else\b": "start a new line with `else`, under its `if`",
    r"¦// *[^\W\d]": "a comment starts with `#`",
    r"^ *[\w.\[\]]+ *[-+]?=.* if (?!.* else ).*¦$": "put the condition first: `if … do …`",
    r"^ *\w+(\.\w+)+ *¦$": "write `run` before an item's effect, or `= …` after state",
}
# No statement starts or ends like this, so the line may be part of a longer one.
_GOES_ON = re.compile(
    r"(and|or|where|in|not in|to|from|under|do|if|else|for|while|until)\b|[-+*/%<>=!.]"
)
_BREAKS_OFF = re.compile(r"(\b(and|or|not|where|in|to|from|under|if)|[-+*/%<>=.])$")
_LINES_BACK = 8
_TRIED_CHARACTERS = 200_000


def bare_code(text: str) -> str:
    """The code with its comments blanked and its texts filled in, all at the same offsets."""
    return _NOT_CODE.sub(lambda m: ("_" if m[0][0] == '"' else " ") * len(m[0]), text)


def check_brackets(code: Scalar, bare: str) -> None:
    opened: list[re.Match[str]] = []
    partner = {"(": ")", "[": "]", ")": "(", "]": "["}
    for match in re.finditer(r"[][()]", bare):
        if match[0] in "([":
            opened.append(match)
        elif opened and partner[opened[-1][0]] == match[0]:
            opened.pop()
        else:
            if not any(partner[earlier[0]] == match[0] for earlier in opened) and opened:
                closes_later = bare.count(partner[opened[-1][0]]) >= bare.count(opened[-1][0])
                opened = [match] if closes_later else opened
            opened = opened or [match]
            break
    if opened:
        lone = opened[-1]
        span, hint = code.span_at(lone.start()), f"add the `{partner[lone[0]]}`"
        end = code.span_at(len(code.text.rstrip()))
        if "".join(end.source.lines[end.line - 1 : end.line])[end.column - 1 :].startswith(","):
            hint += ". Inside `{ }` or a table, code that holds a comma needs quotes"
        raise error("syntax", f"this `{lone[0]}` has no partner", span, hint)


class Explainer:
    """`start` is the grammar's rule for this code, and `parses` tries other text in its place."""

    def __init__(self, code: Scalar, start: str, parses: Callable[[str], bool]) -> None:
        self.code, self.start, self.bare = code, start, bare_code(code.text)
        self._parses, self.budget = parses, _TRIED_CHARACTERS

    def parses(self, text: str) -> bool:
        self.budget -= len(text)
        return self.budget > 0 and self._parses(text)

    def character(self, char: str, at: int) -> RulesError:
        hint = _FOREIGN.get(char, "delete it")
        return error("syntax", f"`{char}` cannot stand here", self.code.span_at(at), hint)

    def dedent(self, at: int) -> RulesError:
        span, hint = self.code.span_at(at), "line it up with the block that it belongs to"
        return self.shifted_line(at) or error(
            "indent", "this line's indent matches no line above it", span, hint
        )

    def token(self, problem: UnexpectedToken) -> RulesError:
        token, expected, code, bare = problem.token, problem.expected, self.code, self.bare
        at = len(bare.rstrip()) if token.type == "$END" else token.start_pos or 0
        if broken := self.broken_line(token.end_pos if token.type[0] == "_" else at):
            return broken
        if token.type == "_INDENT":
            span = code.span_at(token.end_pos)
            hint = "line it up with the line above, or check how that line starts"
            return (
                self.misspelt_keyword(at)
                or self.shifted_line(token.end_pos)
                or error("indent", "this line is indented too far", span, hint)
            )
        if expected == {"_INDENT"}:
            after = at + len(bare[at:]) - len(bare[at:].lstrip()) if token.type[0] == "_" else at
            end = code.span_at(max(0, len(bare[:after].rstrip()) - 1))
            hint = "indent the lines that belong to it, or write `do` and a statement after it"
            return self.shifted_line(after) or error(
                "indent", "an indented block must follow this line", end, hint
            )
        if slip := self.misspelt_keyword(at):
            return slip
        accepted = problem.accepts or expected  # exact, where `expected` is only an upper bound
        wanted = next((words for name, words in _EXPECTED.items() if name in accepted), None)
        if token.type in ("$END", "_NL", "_DEDENT"):
            span = code.span_at(max(0, len(bare[:at].rstrip()) - 1))
            advice = _SHAPES.get(self.start) or self.habit(at) or self.example(at)
            hint = advice or f"add {wanted or 'the rest'}"
            return error("syntax", "this line ends too early", span, hint)
        if not bare[bare.rfind("\n", 0, at) + 1 : at].strip() and (moved := self.shifted_line(at)):
            return moved
        span, word = code.span_at(at, len(token.strip())), token.strip()[:40]
        if (number := re.search(r"(?<!\w)\d+\.$", bare[:at][-20:])) and word.isdigit():
            span = code.span_at(at - len(number[0]), len(number[0]) + len(word))
            hint = "numbers are whole: multiply first, then divide with `//`"
            return error("syntax", f"`{number[0]}{word}` is not a whole number", span, hint)
        hint = self.advice(word, at, "NAME" in expected) or (
            f"{wanted} is needed here" if wanted else "check the spelling and the order of words"
        )
        return error("syntax", f"`{word}` cannot stand here", span, hint)

    def broken_line(self, at: int | None) -> RulesError | None:
        """A statement that runs on to the line at `at`, and parses once the two are joined."""
        if self.start != "block" or at is None:
            return None
        start = self.bare.rfind("\n", 0, at) + 1
        above = self.bare[:start].rstrip().rpartition("\n")[2].strip()
        line, *below = self.bare[start:].split("\n", _LINES_BACK)[:_LINES_BACK]
        margin, word = indent_of(line), line.strip().partition(" ")[0]
        if not above or self.bare[start:at].strip() or not word:
            return None
        if not _BREAKS_OFF.search(above):
            has_block = any(indent_of(later) > margin for later in below[:1] if later.strip())
            if not _GOES_ON.match(line.strip()) or (word in ("for", "while") and has_block):
                return None
        joined = re.sub(r"^else (do )?", "", above)
        for more in line, *below:
            joined += " " + more.strip()
            if self.parses(joined) or self.parses(f"{joined} do nothing"):
                hint = "join the two lines, or put round brackets round the expression: "
                hint += "a statement can be broken only inside brackets or after a comma"
                span = self.code.span_at(start + margin, len(word))
                return error("syntax", "this line goes on from the one above", span, hint)
        return None

    def advice(self, word: str, at: int, wants_name: bool) -> str | None:
        line = self.bare[self.bare.rfind("\n", 0, at) + 1 : at][-300:]
        if self.start == "type" and line.strip() == "formula":
            return f"a formula's brackets stay even when empty: `formula() {word}`"
        if self.start in _SHAPES:
            return _SHAPES[self.start]
        if habit := self.habit(at):
            return habit
        if verb := re.search(r"\b(move|draw|reveal|shuffle) +[-(\[]", line):
            return f"`{verb[1]}` cannot be followed by a bracket: name that first, with `let`"
        if re.match(r"(\*|//|%)=", self.bare[at:]):
            return f"write it out, as in `x = x {word} 2`"
        if word.isidentifier() and (count := re.search(r"[(,] *(\d+) +$", line)):
            return f"put a comma between arguments: `{count[1]}, {word}`"
        if word == "=":
            return "`==` compares; `=` only changes state, as a statement of its own"
        if word in KEYWORDS and wants_name:
            if self.start == "block" and re.search(r"(\bdo|;)\s*$", line):
                return f"this cannot follow `do` or `;`: give `{word}` its own line"
            if self.start == "formula" and not line.strip():
                return "an expression is needed here, such as `3 if me.money > 5 else 0`"
            reserved = f"`{word}` is a word of the language, so it cannot be a name or a value"
            return hints(reserved, self.example(at))
        if word in ("<", ">", "<=", ">=", "==", "!=") and re.search(r"[<>]|[=!]=", line):
            return "comparisons do not chain: join two with `and`"
        if word == "," and line.count("(") > line.count(")"):
            return "round brackets hold one value; a list goes in square ones"
        if self.start == "block" and word in ("==", "+", "-"):
            return "a statement must change something: write `=`, `+=` or `-=`"
        return self.example(at)

    def around(self, at: int) -> tuple[str, str]:
        return self.bare[:at].rpartition("\n")[2][-300:], self.bare[at:].partition("\n")[0][:300]

    def habit(self, at: int) -> str | None:
        """A way of writing that other languages teach."""
        line = "¦".join(self.around(at)).rstrip()
        return next((hint for habit, hint in _HABITS.items() if re.search(habit, line)), None)

    def example(self, at: int) -> str | None:
        """How the statement is written, unless the mistake lies inside its brackets."""
        statement = re.split(r"\bdo\b|;", self.around(at)[0])[-1]
        first = re.match(r" *(?:may +)?(\w+)\b(?![(.])", statement)
        if self.start != "block" or statement.count("(") > statement.count(")"):
            return None
        example = first and _EXAMPLES.get(first[1])
        return f"write it like `{example}`" if example else None

    def misspelt_keyword(self, at: int) -> RulesError | None:
        """A word at or before the error, on its line, that parses once it is read as a keyword."""
        text, line_start = self.code.text, self.bare.rfind("\n", 0, at) + 1
        every = re.compile(r"[^\W\d]\w*").finditer(self.bare, line_start, at + 200)
        words = [word for word in every if word.start() <= at and word[0] not in KEYWORDS]
        tries = []
        for word in [*words[-1:-8:-1], *words[:1]]:
            others = sorted(KEYWORDS)
            tries += [(False, word, _BORROWED[word[0]])] if word[0] in _BORROWED else []
            while keyword := misspelling(word[0], others, loosely=True):
                others.remove(keyword)
                tries.append(
                    (len(word[0]) < 2 or not misspelling(word[0], [keyword]), word, keyword)
                )
        for _, word, keyword in sorted(tries, key=lambda each: each[0]):
            if self.parses(text[: word.start()] + keyword + text[word.end() :]):
                span = self.code.span_at(word.start(), len(word[0]))
                hint = f"did you mean `{keyword}`?"
                return error("syntax", f"`{word[0]}` cannot stand here", span, hint)
        return None

    def shifted_line(self, at: int) -> RulesError | None:
        """The line at or before the error whose move makes the block parse, and most regular."""
        text, place = self.code.text, self.code.span_at(at)
        if self.start != "block" or self.code.folded or not text[at:].strip():
            return None
        indents = Indents(place.source, place.line - _LINES_BACK, place.line)
        starts = [m for m in re.finditer(r"(?m)^ *(?=\S)", self.bare) if m.start() <= at]
        tries = []
        for margin in reversed(starts[-_LINES_BACK:]):
            span = self.code.span_at(margin.end())
            number = span.line - 1
            if span.source is place.source and number in indents.lines:
                opens_line = indent_of(indents.lines[number]) == span.column - 1
                tries += [(margin, number, shift) for shift in indents.shifts(number) if opens_line]
        tries.sort(key=lambda each: indents.oddness(each[1], indents.shifted(*each[1:])))
        for margin, number, shift in tries:
            # The first line sets the margin, so all move in, to leave it room to move out.
            above, below = (
                textwrap.indent(part, " " * 8)
                for part in (text[: margin.start()], text[margin.start() :])
            )
            moved = " " * (8 + len(margin[0]) + shift) + below.lstrip(" ")
            if self.parses(textwrap.dedent(above + moved)):
                return indents.error(number, shift)
        return None
