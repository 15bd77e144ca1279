"""What a decision offers, and what follows each pick."""

from collections import Counter
from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from boardwright.language import tree as n
from oracle.interpreter.expressions import ME, arguments, bindings, entering, evaluate
from oracle.interpreter.statements import callee


class Entry(NamedTuple):
    """`values` has what is picked, if anything is: several, where copies are one entry.
    `follow` plays on from the pick, and takes one of them."""

    labels: tuple
    values: tuple
    follow: Callable


def declining(play, otherwise, env):
    return Entry(("decline",), (), lambda _: play.run(otherwise or [], env))


def entries_for(play, values, env, follow):
    """An entry for each value, except that those which are alike share one."""
    groups = []
    for value in values:
        alike = (group for group in groups if play.are_alike(group[0], value, env[ME]))
        if group := next(alike, None):
            group.append(value)
        else:
            groups.append([value])
    return [Entry((), tuple(group), follow) for group in groups]


# What is possible


def opening(play, block, env):
    """The block after its `let`s and `require`s, and the `env` there; None if one fails."""
    env = dict(env)
    for index, statement in enumerate(block):
        match statement:
            case n.Let():
                env[statement.local] = evaluate(play, statement.value, env)
            case n.Require():
                if not evaluate(play, statement.condition, env):
                    return None
            case n.Log():
                pass
            case _:
                return block[index:], env
    return [], env


def block_entries(play, block, env):
    """The entries that stand for a block: none if it is impossible, and the picks of its opening
    if those make one decision with it."""
    if not (found := opening(play, block, env)):
        return []
    plain = [Entry((), (), lambda _: play.run(block, env))]
    (first, *rest), inner = found[0] or [None], found[1]
    match first:
        case n.Call() | n.Run():
            effect, called = callee(play, first, inner)
            entries = effect_entries(play, effect, called) if effect else []
        case n.Choose() | n.Either() | n.Offer() | n.ChooseSeveral() if not first.optional:
            if isinstance(first, n.ChooseSeveral):
                count, members = several_among(play, first, inner)
                if len(members) >= count:
                    return plain
            elif entries := ENTRIES[type(first)](play, first, inner):
                return [then(entry, partial(play.run, rest, inner)) for entry in entries]
            has_else = first.otherwise is not None and block_entries(play, first.otherwise, inner)
            return plain if has_else else []
        case _:
            return plain
    return [then(entry, partial(play.run, rest, inner)) for entry in entries]


def then(entry, afterwards):
    def follow(value):
        entry.follow(value)
        afterwards()

    return entry._replace(follow=follow)


def effect_entries(play, effect, env):
    return [
        entry._replace(follow=partial(play.until_stop, entry.follow))
        for entry in block_entries(play, effect.body, env)
    ]


def labelled(labels, entries):
    return [entry._replace(labels=(*labels, *entry.labels)) for entry in entries]


# The entries of each kind of decision


def choose_entries(play, node, env, index=0):
    binder, later = node.binders[index], node.binders[index + 1 :]

    def follow(value):
        inner = env | {binder.local: value}
        if later:
            play.decide(node, choose_entries(play, node, inner, index + 1), inner)
        else:
            play.run(node.body, inner)

    values = [
        inner[binder.local]
        for inner in bindings(play, [binder], env)
        if next(bindings(play, later, inner), None)
    ]
    return entries_for(play, values, env, follow)


def either_entries(play, node, env):
    return [
        entry
        for branch in node.branches
        for entry in labelled([branch.label], block_entries(play, branch.body, env))
    ]


def offer_entries(play, node, env):
    menu, me, world = node.menu, env[ME], play.world
    values = arguments(play, node.arguments, menu.parameters, env)
    actions = [([action.name], action, None) for action in menu.actions]
    uses = Counter(action.name for action in [*menu.actions, *(a for _, a in menu.added)])
    for item, action in menu.added:
        labels = [action.name, item.name] if uses[action.name] > 1 else [action.name]
        active = [piece for piece in world.copies[item] if world.is_active(piece, me)]
        for copies in entries_for(play, active, env, None):
            actions.append((labels, action, copies.values[0]))
    return [
        entry
        for labels, action, this in actions
        for entry in labelled(
            labels, effect_entries(play, action, entering(action, values, this, me))
        )
    ]


ENTRIES = {n.Choose: choose_entries, n.Either: either_entries, n.Offer: offer_entries}


# Putting them


def put(play, node, env):
    entries = ENTRIES[type(node)](play, node, env)
    if node.optional or not entries:
        entries.append(declining(play, node.otherwise, env))
    play.decide(node, entries, env)


def several_among(play, node, env):
    """How many to pick, and the different members, with copies that are alike side by side."""
    count = evaluate(play, node.count, env)
    members = dict.fromkeys(
        inner[node.binder.local] for inner in bindings(play, [node.binder], env)
    )
    return count, [v for entry in entries_for(play, members, env, None) for v in entry.values]


def choose_several(play, node, env):
    count, members = several_among(play, node, env)
    most = max(count, evaluate(play, node.most, env)) if node.most else count

    def pick_from(members, picked):
        def carry_out():
            for member in picked:
                play.run(node.body, env | {node.binder.local: member})

        if len(picked) >= most:
            carry_out()
            return

        def follow(value):
            pick_from(members[members.index(value) + 1 :], [*picked, value])

        room = max(0, len(members) - max(0, count - len(picked) - 1))
        entries = entries_for(play, members[:room], env, follow)
        if not picked and (node.optional or not entries or count <= 0):
            entries.append(declining(play, node.otherwise, env))
        elif picked and len(picked) >= count:
            entries.append(then(declining(play, [], env), carry_out))
        play.decide(node, entries, env)

    pick_from(members, [])


def may_repeat(play, node, env, taken=()):
    entries = [
        then(entry, partial(may_repeat, play, node, env, (*taken, branch)))
        for branch in node.branches
        if taken.count(branch) < branch.times
        for entry in labelled([branch.label], block_entries(play, branch.body, env))
    ]
    play.decide(node, [*entries, declining(play, [] if taken else node.otherwise, env)], env)


DECISIONS = {
    n.Choose: put,
    n.Either: put,
    n.Offer: put,
    n.ChooseSeveral: choose_several,
    n.MayRepeat: may_repeat,
}
