"""Statements in words, as orders to whoever is acting."""

from __future__ import annotations

import re
from dataclasses import replace
from typing import assert_never

from boardwright.display import english
from boardwright.display.phrasing import expressions as say
from boardwright.display.phrasing.speaker import Speaker
from boardwright.language import tree as n
from boardwright.language import types as t
from boardwright.language.verbs import Verb

_DEEPEST_CALL = 3
_MOST_SPELT_OUT = 60  # nodes of an effect with no phrase
_NO_ORDER = re.compile(r"\(|(only if|if|let|for each|each|as long as|you|once|twice|\d+)\b")
_SIMPLE = n.Let | n.Assign | n.Run | n.Stop | n.Nothing | n.Command | n.Emit


def block(s: Speaker, body: n.Block) -> str:
    """Whatever has a block of its own is bracketed unless it comes last."""
    told = [node for node in body if _is_told(node)]
    parts: list[str] = []
    for at, node in enumerate(told):
        if isinstance(node, n.Require):
            parts.append(f"only if {say.condition(s, node.condition)}: {block(s, told[at + 1 :])}")
            break
        words = statement(s, node)
        if isinstance(node, n.Let):
            s = s.knowing({node.local: _quoted(node.local)})
        if at and _is_said_of_another(s, told[at - 1]) and _is_an_order(s, node):
            words = f"{english.YOU} {words}"  # or it would read as the other's doing too
        is_open = at + 1 < len(told) and not isinstance(node, _SIMPLE) and _has_block(words)
        parts.append(f"({words})" if is_open else words)
    return ", then ".join(parts) or "do nothing"


def _is_said_of_another(s: Speaker, node: n.Statement) -> bool:
    if not (isinstance(node, n.Assign) and node.op != "=" and isinstance(node.target.type, t.Int)):
        return False
    counter = say.counter(s, node.target)
    return counter is not None and counter[0] != s.me


def _is_an_order(s: Speaker, node: n.Statement) -> bool:
    is_plain = isinstance(node, n.Assign | n.Command) and not _is_said_of_another(s, node)
    return is_plain and s.me == english.YOU


def _has_block(words: str) -> bool:
    return ": " in words or "you may " in words


def _is_told(node: n.Statement) -> bool:
    """The story is no part of the rules, and nor is an event that nothing hears."""
    if isinstance(node, n.Emit):
        return bool(node.event.reactions)
    if isinstance(node, n.If):
        return any(map(_is_told, [*node.body, *node.otherwise]))
    return not isinstance(node, n.Log)


def _closed(s: Speaker, body: n.Block) -> str:
    """A block that an `otherwise` or an `or` will follow."""
    words = block(s, body)
    return f"({words})" if _has_block(words) else words


def call(s: Speaker, effect: n.Effect, arguments: list[n.Expression]) -> str:
    """By its phrase; or what it does, if that is soon said; or else by its name."""
    given = say.arguments(s, effect, arguments)
    if (words := say.phrased(s, effect, given)) is not None:
        return words
    nodes = list(n.walk(*effect.body))
    stops = any(isinstance(node, n.Stop) for node in nodes)  # which leaves only this effect
    is_deep = effect in s.called or len(s.called) >= _DEEPEST_CALL
    if len(nodes) <= _MOST_SPELT_OUT and not (stops or is_deep):
        inner, opening = replace(s.inside(effect, given), room=Speaker.room), []
        for parameter, argument, said in zip(effect.parameters, arguments, given, strict=True):
            is_zone = isinstance(parameter.type, t.Zone)  # it stands for itself
            if not is_zone and _may_change(argument) and _is_read_late(parameter, effect.body):
                inner = inner.knowing({parameter: _quoted(parameter)})
                opening.append(f"let {_quoted(parameter)} be {said}")
        words = ", then ".join([*opening, block(inner, effect.body)])
        if len(words) <= s.room:
            return words
    return say.by_name(s, effect, given)


