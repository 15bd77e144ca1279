import contextlib
import json
import os
import subprocess
import sys

import pytest

from boardwright import RulesError
from boardwright.api import compiled
from boardwright.backends.jit import keep_library
from boardwright.backends.spare_time import Optimiser
from boardwright.files.document import document_from_text
from boardwright.validation import forking, verdict
from support import cli, game_from

RULES = """\
players: 1..4
table: {pot: 0}
phases:
  play:
    turns: {until: pot > 3, do: offer turn}
    next: end
actions:
  turn:
    add: pot += 1
    many: require count(players) == 3; pot += %s
    never: require pot > 9
"""
# A test's own process may have threads, and so would not fork.
FORKED = """
from boardwright.cli import main
from boardwright.validation import forking
forking.spare_cores = lambda: 2
main()
"""
needs_fork = pytest.mark.skipif(sys.platform != "linux", reason="only Linux forks")


@needs_fork
@pytest.mark.parametrize(
    ("code", "found"),
    [("1", []), ("1 // 0", ["divide-by-zero"]), ("p2.seat", ["unknown-name"])],
)
def test_the_verdict_is_the_same_side_by_side(tmp_path, monkeypatch, code, found):
    (path := tmp_path / "game.yaml").write_text(RULES % code)
    arguments = ["validate", str(path), "--coverage", "--json"]
    monkeypatch.setattr(forking, "spare_cores", lambda: 0)
    alone = json.loads(cli(*arguments).stdout)
    forked = subprocess.run([sys.executable, "-c", FORKED, *arguments], capture_output=True)
    assert json.loads(forked.stdout) == alone
    assert [each["code"] for each in alone["diagnostics"]] == found
    if not found:
        assert [rule["rule"] for rule in alone["games"][0]["never_ran"]] == ["action `never`"]


def test_a_process_does_its_own_share_before_it_waits_for_another(monkeypatch):
    order, real = [], verdict.CompiledGame
    monkeypatch.setattr(forking, "spare_cores", lambda: 1)
    monkeypatch.setattr(forking, "ahead", contextlib.nullcontext)  # so asking for work does it
    monkeypatch.setattr(verdict, "CompiledGame", lambda *how: order.append(how[1]) or real(*how))
    document = document_from_text(RULES % 1, "game.yaml")
    assert verdict.validate_document(document, verdict.Plan(1, may_fork=True)).played == 4
    assert order == [1, 4, 2, 3]


@needs_fork
def test_work_that_a_child_drops_is_finished_here():
    def work(parent):
        yield os.getpid() == parent
        if os.getpid() != parent:
            os._exit(1)
        yield "the rest"

    with forking.ahead(work(os.getpid())) as items:
        assert list(items) == [False, "the rest"]


def test_assembly_is_printed_only_for_code_that_is_cached_or_worth_compiling(tmp_path, monkeypatch):
    monkeypatch.setenv("BOARDWRIGHT_CACHE", str(tmp_path))

    def after(seconds):
        executor = compiled(game_from(RULES % 1, backend="auto")).executor
        executor.select_tier(seconds)
        executor.machine()
        return executor.is_native, "native_codes" in vars(executor)

    assert after(0.051) == (False, False)
    assert after(1) == (True, True)
    assert after(0.051) == (True, True)


def test_code_that_is_optimised_in_spare_time_is_found_later(tmp_path, monkeypatch):
    monkeypatch.setenv("BOARDWRIGHT_CACHE", str(tmp_path))
    first, later = (compiled(game_from(RULES % 1, backend="auto")).executor for _ in range(2))
    first.select_tier(1)
    optimiser = Optimiser()
    optimiser.work_on([first.left_to_optimise])
    assert [process.wait(120) for process in optimiser.running.values()] == [0]
    later.select_tier(1)
    assert later.speed > first.speed


BORROWING = """\
players: 1
table: {pot: 0, left: 3}
formulas:
  worth(n int): sum(k * n // left for k in 1..4)
effects: {%s}
phases:
  play:
    turns: {until: pot > 20, do: offer turn}
    next: end
actions: {turn: {a: pot += worth(1), b: %s}}
scoring: {categories: {pot: pot}}
"""


def test_an_edited_game_borrows_optimised_code_and_plays_as_in_python(tmp_path, monkeypatch):
    monkeypatch.setenv("BOARDWRIGHT_CACHE", str(tmp_path))

    def quick(text):
        game = game_from(text, backend="auto")
        compiled(game).executor.select_tier(1)
        return game, compiled(game).executor

    keep_library(*quick(BORROWING % ("", "pot += 1"))[1].left_to_optimise)
    edited = BORROWING % ("more: 'choose n in 1..3 do pot += 9 // n'", "more")
    changed_formula = edited.replace("k * n", "k + n")
    for text, lends_worth in (edited, True), (changed_formula, False):
        (game, executor), plain = quick(text), game_from(text)
        code = executor.machine().code
        (worth,) = (f.name for f in executor.program.functions.values() if "worth" in f.title)
        assert "@shuffle(" not in code.text and "@decide(" not in code.text
        assert (f"@{worth}(" not in code.text) == lends_worth
        for seed in range(20):
            ours, theirs = (g.new_state(seed).playout(seed) for g in (game, plain))
            assert ours.scores == theirs.scores

    game, executor = quick(edited.replace("left: 3", "left: 0"))
    assert executor.machine().code.library
    with pytest.raises(RulesError, match="divides by zero") as problem:
        game.new_state(1).apply("a")
    assert problem.value.diagnostics[0].line == 4
