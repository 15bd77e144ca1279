"""The cache of machine code, the choice of back end, and stopping a long run."""

import os
import signal
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor

import pytest

import boardwright
from boardwright.api import compiled
from boardwright.files import cache
from boardwright.runtime import executor

COMMAND = [sys.executable, "-m", "boardwright"]


@pytest.fixture
def folder(tmp_path, monkeypatch):
    monkeypatch.setenv("BOARDWRIGHT_CACHE", str(tmp_path / "cache"))
    return tmp_path / "cache"


def machine_code(folder):
    return [path for path in folder.iterdir() if not path.name.startswith(("parser", "mark"))]


def pig(backend="native"):
    return boardwright.load("pig", backend=backend).new_state(1).playout(1).log(0)


@pytest.mark.parametrize(
    "damage",
    [lambda code: b"", lambda code: code[:-100], lambda code: code[:200] + b"\0" + code[199:]],
)
def test_damaged_code_is_compiled_again(folder, damage):
    pig()
    (path,) = machine_code(folder)
    whole = path.read_bytes()
    path.write_bytes(damage(whole))
    assert pig() == pig("python")
    assert path.read_bytes() == whole


def test_a_cache_that_cannot_be_written_does_no_harm(folder):
    folder.write_text("a file stands where the folder should be")
    assert pig() == pig("python")
    assert folder.read_text().startswith("a file")


def test_two_runs_at_once_share_the_cache(folder):
    command = [*COMMAND, "run", "pig", "--seed", "1", "--backend", "native", "--json"]
    runs = [subprocess.Popen(command, stdout=subprocess.PIPE) for _ in range(2)]
    first, second = (run.communicate()[0] for run in runs)
    assert first == second and [run.returncode for run in runs] == [0, 0]
    assert len(machine_code(folder)) == 1


def test_the_cache_drops_the_code_used_longest_ago(folder, monkeypatch):
    monkeypatch.setattr(cache, "MOST_BYTES", 3500)
    for age, key in enumerate("abc"):
        cache.write(key, bytes(1000))
        os.utime(folder / f"{key}.code", (age, age))
    (folder / "notes.txt").write_bytes(bytes(5000))
    assert cache.read("a")
    cache.write("d", bytes(1000))
    assert sorted(path.stem for path in folder.iterdir()) == ["a", "c", "d", "notes"]


@pytest.mark.parametrize(
    ("base", "change"),
    [
        ("finspan", "components: {Fish: {items: {haddock: {points: 99, cost: 3 egg, length: 7}}}}"),
        ("finspan", "options: {school_points: 9, turns_a_week: 4, weeks: 3, side: B}"),
        ("louis14", "components: {Side: {items: {pay2: {amount: 1}}}}"),
        ("pig", "options: {target: 1000}"),
    ],
)
def test_a_new_number_needs_no_new_code(tmp_path, base, change):
    (path := tmp_path / "variant.yaml").write_text(f"extends: {base}\n{change}")
    keys = [
        compiled(boardwright.load(x)).executor.native_codes[executor._QUICK].key
        for x in (base, path)
    ]
    assert keys[0] == keys[1]


def test_auto_moves_up_as_the_work_grows_and_at_once_to_cached_code(folder):
    game = boardwright.load("connect_four")
    tiers = []
    for seconds in 0.001, 0.5, 1e6:
        compiled(game).executor.select_tier(seconds)
        tiers.append(compiled(game).executor.tier)
    assert tiers == [executor._PYTHON, executor._QUICK, executor._OPTIMISED]
    game.new_state()
    again = compiled(boardwright.load("connect_four")).executor
    again.select_tier(0.5)
    assert again.tier == executor._OPTIMISED


def test_a_game_goes_on_across_a_change_of_back_end():
    game = boardwright.load("pig")
    state = game.new_state(1).playout(1, 10)
    expected = state.playout(2).log(0)
    compiled(game).executor.select_tier(1e6)
    assert compiled(game).executor.is_native
    assert state.playout(2).log(0) == expected


def test_without_llvmlite_python_is_used_with_a_note(monkeypatch):
    monkeypatch.setitem(sys.modules, "boardwright.backends.jit", None)
    with pytest.warns(UserWarning, match="Python back end"):
        assert pig() == pig("python")


def test_threads_can_share_a_game():
    game = boardwright.load("connect_four", backend="native")

    def play(seed):
        return game.new_state(seed).playout(seed).view(0)

    with ThreadPoolExecutor(4) as pool:
        assert list(pool.map(play, range(200))) == list(map(play, range(200)))


@pytest.mark.skipif(sys.platform == "win32", reason="sends SIGINT")
def test_ctrl_c_stops_a_count_that_would_take_years():
    script = (
        "import signal, boardwright; from boardwright.runtime.perft import perft\n"
        "signal.signal(signal.SIGINT, signal.default_int_handler)\n"
        "from boardwright import interrupts; interrupts.heed()\n"
        "game = boardwright.load('breakthrough', backend='native'); game.new_state()\n"
        "print(flush=True); perft(game._compiled, 30)"
    )
    run = subprocess.Popen(
        [sys.executable, "-c", script], stdout=subprocess.PIPE, stderr=subprocess.PIPE
    )
    try:
        run.stdout.readline()
        time.sleep(0.5)
        run.send_signal(signal.SIGINT)
        assert b"KeyboardInterrupt" in run.communicate(timeout=60)[1]
    finally:
        run.kill()
