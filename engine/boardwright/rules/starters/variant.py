"""A variant to start from, with examples to enable."""

from __future__ import annotations

from collections.abc import Iterator

from boardwright.diagnostics import printable
from boardwright.files.document import Document
from boardwright.files.nodes import Mapping, child, entries
from boardwright.files.yaml.writer import yaml_text
from boardwright.language import types as t
from boardwright.rules.check import check_rules
from boardwright.rules.model import Rules
from boardwright.rules.starters.game import schema_line
from boardwright.rules.understood import value_text


def new_variant(base: Document, extends: str, title: str) -> str:
    """Every example is about the base's own names, and works once its `# ` is deleted."""
    rules = check_rules(base)[0].rules
    lines = [
        "# A variant holds only what differs from its base. To use an example below, delete the",
        "# `# ` before its lines. `boardwright show` prints all that there is to change.",
        "format: 1",
        f"extends: {yaml_text(extends)}",
        f"name: {yaml_text(f'{rules.name} ({title})')}",
    ]
    for heading, example in _examples(base, rules):
        lines += ["", f"## {heading}", *(f"# {line}" for line in example)]
    return schema_line() + "\n".join(lines) + "\n"


def _examples(base: Document, rules: Rules) -> Iterator[tuple[str, list[str]]]:
    if options := rules.symbols.options.values():
        yield "Set an option.", ["options:", *(_option(option) for option in options)]
    numbers = (
        (item, field.name, item.printed[field])
        for kind in rules.symbols.kinds.values()
        for field in kind.fields.values()
        if isinstance(field.type, t.Int) and all(axis.field is not field for axis in kind.axes)
        for item in kind.items.values()
    )
    if number := next(numbers, None):
        item, field, value = number
        lines = ["components:", f"  {item.kind}:", "    items:"]
        heading = "Change an item. A new id adds one, and `id: remove` takes one out."
        yield heading, [*lines, f"      {item.name}: {{{field}: {value}}}"]
    first = rules.first_phase
    block, log = child(base.root, "phases", first, "do"), 'log "House rules are in play"'
    lines = ["phases:", f"  {first}:"]
    if isinstance(block, Mapping) and block.entries:
        step = f"house_rule_{len(block.entries)} after {entries(block)[-1].key.text}"
        yield "Add a step to a phase or an effect.", [*lines, "    do:", f"      {step}: {log}"]
    elif block:
        heading = "Add to a phase or an effect. `value` runs what the base has there."
        yield heading, [*lines, "    do: |", "      value", f"      {log}"]
    else:
        yield "Add to a phase.", [*lines, f"    do: {log}"]
    if rules.categories:
        heading = "Change the scoring. `value` is what the base gives."
        yield heading, ["scoring:", "  categories:", f"    {rules.categories[0].name}: 2 * value"]


def _option(option: t.Option) -> str:
    line = f"  {option.name}: {yaml_text(value_text(option.default))}"
    return f"{line:<30}  # {printable(' '.join(option.doc.split()))}" if option.doc else line
