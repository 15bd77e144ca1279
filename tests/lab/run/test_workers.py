"""Figures never depend on who played the games, and a run survives what befalls its workers."""

import csv
import itertools
import json
import os
import signal
import socket
import subprocess
import sys
import textwrap
import time
import tracemalloc

import pytest

import boardwright
from boardwright.lab.run import cluster, experiment
from support import cli, cli_json

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="uses POSIX signals")
COMMAND = [sys.executable, "-m", "boardwright"]


def figures(result):
    return result.to_json() | {"seconds": None, "backend": None}, result.rows


def mortal_agent(deaths, folder):
    """Plays at random, but kills the worker that it is in, partway, so many times in all."""
    home = os.getpid()

    class Mortal:
        def choose(self, decision):
            if os.getpid() != home and decision.rng.random() < 0.02:
                for death in range(deaths):
                    if not (mark := folder / f"death{death}").exists():
                        mark.touch()
                        os.kill(os.getpid(), signal.SIGKILL)
            elif os.getpid() == home:
                decision.rng.random()
            return decision.rng.choice(decision.actions)

    return Mortal


def study(cards, agent, **where):
    return boardwright.simulate(cards, 301, players=3, agents=[agent, "random", "random"], **where)


def test_back_ends_threads_and_batch_sizes_give_identical_figures(cards, monkeypatch):
    def run(**where):
        return figures(boardwright.simulate(cards, 3000, players=3, seed=5, **where))

    expected = run(jobs=1, backend="python")
    assert run(jobs=3, backend="native") == expected
    monkeypatch.setattr(experiment, "_BATCH_CELLS", 5_000)
    assert run(jobs=1, backend="native") == expected


def test_two_processes_give_the_figures_of_one_though_one_is_killed(cards, tmp_path):
    agent = mortal_agent(1, tmp_path)
    expected = figures(study(cards, agent, seed=5, jobs=1))
    assert figures(study(cards, agent, seed=5, jobs=2)) == expected
    assert (tmp_path / "death0").exists()


@pytest.mark.filterwarnings("ignore:.*plays this game worse")
def test_policies_travel_to_other_processes(cards, tmp_path):
    agents = [mortal_agent(0, tmp_path), "learned:games=700"]
    one, two = (boardwright.simulate(cards, 40, agents=agents, seed=5, jobs=n) for n in (1, 2))
    assert figures(one) == figures(two)


def test_an_agent_that_always_kills_its_worker_is_reported(cards):
    class Fatal:
        def choose(self, decision):
            os.kill(os.getpid(), signal.SIGKILL)

    with pytest.raises(boardwright.RulesError, match=r"worker-lost.*seed \d+"):
        boardwright.simulate(cards, 10, agents=Fatal, jobs=2)


@pytest.fixture(scope="module")
def scheduler():
    distributed = pytest.importorskip("distributed")
    with distributed.LocalCluster(
        n_workers=2,
        threads_per_worker=1,
        host="127.0.0.1",
        protocol="tcp://",
        processes=True,
        dashboard_address=None,
        scheduler_kwargs={"dashboard": False, "dashboard_address": "127.0.0.1:0"},
    ) as workers:
        yield workers.scheduler_address


