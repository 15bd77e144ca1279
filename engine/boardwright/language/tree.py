"""The checked tree: names resolved, types known, conversions explicit. The compiler's input."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Literal, TypeAlias

from boardwright.diagnostics import Span
from boardwright.language.builtins import Builtin
from boardwright.language.types import (
    Field,
    Item,
    Kind,
    NamedCode,
    Option,
    Type,
    Value,
    Variable,
    Zone,
    widened,
)
from boardwright.language.verbs import Verb

Operator: TypeAlias = Literal[
    "+", "-", "*", "//", "%", "==", "!=", "<", "<=", ">", ">=",
    "and", "or", "fallback", "in", "..", "union", "without",
]  # fmt: skip


@dataclass(eq=False)
class Local:
    """A `let`, a bound name or a parameter, including `this`, `value` and `actor`. Only a `let`
    has a `value`."""

    name: str
    type: Type
    span: Span
    value: Expression | None = field(default=None, repr=False)


@dataclass(eq=False)
class Node:
    span: Span


@dataclass(eq=False)
class _Expression(Node):
    """A `T` serves as an `optional T`, and a zone as a collection, with no node between."""

    type: Type


@dataclass(eq=False)
class _Statement(Node):
    pass


# Named code


@dataclass(eq=False)
class Effect(NamedCode):
    """An effect, a menu's action, or the code of an item or a zone.

    Named steps are joined into one `body`. Code on an item has `this`; items whose code reads
    alike may share one effect, so `items` lists them and `item_spans` where each has it.
    `title` names it in messages, such as "effect `hatch`" or "`ability` of `king_shark`".
    One that takes a zone never runs itself: see `rules.declare.instances`.
    """

    name: str
    title: str
    span: Span
    parameters: list[Local] = field(default_factory=list)
    body: Block = field(default_factory=list, repr=False)
    this: Local | None = None
    items: list[Item] = field(default_factory=list, repr=False)
    item_spans: list[Span] = field(default_factory=list, repr=False)
    instances: list[Effect] = field(default_factory=list, repr=False)


@dataclass(eq=False)
class Formula(NamedCode):
    """A formula, a formula field of an item, or an item's `modify`; see `Effect`.

    A modifier's parameters are those of its formula, then `value`.
    """

    name: str
    title: str
    span: Span
    parameters: list[Local]
    value: Expression = field(repr=False)
    this: Local | None = None
    items: list[Item] = field(default_factory=list, repr=False)
    item_spans: list[Span] = field(default_factory=list, repr=False)
    modifiers: list[tuple[Item, Formula]] = field(default_factory=list, repr=False)
    instances: list[Formula] = field(default_factory=list, repr=False)

    @property
    def result(self) -> Type:
        """A modifier may leave the range that the formula's own value has."""
        return widened(self.value.type)


@dataclass(eq=False)
class Menu:
    """Every action has its own locals for the menu's parameters. `added` are the items'."""

    name: str
    span: Span
    parameters: list[Local] = field(default_factory=list)
    actions: list[Effect] = field(default_factory=list, repr=False)
    added: list[tuple[Item, Effect]] = field(default_factory=list, repr=False)


@dataclass(eq=False)
class Reaction:
    """An item's `when`. The effect's parameters are those of the event, then `actor`."""

    item: Item
    hears: Literal["owner", "others", "anyone"]
    effect: Effect


@dataclass(eq=False)
class Event:
    name: str
    span: Span
    parameters: list[Local] = field(default_factory=list)
    reactions: list[Reaction] = field(default_factory=list, repr=False)


# Expressions


@dataclass(eq=False)
class Constant(_Expression):
    """A literal, word, seat or item. A tuple holds `players`, `neutrals`, `straight`, `around`
    or a whole enum. `none` and `[]` have the type that their place expects."""

    value: Value


@dataclass(eq=False)
class Me(_Expression):
    pass


@dataclass(eq=False)
class LocalValue(_Expression):
    local: Local


@dataclass(eq=False)
class OptionValue(_Expression):
    option: Option


@dataclass(eq=False)
class StateValue(_Expression):
    """A variable or a zone, `start_player` included. `holder` is its player or item."""

    variable: Variable
    holder: Expression | None


@dataclass(eq=False)
class Printed(_Expression):
    field: Field
    item: Expression


@dataclass(eq=False)
class Lookup(_Expression):
    """`per[key]`. A value of a `per` type is only ever looked up, summed or revealed: it is a
    `StateValue`, a `Printed` or a `Lookup`, never a local, an argument or a result."""

    per: Expression
    key: Expression