def _quoted(local: n.Local) -> str:
    return f"“{english.spaced(local.name)}”"


def _may_change(node: n.Expression) -> bool:
    """An argument is worked out once, at the call."""
    return any(isinstance(x, n.StateValue | n.FormulaCall | n.CodeCall) for x in n.walk(node))


def _is_read_late(local: n.Local, body: n.Block) -> bool:
    """Whether something may have changed by then."""
    told = list(filter(_is_told, body))
    later = told[1:] if told and isinstance(told[0], _SIMPLE) else told
    return any(isinstance(x, n.LocalValue) and x.local is local for x in n.walk(*later))


def statement(s: Speaker, node: n.Statement) -> str:
    match node:
        case n.Let():
            return f"let {_quoted(node.local)} be {say.operand(s, node.value, 1)}"
        case n.Assign():
            return _assignment(s, node)
        case n.Call():
            return call(s, *(node.written or (node.effect, node.arguments)))
        case n.Run():
            given = ", ".join(say.operand(s, argument) for argument in node.arguments)
            return f"use {say.value(s, node.code)}" + f" ({given})" * bool(given)
        case n.Require():
            return f"only if {say.condition(s, node.condition)}"
        case n.Stop():
            return "stop"
        case n.Nothing() | n.Log():
            return "do nothing"
        case n.If():
            test = say.condition(s, node.condition)
            if not any(map(_is_told, node.otherwise)):
                return f"if {test}: {block(s, node.body)}"
            return f"if {test}: {_closed(s, node.body)}; otherwise {block(s, node.otherwise)}"
        case n.While():
            return f"as long as {say.condition(s, node.condition)}: {block(s, node.body)}"
        case n.Repeat():
            return f"{english.times(say.operand(s, node.times))}: {block(s, node.body)}"
        case n.For():
            among, inner = say.binders(s, node.binders)
            return f"for each {among}: {block(inner, node.body)}"
        case n.Each():
            inner = _as_another(s)
            test = f" where {say.condition(inner, node.condition)}" if node.condition else ""
            return f"each player in turn{test} does this: {block(inner, node.body)}"
        case n.As():
            who = say.operand(s, node.player)
            return f"{english.says(who, 'does this')}: {block(_as_another(s), node.body)}"
        case n.Together():
            return f"each player at once does this: {block(_as_another(s), node.body)}"
        case n.Chance():
            among, inner = say.binders(s, [node.binder])
            return f"pick at random {english.a(among)}: {block(inner, node.body)}"
        case n.Command():
            return _command(s, node)
        case n.Emit():
            return f"cards react to “{english.spaced(node.event.name)}”"
        case n.Choose() | n.ChooseSeveral() | n.Either() | n.MayRepeat() | n.Offer():
            words = _decision(s, node)
            if node.optional or isinstance(node, n.MayRepeat):
                joint = "" if words[0] == "," else " do this: " if _NO_ORDER.match(words) else " "
                words = f"{s.me} may{joint}{words}"
            if node.otherwise is None:
                return words
            words = f"({words})" if ": " in words else words
            unless = "not" if node.optional else "that cannot be done"
            return f"{words}; if {unless}: {block(s, node.otherwise)}"
        case _:
            assert_never(node)


def _as_another(s: Speaker) -> Speaker:
    """`you` stays the card's owner."""
    return replace(s, me="that player" if s.me == english.YOU else "that other player")


