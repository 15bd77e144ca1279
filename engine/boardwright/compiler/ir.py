"""The small structured language that rules are lowered to, and that both back ends print.

Values are whole numbers that fit 64 bits. They live in variables or in two arrays of 32-bit cells:
`M`, which holds the state and scratch space, and the read-only tables `T`. Every expression knows
its lowest and highest value, so the constructors here fold constants and drop needless checks.
"""

from __future__ import annotations

from collections.abc import Callable, Hashable, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, Literal, TypeAlias, cast, final, get_args

from boardwright.diagnostics import Span
from boardwright.language import arithmetic
from boardwright.language.arithmetic import OPERATORS, interval

Memory = Literal["M", "T"]
NONE = -(2**31)  # an `optional` number, flag or step that holds nothing; other types use 0
CELL = (NONE, 2**31 - 1)
ANY = arithmetic.ANY
COMPARISONS = ("==", "!=", "<", "<=", ">", ">=")


@dataclass(eq=False, slots=True)
class _Expr:
    low: int
    high: int

    @property
    def bounds(self) -> tuple[int, int]:
        return self.low, self.high

    def __add__(self, other: Operand) -> Expr:
        return binary("+", cast("Expr", self), other)

    def __sub__(self, other: Operand) -> Expr:
        return binary("-", cast("Expr", self), other)

    def __mul__(self, other: Operand) -> Expr:
        return binary("*", cast("Expr", self), other)


@final
@dataclass(eq=False, slots=True)
class Const(_Expr):
    pass


@final
@dataclass(eq=False, slots=True)
class Var(_Expr):
    """`holds_secret` marks a piece that a sample must swap along with the zones. One that
    `is_resampled` may get a new value there, which the effects that it was passed to get too."""

    name: str
    holds_secret: bool = False
    is_resampled: bool = False


@final
@dataclass(eq=False, slots=True)
class Load(_Expr):
    """Cells of different `region`s never overlap, which lets an optimiser reorder them."""

    memory: Memory
    index: Expr
    region: str = ""


@dataclass(eq=False, slots=True)
class Binary(_Expr):
    """Python's operators; `and` and `or` on 0 and 1; `min`; `max`; and `hash`, which is the top 63
    bits of SplitMix64's output for the state `left + right * gamma`."""

    op: str
    left: Expr
    right: Expr


@dataclass(eq=False, slots=True)
class Select(_Expr):
    condition: Expr
    then: Expr
    otherwise: Expr


@dataclass(eq=False, slots=True)
class Check(_Expr):
    """The value, or a fault if it is outside this expression's own bounds."""

    value: Expr
    fault: int


@dataclass(eq=False, slots=True)
class Call(_Expr):
    """Calls the one function named or, with `which`, the one at that index."""

    names: tuple[str, ...]
    arguments: list[Expr]
    which: Expr | None = None


@dataclass(eq=False, slots=True)
class _Stmt:
    pass


@dataclass(eq=False, slots=True)
class Assign(_Stmt):
    var: Var
    value: Expr


@dataclass(eq=False, slots=True)
class Store(_Stmt):
    index: Expr
    value: Expr
    region: str = ""


@dataclass(eq=False, slots=True)
class Copy(_Stmt):
    """Copies cells of `M`. The two stretches do not overlap."""

    target: Expr
    source: Expr
    count: Expr


@dataclass(eq=False, slots=True)
class Do(_Stmt):
    value: Expr


@dataclass(eq=False, slots=True)
class If(_Stmt):
    condition: Expr
    then: Body
    otherwise: Body = field(default_factory=list)


@dataclass(eq=False, slots=True)
class _Loop(_Stmt):
    """`trips` is the most times it can go round, if that is known."""

    body: Body
    trips: int | None
    span: Span | None


@dataclass(eq=False, slots=True)
class While(_Loop):
    condition: Expr


@dataclass(eq=False, slots=True)
class For(_Loop):
    """Counts from `start` up to, but not including, `stop`, which is a constant or a variable."""

    var: Var
    start: Expr
    stop: Expr


@dataclass(eq=False, slots=True)
class Block(_Stmt):
    body: Body
    scope: Scope | None = None


@dataclass(eq=False, slots=True)
class Break(_Stmt):
    block: Block


@dataclass(eq=False, slots=True)
class Return(_Stmt):
    value: Expr


@dataclass(eq=False, slots=True)
class Jump(_Stmt):
    """Ends a segment and goes on with another. Segment 0 goes back to the host."""

    segment: Expr


@dataclass(eq=False, slots=True)
class Fail(_Stmt):
    fault: Expr
    value: Expr


@dataclass(eq=False, slots=True)
class Narrate(_Stmt):
    """Calls a method of the narrator. It is printed only in the narrated program."""

    event: str
    arguments: list[Expr]


