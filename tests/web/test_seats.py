"""People and agents at a table, and what outlives the server."""

import json
import os
import random
import shutil
import time

import psutil
import pytest

import boardwright
from boardwright import limits
from serving import SECONDS, Client, Server, fetch
from support import ROOT, cli_json

SLOW = """\
import pathlib, time

class Slow:
    def choose(self, decision):
        pathlib.Path("thinking").touch()
        while not pathlib.Path("go").exists():
            time.sleep(0.05)
        if pathlib.Path("go").read_text():
            raise ValueError("my own fault")
        return decision.actions[0]
"""


def wait_for(condition):
    end = time.monotonic() + SECONDS
    while not condition():
        assert time.monotonic() < end
        time.sleep(0.05)


def has_ended(process):
    try:
        return not process.is_running() or process.status() == psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return True


def files(server, suffix):
    return {*server.folder.glob(f"boardwright-tables/*{suffix}")}


def play_out(*clients):
    rng = random.Random(1)
    while not clients[0].catch_up().status["over"]:
        for client in clients:
            if client.catch_up().offered:
                client.move(*client.pick(rng))


def test_a_finished_game_is_an_ordinary_record_that_can_be_stepped_through(server, join):
    links = server.table("tic_tac_toe", ["link", "link"])
    cross, nought = map(join, links.seats)
    assert cross.ask("review", at=0)["code"] == "not-over"
    logs = []
    for player in cross, nought, cross, nought, cross, nought, cross:
        logs.append([*cross.catch_up().log])
        player.move(player.catch_up().offered[0])  # cell by cell, to a diagonal
    logs.append([*cross.log])
    path = server.folder / "boardwright-tables" / server.ask("tables")["tables"][0]["record"]
    assert cli_json("replay", path)["winners"] == [0]
    assert fetch(links.host + "record").body == path.read_bytes()
    for at in 0, 5, 2, 7:
        cross.send("review", at=at)
        assert (cross.catch_up().status["review"], cross.log) == ({"at": at, "last": 7}, logs[at])
    assert cross.ask("undo")["code"] == "no-undo"


def test_undo_needs_the_leave_of_the_others(server, join):
    cross, nought = map(join, server.table("tic_tac_toe", ["link", "link"]).seats)
    assert cross.ask("undo")["code"] == "no-undo"
    cross.move(cross.offered[0])
    for agrees in False, True:
        cross.send("undo")
        cross.send("vote", agrees=True)  # one's own leave is not enough
        assert cross.catch_up().status["undo"] == {"seat": 0, "mustVote": False}
        assert nought.catch_up().status["undo"]["mustVote"]
        nought.send("vote", agrees=agrees)
        cross.wait_for("notice")
        assert len(cross.catch_up().offered) == 9 * agrees and not cross.status["undo"]
    assert nought.ask("vote", agrees=True)["code"] == "stale"


def test_a_piece_that_is_only_taken_up_may_be_put_down_unasked(server, join):
    white = join(server.table("breakthrough", ["link", "link"]).seats[0])
    pieces = white.offered
    white.move(pieces[1])
    white.send("undo")
    assert white.catch_up().offered == pieces


def test_against_an_agent_undo_is_at_once_and_a_hint_sees_a_win(server, join):
    player = join(server.table("tic_tac_toe", ["link", "greedy"], seed=1).seats[0])
    player.move(player.offered[4])
    player.wait_until(lambda: player.offered)
    assert len(player.offered) == 7
    player.send("undo")
    assert len(player.catch_up().offered) == 9

    both = join(server.table("tic_tac_toe", ["screen", "screen"]).screen)
    cells = both.offered
    for at in 0, 3, 1, 4:
        both.move(cells[at])
    assert both.ask("hint")["picks"] == [cells[2]]


def test_agents_alone_play_for_a_watcher(server, join):
    watcher = join(server.table("kuhn_poker", ["random", "random"]).watch)
    watcher.wait_until(lambda: watcher.status["over"])


def test_a_removed_table_shuts_its_links_and_leaves_a_record(server, join):
    links = server.table("connect_four", ["link", "link"])
    (player := join(links.seats[0])).move(player.offered[2])
    before = files(server, ".json")
    server.ask(f"tables/{links.host.split('/')[-2]}", method="DELETE")
    assert "removed" in player.wait_for("closed")["message"]
    assert fetch(links.seats[0]).status == 404
    (record,) = files(server, ".json") - before
    assert cli_json("replay", record)["decisions"] == 1


