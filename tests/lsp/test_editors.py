import json
import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from lsp_client import Editor
from support import ROOT

NEOVIM = ROOT / "editors/neovim/boardwright.lua"


def test_neovim_shows_an_error_completes_and_jumps(folder):
    check = ["nvim", "--clean", "--headless", "+if has('nvim-0.11') | q | else | cq | endif"]
    homes = {f"XDG_{x}_HOME": str(folder / ".home") for x in ("STATE", "CACHE", "DATA")}
    path = os.pathsep.join([str(Path(sys.executable).parent), os.environ["PATH"]])
    env = os.environ | homes | {"PATH": path}
    if (
        not shutil.which("nvim", path=path)
        or subprocess.run(check, env=env, stdin=subprocess.DEVNULL).returncode
    ):
        pytest.skip("Neovim 0.11 or later is not installed")
    script = Path(__file__).with_name("neovim.lua")
    command = ["nvim", "--headless", "-n", "-i", "NONE", "-u", NEOVIM, "-l", script]
    done = subprocess.run(command, cwd=folder, env=env, capture_output=True, timeout=240)
    assert done.returncode == 0, done.stderr
    assert json.loads(done.stdout) == {
        "error": ["unknown-name", "値"],
        "completed": 'log "🐟 売った {card}"; gain(card.値段)',
        "jumped": "gain(amount int): me.coins += amount",
    }


@pytest.mark.parametrize("settings", [NEOVIM, ROOT / "editors/helix/languages.toml"])
def test_the_manual_has_these_settings(settings):
    assert settings.read_text() in (ROOT / "docs/editors.md").read_text(encoding="utf-8")


@pytest.mark.parametrize("how", ["terminated", "input closed"])
def test_the_server_does_not_outlive_its_editor(folder, how):
    process = Editor(folder).process
    try:
        process.terminate() if how == "terminated" else process.stdin.close()
        assert process.wait(30) != 0
    finally:
        process.kill()
