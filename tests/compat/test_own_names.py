"""A game of release 1 may have taken any later word for a thing of its own, and plays unchanged.

The words come from the tables of built-ins, values and verbs, from the fields that maps make, and
from every key and setting in the schemas. Each game gives all of them one role, and must play as it
does with words that mean nothing to the engine."""

import json
import re

import pytest
import yaml

import boardwright
from boardwright.api import compiled
from boardwright.language.builtins import BUILT_INS
from boardwright.language.check.scope import VALUES
from boardwright.language.geometry import COMPASSES
from boardwright.language.verbs import VERBS
from support import ROOT, bundled

# The words that release 1 already had. Nothing may ever be added.
FIRST_WORDS = """
and as chance choose do each either else false for from if in let may none not of optional or per
repeat require stop to together true under until where while me this value all remove decline id
copies when modify actions end nothing players neutrals start_player straight around seat
count sum min max any first top only most abs next previous players_from step rays possible
active agents back categories choices components default doc draw effects emit enums events
everyone expect extends fields fingerprint format formulas game given grid invariants items log
move name nobody not_offered offer offered options owner per_player phase phases player reveal
rules run score scoring seed seen_by shuffle start starts_with state steps table tests tiebreaks
turn turns type when_empty winners zone
""".split()  # noqa: SIM905
PLAIN = "own_"


def words_of(schema):
    for part in schema.values() if isinstance(schema, dict) else schema:
        if isinstance(part, dict | list):
            yield from words_of(part)
    if isinstance(schema, dict):
        yield from (*schema.get("properties", ()), *schema.get("enum", ()), schema.get("const"))


def later_words():
    schemas = [json.loads(path.read_text()) for path in (ROOT / "schemas").glob("*.json")]
    kinds = compiled(bundled("fenland")).rules.symbols.kinds.values()
    of_maps = [name for kind in kinds for name, field in kind.fields.items() if field.from_map]
    words = {*BUILT_INS, *VALUES, *COMPASSES, *VERBS, *of_maps}
    words |= {word for word in words_of(schemas) if isinstance(word, str)}
    return sorted(word for word in words - {*FIRST_WORDS} if re.fullmatch("[a-z_]+", word))


def game(code, **sections):
    """`code` runs for each player, and `me.got` keeps a trace of the numbers that it adds."""
    start = {"do": "each\n" + "".join(f"  {line}\n" for line in code), "next": "end"}
    rules = {"players": 2, "phases": {"start_": start}, "scoring": {"categories": {"c": "me.got"}}}
    for name, section in sections.items():
        rules[name] = rules.get(name, {}) | section
    return rules | {"player": {"got": 1} | sections.get("player", {})}


def add(number):
    return f"me.got = (me.got * 7 + {number}) % 9973"


def roles(names):
    """A game for each thing that a name can be."""
    numbered = {name: number for number, name in enumerate(names)}

    def each(form):
        return [form.replace("@", name) for name in names]

    def giving(key, form):
        return {key.replace("@", name): form.replace("#", str(n)) for name, n in numbered.items()}

    on_cell = each(add("cell_1_2.@"))
    cell = {"grid": {"x_": "1..2", "y_": "1..2"}}
    phases = {a: {"do": f"each do {add(n)}", "next": b} for n, (a, b) in enumerate(chain(names))}
    yield "an option", game(each(add("@")), options=numbered)
    yield "shared state", game(each("@ += 1") + each(add("@")), table=numbered)
    yield "a player's state", game(each("me.@ += 1") + each(add("me.@")), player=numbered)
    yield "a local", game([f"let {name} = {n}" for name, n in numbered.items()] + each(add("@")))
    yield "a pick", game(each("choose @ in 1..2 do " + add("@")))
    yield "a formula", game(each(add("@")), formulas=giving("@", "#"))
    yield (
        "a formula of a player",
        game(each(add("me.@ + @(me)")), formulas=giving("@(p Player)", "p.seat + #")),
    )
    yield (
        "a formula of a cell",
        game(
            each(add("@(cell_1_2, 2) + cell_2_2.@(1)")),
            components={"Cell": cell},
            formulas=giving("@(c Cell, n int)", "c.x_ * n + #"),
        ),
    )
    yield "an effect", game(each("@") + each("may @"), effects=giving("@", add("#")))
    yield "an effect of a number", game(each("@(2)"), effects=giving("@(n int)", add("n + #")))
    yield (
        "a parameter",
        game(each("use_@(3)"), effects={f"use_{x}({x} int)": add(x) for x in names}),
    )
    yield "an action", game(["repeat 9 do offer turn_"], actions={"turn_": giving("@", add("#"))})
    yield "a menu", game(each("offer @"), actions={x: {"a": add(1), "b": add(2)} for x in names})
    yield "an event", game(each("emit @"), events=giving("@", "It happens"))
    yield "a phase", game([]) | {"phases": phases}
    yield "a step", game(["work_"], effects={"work_": giving("@", add("#"))})
    yield "a category", game([add(1)], scoring={"categories": giving("@", "me.got + #")})
    yield (
        "a word",
        game(["choose w in Word", *each("  if w == @ do " + add(1))], enums={"Word": names}),
    )
    yield (
        "an item",
        game(
            each(add("@.n_")) + each("move @ to pile_"),
            components={
                "Card": {
                    "fields": {"n_": "int"},
                    "items": {x: {"n_": n} for x, n in numbered.items()},
                }
            },
            table={"pile_": {"zone": "Card"}},
        ),
    )
    fields = {"fields": giving("@", "int"), "items": {"cell_1_2": numbered}}
    yield "a field of a cell", game(on_cell, components={"Cell": cell | fields})
    yield "a cell's state", game(on_cell, components={"Cell": cell | {"state": numbered}})
    rows = f"id,{','.join(names)}\ncell_1_2,{','.join(map(str, numbered.values()))}\n"
    yield "a column", game(on_cell, components={"Cell": {"fields": fields["fields"], "rows": rows}})


def chain(names):
    return zip(names, [*names[1:], "end"], strict=True)


def transcript(path, rules):
    """Of the rules, as the base of a variant that says all of them again."""
    path.with_suffix(".base.yaml").write_text(
        text := yaml.dump(rules, Dumper=Dumper, sort_keys=False)
    )
    path.write_text(f"extends: {path.with_suffix('.base.yaml').name}\n{text}")
    state, told = boardwright.load(path, backend="python").new_state(0), []
    while not state.is_over:
        offered = state.legal_actions()
        told.append([str(action).removeprefix(PLAIN) for action in offered])
        state.apply(offered[7 * len(told) % len(offered)])
    return told, [*state.categories.values()], state.winners


class Dumper(yaml.SafeDumper):
    def represent_str(self, text):
        return self.represent_scalar("tag:yaml.org,2002:str", text, "|" if "\n" in text else None)

    def ignore_aliases(self, data):
        return True


Dumper.add_representer(str, Dumper.represent_str)


@pytest.fixture(scope="module")
def games():
    names = later_words()
    assert {"wins", "neighbours", "diagonal", "crossing", "others", "hexagons"} < {*names}
    return dict(roles(names)), dict(roles([PLAIN + name for name in names]))


@pytest.mark.parametrize("role", dict(roles(["a"])))
def test_every_later_word_can_be(role, games, tmp_path):
    taken, plain = (transcript(tmp_path / "game.yaml", each[role]) for each in games)
    assert taken == plain
