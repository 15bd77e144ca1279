"""No public name, argument, flag or JSON key of a release goes away."""

import inspect
import json
from pathlib import Path

import click

import boardwright
from boardwright.cli import commands
from support import cli_json

LAB = ["--games", "20", "--seed", "1", "--jobs", "1"]
RUNS = {
    "list": ["list"],
    "validate": ["validate", "pig", "--playouts", "1", "--coverage"],
    "run": ["run", "kuhn_poker"],
    "graph": ["graph", "pig"],
    "perft": ["perft", "tic_tac_toe", "--depth", "1"],
    "test": ["test", "harbour", "--only", "worker"],
    "simulate": ["simulate", "kuhn_poker", *LAB],
    "compare": ["compare", "pig", "pig", "--set-b", "target=9", *LAB],
    "sweep": ["sweep", "pig", "--vary", "target=5,9", *LAB],
}


def arguments(name, function):
    for place, parameter in enumerate(inspect.signature(function).parameters.values()):
        is_positional = parameter.kind is not parameter.KEYWORD_ONLY
        yield f"{name}({parameter.name}{f' at {place}' * is_positional})"


def python_names():
    for name in boardwright.__all__:
        yield name
        if inspect.isfunction(thing := getattr(boardwright, name)):
            yield from arguments(name, thing)
            continue
        for member in [*vars(thing), *inspect.get_annotations(thing)]:
            if not member.startswith("_"):
                yield f"{name}.{member}"
                if inspect.isfunction(method := getattr(thing, member, None)):
                    yield from arguments(f"{name}.{member}", method)


def flags():
    context = click.Context(commands)
    for name in commands.list_commands(context):
        for parameter in commands.get_command(context, name).params:
            yield from (f"{name} {flag}" for flag in parameter.opts if flag.startswith("-"))


def keys(path, data):
    for member in data if isinstance(data, list) else ():
        yield from keys(path, member)
    for key, value in data.items() if isinstance(data, dict) else ():
        yield f"{path}.{key}"
        yield from keys(f"{path}.{key}", value)


def json_keys():
    for name, command in RUNS.items():
        yield from keys(name, cli_json(*command))
    yield from keys("failure", cli_json("run", "no_such_game", status=1))
    yield from keys("view", boardwright.load("kuhn_poker").new_state(1).view(0))


def test_all_that_was_released_is_still_there():
    frozen = json.loads(Path(__file__).with_name("interface.json").read_text())
    now = {"python": python_names(), "flags": flags(), "json": json_keys()}
    for part, names in frozen.items():
        assert set(names) - set(now[part]) == set()
