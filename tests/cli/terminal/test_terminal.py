"""`play` as a person meets it: a real process behind an 80-column pseudo-terminal."""

import json
import signal
import sys
import time

import pytest

import boardwright
from boardwright.agents.policies import is_ready
from boardwright.agents.specs import agent_spec

pexpect = pytest.importorskip("pexpect")
pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="needs a pseudo-terminal")
WIPE = "\x1b[H\x1b[2J\x1b[3J"


@pytest.fixture
def start(tmp_path, monkeypatch):
    monkeypatch.setenv("TERM", "xterm")
    monkeypatch.delenv("COLUMNS", raising=False)
    children = []

    def spawn(*arguments):
        command = ["-m", "boardwright", "play", "--backend", "python", *arguments]
        child = pexpect.spawn(
            sys.executable, command, cwd=tmp_path, dimensions=(24, 80), encoding="utf-8", timeout=90
        )
        children.append(child)
        return child

    yield spawn
    for child in children:
        child.close(force=True)


def answer(child, prompt, entry):
    """Gives what was printed before the prompt."""
    child.expect_exact(prompt)
    child.sendline(entry)
    return child.before


def ending(child):
    child.expect(pexpect.EOF)
    child.close()
    return child.before


def steps(path):
    return json.loads(path.read_text())["steps"]


def test_undo_save_interrupt_and_resume(start, tmp_path):
    child = start("connect_four", "--agents", "human,human")
    answer(child, "red> ", "4")
    answer(child, "yellow> ", "9")
    assert "`9` is not a choice" in answer(child, "yellow> ", "7")
    answer(child, "red> ", "undo")
    assert "Undone" in answer(child, "yellow> ", "drop 1")
    answer(child, "red> ", "save early.json")
    assert "--resume early.json" in answer(child, "red> ", "4")
    child.expect_exact("yellow> ")
    child.sendintr()
    assert "boardwright play --resume connect_four-save-1.json" in ending(child)
    assert child.exitstatus == 130
    assert steps(tmp_path / "early.json") == ["0: drop 4", "1: drop 1"]

    child = start("--resume", "connect_four-save-1.json", "--record", "whole.json")
    answer(child, "yellow> ", "undo")  # a choice from before the save
    for prompt, entry in zip(["red> ", "yellow> "] * 3, "51612", strict=False):
        answer(child, prompt, entry)
    answer(child, "yellow> ", "2")
    answer(child, "red> ", "3")
    assert "red wins" in ending(child)
    assert child.exitstatus == 0
    assert [step[-1] for step in steps(tmp_path / "whole.json")] == list("415161223")


def test_a_shared_screen_is_wiped_between_people(start, tmp_path):
    child = start("kuhn_poker", "--agents", "human", "--seed", "1")
    seen = [answer(child, "p0, press Enter when", "")]
    seen.append(answer(child, "p0> ", "pass") + answer(child, "to hide your screen", ""))
    seen.append(answer(child, "p1, press Enter when", ""))
    child.expect_exact("p1> ")
    seen.append(child.before)
    child.kill(signal.SIGHUP)  # as when the window is closed
    seen.append(ending(child))
    dealt = [step.split()[-1] for step in steps(tmp_path / "kuhn_poker-save-1.json")]
    cards = [[card for card in ("jack", "queen", "king") if card in text] for text in seen]
    assert cards == [[], [dealt[0]], [], [dealt[1]], []]
    assert [WIPE in text for text in seen] == [False, False, True, False, True]


def test_the_expert_plays_at_once_and_learns_meanwhile(start, tmp_path, monkeypatch):
    monkeypatch.setenv("BOARDWRIGHT_CACHE", str(tmp_path / "cache"))
    name, game = "expert:games=200:iterations=20", boardwright.load("tic_tac_toe")
    child = start("tic_tac_toe", "--agents", f"human,{name}", "--backend", "auto")
    assert "is learning this game" in answer(child, "x> ", "5")
    assert "o: mark" in answer(child, "x> ", "look")
    deadline = time.monotonic() + 120
    while not is_ready(agent_spec(name), game):
        assert time.monotonic() < deadline
        time.sleep(0.2)


def test_leaving_does_not_wait_for_the_training(start):
    child = start("tic_tac_toe", "--agents", "human,expert:games=10000000")
    child.expect_exact("x> ")
    child.sendintr()
    said = ending(child)
    assert "--resume" in said and "Traceback" not in said and child.exitstatus == 130
