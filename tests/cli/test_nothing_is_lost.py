"""No command costs the user a file, a game or the figures so far."""

import errno
import json
import os
import shlex
import signal
import subprocess
import sys
import time
from pathlib import Path

import pytest

from boardwright.files import saving
from boardwright.lab.run.rows import CsvWriter
from support import cli, cli_json

COMMAND = [sys.executable, "-m", "boardwright"]
FILES = {
    "cards.csv": "id,points\nlow,1\nhigh,2\n",
    "base.yaml": """
name: Base
players: 2
options: {bonus: 0}
components: {Card: {fields: {points: int}, rows: cards.csv}}
player: {points: 0}
phases:
  play:
    do: |
      each
        choose card in Card do me.points += card.points + bonus
    next: end
scoring: {categories: {points: me.points}}
""",
    "mine.yaml": "extends: base.yaml\n",
}
WRITERS = [
    "run mine.yaml --record",
    "play mine.yaml --agents human --record",
    "graph mine.yaml --format dot --out",
    *(
        f"{study} --games 2 {flag}"
        for study in (
            "simulate mine.yaml",
            "compare pig mine.yaml",
            "compare mine.yaml pig",
            "sweep mine.yaml --vary bonus=0,1",
        )
        for flag in ("--out", "--report")
    ),
    "train mine.yaml --games 32 --out",
    "tune mine.yaml --vary bonus=0..3 --goal score=3 --out",
    "tune mine.yaml --vary bonus=0..3 --goal score=3 --out tuned.yaml --report",
]
posix = pytest.mark.skipif(sys.platform == "win32", reason="uses POSIX signals, links and limits")


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for name, text in FILES.items():
        Path(name).write_text(text)


def refuses(command, target):
    result = cli(*command.split(), target, "--force", input="1\n1\n")
    return result.exit_code == 1 and "a file that the game reads" in result.stderr


@posix
@pytest.mark.parametrize("command", WRITERS)
def test_no_output_replaces_a_file_that_the_game_reads(command):
    os.symlink("cards.csv", "soft")
    os.link("base.yaml", "hard")
    os.symlink(".", "here")
    for target in [*FILES, "soft", "hard", "here/mine.yaml", Path("cards.csv").resolve()]:
        assert refuses(command, target), target
    assert {name: Path(name).read_text() for name in FILES} == FILES


def test_nor_the_rules_behind_a_save_even_if_they_are_half_edited():
    cli("play", "mine.yaml", "--agents", "human", input="quit\n")
    Path("base.yaml").write_text("players: [")
    assert refuses("play --resume mine-save-1.json --record", "base.yaml")


def test_nor_the_code_of_an_agent(tmp_path, monkeypatch):
    monkeypatch.syspath_prepend(tmp_path)
    Path("kept_bot.py").write_text("class Bot:\n def choose(self, d): return d.actions[0]\n")
    assert refuses("simulate pig --agents kept_bot:Bot --out", "kept_bot.py")


def test_nor_the_policy_of_an_agent():
    Path("policy.json").write_text("{}")
    assert refuses("run pig --agents learned:file=policy.json --record", "policy.json")


TUNE = "tune pig --vary target=10,40 --goal turns=4 --games 200 --seed 1"


@pytest.mark.parametrize(
    ("command", "name", "holds"),
    [
        ("simulate pig --games 2 --out", "a.csv", "seed"),
        ("simulate pig --games 2 --report", "a.html", "<html"),
        ("train pig --games 40 --out", "a.policy", "boardwright policy"),
        (f"{TUNE} --out", "a.yaml", "extends: pig"),
        (f"{TUNE} --report", "a.html", "<html"),
        ("graph pig --out", "a.mmd", "flowchart"),
        ("run pig --record", "a.json", "steps"),
        ("play mine.yaml --agents human --record", "a.json", "steps"),
    ],
)
def test_a_file_that_appears_during_the_work_is_kept_and_so_is_the_work(
    command, name, holds, monkeypatch
):
    check_free, other = saving.check_free, name.replace(".", "-1.")

    def and_then_taken(path, *arguments):
        check_free(path, *arguments)
        path.write_text("theirs")

    monkeypatch.setattr(saving, "check_free", and_then_taken)
    done = cli(*shlex.split(command), name, input="low\nhigh\n")
    assert done.exit_code == 0 and f"so this is in `{other}`" in done.output
    assert Path(name).read_text() == "theirs" and holds in Path(other).read_text()
    assert f"Wrote {name}" not in done.output


