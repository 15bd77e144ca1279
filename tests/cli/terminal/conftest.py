import pytest

from support import cli


@pytest.fixture
def play(tmp_path, monkeypatch):
    """Runs `play` in an empty folder. `entries` has a `|` between one line and the next."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("COLUMNS", "80")

    def run(*arguments, entries="", status=0):
        typed = entries.replace("|", "\n") + "\n" * bool(entries)
        result = cli("play", "--backend", "python", *arguments, input=typed)
        assert result.exit_code == status, result.output
        return result.output

    return run
