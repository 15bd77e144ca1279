"""The schemas as a YAML editor uses them."""

import json
import random
from collections import Counter

import pytest
import yaml
from jsonschema import Draft7Validator

from boardwright.files.bundled import schema_path
from boardwright.files.fitting import fits
from boardwright.files.nodes import to_plain
from boardwright.files.schema import schema_keys
from boardwright.files.text import read_source
from boardwright.files.yaml.reader import read_yaml
from support import ROOT

NAMES = ["rules", "tests", "record"]


def schema(name):
    return json.loads(schema_path(name).read_text("utf-8"))


def parts(node):
    if isinstance(node, dict):
        yield node
    for inner in (
        node.values() if isinstance(node, dict) else node if isinstance(node, list) else []
    ):
        yield from parts(inner)


@pytest.mark.parametrize("name", NAMES)
def test_every_key_has_a_description(name):
    Draft7Validator.check_schema(schema(name))
    keys = [item for part in parts(schema(name)) for item in part.get("properties", {}).items()]
    assert keys
    assert [key for key, value in keys if not value.get("description")] == []


@pytest.mark.parametrize("name", NAMES)
def test_nothing_is_fetched(name):
    assert all(part.get("$ref", "#").startswith("#") for part in parts(schema(name)))


class EditorLoader(getattr(yaml, "CSafeLoader", yaml.SafeLoader)):
    """Values are numbers and flags where they look like them, and keys are text, as in JSON."""

    def construct_mapping(self, node, deep=False):
        return {key.value: self.construct_object(value, True) for key, value in node.value}


@pytest.mark.parametrize("path", sorted((ROOT / "games").rglob("*.yaml")), ids=lambda p: p.name)
def test_an_editor_accepts_the_bundled_files(path):
    data = yaml.load(path.read_text("utf-8"), EditorLoader)
    checker = Draft7Validator(schema("tests" if path.name.endswith(".tests.yaml") else "rules"))
    assert [f"{flaw.json_path}: {flaw.message}" for flaw in checker.iter_errors(data)] == []


VALUES = [None, "x", "remove", "1", [], ["x"], [{}], [[]], {}, {"x": "y"}, {"add": ["x"]}]


def damaged(data, rng):
    """With one value, at any depth, replaced, dropped or added."""
    if not (isinstance(data, dict | list) and data and rng.random() < 0.85):
        return rng.choice(VALUES)
    copy = data.copy()
    key = rng.choice([*(data if isinstance(data, dict) else range(len(data)))])
    if (chance := rng.random()) < 0.05:
        del copy[key]
    elif chance < 0.1 and isinstance(data, dict):
        copy[rng.choice(sorted(schema_keys()))] = rng.choice(VALUES)
    else:
        copy[key] = damaged(data[key], rng)
    return copy


@pytest.mark.parametrize("name", ["rules", "tests"])
def test_the_quick_look_agrees_with_jsonschema(name):
    whole, rng, verdicts = schema(name), random.Random(1), Counter()
    validator = Draft7Validator(whole)
    for path in sorted((ROOT / "games").rglob("*.yaml")):
        data = to_plain(read_yaml(read_source(path)))
        if ("tests" in data) == (name == "tests"):
            assert fits(data, whole, whole), path
            for key in 4 * [*data]:
                part = {k: data[k] for k in ("game", key) if k in data} | {
                    key: damaged(data[key], rng)
                }
                verdicts[verdict := fits(part, whole, whole)] += 1
                assert verdict == validator.is_valid(part), part
    assert min(verdicts[True], verdicts[False]) > 10


@pytest.mark.parametrize("name", ["rules", "tests"])
def test_the_quick_look_knows_every_keyword(name):
    whole = schema(name)
    pending = [whole]
    while pending:
        if isinstance(part := pending.pop(), dict):
            for keyword, rule in part.items():
                fits(None, {keyword: rule}, whole)  # which raises for any other
                if keyword in ("properties", "definitions"):
                    pending += rule.values()
                else:
                    pending += rule if keyword == "allOf" else [rule]