@pytest.mark.parametrize(
    ("command", "warning"),
    [
        ("simulate pig --games 2 --out a.xlsx", "`a.xlsx` will hold CSV"),
        ("simulate pig --games 2 --out a.JSON", "`a.JSON` will hold CSV"),
        ("simulate pig --games 2 --report a.pdf", "`a.pdf` will hold HTML"),
        ("run pig --record a.yaml", "`a.yaml` will hold JSON"),
        ("graph pig --format dot --out a.xlsx", "`a.xlsx` will hold DOT"),
        ("simulate pig --games 2 --out a.csv", None),
        ("simulate pig --games 2 --out a.v2", None),
        ("simulate pig --games 2 --agents greedy --agents=random", "`--agents` is given more"),
        ("run pig --agents greedy --agents random", "`--agents A,B`"),
        ("run pig --seed 1 --seed 2", "`--seed` is given more"),
        ("run pig --set target=5 --set target=6", "`--set target` is given more"),
        ("run pig --set target=5 --force --force", None),
    ],
)
def test_an_odd_flag_gets_a_warning(command, warning):
    result = cli(*command.split(), "--json")
    assert result.exit_code == 0 and json.loads(result.stdout)
    assert warning in result.stderr if warning else not result.stderr


def with_room_for(size, command, **streams):
    """Runs a command whose files cannot grow past a size."""
    import resource

    def limit():
        resource.setrlimit(resource.RLIMIT_FSIZE, (size, size))

    streams = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE} | streams
    environment = os.environ | {"PYTHONDONTWRITEBYTECODE": "1", "PYTHONUNBUFFERED": ""}
    arguments = [*COMMAND, *command.split()]
    return subprocess.run(arguments, text=True, preexec_fn=limit, env=environment, **streams)


@posix
@pytest.mark.parametrize("command", ["show pig", "run pig --json", "--help"])
def test_no_room_for_standard_output_is_not_a_bug(command):
    with open("said", "w") as file:
        done = with_room_for(10, command, stdout=file)
    assert done.returncode == 1 and done.stderr.startswith("error[cannot-write]: the output")
    assert "Exception" not in done.stderr


@posix
def test_no_room_for_the_rows_leaves_the_figures_and_the_older_file():
    Path("games.csv").write_text("older")
    done = with_room_for(9999, "simulate pig --games 1000000000 --out games.csv --force --json")
    result = json.loads(done.stdout)
    assert (done.returncode, result["diagnostics"][0]["code"]) == (1, "cannot-write")
    assert result["games"] > 100 and result["interrupted"]
    assert Path("games.csv").read_text() == "older" and len(os.listdir()) == len(FILES) + 1


def no_space(*_, **__):
    raise OSError(errno.ENOSPC, "No space left on device")


@pytest.mark.parametrize("command", [*WRITERS[:5], "new"])
def test_every_writer_names_a_full_disk(command, monkeypatch):
    monkeypatch.setattr(saving, "open", no_space, raising=False)
    result = cli(*command.split(), "out", input="1\n1\n")
    assert result.exit_code == 1 and "free some space" in result.stderr


def test_the_page_is_written_though_the_rows_cannot_be(monkeypatch):
    monkeypatch.setattr(CsvWriter, "write", no_space)
    result = cli("simulate", "pig", "--out", "games.csv", "--report", "page.html")
    assert "Wrote page.html." in result.stderr and "Interrupted after" in result.stdout


def test_quit_does_not_leave_a_game_that_it_cannot_save(monkeypatch):
    monkeypatch.setattr(saving, "open", no_space, raising=False)
    monkeypatch.setattr("tempfile.mkdtemp", no_space)
    said = cli("play", "mine.yaml", "--agents", "human", input="quit\n1\n2\n").output
    assert "Not saved" in said and "p1 wins" in said


@posix
@pytest.mark.parametrize("agents", ["random", "greedy,random"])
def test_sigterm_acts_as_ctrl_c(agents):
    flags = f"--games 1000000000 --jobs 2 --agents {agents} --json --out games.csv".split()
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "start_new_session": True}
    with subprocess.Popen([*COMMAND, "simulate", "mine.yaml", *flags], **pipes) as process:
        try:
            deadline = time.monotonic() + 120
            while not any(path.stat().st_size for path in Path().glob(".*.partial")):
                assert process.poll() is None and time.monotonic() < deadline
                time.sleep(0.05)
            process.terminate()
            os.killpg(process.pid, signal.SIGTERM)  # `timeout` does both
            stdout, stderr = process.communicate(timeout=120)
        finally:
            process.kill()
    assert (process.returncode, stderr) == (130, b"")
    assert json.loads(stdout)["games"] == len(Path("games.csv").read_text().splitlines()) - 1


@pytest.mark.parametrize("agents", ["random", "greedy,random"])
def test_a_failure_names_its_side_and_a_command_that_repeats_it(agents):
    rules = (
        "extends: base.yaml\nscoring: {categories: {odd: 9 // (me.points - next(me).points - 1)}}"
    )
    Path("odd one.yaml").write_text(rules)
    flags = "--set-b", "bonus=3", "--agents", agents, "--seed", 1
    (found,) = cli_json("compare", "mine.yaml", "odd one.yaml", *flags, status=1)["diagnostics"]
    side, repeat = found["notes"][-2:]
    assert side == "under the rules B, `odd one.yaml` with bonus=3"
    (again,) = cli_json(*shlex.split(repeat.partition("boardwright ")[2]), status=1)["diagnostics"]
    assert again["message"] == found["message"]
