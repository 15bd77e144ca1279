"""The kernel's subset means in IR what it means in Python, and the verifier knows bad IR."""

import ast
import textwrap

import pytest

import boardwright
from boardwright.api import compiled
from boardwright.backends.python import print_functions, print_program
from boardwright.compiler import ir
from boardwright.compiler.kernel import translator
from boardwright.compiler.kernel.translator import Module, translate
from boardwright.compiler.passes.simplify import simplify
from boardwright.compiler.passes.verify import InvalidIR, verify
from support import BUNDLED, bundled

HEAD = """\
from boardwright.compiler.kernel.machine import M, T, copy, narrator
LIMIT = 1 << 3
def bump(a):
    M[0] += a
    return M[0]
"""


def translated(source):
    module = Module("example", "example.py", ast.parse(source))
    functions = {function.name: function for function in translate([module], {})}
    for function in functions.values():
        function.body = simplify(function.body)
    return functions


def with_body(body):
    return f"{HEAD}def f(a, b):\n{textwrap.indent(body, '    ')}\n"


@pytest.mark.parametrize(
    "body",
    [
        "a, b = b, a",
        "a, a = 1, 2",
        "M[0], M[1] = M[1], M[0]",
        "a = b = 1",
        "for i in range(0, 10, 2): pass",
        "for i in reversed(a): pass",
        "for i in (1, 2): pass",
        "for i in range(a): i = 0",
        "for i in range(a): pass\nelse: pass",
        "for i in range(bump(1), M[0]): pass",
        "for a in range(3): pass\nreturn a",
        "for _ in range(3): b += _",
        "while a: pass\nelse: pass",
        "return 0 < a < b",
        "return a or b",
        "return a > 0 and b",
        "return bump(a=1)",
        "return bump(1, 2)",
        "return bump(*a)",
        "return min(a, b, 1)",
        "return abs(a)",
        "return unknown",
        "return LIMIT.unknown",
        "return bump",
        "return a[0]",
        "return M[a:b]",
        "return a / b",
        "return a ** 2",
        "return ~a",
        "return a is b",
        "return 0.5",
        "return None",
        "return 1 << 63",
        "return copy(0, 1, 2)",
        "T[0] = 1",
        "M[M[0]] = bump(1)",
        "M[bump(1)] += 1",
        "M[0] += bump(1)",
        "LIMIT = 3",
        "bump = 3",
        "_t1 = 3",
        "a ^= b",
        "a.append(1)",
        "narrator.moved(bump(1))",
        "assert a",
        "def g(): pass",
    ],
)
def test_a_statement_outside_the_subset_is_refused_with_its_line(body):
    with pytest.raises(SyntaxError, match="not in the kernel's subset") as refusal:
        translated(with_body(body))
    assert refusal.value.filename == "example.py"
    assert refusal.value.lineno == (8 if "return a" in body and "\n" in body else 7)


@pytest.mark.parametrize(
    "source",
    [
        "def f(a=1): pass",
        "def f(*a): pass",
        "def f(*, a): pass",
        "@bump\ndef f(): pass",
        "def bump(): pass",
        "import math",
        "from boardwright.limits import UNKNOWN",
        "SIZE = M[0]",
        "LIMIT = 2",
        "class C: pass",
    ],
)
def test_a_definition_outside_the_subset_is_refused(source):
    with pytest.raises(SyntaxError, match="not in the kernel's subset"):
        translated(HEAD + source)


@pytest.mark.parametrize(
    "body",
    [
        "at, t1 = a + 1, b - 1\nM[bump(1)] = at\nreturn at * max(a * b, b + 1) + t1",
        "for i in range(a, LIMIT):\n  if i % 2: continue\n  if i > 5: break\n  b += i\nreturn b",
        "while 1:\n  for _ in range(a): b += 1\n  a -= 1\n  if a < 0: break\nreturn b",
        "for i in range(a):\n  a = 0\n  b += i\nreturn b",
        "return (a > 0 and b > 0) + (not (a or b)) + (-a // 3 if a and b else a % 3)",
    ],
)
def test_what_is_accepted_runs_as_python_does(body):
    source = with_body(body)
    functions = translated(source)
    verify(functions)
    for a, b in (0, 0), (3, -2), (-4, 7), (2, 5):
        plain, printed = {"M": [0] * 4}, {"M": [0] * 4}
        exec(source.partition("\n")[2], plain)
        exec(print_functions(functions), printed)
        assert (printed["f"](a, b), printed["M"]) == (plain["f"](a, b), plain["M"])


def test_an_import_keeps_its_own_meaning():
    from boardwright import limits

    (function,) = translated("from boardwright.limits import STEPS\ndef f(): return STEPS").values()
    assert ir.known(function.body[0].value) == limits.STEPS


X, Y, ONE = ir.Var(0, 9, "x"), ir.Var(0, 9, "y"), ir.expr(1)
LEFT = ir.Block([])
LEFT.body += [ir.If(X, [ir.Break(LEFT)]), ir.Assign(Y, ONE)]


@pytest.mark.parametrize(
    ("body", "problem"),
    [
        ([ir.Do(ir.call("f"))], "0 arguments, not 1"),
        ([ir.Do(ir.call("g"))], "missing function"),
        ([ir.If(X, [ir.Assign(Y, ONE)]), ir.Return(Y)], "may read `y`"),
        ([ir.While([ir.Assign(Y, ONE)], None, None, X), ir.Return(Y)], "may read `y`"),
        ([LEFT, ir.Return(Y)], "may read `y`"),
        ([ir.store(0, X * 2**30)], "32-bit cell"),
        ([ir.store(0, ir.binary("hash", X, ir.load(0)))], "32-bit cell"),
        ([ir.If(X, [ir.Goto("end")])], "pausing statement"),
        ([ir.Invoke("f", [X])], "pausing statement"),
        ([ir.Break(LEFT)], "a block that it is not in"),
        ([ir.Jump(ONE)], "is no segment"),
    ],
)
def test_the_verifier_refuses(body, problem):
    with pytest.raises(InvalidIR, match=problem):
        verify({"f": ir.Function("f", [X], body)})


@pytest.mark.parametrize("name", BUNDLED)
def test_the_verifier_accepts_the_bundled_games(name):
    program = compiled(bundled(name)).program
    verify(program.functions, program.segments)


def test_games_that_share_the_kernel_get_the_code_that_they_would_get_alone():
    def text(name, players):
        return print_program(compiled(boardwright.load(name, players)).program)

    games = [
        ("pig", 2),
        ("kuhn_poker", 2),
        ("hanabi", 2),
        ("hanabi", 3),
        ("harbour", 2),
        ("pig", 2),
    ]
    in_turn = [text(*game) for game in games]
    for game, shared in zip(games, in_turn, strict=True):
        translator._SHARED.clear()
        assert text(*game) == shared
