"""The tables of built-ins and verbs are whole, true, and in the manual."""

import inspect

import pytest
from hypothesis import given
from hypothesis import strategies as st

from boardwright.language import types as t
from boardwright.language.arithmetic import OPERATORS, interval
from boardwright.language.builtins import Argument, Builtin, Fixed
from boardwright.language.verbs import VERBS, Verb
from language.box import table
from support import ROOT

MANUAL = "".join((ROOT / "docs" / page).read_text("utf-8") for page in ("language.md", "boards.md"))
NUMERIC = [
    function
    for function in Builtin
    if isinstance(signature := function.value.signature, Fixed) and signature.result == t.INT
]
OF_NUMBERS = [f for f in NUMERIC if all(type == t.INT for _, type in f.value.signature.parameters)]
ranges = st.lists(st.integers(-40, 40), min_size=3, max_size=3).map(sorted)


@pytest.mark.parametrize("function", Builtin, ids=str)
def test_the_manual_has_each_built_in(function):
    start = function.value.example.partition("(")
    assert f"`{start[0]}{start[1]}" in MANUAL


@pytest.mark.parametrize("name", VERBS)
def test_the_manual_has_each_verb(name):
    assert f"| `{name} " in MANUAL


@pytest.mark.parametrize("verb", Verb, ids=str)
def test_a_verb_has_a_role_for_each_operand(verb):
    assert {len(words) + 1 for words in verb.value.clauses} == {len(verb.value.roles)}


@pytest.mark.parametrize("function", NUMERIC, ids=str)
def test_a_number_has_bounds(function):
    rule = inspect.signature(function.value.bounds)
    assert len(rule.parameters) == len(function.value.signature.parameters)


@pytest.mark.parametrize("function", OF_NUMBERS, ids=str)
@given(data=st.data())
def test_the_bounds_hold_the_constant(function, data):
    triples = [data.draw(ranges) for _ in function.value.signature.parameters]
    low, high = function.value.bounds(*(Argument(a, c, c - a + 1) for a, _, c in triples))
    assert low <= function.value.fold(*(b for _, b, _ in triples)) <= high


@pytest.mark.parametrize("function", OF_NUMBERS, ids=str)
@pytest.mark.parametrize("numbers", [(-7, 2, 5), (0, 3, 9), (6, 1, 4)])
def test_play_gives_the_constant(function, numbers):
    given = numbers[: len(function.value.signature.parameters)]
    call = f"{function.name.lower()}({', '.join(f'n + {number}' for number in given)})"
    assert table(f"n = {call}")["n"] == function.value.fold(*given)


@given(st.sampled_from(["+", "-", "*", "//", "%", "min", "max", "&", "|"]), ranges, ranges)
def test_an_interval_holds_every_result(op, a, b):
    apply = (OPERATORS | {"&": int.__and__, "|": int.__or__})[op]
    low, high = interval(op, (a[0], a[2]), (b[0], b[2]))
    assert (op in "//%" and b[1] == 0) or low <= apply(a[1], b[1]) <= high