def test_an_agent_that_thinks_long_holds_up_nobody_and_outlives_no_server(tmp_path, join):
    (tmp_path / "mine.py").write_text(SLOW)
    with Server(tmp_path, "--agents", "mine:Slow") as server:
        links = server.table("tic_tac_toe", ["mine:Slow", "screen"])
        wait_for((tmp_path / "thinking").exists)
        assert join(links.host).status["thinking"]
        play_out(join(server.table("tic_tac_toe", ["screen", "random"]).screen))

        workers = psutil.Process(server.process.pid).children()
        server.kill()
        wait_for(lambda: all(map(has_ended, workers)))
        (tmp_path / "go").touch()
        server.start()
        host = join(links.host)
        host.wait_until(lambda: host.offered)
        (tmp_path / "go").write_text("wrong")
        host.move(host.offered[0])
        host.wait_until(lambda: host.status["problems"])
        assert "my own fault" in host.status["problems"][0]["details"][0]

        server.stop()
        server.arguments = ()  # a stored table cannot have Python imported
        server.start()
        assert "--agents" in join(links.host).first["problems"][0]


def test_a_restart_brings_back_every_table_that_can_be_read(tmp_path, join):
    """The frozen table is from the first release that had them."""
    folder = shutil.copytree(ROOT / "tests/compat/table1", tmp_path / "boardwright-tables")
    with Server(tmp_path) as server:
        links = server.table("harbour", ["link", "random"], seed=5)
        twin = join(server.table("harbour", ["link", "random"], seed=5).seats[0])
        player, url, rng = join(links.seats[0]), server.url, random.Random(1)
        moves = []
        for _ in range(12):
            moves.append(twin.pick(rng))
            twin.move(*moves[-1])
        for picks in moves[:6]:
            player.move(*picks)
            if not (backup := folder / "harbour-1_backup.table").exists():
                shutil.copy(folder / "harbour-1.table", backup)
                os.utime(backup, (0, 0))
        server.kill()
        with (folder / "harbour-1.table").open("a") as file:
            file.write('{"steps": ["0: cut sh')
        (folder / "empty-1.table").touch()
        server.start(port=0)
        assert server.url == url and "empty-1.table` is damaged" in server.log.read_text()
        assert "_backup.table` is left alone" in server.log.read_text()
        again = join(links.seats[0])
        assert (again.scene, again.log, again.status) == (player.scene, player.log, player.status)
        for picks in moves[6:]:
            again.move(*picks)
        assert (again.scene, again.log) == (twin.scene, twin.log)

        plan = json.loads((folder / "stones-1.table").read_text().splitlines()[0])
        frozen = join(f"{server.origin}/table/{plan['seats'][1]['token']}/")
        assert frozen.status["names"] == ["Åsa", "Bo"] and frozen.status["number"] == 1
        assert frozen.offered == ["take 1", "take 2"]  # 10 stones, less 3, 3 and 2


def test_a_table_that_new_rules_stopped_opens_with_all_its_moves(tmp_path, join):
    """The frozen table stopped at `take 2`, which the rules beside it allow again."""
    folder = shutil.copytree(ROOT / "tests/compat/table2", tmp_path / "boardwright-tables")
    shutil.move(folder / "stones.yaml", tmp_path)
    plan = json.loads((folder / "stones-1.table").read_text().splitlines()[0])
    with Server(tmp_path) as server:
        host = join(f"{server.origin}/table/{plan['host']}/")
        assert host.scene["scores"]["totals"] == ["4", "2"]  # 3 and 1, against 2


def test_a_move_that_cannot_be_saved_is_saved_once_it_can_be(server, join):
    before = files(server, ".table")
    links = server.table("tic_tac_toe", ["screen", "screen"])
    (path,), host = files(server, ".table") - before, join(links.host)
    path.unlink()
    path.mkdir()
    host.move(host.offered[0])
    assert "could not be saved" in host.status["problems"][0]["message"]
    refusal = server.ask(f"tables/{links.host.split('/')[-2]}", method="DELETE", status=400)
    assert "cannot be removed" in refusal["problems"][0]
    host.move(host.offered[0])
    path.rmdir()
    host.wait_until(lambda: not host.status["problems"])
    assert len(json.loads(path.read_text().splitlines()[1])["steps"]) == 2


def test_a_record_opens_as_a_table_and_finished_ones_give_way_when_there_are_too_many(tmp_path):
    record = tmp_path / "game.json"
    record.write_text(boardwright.load("kuhn_poker").new_state(1).playout(1).save())
    with Server(tmp_path, record) as server, Client(server.url) as host:
        assert host.status["over"]
        url = server.url
        server.stop()
        server.start()
        assert server.url == url
        key = json.loads((tmp_path / "boardwright-tables/server.json").read_text())["key"]
        server.url = f"{server.origin}/host/{key}/"
        for _ in range(limits.TABLES):
            server.table("pig", ["link", "link"])
        with pytest.raises(AssertionError, match="too-many-tables"):
            server.table("pig", ["link", "link"])
    assert cli_json("replay", tmp_path / "boardwright-tables/kuhn_poker-1.json")["finished"]
