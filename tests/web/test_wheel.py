"""`serve` from an installed wheel, away from the checkout."""

import os
import subprocess
import sys

from serving import Server, fetch
from support import ROOT

STATIC = ROOT / "engine/boardwright/web/static"


def test_a_wheel_has_all_that_the_table_needs(tmp_path, join):
    def python(*arguments, cwd=tmp_path, env=None):
        command = [sys.executable, *map(str, arguments)]
        return subprocess.run(command, cwd=cwd, env=env, check=True, capture_output=True).stdout

    python("-m", "hatchling", "build", "--target", "wheel", "--directory", tmp_path, cwd=ROOT)
    wheel, site = next(tmp_path.glob("*.whl")), tmp_path / "site"
    python("-m", "pip", "install", "--no-index", "--no-deps", "--no-compile", "-t", site, wheel)
    env = os.environ | {"PYTHONPATH": str(site)}
    where = python("-c", "import boardwright; print(boardwright.__file__)", env=env)
    assert where.startswith(bytes(site))
    with Server(tmp_path, env=env) as server:
        link = server.table("finspan", ["link", "random"], seed=1).seats[0]
        (player := join(link)).move(player.offered[0])
        files = [path.relative_to(STATIC).as_posix() for path in STATIC.rglob("*.*")]
        pictures = {word for word in player.heard[0].split('"') if word.endswith(".svg")}
        assert files and pictures
        for address in (
            *(server.url, server.url + "lab", link, link + "print"),
            *(f"{server.origin}/static/{name}" for name in files),
            *(f"{link}pictures/{name}" for name in pictures),
        ):
            assert fetch(address).status == 200, address
