"""The schemas as a YAML editor uses them."""

import json

import pytest
import yaml
from jsonschema import Draft7Validator

from boardwright.files.bundled import schema_path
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
