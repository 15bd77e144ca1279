"""Wrong links, names and messages, each sent to a server of the test's own."""

import asyncio
import io
import json
import socket
from types import SimpleNamespace

import psutil
import pytest
import segno
from websockets.exceptions import ConnectionClosed, InvalidStatus

from boardwright import limits
from boardwright.web.addresses import Address, address_of
from boardwright.web.guards import Guard
from boardwright.web.routes import table as table_routes
from serving import Client, fetch
from support import cli, cli_json

SQUARE = '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 1 1"/>'


@pytest.fixture
def links(server):
    return server.table("tic_tac_toe", ["link", "link"])


def test_it_listens_on_loopback_alone(server):
    sockets = psutil.Process(server.process.pid).net_connections()
    assert [each.laddr for each in sockets if each.status == "LISTEN"] == [
        ("127.0.0.1", server.port)
    ]


def test_a_wrong_link_leads_nowhere(server, links):
    token, key = links.seats[0].split("/")[-2], server.url.split("/")[-2]
    assert len({token, key, links.host, links.watch}) == 4 and min(len(token), len(key)) >= 22
    wrong = f"{server.origin}/table/{token[:-1]}/"
    for address in (
        *(wrong + path for path in ("", "print", "record", "pictures/a.svg")),
        *(f"{server.origin}/host/{each}/{p}" for each in (token, "%C3%A9") for p in ("", "tables")),
        links.seats[0] + "record",
        f"{server.origin}/static/%2e%2e/app.py",
    ):
        answer = fetch(address)
        assert answer.status == 404 and b"leads to no table" in answer.body, address
    assert key.encode() not in fetch(server.origin).body + fetch(links.seats[0]).body
    with pytest.raises(InvalidStatus, match="403"):
        Client(wrong)


def test_a_doubled_or_stale_move_is_not_made(server, join):
    player = join(server.table("pig", ["link", "random"], seed=1).seats[0])
    for _ in range(2):  # it is legal both times
        player.send("move", picks=["roll"], number=0)
    assert player.wait_for("refused")["code"] == "stale"
    assert player.status["number"] == 1 and "roll" in player.offered
    assert player.ask("undo", number=0)["code"] == "stale"


def test_nobody_moves_for_another(links, join):
    first = join(links.seats[0]).offered[:1]
    for link in links.seats[1], links.watch, links.host:
        assert join(link).ask("move", picks=first)["code"] == "not-asked"


def test_a_malformed_message_is_refused_and_play_goes_on(links, join):
    player = join(links.seats[0])
    cell = player.offered[0]
    for text in "", "[" * 9000, "null", '{"type": []}', '{"type": "move"}', "9" * 9000, b"\xff":
        player.socket.send(text)
        assert player.wait_for("refused")["code"] == "bad-message"
    for picks in [], [cell, cell], player.offered[:2], ["z9"], [[cell]], [None], ["\ud800"]:
        assert player.ask("move", picks=picks)["code"] == "illegal"
    for about in "", "\0", "\ud800", "<b>", "²":
        assert player.ask("why", about=about)["type"] == "why"
    player.move(cell)


def test_an_oversized_message_ends_its_connection_and_nothing_else(server, links, join):
    player = join(links.seats[0])
    player.send("why", about="x" * limits.MESSAGE_BYTES)
    with pytest.raises(ConnectionClosed, match="1009"):
        player.hear()  # to send more could reset the connection before its reason is read
    (player := join(links.seats[0])).move(player.offered[0])
    assert fetch(server.url + "tables", b" " * (limits.MESSAGE_BYTES + 1)).status == 413


def test_fast_messages_wait_their_turn(monkeypatch):
    clock = SimpleNamespace(now=1000.0)

    async def sleep(seconds):
        clock.now += seconds

    async def seconds_for(count):
        before = clock.now
        for _ in range(count):
            await allowance.wait()
        return clock.now - before

    monkeypatch.setattr(table_routes, "time", SimpleNamespace(monotonic=lambda: clock.now))
    monkeypatch.setattr(table_routes, "asyncio", SimpleNamespace(sleep=sleep))
    allowance = table_routes.Allowance()
    assert asyncio.run(seconds_for(limits.MESSAGES_AT_ONCE)) == pytest.approx(0, abs=1e-6)
    assert asyncio.run(seconds_for(3 * limits.MESSAGES_A_SECOND)) == pytest.approx(3)


def test_a_link_opens_in_only_so_many_places(links, join):
    firsts = [join(links.watch).first["type"] for _ in range(limits.BROWSERS_A_LINK + 1)]
    assert firsts == ["table"] * limits.BROWSERS_A_LINK + ["closed"]


@pytest.mark.parametrize(
    ("header", "value", "status"),
    [
        ("Host", "localhost:{port}", 200),
        ("Host", "[::1]:{port}", 200),
        ("Host", "games.example", 403),
        ("Host", "127.0.0.1.example:{port}", 403),
        ("Host", "localhost@games.example", 403),
        ("Host", "192.0.2.1:{port}", 403),
        ("Origin", "http://127.0.0.1:{port}", 200),
        ("Origin", "http://127.0.0.1:1", 403),
        ("Origin", "http://games.example", 403),
        ("Origin", "null", 403),
    ],
)
def test_host_and_origin_are_checked(server, header, value, status):
    assert fetch(server.url, headers={header: value.format(port=server.port)}).status == status