# These four can pause play. They are gone once functions are cut into segments.


@dataclass(eq=False, slots=True)
class Invoke(_Stmt):
    name: str
    arguments: list[Expr]


@dataclass(eq=False, slots=True)
class Ask(_Stmt):
    """Runs `body`, which lists the entries, then the kernel's `decide` with the arguments."""

    body: Body
    arguments: list[Expr]


@dataclass(eq=False, slots=True)
class Label(_Stmt):
    """Starts a segment. With `noted_at`, the segment's number is stored in that cell."""

    name: str
    noted_at: int | None = None


@dataclass(eq=False, slots=True)
class Goto(_Stmt):
    label: str


# These unions are closed, so mypy finds any match that a new node is missing from.
Expr: TypeAlias = Const | Var | Load | Binary | Select | Check | Call
Loop: TypeAlias = While | For
Stmt: TypeAlias = (
    Assign
    | Store
    | Copy
    | Do
    | If
    | Block
    | Break
    | Return
    | Jump
    | Fail
    | Narrate
    | Invoke
    | Ask
    | Label
    | Goto
    | Loop
)
_WITH_A_BODY = (_Loop, Block, Ask)
Operand: TypeAlias = Expr | int
Body: TypeAlias = list[Stmt]


@dataclass(eq=False)
class Scope:
    """What views and samples must know while play is paused in a block.

    A sample runs `refresh`. The `value` of a `pick` shows to the `knowers`, and to those who see
    the `piece`; to all if there is neither. With a `restart` label, it is the path taken that only
    they know: the world at the label is in `checkpoint`, and `since` counts the decisions
    made by then."""

    refresh: Body = field(default_factory=list)
    pick: Hashable = None
    value: Var | None = None
    knowers: Var | None = None
    piece: Var | None = None
    restart: str = ""
    since: Var | None = None
    checkpoint: Var | None = None

    @property
    def variables(self) -> list[Var | None]:
        return [self.value, self.knowers, self.piece, self.since, self.checkpoint]


@dataclass(eq=False)
class Buffer:
    """Room for a list: its length, then its members. A `lasting` one survives a pause."""

    address: Var
    capacity: int
    lasting: bool
    holds_secret: bool = False


@dataclass(eq=False)
class Function:
    """`title` and `span` name the rule that it came from, for the chain in an error."""

    name: str
    parameters: list[Var]
    body: Body = field(default_factory=list)
    buffers: list[Buffer] = field(default_factory=list)
    title: str = ""
    span: Span | None = None

    @cached_property
    def final_callees(self) -> list[str]:
        """Each once. It is kept, so it is only for a function that no pass will change."""
        return [*dict.fromkeys(callees(self.body))]


def expr(value: Operand) -> Expr:
    if isinstance(value, _Expr):
        return value
    number = int(value)
    return Const(number, number)


def known(value: Expr) -> int | None:
    return value.low if isinstance(value, Const) else None


def load(index: Operand, bounds: tuple[int, int] = CELL, region: str = "") -> Expr:
    return Load(*bounds, "M", expr(index), region)


def table(index: Operand, bounds: tuple[int, int] = CELL) -> Expr:
    return Load(*bounds, "T", expr(index))


def store(index: Operand, value: Operand, region: str = "") -> Store:
    return Store(expr(index), expr(value), region)


def call(name: str, *arguments: Operand, bounds: tuple[int, int] = CELL) -> Expr:
    return Call(*bounds, (name,), [expr(argument) for argument in arguments])


def select(condition: Expr, then: Operand, otherwise: Operand) -> Expr:
    a, b = expr(then), expr(otherwise)
    if isinstance(condition, Const):
        return a if condition.low else b
    if (known(a), known(b)) == (1, 0):
        return condition
    return Select(min(a.low, b.low), max(a.high, b.high), condition, a, b)


def check(value: Expr, low: int, high: int, fault: Callable[[], int]) -> Expr:
    if low <= value.low and value.high <= high:
        return value
    if value.high < low or high < value.low:
        return Check(low, max(low, high), value, fault())
    return Check(max(low, value.low), min(high, value.high), value, fault())


def negate(condition: Expr) -> Expr:
    opposite = {"==": "!=", "!=": "==", "<": ">=", "<=": ">", ">": "<=", ">=": "<"}
    if isinstance(condition, Binary) and condition.op in opposite:
        return binary(opposite[condition.op], condition.left, condition.right)
    return binary("==", condition, 0)


