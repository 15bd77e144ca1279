"""`simulate`, `compare` and `sweep` as a user meets them."""

import csv
import os
import re
import signal
import sys
from functools import partial

import pytest

import boardwright
from boardwright import progress
from support import cli, cli_json


def read_rows(path):
    with path.open(encoding="utf-8-sig", newline="") as file:
        return list(csv.DictReader(file))


def test_simulate_has_the_promised_keys(cards):
    result = cli_json("simulate", cards, "--games", 50, "--players", 3, "--seed", 4)
    assert (result["games"], result["unfinished"], result["seed"]) == (50, 0, 4)
    assert result["decisions"] == 300 and result["seconds"] > 0
    assert result["backend"] in ("python", "native")
    for group in "seats", "positions":
        assert sum(one["win_rate"] for one in result[group]) == pytest.approx(1)
        assert result[group][0].keys() >= {"win_rate", "win_rate_ci", "mean_score"}
    assert [(one["name"], one["win_rate"]) for one in result["agents"]] == [("random", 1 / 3)]
    assert result["items"][0].keys() >= {"name", "kind", "effect", "effect_ci", "significant"}


def test_compare_has_the_promised_keys(cards):
    result = cli_json(
        "compare", cards, cards, "--set", "luck=3", "--set-b", "rounds=3", "--games", 30
    )
    assert result["changes"] == ["options.rounds: 2 → 3"]
    turns = next(one for one in result["differences"] if one["metric"] == "turns")
    assert turns.items() >= {"a": 4, "b": 6, "difference": 2, "significant": True}.items()
    assert turns["ci"] == [2, 2]
    assert result["a"]["options"]["luck"] == result["b"]["options"]["luck"] == 3


def test_each_run_of_a_sweep_is_the_simulation_of_its_value(cards, tmp_path):
    flags, out = ["--games", 40, "--seed", 2], tmp_path / "games.csv"
    runs = cli_json("sweep", cards, "--vary", "rounds=1..2,4", *flags, "--out", out)["runs"]
    assert [run["options"]["rounds"] for run in runs] == [1, 2, 4]
    assert [row["option_rounds"] for row in read_rows(out)] == ["1", "2", "4"] * 40
    alone = cli_json("simulate", cards, "--set", "rounds=4", *flags)
    assert all(runs[2][key] == alone[key] for key in ("seats", "items", "decisions"))
    turns = [
        [d["difference"] for d in run["differences"] if d["metric"] == "turns"] for run in runs
    ]
    assert turns == [[], [2], [6]]


@pytest.mark.parametrize(
    ("arguments", "finding"),
    [
        (["simulate", "tic_tac_toe"], "- The first player is favoured, winning 6"),
        (["compare", "pig", "pig", "--set-b", "target=9"], "- The length in turns falls by"),
        (["sweep", "pig", "--vary", "target=5,20"], "- The length in turns rises from"),
    ],
)
def test_a_summary_leads_with_findings_and_fits_the_terminal(arguments, finding):
    lines = cli(*arguments, "--games", 200, "--seed", 3).stdout.splitlines()
    assert "agents: random; seed 3" in lines[1]
    assert next(line for line in lines if line.startswith("- ")).startswith(finding)
    assert any(line.startswith("- Random play is a weak guide") for line in lines)
    assert max(map(len, lines)) <= 80 and len(lines) < 30


@pytest.mark.parametrize("flags", [["--games", 1], ["--games", 2], ["--max-decisions", 1]])
def test_too_few_games_still_give_every_kind_of_output(cards, tmp_path, flags):
    for command in (
        ["simulate"],
        ["compare", cards, "--set-b", "luck=2"],
        ["sweep", "--vary=luck=1,2"],
    ):
        arguments = [*command, cards, "--games", 5, "--seed", 1, *flags]
        result = cli(*arguments, "--report", tmp_path / "report.html", "--force")
        assert result.exit_code == 0, result.output
        assert not re.search(r"\b(nan|None|inf)\b", result.stdout)
        assert cli_json(*arguments)["findings"]