@pytest.mark.filterwarnings("ignore:.*plays this game worse")
def test_a_cluster(cards, variant, tmp_path, scheduler, monkeypatch):
    agent = mortal_agent(1, tmp_path)
    expected = figures(study(cards, agent, seed=5, jobs=1))
    assert figures(study(cards, agent, seed=5, scheduler=scheduler)) == expected
    assert (tmp_path / "death0").exists()

    path = variant("options: {luck: 9}")
    game, expected = boardwright.load(path), figures(boardwright.simulate(path, 500, seed=5))
    path.unlink()  # the rules travel with the work
    assert figures(boardwright.simulate(game, 500, seed=5, scheduler=scheduler)) == expected

    learned = {"agents": "learned:games=700", "seed": 5}
    expected = figures(boardwright.simulate(cards, 200, **learned))
    assert figures(boardwright.simulate(cards, 200, **learned, scheduler=scheduler)) == expected

    long_run = cli_json("simulate", cards, "--games", 30_000, "--scheduler", scheduler)
    assert long_run["backend"] == "native"

    broken = variant("invariants: {low: all(p.rolled < 11 for p in players)}")
    for seed in range(5):  # a run that fails with tasks under way must not hinder the next
        failure = cli_json("simulate", broken, "--seed", seed, "--scheduler", scheduler, status=1)
        assert failure["diagnostics"][0]["code"] == "broken-invariant"

    monkeypatch.setattr(cluster, "__version__", "0.0.1")
    with pytest.raises(boardwright.RulesError, match=r"a worker has Boardwright .* is 0\.0\.1"):
        boardwright.simulate(game, 5, scheduler=scheduler)


@pytest.mark.filterwarnings("ignore:.*plays this game worse")
@pytest.mark.parametrize("agents", ["random", "learned:games=64"])
def test_tuning_on_a_cluster_gives_what_it_gives_here(variant, scheduler, agents):
    path = variant("components: {Card: {items: {c03: {points: 14}}}}")
    command = "tune", path, "--vary", "Card.*.points=0..20", "--goal", "even-items", "--seed", 1
    command += "--games", 1500, "--agents", agents, "--policies", 3
    here = cli_json(*command, "--jobs", 1)
    assert here["changes"] and cli_json(*command, "--scheduler", scheduler) == here


@pytest.fixture
def doomed_scheduler(tmp_path, monkeypatch):
    """The address of a cluster whose scheduler is killed as the tenth task is sent."""
    pytest.importorskip("distributed")
    file, submit, sent = tmp_path / "scheduler.json", cluster.Cluster.submit, itertools.count(1)
    flags = ["--scheduler-file", file, "--host", "127.0.0.1", "--no-dashboard"]
    flags += ["--dashboard-address", "127.0.0.1:0"]

    def start(what, *more):
        command = [sys.executable, "-m", f"distributed.cli.dask_{what}", *flags, *more]
        return subprocess.Popen(command, cwd=tmp_path, stderr=subprocess.DEVNULL)

    def submit_then_kill(self, *deals):
        if next(sent) == 10:
            processes[0].kill()
        return submit(self, *deals)

    monkeypatch.setattr(cluster, "_CONNECT_SECONDS", 2)
    monkeypatch.setattr(cluster.Cluster, "submit", submit_then_kill)
    processes = [start("scheduler", "--port", "0"), start("worker", "--no-nanny", "--nthreads=1")]
    try:
        while not (file.exists() and file.read_text().endswith("}")):
            assert processes[0].poll() is None
            time.sleep(0.05)
        yield json.loads(file.read_text())["address"]
    finally:
        for process in processes:
            process.kill()
            process.wait()


def test_a_lost_scheduler_leaves_the_figures_and_rows_so_far(cards, tmp_path, doomed_scheduler):
    flags = "--games", 10**9, "--scheduler", doomed_scheduler, "--out", tmp_path / "games.csv"
    result = cli_json("simulate", cards, *flags, status=1)
    assert result["interrupted"] and result["diagnostics"][0]["code"] == "cluster"
    assert 0 < result["games"] == len((tmp_path / "games.csv").read_text().splitlines()) - 1


@pytest.mark.filterwarnings("ignore:waiting for")
def test_a_lost_scheduler_leaves_the_best_tuning_so_far(cards, doomed_scheduler):
    flags = "--vary", "rounds=1..9", "--goal", "turns=10", "--games", 40
    result = cli_json("tune", cards, *flags, "--scheduler", doomed_scheduler, status=1)
    assert result["interrupted"] and result["diagnostics"][0]["code"] == "cluster"


