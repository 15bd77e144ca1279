"""`train` writes a policy that plays as it was made, and a bad file gets a clear error."""

import json

import pytest

from boardwright.agents.policy import _checksum, read_policy
from support import cli, cli_json


@pytest.fixture(scope="module")
def saved(tmp_path_factory):
    path = tmp_path_factory.mktemp("policies") / "pig: 1.policy"
    told = cli_json("train", "pig", "--games", 350, "--out", path)
    assert (told["path"], told["games"], told["curve"][-1]["games"]) == (str(path), 350, 350)
    assert told["seconds"] > 0
    return path


def failure(*arguments):
    (found,) = cli_json(*arguments, status=1)["diagnostics"]
    return f"{found['code']}: {found['message']}"


def test_the_file_is_the_policy_that_learned_trains(saved):
    runs = [
        cli_json("run", "pig", "--seed", 3, "--agents", agent)
        for agent in (f"learned:file={saved}", "learned:games=350", "learned:games=350:seed=1")
    ]
    assert runs[0] == runs[1] != runs[2]
    assert json.loads(saved.read_text())["made_for"]["name"] == "Pig"


def test_training_goes_on_from_a_file_under_other_settings(saved, tmp_path):
    out = tmp_path / "short.policy"
    result = cli("train", "pig", "--set", "target=20", "--from", saved, "--games", 64, "--out", out)
    assert "Beats greedy" in result.stdout
    assert (read_policy(out).games, read_policy(out).made_for.settings) == (414, {"target": "20"})
    assert failure("train", "pig", "--out", out).startswith("file-exists")


@pytest.mark.parametrize(
    ("game", "words"),
    [
        (["kuhn_poker"], "for Pig, not for Kuhn poker"),
        (["pig", "--set", "target=20"], "for other settings"),
    ],
)
def test_a_foreign_policy(saved, game, words):
    told = failure("run", *game, "--agents", f"expert:file={saved}")
    assert told.startswith("foreign-policy") and words in told


def test_a_policy_for_fewer_players_or_older_rules(tmp_path):
    rules, path = tmp_path / "mine.yaml", tmp_path / "mine.policy"
    rules.write_text("extends: millrace\noptions: {rounds: 2}\n")
    cli_json("train", rules, "--games", 8, "--out", path)
    run = "run", rules, "--agents", f"learned:file={path}"
    assert "for 2 players, not for 3" in failure(*run, "--players", 3)
    rules.write_text("extends: millrace\noptions: {rounds: 3}\n")
    assert "for other rules" in failure(*run)


def test_training_does_not_start_from_another_game(saved, tmp_path):
    told = failure("train", "kuhn_poker", "--from", saved, "--out", tmp_path / "new.policy")
    assert told.startswith("foreign-policy")


def resealed(**changes):
    def edit(content):
        data = json.loads(content) | changes
        del data["checksum"]
        return json.dumps(data | {"checksum": _checksum(data)}).encode()

    return edit


@pytest.mark.parametrize(
    ("edit", "words"),
    [
        (lambda content: content[: len(content) // 2], "cut short"),
        (lambda content: content.replace(b'"bias"', b'"bios"'), "checksum"),
        (lambda content: b"", "not a policy"),
        (lambda content: b"\x80\x04\x95pickle", "not a policy"),
        (lambda content: b"[" * 100_000, "not a policy"),
        (lambda content: b'{"format": 1, "steps": []}', "not a policy"),
        (resealed(format=3), "format: "),
        (resealed(format=2), "wrong shape"),
        (resealed(format=2, previews=1), "wrong shape"),
        (resealed(format="1"), "wrong shape"),
        (resealed(features=["bias"]), "wrong shape"),
        (resealed(features=[[]]), "wrong shape"),
        (resealed(weights="no"), "wrong shape"),
        (resealed(scale=0), "wrong shape"),
        (resealed(games=-1), "wrong shape"),
        (resealed(made_for=None), "wrong shape"),
    ],
)
def test_a_damaged_policy(saved, tmp_path, edit, words):
    (path := tmp_path / "bad.policy").write_bytes(edit(saved.read_bytes()))
    assert words in failure("run", "pig", "--agents", f"learned:file={path}")


def test_a_missing_policy(tmp_path):
    for path in tmp_path, tmp_path / "none":
        assert failure("run", "pig", "--agents", f"learned:file={path}").startswith("missing-file")