def test_a_socket_opens_only_from_the_servers_own_page(server, links, join):
    assert join(links.watch, origin=server.origin).scene
    with pytest.raises(InvalidStatus, match="403"):
        join(links.watch, origin="http://games.example")


def test_an_open_server_answers_to_addresses_and_to_its_own_names(monkeypatch):
    cards = {"lo": "127.0.0.1", "docker0": "172.17.0.1", "wifi": "192.168.1.20"}
    found = {k: [SimpleNamespace(family=socket.AF_INET, address=v)] for k, v in cards.items()}
    monkeypatch.setattr(psutil, "net_if_addrs", lambda: found)
    monkeypatch.setattr(
        psutil, "net_if_stats", lambda: dict.fromkeys(cards, SimpleNamespace(isup=1))
    )
    monkeypatch.setattr(socket, "gethostname", lambda: "Attic")
    address = address_of("0.0.0.0", "0.0.0.0", 80, ("tunnel.example",))
    assert (address.own, address.shared) == ("http://127.0.0.1:80", "http://192.168.1.20:80")
    guard = Guard(None, address.names, is_open=True)
    assert all(map(guard._is_ours, ["192.168.1.20", "attic", "attic.local", "tunnel.example"]))
    assert not guard._is_ours("games.example")


def test_a_tunnels_address_starts_the_links_and_opens_nothing_else():
    address = address_of("localhost", "127.0.0.1", 80, ("https://tunnel.example/",))
    assert address == Address(
        "http://localhost:80", "https://tunnel.example", ("localhost", "tunnel.example"), False
    )


def test_a_code_holds_the_link_that_it_is_under(links):
    picture = io.BytesIO()
    segno.make_qr(links.seats[1]).save(picture, kind="svg", light="white", omitsize=True)
    assert fetch(links.seats[1] + "code.svg").body == picture.getvalue()


def test_pages_may_load_nothing_from_outside(server, links):
    for address in server.url, server.url + "lab", links.host, links.watch + "print":
        headers = fetch(address).headers
        policy = headers["content-security-policy"]
        assert policy.startswith("default-src 'none'") and "unsafe" not in policy
        assert (headers["referrer-policy"], headers["cache-control"]) == ("same-origin", "no-store")


def test_only_the_pictures_that_the_rules_name_are_served(server, join, tmp_path):
    folder = tmp_path / "rules"
    folder.mkdir()
    for path in folder / "named.svg", folder / "other.svg", tmp_path / "outside.svg":
        path.write_text(SQUARE)
    (folder / "mine.yaml").write_text("extends: kuhn_poker\ndisplay: {pictures: {Card: named.svg}}")
    link = server.table(folder / "mine.yaml", ["link", "link"]).watch
    (name,) = {word for word in json.dumps(join(link).kit).split('"') if word.endswith(".svg")}
    answer = fetch(f"{link}pictures/{name}")
    assert answer.body == SQUARE.encode() and "sandbox" in answer.headers["content-security-policy"]
    for other in "other.svg", "mine.yaml", "..%2Foutside.svg", "%00":
        assert fetch(f"{link}pictures/{other}").status == 404
    (folder / "named.svg").unlink()
    (folder / "named.svg").symlink_to(tmp_path / "outside.svg")
    assert fetch(f"{link}pictures/{name}").status == 404


PERSON = {"kind": "screen"}


@pytest.mark.parametrize(
    ("change", "words"),
    [
        ({"game": "../elsewhere.yaml"}, "under the server's folder"),
        ({"game": "boardwright-tables/server.json"}, "under the server's folder"),
        ({"game": None}, "Name a bundled game"),
        ({"game": "missing.yaml"}, "missing.yaml"),
        ({"seats": [PERSON]}, "for 2 players"),
        ({"seats": 2}, "who sits"),
        ({"seats": [PERSON, {"kind": "agent", "agent": "this:s"}]}, "not a built-in agent"),
        ({"seats": [PERSON, {"kind": "agent", "agent": "mcts:depth=1"}]}, "no setting"),
        ({"seats": [PERSON, {"kind": "agent", "agent": "mcts:avoid=fly"}]}, "is no action"),
        ({"seats": [PERSON, {"kind": "link", "name": "x" * 41}]}, "at most 40"),
        ({"seats": [PERSON, {"kind": "link", "name": "\ud800"}]}, "JSON"),
        ({"options": {"target": "many"}}, "many"),
        ({"options": {"target": 5}}, "as a text"),
        ({"seed": -1}, "whole number"),
    ],
)
def test_a_table_that_cannot_be_is_refused_in_words(server, change, words):
    refusal = server.ask("tables", {"game": "pig", "seats": [PERSON] * 2} | change, status=400)
    assert words in " ".join([refusal["message"], *refusal["problems"]])


def test_the_command_says_what_keeps_it_from_starting(server, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)

    def code(*arguments, status=1):
        return cli_json("serve", *arguments, status=status)["diagnostics"][0]["code"]

    assert code("--port", server.port) == "cannot-listen"
    assert code("--saves", server.folder / "boardwright-tables") == "cannot-write"
    assert code("no_such_game") == "unknown-game"
    assert code("--players", 3, status=2) == code("--host", "", status=2) == "usage"
    assert "is not an agent" in cli("serve", "pig", "--agents", "human,mtcs").stderr