@dataclass(eq=False)
class Nth(_Expression):
    collection: Expression
    index: Expression


@dataclass(eq=False)
class FormulaCall(_Expression):
    formula: Formula
    arguments: list[Expression]
    written: tuple[Formula, list[Expression]] | None = field(default=None, repr=False)


@dataclass(eq=False)
class Possible(_Expression):
    """Whether a `Call` or a `Run` could be offered to `me` now."""

    attempt: Call | Run | Nothing


@dataclass(eq=False)
class After(_Expression):
    """The single value that there would be once an effect had run."""

    attempt: Call | Run
    value: Expression


@dataclass(eq=False)
class CodeCall(_Expression):
    """Calls a formula field, whose result is a single value. Code is only ever called, run or
    tested for truth: `code` is a `Printed` or a `Lookup` of one."""

    code: Expression
    arguments: list[Expression]


@dataclass(eq=False)
class Unary(_Expression):
    """`truth` makes a bool of an optional, a collection or code; an `optional bool` is true only
    if it holds true. `present` makes a `T` of an `optional T`, or fails. `-` takes an int or a
    step."""

    op: Literal["not", "-", "truth", "present"]
    operand: Expression


@dataclass(eq=False)
class Binary(_Expression):
    """Arithmetic on ints; `==` and `!=` on single values, optional or not; order on ints or
    words of one enum; `and` and `or` on bools; `fallback` for `optional or value`; `in`, whose
    left side may be optional; `..` on ints, words or items; `union` and `without` on two
    collections (a lone member is wrapped in a `ListOf`)."""

    op: Operator
    left: Expression
    right: Expression


@dataclass(eq=False)
class Conditional(_Expression):
    condition: Expression
    then: Expression
    otherwise: Expression


@dataclass(eq=False)
class ListOf(_Expression):
    members: list[Expression]


@dataclass(eq=False)
class Pieces(_Expression):
    """Every copy of every item of a kind, or with `owner` one seat's set, as in `me.mat`."""

    kind: Kind
    owner: Expression | None = None


@dataclass(eq=False)
class OwnItem(_Expression):
    """One seat's item of a `per_player` kind, as in `me.green_2`."""

    item: Item
    owner: Expression


@dataclass(eq=False)
class GridItem(_Expression):
    """`Cell(3, 6)`, or with `owner`, `me.mat(blue, 2)`."""

    kind: Kind
    coordinates: list[Expression]
    owner: Expression | None = None


@dataclass(eq=False)
class Binder(Node):
    """`local in source [while|until reach] [where condition]`.

    `reach` needs `rays` or `region`."""

    local: Local
    source: Expression
    condition: Expression | None = None
    reach: Expression | None = None
    until: bool = False


@dataclass(eq=False)
class Query(_Expression):
    """`value for binders`, where the value is single. A filter's value is its own local."""

    binders: list[Binder]
    value: Expression


@dataclass(eq=False)
class BuiltinCall(_Expression):
    """Several numbers, as in `max(a, b)`, are one `ListOf`. A ranking is a `Query` of ints with one
    binder. Ways are steps, links, or a `Query` whose second binder has what follows its first.
    The sources of a `shortfall` are the one `Query` whose value is a collection."""

    function: Builtin
    arguments: list[Expression]


# Statements


@dataclass(eq=False)
class Let(_Statement):
    local: Local
    value: Expression


@dataclass(eq=False)
class Assign(_Statement):
    """The target is a `StateValue` or a `Lookup` of one: a single value or a set, never a zone.
    For a set, `value` is a collection whatever the operator."""

    target: Expression
    op: Literal["=", "+=", "-="]
    value: Expression


@dataclass(eq=False)
class Call(_Statement):
    """If it passes a zone, it calls an instance, and `written` has what the rules say."""

    effect: Effect
    arguments: list[Expression]
    written: tuple[Effect, list[Expression]] | None = field(default=None, repr=False)


@dataclass(eq=False)
class Run(_Statement):
    code: Expression
    arguments: list[Expression]


@dataclass(eq=False)
class Require(_Statement):
    condition: Expression


@dataclass(eq=False)
class Stop(_Statement):
    pass


@dataclass(eq=False)
class Nothing(_Statement):
    pass


@dataclass(eq=False)
class If(_Statement):
    condition: Expression
    body: Block
    otherwise: Block


