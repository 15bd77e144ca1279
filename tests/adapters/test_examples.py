import re
import subprocess
import sys

from support import ROOT, cli_json


def test_the_example_agent_beats_random_play(monkeypatch):
    monkeypatch.chdir(ROOT)
    monkeypatch.setattr(sys, "path", [*sys.path])
    agents = "random,examples.playout_agent:Playouts:worlds=8"
    games = [cli_json("run", "connect_four", "--agents", agents, "--seed", s) for s in range(6)]
    assert [game["winners"] for game in games] == [[1]] * 6


def test_the_training_loop_learns_tic_tac_toe():
    script = ROOT / "examples" / "train_policy.py"
    run = subprocess.run([sys.executable, script], capture_output=True, text=True, check=True)
    rewards = [float(line.split()[-1]) for line in run.stdout.splitlines()]
    # Random play earns the first player (737 - 363) / 1260, which is 0.30.
    assert len(rewards) == 10
    assert rewards[0] < 0.45
    assert rewards[-1] > 0.6


def test_self_play_soon_holds_its_own_against_greedy():
    command = [
        sys.executable,
        ROOT / "examples" / "self_play.py",
        "--steps",
        "400000",
        "--games",
        "100",
    ]
    run = subprocess.run(command, capture_output=True, text=True, check=True)
    # Random play wins about one game in seven.
    assert float(re.search(r"wins ([\d.]+)%", run.stdout)[1]) > 45
