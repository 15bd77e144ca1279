"""How far to trust metrics and `tune`, and what they cost: python benchmarks/tuning.py [CASE...]

Seeds are fixed. Times are processor time, so an empty BOARDWRIGHT_CACHE gives the first use's."""

import json
import statistics
import sys
import tempfile
import time
from dataclasses import replace
from pathlib import Path

from click.testing import CliRunner

import boardwright
from boardwright.api import compiled
from boardwright.cli import commands
from boardwright.lab.metrics.estimates import Estimates
from boardwright.lab.metrics.lineup import Lineup
from boardwright.lab.run.running import make_experiment, play
from boardwright.lab.tuning.goals import read_goal
from boardwright.runtime.batches import Batches, game_seeds
from boardwright.runtime.retuning import retuned

DICE = Path(__file__).parents[1] / "tests" / "lab" / "dice.yaml"
FOLDER = Path(tempfile.mkdtemp())
POLICIES = 3

MONEY = """
extends: louis14
options:
  money_0: {type: 0..20, default: 5}
  money_1: {type: 0..20, default: 5}
  money_2: {type: 0..20, default: 5}
player:
  money:
    starts_with: money_0 if me == players[0] else money_1 if me == players[1] else money_2
"""
TEN_METRICS = """
extends: finspan
metrics:
  hand: count(me.hand)
  eggs: count(s in me.mat where s.egg)
  young: sum(s.young for s in me.mat)
  schools: count(s in me.mat where s.school)
  fish: count(s in me.mat where s.fish)
  eaten: sum(s.consumed for s in me.mat)
  longest: max(s.length for s in me.mat)
  deep: any(s.fish and s.row == 6 for s in me.mat)
  bare: count(s in me.mat where s.tokens == 0)
  empty_handed: not me.hand
"""


def written(name, text):
    (FOLDER / name).write_text(text)
    return FOLDER / name


def run(*arguments):
    """The JSON of a command, and its seconds."""
    began = time.process_time()
    done = CliRunner().invoke(commands, [*map(str, arguments), "--json"], catch_exceptions=False)
    assert done.exit_code == 0, done.output
    return json.loads(done.stdout), time.process_time() - began


def tell(found, seconds):
    print(f"  {seconds:.0f} s, {found['searched_games']:,} games, {len(found['changes'])} changes")
    for line in found["findings"]:
        print(f"  {line}")


def coverage(runs=400, games=200):
    game, covered = boardwright.load(DICE), [0, 0, 0]
    for seed in range(runs):
        result = boardwright.simulate(game, games, seed=seed, jobs=1)
        figures = zip([*result.metrics, *result.events], (1 / 2, 91 / 216, 1), strict=True)
        for index, (one, truth) in enumerate(figures):
            covered[index] += one.mean_ci[0] <= truth <= one.mean_ci[1]
    print(f"A number, a condition and an event are covered in {covered} of {runs} runs")


def fair(runs=100, games=1000):
    """With ten rounds, a point too many or too few leaves a gap of 5.2 percentage points."""
    flags = "--vary=handicap=0..20", "--goal=fair-seats", "--set=rounds=10", f"--games={games}"
    for head_start in 7, 0:
        right = 0
        for seed in range(runs):
            found, _ = run("tune", DICE, *flags, f"--set=head_start={head_start}", f"--seed={seed}")
            right += [change["to"] for change in found["changes"]] == [head_start][:head_start]
        print(f"A head start of {head_start}: the right answer in {right} of {runs} runs")


def planted():
    fish = "garfish", "atlantic_cod", "greater_pipefish"
    items = ", ".join(f"{name}: {{points: value + 12}}" for name in fish)
    path = written(
        "planted.yaml", f"extends: finspan\ncomponents: {{Fish: {{items: {{{items}}}}}}}"
    )
    found, seconds = run(
        "tune", path, "--vary=Fish.*.points=0..25", "--goal=even-items", "--seed=1"
    )
    print([change for change in found["changes"] if change["name"].split(".")[1] in fish])
    tell(found, seconds)


def deck(out=FOLDER / "balanced.yaml"):
    """This made `finspan-balanced`."""
    flags = "--agents=learned", f"--policies={POLICIES}", "--games=20000", "--seed=1"
    aims = "--vary=Fish.*.points=0..20", "--goal=even-items"
    tell(*run("tune", "finspan", *aims, *flags, f"--out={out}"))
    print(f"  Wrote {out}")
    for what, settings in (
        ("with its policies to test", ()),
        ("with its policies ready", ()),
        ("of an edit", ("--set=Fish.garfish.points=5",)),
    ):
        print(f"  One study {what}: {run('simulate', 'finspan', *flags, *settings)[1]:.0f} s")


def balanced(variant="finspan-balanced", games=100_000):
    """With policies and deals that neither the search nor its test has seen."""
    sides = boardwright.load("finspan"), boardwright.load(variant)
    plan = make_experiment(sides, games, "learned", 2, None, False)
    lineup = Lineup(plan.lineup.agents * 2, POLICIES, first_seed=2 * POLICIES)
    done = play(replace(plan, lineup=lineup), None, None, lambda chunk: None)
    for measures, tally in zip(done.experiment.measures, done.totals.tallies, strict=True):
        found = read_goal("even-items", measures).read(Estimates(measures, tally.sums))
        low, high = found.ci
        print(f"{measures.game.name}: a spread of {found.value:.2%} ({low:.2%} to {high:.2%})")


def money(agents="random", games=50_000):
    varied = [f"--vary=money_{seat}=0..20" for seat in range(3)]
    flags = "--players=3", f"--games={games}", f"--agents={agents}", f"--policies={POLICIES}"
    path = written("money.yaml", MONEY)
    found, seconds = run("tune", path, *varied, "--goal=fair-seats", *flags, "--seed=1")
    print(found["changes"], found["goals"])
    tell(found, seconds)


def money_learned():
    money("learned", 10_000)


def speed(games=300, rounds=20):
    """Side by side, in native batches that count as the lab's do."""
    names = "finspan", written("ten.yaml", TEN_METRICS)
    plain, asked = (compiled(boardwright.load(name, backend="native")) for name in names)
    cases = {"plain": (plain, False), "ten metrics": (asked, False), "traced": (plain, True)}
    times = {name: [] for name in cases}
    for _ in range(rounds):
        for name, (game, traced) in cases.items():
            batches, began = Batches(game), time.process_time()
            batches.random(game_seeds(1, 0, games), traced=traced)
            times[name].append(time.process_time() - began)
    for name, own in times.items():
        ratio = statistics.median(a / b for a, b in zip(own, times["plain"], strict=True))
        print(f"{name}: {statistics.median(own) / games * 1e6:.1f} µs a game, {ratio - 1:+.1%}")
    for name, make in ("patched", retuned), ("loaded again", type(plain).with_settings):
        began = time.process_time()
        for points in range(5):
            make(plain, {"Fish.garfish.points": str(points)}).executor.new_machine()
        print(f"A new number, {name}: {(time.process_time() - began) * 200:.1f} ms")


if __name__ == "__main__":
    cases = coverage, fair, planted, deck, balanced, money, money_learned, speed
    for case in cases:
        if case.__name__ in sys.argv[1:] or not sys.argv[1:]:
            case()
