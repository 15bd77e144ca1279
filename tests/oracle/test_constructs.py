"""No construct of the language is left out of the interpreter, or of the generated games."""

from typing import get_args, get_type_hints

from boardwright.language import tree as n
from boardwright.language.builtins import Builtin
from boardwright.language.verbs import Verb
from oracle.comparing import Comparison
from oracle.generator.games import game_for
from oracle.interpreter.builtins import BUILT_INS
from oracle.interpreter.decisions import DECISIONS
from oracle.interpreter.expressions import BINARY, EXPRESSIONS, UNARY
from oracle.interpreter.statements import STATEMENTS
from oracle.interpreter.verbs import VERBS
from support import game_from

FUNCTIONS = set(Builtin) - {Builtin.POSSIBLE}  # which has a node of its own
FEATURES = {"while", "until", "modifier", "reaction", "added action", "when_empty"}
RULE_ERRORS = {
    *["out-of-range", "overflow", "divide-by-zero", "none", "bad-index", "which-copy"],
    *["no-outcome", "neutral", "no-way-out", "too-deep", "together", "broken-invariant"],
}


def operators(node):
    return set(get_args(get_type_hints(node)["op"]))


def test_the_interpreter_knows_every_construct():
    assert set(EXPRESSIONS) == set(get_args(n.Expression))
    assert {*STATEMENTS, *DECISIONS} == set(get_args(n.Statement))
    assert set(UNARY) == operators(n.Unary)
    assert set(BINARY) == operators(n.Binary)
    assert set(BUILT_INS) == {function.name.lower() for function in FUNCTIONS}
    assert set(VERBS) == {verb.name.lower() for verb in Verb}


def test_generated_games_run_every_construct():
    unmet = {*get_args(n.Expression), *get_args(n.Statement), *FUNCTIONS, *Verb}
    unmet |= {(node, op) for node in (n.Unary, n.Binary, n.Assign) for op in operators(node)}
    unmet |= FEATURES | RULE_ERRORS
    for seed in range(200):
        game = game_for(seed)
        comparison = Comparison(game_from(game.text, game.players))
        for play in range(4):
            comparison.follow(comparison.at_random(play))
        if not (unmet := unmet - comparison.met):
            break
    assert not unmet, "give these a form in generator/grammar.py"
