"""`repetitions` and `shortfall`, and the host for what `after` tries."""

import itertools
from collections import Counter

from boardwright.language import tree as n
from boardwright.language.builtins import Builtin
from boardwright.rules.analysis.call_graph import CallGraph
from oracle.interpreter.world import key_of


class Unnoticed:
    def __init__(self, host):
        self.remembers = host.remembers

    def __getattr__(self, event):
        return lambda *_: None


def positions_of(rules):
    """For each `repetitions`, the position as each turn began."""
    nodes = (node for node in CallGraph(rules).all_nodes() if isinstance(node, n.BuiltinCall))
    return {node: [] for node in nodes if node.function is Builtin.REPETITIONS}


def position(play, node, env):
    values = [play.value(argument, env) for argument in node.arguments[1:]]
    return [[*map(key_of, each)] if isinstance(each, tuple) else key_of(each) for each in values]


def note_positions(play, env):
    for node, history in play.positions.items():
        history.append(position(play, node, env))


def repetitions(play, node, env):
    turns = play.value(node.arguments[0], env)
    return play.positions[node][-turns:].count(position(play, node, env))


def shortfall(play, node, env):
    """By Hall's theorem: the most by which some goods outnumber the sources of any of them."""
    cost, sources = node.arguments
    needs = Counter()
    for inner in play.bindings(cost.binders, env):
        needs[inner[cost.binders[0].local]] += max(0, play.value(cost.value, inner))
    choices = [set(each) for each in play.value(sources, env)]
    return max(
        sum(needs[good] for good in goods) - sum(not each.isdisjoint(goods) for each in choices)
        for size in range(len(needs) + 1)
        for goods in itertools.combinations(needs, size)
    )


BUILT_INS = {"repetitions": repetitions, "shortfall": shortfall}