def _decision(s: Speaker, node: n.Decision) -> str:
    match node:
        case n.Choose():
            among, inner = say.binders(s, node.binders, joint="a")
            rest = _only_moved(inner, node.binders, node.body, "it")
            return f"choose {english.a(among)}{rest or f': {block(inner, node.body)}'}"
        case n.ChooseSeveral():
            count = say.operand(s, node.count)
            count += f" to {say.operand(s, node.most)}" if node.most else ""
            among, inner = say.binders(s, [node.binder], many=count != "1")
            rest = _only_moved(inner, [node.binder], node.body, "it" if count == "1" else "them")
            return f"choose {count} {among}{rest or f', and for each: {block(inner, node.body)}'}"
        case n.Either(branches=[branch]):
            return block(s, branch.body)
        case n.Either():
            return "either " + "; or ".join(_closed(s, branch.body) for branch in node.branches)
        case n.MayRepeat():
            inner = replace(s, room=Speaker.room) if node.branches[1:] else s
            parts = [_repeated(inner, branch) for branch in node.branches]
            return f", in any order: {'; '.join(parts)}" if parts[1:] else parts[0]
        case n.Offer():
            given = [say.operand(s, argument) for argument in node.arguments]
            name = f"take an action from “{english.spaced(node.menu.name)}”"
            return say.phrased(s, node.menu, given) or name + f" ({', '.join(given)})" * bool(given)
        case _:
            assert_never(node)


def _only_moved(s: Speaker, binders: list[n.Binder], body: n.Block, pronoun: str) -> str | None:
    """The rest of a sentence about a pick, if all that follows is that it is moved."""
    match binders, body:
        case [binder], [
            n.Command(verb=Verb.MOVE, operands=[n.LocalValue(local=moved), to]) as move
        ]:
            is_named_again = any(
                isinstance(x, n.LocalValue) and x.local is moved for x in n.walk(to)
            )
            if moved is binder.local and not is_named_again:
                return f", and {_command(s.knowing({moved: pronoun}), move)}"
    return None


def _repeated(s: Speaker, branch: n.Branch) -> str:
    words = block(s, branch.body)
    if branch.times == 1:
        return words
    words = f"({words})" if _has_block(words) or re.search(", (then|or|and) ", words) else words
    return f"{words} up to {english.times(str(branch.times))}"


def _assignment(s: Speaker, node: n.Assign) -> str:
    target, given = say.value(s, node.target), node.value
    if node.op == "=":
        if isinstance(given, n.Constant) and isinstance(given.value, bool):
            if isinstance(flag := node.target, n.StateValue) and flag.holder:
                holder, name = say.operand(s, flag.holder), s.noun(flag.variable)
                holder = "yourself" if holder == english.YOU else holder
                return f"mark {holder} “{name}”" if given.value else f"take “{name}” off {holder}"
            return f"turn {target} {'on' if given.value else 'off'}"
        if isinstance(given, n.Constant) and given.value in (None, ()):
            return f"clear {target}"
        return f"set {target} to {say.operand(s, given, 1)}"
    number = say.operand(s, given)
    if isinstance(node.target.type, t.Int) and (counter := say.counter(s, node.target)):
        (who, what), verb = counter, "gain" if node.op == "+=" else "lose"
        is_named = not isinstance(node.target, n.Lookup) or " " not in what
        if number.isdigit():
            words = f"{verb} {english.amount(number, what) if is_named else f'{number} of {what}'}"
        else:
            words = f"{verb} {what} equal to" if is_named else f"{verb} as much of {what} as"
            words += f" {number}"
        return words if who == s.me else english.says(who, words.replace(" ", "s ", 1))
    return f"add {number} to {target}" if node.op == "+=" else f"take {number} from {target}"


def _command(s: Speaker, node: n.Command) -> str:
    first, *rest = (say.operand(s, operand) for operand in node.operands)
    match node.verb:
        case Verb.DRAW:
            noun = s.type_noun(node.operands[1].type)
            count = f"{first} {noun if first == '1' else english.plural(noun)}"
            return f"draw {count} from {rest[0]} to {rest[1]}"
        case Verb.MOVE:
            is_zone = isinstance(node.operands[0].type, t.Zone)
            return f"move {'all of ' * is_zone}{first} {node.words[0]} {rest[0]}"
        case Verb.SHUFFLE:
            return f"shuffle {first}"
        case Verb.REVEAL:
            return f"show {first} to {rest[0]}"
        case _:
            assert_never(node.verb)