def binary(op: str, left: Operand, right: Operand) -> Expr:
    a = left if isinstance(left, _Expr) else expr(left)  # spelt out, since this runs most of all
    b = right if isinstance(right, _Expr) else expr(right)
    x, y = a.low if type(a) is Const else None, b.low if type(b) is Const else None
    if x is not None and y is not None and op in OPERATORS and (y or op not in ("//", "%")):
        return expr(OPERATORS[op](x, y))
    if op in ("and", "or"):
        if x is not None:
            return b if x == (op == "and") else a
        return a if y == (op == "and") else Binary(0, 1, op, a, b)
    if op in COMPARISONS:
        return _comparison(op, a, b)
    if op == "-" and y is not None:
        op, b, y = "+", expr(-y), -y
    if op in ("+", "*") and x is not None:
        a, b, y = b, a, x
    if (op, y) in (("+", 0), ("*", 1), ("//", 1)):
        return a
    if op in ("+", "*") and isinstance(a, Binary) and a.op == "+" and isinstance(a.right, Const):
        # Constants gather at the end, where an address needs just one.
        if op == "+":
            return a.left + (a.right + b) if y is not None else (a.left + b) + a.right
        if y is not None:
            return a.left * y + a.right.low * y
    if op == "+" and isinstance(b, Binary) and b.op == "+" and isinstance(b.right, Const):
        return (a + b.left) + b.right
    bounds = interval(op, (a.low, a.high), (b.low, b.high))
    if bounds[0] == bounds[1] and is_simple(a) and is_simple(b):
        return expr(bounds[0])
    return Binary(*bounds, op, a, b)


def _comparison(op: str, a: Expr, b: Expr) -> Expr:
    if is_simple(a) and is_simple(b):
        apart = a.high < b.low or b.high < a.low
        outcomes = {OPERATORS[op](a.low, b.high), OPERATORS[op](a.high, b.low)}
        if len(outcomes) == 1 and (apart or op not in ("==", "!=")):
            return expr(outcomes.pop())
    if op == "!=" and known(b) == 0 and a.bounds == (0, 1):
        return a
    return Binary(0, 1, op, a, b)


def is_simple(value: Expr) -> bool:
    """Whether a value is free to repeat or to drop."""
    return type(value) is Const or type(value) is Var


# The walks below are most of a compilation, so they look types up rather than match them.
_OPERANDS: dict[type, Callable[[Any], list[Expr]]] = {
    **dict.fromkeys([Const, Var, Block, Break, Label, Goto], lambda _: []),
    **dict.fromkeys([Assign, Do, Check, Return], lambda node: [node.value]),
    **dict.fromkeys([If, While], lambda node: [node.condition]),
    **dict.fromkeys([Narrate, Invoke, Ask], lambda node: [*node.arguments]),
    Load: lambda node: [node.index],
    Store: lambda node: [node.index, node.value],
    Binary: lambda node: [node.left, node.right],
    Select: lambda node: [node.condition, node.then, node.otherwise],
    Call: lambda node: [node.which, *node.arguments] if node.which else [*node.arguments],
    For: lambda node: [node.start, node.stop],
    Copy: lambda node: [node.target, node.source, node.count],
    Jump: lambda node: [node.segment],
    Fail: lambda node: [node.fault, node.value],
}
assert _OPERANDS.keys() == {*get_args(Expr), *get_args(Stmt)}
NESTING = frozenset([If, While, For, Block, Ask])  # the types of statement that have `bodies`


def operands(node: Expr | Stmt) -> list[Expr]:
    """The expressions directly inside a node."""
    return _OPERANDS[type(node)](node)


def bodies(statement: Stmt) -> Sequence[Body]:
    if type(statement) not in NESTING:
        return ()
    if isinstance(statement, If):
        return statement.then, statement.otherwise
    assert isinstance(statement, _WITH_A_BODY)
    return (statement.body,)


def statements(body: Body) -> list[Stmt]:
    """Every statement at any depth, in order."""
    found, pending = [], body[::-1]
    while pending:
        found.append(statement := pending.pop())
        if type(statement) in NESTING:
            for inner in reversed(bodies(statement)):
                pending += inner[::-1]
    return found


def expressions(*nodes: Expr | Stmt) -> list[Expr]:
    """Every expression inside the nodes, but not those in a statement's bodies."""
    found = []
    for node in nodes:
        pending = _OPERANDS[type(node)](node)
        while pending:
            found.append(value := pending.pop())
            if type(value) is Const or type(value) is Var:
                continue
            if type(value) is Binary:
                pending += value.left, value.right
            elif type(value) is Load:
                pending.append(value.index)
            else:
                pending += _OPERANDS[type(value)](value)
    return found


def called(statement: Stmt) -> list[tuple[str, ...]]:
    """For each call outside a statement's bodies, the functions that it can mean."""
    found: list[tuple[str, ...]] = [(statement.name,)] if type(statement) is Invoke else []
    for value in expressions(statement):
        if type(value) is Call:
            found.append(value.names)
    return found


def callees(body: Body) -> list[str]:
    return [name for statement in statements(body) for names in called(statement) for name in names]