def test_a_program_gets_them_with_a_warning(cards, doomed_scheduler):
    with pytest.warns(UserWarning, match="these figures are of only"):
        result = boardwright.simulate(cards, 10**9, scheduler=doomed_scheduler)
    assert result.interrupted and 0 < result.games == len(result.rows)


@pytest.mark.parametrize(("seconds", "backend"), [(1e-7, "python"), (1.0, "native")])
def test_auto_goes_by_how_long_the_games_take(cards, tmp_path, monkeypatch, seconds, backend):
    monkeypatch.setenv("BOARDWRIGHT_CACHE", str(tmp_path))
    for clock in "process_time", "thread_time":
        monkeypatch.setattr(time, clock, itertools.count(0, seconds).__next__)
    assert boardwright.simulate(cards, 50, jobs=1).backend == backend


def test_a_scheduler_that_does_not_answer(cards, monkeypatch):
    pytest.importorskip("distributed")
    monkeypatch.setattr(cluster, "_CONNECT_SECONDS", 0.2)
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        address = f"tcp://127.0.0.1:{deaf.getsockname()[1]}"
        result = cli("simulate", cards, "--scheduler", address)
    assert result.exit_code == 1 and f"no Dask scheduler answers at `{address}`" in result.stderr


def test_a_missing_dask_says_how_to_install_it(cards, monkeypatch):
    monkeypatch.setitem(sys.modules, "distributed", None)
    result = cli("simulate", cards, "--scheduler", "unused")
    assert result.exit_code == 1 and "pip install '.[dask]'" in result.stderr


def test_a_script_needs_no_main_guard(cards, tmp_path):
    script = f"""
        import boardwright

        class First:
            def choose(self, decision):
                return decision.actions[0]

        print("started")
        result = boardwright.simulate({str(cards)!r}, 8, agents=[First, "random"], jobs=2)
        print(result.agents[0].mean_score)
    """
    (tmp_path / "script.py").write_text(textwrap.dedent(script))
    done = subprocess.run([sys.executable, tmp_path / "script.py"], capture_output=True, text=True)
    assert (done.stdout, done.stderr) == ("started\n5.0\n", "")


@pytest.mark.parametrize("flags", [["--backend", "native"], ["--agents", "greedy,random"]])
def test_ctrl_c_reports_the_games_finished_so_far(cards, tmp_path, flags):
    out = tmp_path / "games.csv"
    arguments = ["simulate", cards, "--games", "1000000000", "--jobs", "2", "--json", "--out", out]
    with subprocess.Popen(
        [*COMMAND, *arguments, *flags],
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        start_new_session=True,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.default_int_handler),
    ) as process:
        try:
            deadline = time.monotonic() + 120
            while not any(path.stat().st_size for path in tmp_path.iterdir()):
                assert process.poll() is None and time.monotonic() < deadline
                time.sleep(0.05)
            os.killpg(process.pid, signal.SIGINT)  # as a terminal does
            stdout, stderr = process.communicate(timeout=120)
        finally:
            process.kill()
    result = json.loads(stdout)
    with out.open() as file:
        wins = [float(row["win_0"]) for row in csv.DictReader(file)]
    assert (process.returncode, stderr, result["interrupted"]) == (130, b"", True)
    assert 0 < result["games"] == len(wins)
    assert result["seats"][0]["win_rate"] == pytest.approx(sum(wins) / len(wins))


def test_ctrl_c_stops_a_program_as_usual(cards):
    class Impatient:
        def choose(self, decision):
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        boardwright.simulate(cards, 5, agents=Impatient, jobs=1)


def test_memory_does_not_grow_with_the_number_of_games(cards):
    def peak(games):
        tracemalloc.start()
        try:
            cli_json("simulate", cards, "--games", games, "--jobs", 1, "--backend", "native")
            return tracemalloc.get_traced_memory()[1]
        finally:
            tracemalloc.stop()

    peak(1)
    assert peak(200_000) < 1.2 * peak(20_000)
