"""No construct of the language is left out of the interpreter, or of the generated games."""

from typing import get_args, get_type_hints

from boardwright.api import compiled
from boardwright.language import tree as n
from boardwright.language.builtins import Builtin
from boardwright.language.verbs import Verb
from oracle.generator.games import game_for
from oracle.interpreter.builtins import BUILT_INS
from oracle.interpreter.decisions import DECISIONS
from oracle.interpreter.expressions import BINARY, EXPRESSIONS, ON_NODES, UNARY
from oracle.interpreter.statements import STATEMENTS
from oracle.interpreter.verbs import VERBS
from support import game_from

FUNCTIONS = set(Builtin) - {Builtin.POSSIBLE, Builtin.AFTER}  # which have nodes of their own


def operators(node):
    return set(get_args(get_type_hints(node)["op"]))


def test_the_interpreter_knows_every_construct():
    assert set(EXPRESSIONS) == set(get_args(n.Expression))
    assert {*STATEMENTS, *DECISIONS} == set(get_args(n.Statement))
    assert set(UNARY) == operators(n.Unary)
    assert set(BINARY) == operators(n.Binary)
    assert {*BUILT_INS, *ON_NODES} == {function.name.lower() for function in FUNCTIONS}
    assert set(VERBS) == {verb.name.lower() for verb in Verb}


def constructs_in(node):
    found = {type(node), getattr(node, "function", None), getattr(node, "verb", None)}
    return found | {(type(node), getattr(node, "op", None))}


def test_every_construct_is_generated():
    missing = {*get_args(n.Expression), *get_args(n.Statement), *FUNCTIONS, *Verb}
    missing |= {(node, op) for node in (n.Unary, n.Binary, n.Assign) for op in operators(node)}
    for seed in range(60):
        for node in compiled(game_from(*game_for(seed))).program.call_graph.all_nodes():
            missing -= constructs_in(node)
        if not missing:
            break
    assert not missing, "give these a form in generator/grammar.py"
