"""Long exercises of the language server. The tests sample them; benchmarks/editor.py does all."""

import random
import shutil
import time

from boardwright.files.bundled import bundled_games
from boardwright.files.document import load_document
from boardwright.ruletests.finding import tests_beside
from boardwright.ruletests.suite import Suite
from boardwright.validation.verdict import Plan, validate
from lsp_client import CURSOR

AT_THE_CURSOR = "completion", "signatureHelp", "hover", "definition"


def copy_game(name, folder):
    """With its tables and rule tests."""
    rules = bundled_games()[name]
    for path in load_document(name).files:
        if path.suffix != ".yaml" or path == rules:
            shutil.copy(path, folder)
    for path in tests_beside(rules):
        shutil.copy(path, folder)
    return rules.name


def ask_everything(editor, name, at):
    for feature in AT_THE_CURSOR:
        editor.ask(feature, name, at)
    editor.ask("semanticTokens/full", name)
    editor.ask("documentSymbol", name)
    editor.ask("codeAction", name, range={"start": at, "end": at}, context={"diagnostics": []})


def type_in(editor, name, step, all_every=1, burst=1):
    """Types a file from nothing, and waits for answers after each `burst` of edits. Gives the
    seconds of each wait."""
    text, chance, typed, seconds = editor.text(name), random.Random(name), 0, []
    editor.write(name, "")
    while typed < len(text):
        started = time.perf_counter()
        for _ in range(burst):
            typed += chance.randint(1, 2 * step - 1)
            at = editor.write(name, text[:typed] + CURSOR)
        is_ours = editor.ask("completion", name, at) is not None
        if len(seconds) % all_every == 0:
            ask_everything(editor, name, at)
        if is_ours:
            editor.diagnostics(name)
        seconds.append(time.perf_counter() - started)
    assert [found for found in editor.diagnostics(name) if found["severity"] < 3] == []
    editor.close(name)
    return seconds


def declarations(editor, name):
    """Each effect, formula, field and variable, with where the outline has it."""

    def under(symbols, place):
        for symbol in symbols:
            is_part = place[:1] == ("components",) and place[2:] in (
                ("fields",),
                ("state",),
                ("grid",),
            )
            if is_part or place in (("effects",), ("formulas",), ("table",), ("player",)):
                yield " ".join([*place, symbol["name"]]), symbol["selectionRange"]["start"]
            yield from under(symbol.get("children", []), (*place, symbol["name"]))

    return dict(under(editor.ask("documentSymbol", name), ()))


def rename(editor, name, at, new_name):
    """Saves every file that it changes. Gives what `validate` then finds by reading."""
    for path, text in editor.edited(editor.ask("rename", name, at, newName=new_name)).items():
        path.write_text(text, encoding="utf-8")
        editor.notify(
            "workspace/didChangeWatchedFiles", changes=[{"uri": path.as_uri(), "type": 2}]
        )
    return validate(str(editor.folder / name), Plan(players=2)).diagnostics


def faults_in_play(rules):
    """Gives the number of rule tests run, and any faults in them or in a random game."""
    faults = validate(str(rules), Plan(playouts=1, players=2)).diagnostics
    document = load_document(rules)
    suites = [Suite(path, document=document) for path in tests_beside(rules)]
    for suite in suites:
        suite.games = suites[0].games  # they are all of one document
    results = [suite.run(title) for suite in suites for title in suite.titles]
    return len(results), faults + [fault for result in results for fault in result]
