"""The phase graph as data, as Mermaid, as DOT, and as a picture drawn by Graphviz."""

from __future__ import annotations

import re
import shutil
import subprocess
import textwrap
from typing import TypedDict

from boardwright.diagnostics import error, printable
from boardwright.rules.model import END, Rules

PICTURES = ("svg", "png", "pdf")
_LABEL_WIDTH = 32


class Node(TypedDict):
    name: str
    turns: bool


Edge = TypedDict("Edge", {"from": str, "to": str, "if": str | None})


def nodes(rules: Rules) -> list[Node]:
    """The phases as declared, so that the first starts, and then the end."""
    found: list[Node] = [{"name": p.name, "turns": bool(p.turns)} for p in rules.phases]
    return [*found, {"name": END, "turns": False}]


def edges(rules: Rules) -> list[Edge]:
    """Those of one phase come in the order in which they are tried."""
    return [
        {"from": phase.name, "to": target, "if": way.text or None}
        for phase in rules.phases
        for way, target in rules.transitions(phase.name)
    ]


def _drawn(rules: Rules) -> tuple[list[list[str]], list[tuple[int, int, list[str]]]]:
    """The lines of each node's label, and of each edge's after its ends. The end comes last."""
    numbers = {node["name"]: number for number, node in enumerate(nodes(rules))}
    labels = [[node["name"], *["(turns)"] * node["turns"]] for node in nodes(rules)]
    arrows: list[tuple[int, int, list[str]]] = []
    for edge in edges(rules):
        source = numbers[edge["from"]]
        text = edge["if"] or ("otherwise" if arrows and arrows[-1][0] == source else "")
        arrows.append((source, numbers[edge["to"]], textwrap.wrap(printable(text), _LABEL_WIDTH)))
    return labels, arrows


def to_mermaid(rules: Rules) -> str:
    def quoted(lines: list[str]) -> str:
        escaped = (re.sub(r"[^\w ().,=+!-]", lambda m: f"#{ord(m[0])};", line) for line in lines)
        return f'"{"<br>".join(escaped)}"'

    (*phases, end), arrows = _drawn(rules)
    lines = [f"n{number}[{quoted(label)}]" for number, label in enumerate(phases)]
    lines += [f"n{len(phases)}([{quoted(end)}])", "start(( )) --> n0"]
    lines += [f"n{a} -->{f'|{quoted(label)}|' if label else ''} n{b}" for a, b, label in arrows]
    return "flowchart TD\n" + "".join(f"  {line}\n" for line in lines)


def to_dot(rules: Rules) -> str:
    def quoted(lines: list[str]) -> str:
        escaped = (re.sub(r'["\\]', r"\\\g<0>", line).replace("&", "&amp;") for line in lines)
        return '"' + "\\n".join(escaped) + '"'

    (*phases, end), arrows = _drawn(rules)
    lines = [
        f'graph [label={quoted([printable(rules.name)[:200]])}, labelloc=t, fontname="Helvetica"]',
        'node [shape=box, style=rounded, fontname="Helvetica"]',
        'edge [fontname="Helvetica", fontsize=11]',
        "start [shape=point, width=0.15]",
        *(f"n{number} [label={quoted(label)}]" for number, label in enumerate(phases)),
        f"n{len(phases)} [label={quoted(end)}, shape=doublecircle]",
        "start -> n0",
    ]
    for a, b, label in arrows:
        padded = quoted([f" {line} " for line in label])
        lines.append(f"n{a} -> n{b}" + (f" [label={padded}]" if label else ""))
    return "digraph phases {\n" + "".join(f"  {line}\n" for line in lines) + "}\n"


def to_picture(rules: Rules, kind: str) -> bytes:
    """`kind` is one of `PICTURES`."""
    hint = "install Graphviz, or write the graph as text to a .dot or .mmd file"
    if not (dot := shutil.which("dot")):
        raise error("cannot-write", "a picture needs Graphviz, which is not installed", hint=hint)
    drawn = subprocess.run([dot, f"-T{kind}"], input=to_dot(rules).encode(), capture_output=True)
    if drawn.returncode:
        reason = drawn.stderr.decode(errors="replace").strip()[:200]
        raise error("cannot-write", f"Graphviz could not draw this: {reason}", hint=hint)
    return drawn.stdout