def test_undefined_figures_are_null(cards):
    one = cli_json("simulate", cards, "--games", 1)
    assert one["seats"][0]["win_rate"] is not None and one["seats"][0]["win_rate_ci"] is None
    assert one["items"][-1]["effect"] is None
    assert cli_json("simulate", cards, "--max-decisions", 1)["seats"][0]["win_rate"] is None


def test_a_game_for_one(variant, tmp_path):
    path = variant("players: 1")
    result = cli("simulate", path, "--games", 50, "--report", tmp_path / "report.html")
    assert "A game lasts 2 turns and scores" in result.stdout and "favoured" not in result.stdout
    assert "win rate" not in cli("compare", path, path, "--set-b", "luck=9", "--games", 50).stdout


@pytest.mark.parametrize("players", [1, 24])
def test_a_game_with_no_decisions_items_or_scores(tmp_path, players):
    path = tmp_path / "bare.yaml"
    path.write_text("format: 1\nname: Bare\nplayers: 1..24\nphases: {only: {next: end}}\n")
    flags = ["--players", players, "--games", 9, "--force"]
    flags += ["--out", tmp_path / "games.csv", "--report", tmp_path / "report.html"]
    assert cli_json("simulate", path, *flags)["seats"][0]["win_rate"] == 1 / players
    assert "No difference" in cli("compare", path, path, *flags).stdout


def test_the_csv_has_the_rows_that_a_program_gets(cards, tmp_path):
    out = tmp_path / "games.csv"
    cli("compare", cards, cards, "--set-b", "luck=9", "--games", 20, "--seed", 1, "--out", out)
    rows = boardwright.compare(cards, cards, 20, options_b={"luck": 9}, seed=1).rows
    assert read_rows(out) == [{key: str(value) for key, value in row.items()} for row in rows]


def test_text_in_the_csv_is_never_a_formula(variant, tmp_path):
    path, out = variant("options: {motto: {type: text, default: hello}}"), tmp_path / "games.csv"
    values = "=1+1,@SUM(A1),-x,a;=2,魚"
    cli_json("sweep", path, "--vary", f"motto={values}", "--games", 1, "--out", out)
    cells = [row["option_motto"] for row in read_rows(out)]
    assert cells == ["'=1+1", "'@SUM(A1)", "'-x", "a;'=2", "魚"]
    assert out.read_bytes().startswith(b"\xef\xbb\xbf")


def test_names_cannot_steer_the_terminal(variant):
    path = variant('components: {Card: {items: {c07: {points: 30, name: "[red]\\e[2J魚"}}}}')
    stdout = cli("simulate", path, "--games", 1000, "--seed", 1).stdout
    assert "[red]\ufffd[2J魚 comes out strongest" in stdout and "\x1b" not in stdout


@pytest.mark.parametrize("backend", ["python", "native"])
def test_a_rule_error_names_a_seed_that_repeats_it(variant, tmp_path, backend):
    path, out = variant("scoring: {categories: {dice: 9 // (12 - me.rolled)}}"), tmp_path / "o.csv"
    flags = "--seed", 1, "--backend", backend, "--out", out
    (found,) = cli_json("simulate", path, *flags, status=1)["diagnostics"]
    seed = re.search(r"seed (\d+)", " ".join(found["notes"]))[1]
    (again,) = cli_json("run", path, "--seed", seed, status=1)["diagnostics"]
    assert (found["line"], found["message"]) == (2, again["message"])
    assert os.listdir(tmp_path) == [path.name]


def test_the_first_games_test_their_invariants_at_every_decision(variant):
    path = variant(
        "invariants: {level: start_player.turns_taken == next(start_player).turns_taken}"
    )
    (found,) = cli_json("simulate", path, "--games", 3, status=1)["diagnostics"]
    assert found["code"] == "broken-invariant"


@pytest.mark.parametrize("flag", ["--out", "--report"])
def test_a_file_is_replaced_only_with_force(cards, tmp_path, flag):
    path = tmp_path / "mine"
    path.write_text("precious")
    assert cli("simulate", cards, "--games", 10**12, flag, path).exit_code == 1
    assert path.read_text() == "precious"
    assert cli("simulate", cards, "--games", 2, flag, path, "--force").exit_code == 0
    assert path.read_text("utf-8") != "precious"


