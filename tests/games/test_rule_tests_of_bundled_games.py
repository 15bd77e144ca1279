"""Runs every `.tests.yaml` under `games/`."""

import pytest

from support import ROOT, cli

FILES = sorted((ROOT / "games").rglob("*.tests.yaml"))


@pytest.mark.parametrize("path", FILES, ids=lambda path: path.name)
def test_rule_tests_pass(path):
    result = cli("test", path, "--backend", "python")
    assert result.exit_code == 0, result.output
    assert not result.stdout.startswith("0 passed")