@dataclass(eq=False)
class While(_Statement):
    condition: Expression
    body: Block


@dataclass(eq=False)
class Repeat(_Statement):
    times: Expression
    body: Block


@dataclass(eq=False)
class For(_Statement):
    binders: list[Binder]
    body: Block


@dataclass(eq=False)
class Each(_Statement):
    condition: Expression | None
    body: Block


@dataclass(eq=False)
class As(_Statement):
    player: Expression
    body: Block


@dataclass(eq=False)
class Together(_Statement):
    body: Block


@dataclass(eq=False)
class Chance(_Statement):
    binder: Binder
    body: Block


@dataclass(eq=False)
class _Decision(_Statement):
    """`optional` is set by `may`. `otherwise` is the `else` block, if there is one."""

    optional: bool
    otherwise: Block | None


@dataclass(eq=False)
class Choose(_Decision):
    binders: list[Binder]
    body: Block


@dataclass(eq=False)
class ChooseSeveral(_Decision):
    """Exactly `count` members, or from there up to `most`."""

    count: Expression
    binder: Binder
    body: Block
    most: Expression | None = None


@dataclass(eq=False)
class Branch(Node):
    label: str
    body: Block
    times: int = 1


@dataclass(eq=False)
class Either(_Decision):
    """Also `may "label" …`, and `may` before a verb, which is then the label. Labels differ."""

    branches: list[Branch]


@dataclass(eq=False)
class MayRepeat(_Decision):
    """`may 2 draw + hatch`. Each branch holds one call. Its label is the effect's name, or the
    whole call as written if two branches call the same effect."""

    branches: list[Branch]


@dataclass(eq=False)
class Offer(_Decision):
    menu: Menu
    arguments: list[Expression]


@dataclass(eq=False)
class Command(_Statement):
    """A verb, with an operand for each of its roles, and the `words` that began its clauses.
    Players are always a collection. A secret is hidden state other than a zone (a `StateValue` or
    a `Lookup` of one), or else a collection of items."""

    verb: Verb
    operands: list[Expression]
    words: tuple[str, ...]


@dataclass(eq=False)
class Emit(_Statement):
    event: Event
    arguments: list[Expression]


@dataclass(eq=False)
class Log(_Statement):
    """Text, and the single values or collections that stood in `{…}`."""

    parts: list[str | Expression]


# These unions are closed, so mypy finds any match that a new node is missing from.
Expression: TypeAlias = (
    Constant
    | Me
    | LocalValue
    | OptionValue
    | StateValue
    | Printed
    | Lookup
    | Nth
    | FormulaCall
    | Possible
    | After
    | CodeCall
    | Unary
    | Binary
    | Conditional
    | ListOf
    | Pieces
    | OwnItem
    | GridItem
    | Query
    | BuiltinCall
)
Decision: TypeAlias = Choose | ChooseSeveral | Either | MayRepeat | Offer
Statement: TypeAlias = (
    Let
    | Assign
    | Call
    | Run
    | Require
    | Stop
    | Nothing
    | If
    | While
    | Repeat
    | For
    | Each
    | As
    | Together
    | Chance
    | Command
    | Emit
    | Log
    | Decision
)
Caller: TypeAlias = Call | Run | Offer | Emit | FormulaCall | CodeCall
Block: TypeAlias = list[Statement]


def children(node: Node) -> list[Node]:
    """The nodes directly inside one. Called code is not entered."""
    found = []
    for value in vars(node).values():
        if type(value) is list:
            found += [member for member in value if isinstance(member, Node)]
        elif isinstance(value, Node):
            found.append(value)
    return found


def walk(*roots: Node) -> Iterator[Node]:
    """Every node at or under the roots, parents first."""
    pending = list(reversed(roots))
    while pending:
        node = pending.pop()
        yield node
        pending += children(node)[::-1]


def takes_zones(code: Effect | Formula | Menu | Event) -> bool:
    return any(isinstance(parameter.type, Zone) for parameter in code.parameters)


def root_of(value: Expression) -> Expression:
    """What a chain of lookups starts from."""
    return root_of(value.per) if isinstance(value, Lookup) else value


def is_hidden_counter(value: Expression) -> bool:
    """Whether this is state, other than a zone, that not everyone sees."""
    root = root_of(value)
    return isinstance(root, StateValue) and root.variable.is_hidden and not root.variable.is_zone


def field_of(code: Expression) -> Field:
    root = root_of(code)
    assert isinstance(root, Printed)
    return root.field
