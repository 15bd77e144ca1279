"""Seeded samples of the long runs in benchmarks/, and a file that is over each limit."""

import re

import pytest

from boardwright import limits
from support import ROOT, cli_json
from validation.kit import script

OVER_LIMIT = script("validation_limits")
LIMITS = {name: value for name, value in vars(limits).items() if name.isupper()}


def test_planted_mistakes_are_found_where_they_are():
    """The bars are lower than the full run's, since any edit to a game draws another sample."""
    mistakes = script("validation_mistakes")
    counts = mistakes.tally(mistakes.plant(60, seed=1))
    assert counts["invalid"] >= 45
    assert counts["on its line"] >= 0.85 * counts["invalid"]
    assert counts["one error"] >= 0.85 * counts["invalid"]
    assert counts["suggested"] >= 0.85 * counts["misspelt"] > 0


@pytest.mark.parametrize(
    ("reader", "cases"),
    [
        ("rules", 120),
        ("code", 1000),
        ("tables", 150),
        ("workbooks", 80),
        ("variants", 60),
        ("records", 150),
        ("tests", 100),
    ],
)
def test_mangled_input_gives_only_diagnostics(reader, cases, tmp_path):
    results = {script("fuzz").run_case(reader, 1, number, tmp_path) for number in range(cases)}
    assert "accepted" in results
    assert len(results) > 2


@pytest.mark.parametrize("name", OVER_LIMIT.CASES)
def test_a_file_over_a_limit_is_refused_with_that_limit(name, tmp_path):
    result = cli_json(*OVER_LIMIT.write_case(name, tmp_path), "--backend", "python", status=1)
    found = next(found for found in result["diagnostics"] if found["severity"] == "error")
    assert f"{LIMITS[OVER_LIMIT.CASES[name][0]]:,}" in found["message"]
    assert found["line"] and found["hint"]


def test_every_limit_on_a_file_has_a_case():
    untried = LIMITS.keys() - {limit for limit, _ in OVER_LIMIT.CASES.values()}
    widening = {"CALLS_A_PIECE", "STEPS_A_PIECE", "STACK_CELLS"}  # these only move other limits
    of_agents = {"ITERATIONS", "FEATURES", "TRAINING_GAMES", "POLICY_BYTES", "ROW_PLACES"}
    untried -= {*list(LIMITS)[list(LIMITS).index("TABLES") :]}  # the server's, in tests/web
    assert untried - widening - of_agents == {"DIAGNOSTICS", "SAMPLE_TRIES", "NESTED_BLOCKS"}


def test_the_page_of_limits_is_in_step():
    page = (ROOT / "docs" / "limits.md").read_text("utf-8")
    rows = re.findall(r"^\|.*\| ([\d,]+) \|.*`([A-Z_]+)` \|$", page, re.MULTILINE)
    assert {name: int(number.replace(",", "")) for number, name in rows} == LIMITS