@pytest.mark.parametrize(
    ("arguments", "status", "message"),
    [
        ("simulate pig --games 0", 2, "--games"),
        ("simulate pig --agents random,random,random", 2, "3 agents cannot fill 2 seats"),
        ("simulate pig --out same --report ./same", 2, "different files"),
        ("simulate pig --scheduler=", 2, "the scheduler's address"),
        ("sweep pig --vary target", 2, "write OPTION=1..5"),
        ("sweep pig --vary target=5..1", 2, "lower end"),
        ("sweep pig --vary target=1..999999999", 2, "up to 100 values"),
        ("sweep pig --vary target=1,2 --set target=3", 2, "both --set and --vary"),
        ("sweep pig --vary targt=1,2", 1, "did you mean `target`?"),
        ("sweep pig --vary target=1,many", 1, "many"),
    ],
)
def test_wrong_use(arguments, status, message):
    result = cli(*arguments.split())
    assert result.exit_code == status and message in result.stderr


def test_games_for_different_numbers_of_players_cannot_be_compared(cards, variant):
    result = cli("compare", cards, variant("players: 3..4"))
    assert result.exit_code == 1 and "ask for 3 players" in result.stderr


@pytest.mark.parametrize("wrong", [{"games": 0}, {"games": 1.5}, {"jobs": 0}, {"players": 3}])
def test_wrong_arguments_from_a_program(cards, wrong):
    with pytest.raises(ValueError, match=next(iter(wrong))):
        boardwright.simulate(boardwright.load(cards), **wrong)


def test_items_from_an_open_market_are_shown_as_an_association(variant):
    path = variant("""
        components:
          Tool: {fields: {points: int}, items: {axe: {points: 9}, saw: {points: 0}}}
        table: {market: {zone: Tool, starts_with: all}}
        player: {tools: {zone: Tool}}
        actions: {turn: {buy: choose tool in market do move tool to me.tools}}
        scoring: {categories: {tools: sum(tool.points for tool in me.tools)}}
    """)
    text = " ".join(cli("simulate", path, "--games", 300, "--seed", 1).stdout.split())
    assert "axe goes most with winning" in text and re.search(r"saw Tool 0\.\d+ \d+\.\d%", text)
    rows = boardwright.simulate(path, 300, seed=1).rows
    wins = [row[f"win_{seat}"] for row in rows for seat in (0, 1) if row[f"score_{seat}_tools"]]
    items = cli_json("simulate", path, "--games", 300, "--seed", 1)["items"]
    (axe,) = (item for item in items if item["name"] == "axe")
    assert (axe["effect"], axe["played"]) == (None, len(wins))
    assert axe["win_rate_when_played"] == pytest.approx(sum(wins) / len(wins))


def test_a_log_gets_progress_as_plain_lines(cards, monkeypatch):
    monkeypatch.setattr(progress, "_FIRST_LINE_SECONDS", 0)
    result = cli("simulate", cards, "--games", 50, "--jobs", 1)
    assert re.match(r"1 of 50 games, \d+:\d\d:\d\d left\n", result.stderr)


@pytest.mark.skipif(sys.platform == "win32", reason="needs a pseudo-terminal")
def test_a_terminal_shows_progress_and_the_time_left(cards):
    pexpect = pytest.importorskip("pexpect")
    arguments = ["-m", "boardwright", "simulate", str(cards), "--games", "1000000000"]
    environment = os.environ | {"TERM": "xterm", "NO_COLOR": "1"}
    # A test run that is started in the background passes on an ignored SIGINT.
    heeding = partial(signal.signal, signal.SIGINT, signal.default_int_handler)
    with pexpect.spawn(
        sys.executable, arguments, env=environment, timeout=120, preexec_fn=heeding
    ) as terminal:
        terminal.expect(r"[1-9][\d,]* of 1,000,000,000 games, \S*\d+:\d\d:\d\d\S* left")
        terminal.sendintr()
        terminal.expect("Interrupted after")
