"""The designer's side: saving the rules, the host's tools, and the lab."""

import json
import time

import pytest

from serving import Server, fetch, save
from support import cli, cli_json

RULES = """\
name: Stones
players: 2
table: {stones: 10}
player: {taken: 0}
phases:
  play:
    turns:
      until: stones == 0
      do: offer turn
    next: end
actions:
  turn:
    take: |
      choose n in 1..3 where n <= stones
        stones -= n
        me.taken += n
scoring: {categories: {stones: me.taken}}
"""
NO_TWOS = RULES.replace("n <= stones", "n <= stones and n != 2")


@pytest.fixture
def rules(tmp_path):
    (path := tmp_path / "stones.yaml").write_text(RULES)
    return path


def begun(server, join, rules):
    links = server.table(rules, ["screen", "link"])
    host, guest = join(links.host), join(links.seats[1])
    for player, pick in (host, "take 3"), (guest, "take 2"), (host, "take 1"):
        player.catch_up().move(pick)
    return links, host, guest.catch_up()


def totals(client):
    return client.catch_up().scene["scores"]["totals"]


def test_saved_rules_take_effect_and_the_game_goes_on(server, join, rules):
    _, host, guest = begun(server, join, rules)
    stale = guest.status["number"]
    save(rules, RULES.replace("stones: me.taken", "stones: 10 * me.taken"))
    assert "goes on" in guest.wait_for("notice")["message"]
    assert totals(host) == ["40", "20"]
    assert guest.ask("move", picks=["take 1"], number=stale)["code"] == "stale"


def test_mistakes_show_and_cost_nothing(server, join, rules):
    _, host, guest = begun(server, join, rules)
    for mistake, words in (
        (RULES.replace("-= n", "-= m"), "stones.yaml:15:19"),
        (None, "does not exist"),
    ):
        save(rules, mistake) if mistake else rules.unlink()
        host.wait_until(lambda: words in json.dumps(host.status["problems"]))  # noqa: B023
    assert guest.catch_up().status["problems"][0]["details"] == []
    guest.move("take 1")
    save(rules, RULES)
    host.wait_until(lambda: not host.status["problems"])
    assert totals(host) == ["4", "3"]


def test_scoring_that_fails_at_the_end_can_be_mended(server, join, rules):
    save(rules, RULES.replace("stones: me.taken", "stones: me.taken // stones"))
    _, host, guest = begun(server, join, rules)
    guest.move("take 3")
    assert "divide-by-zero" in host.catch_up().status["problems"][0]["details"][0]
    save(rules, RULES + "effects: {spare: stones = 1}\n")
    host.wait_for("notice")
    assert totals(guest) == ["5", "5"] and not guest.status["problems"]
    assert "unused" in host.status["problems"][0]["details"][0]


def test_a_game_stops_at_a_refused_move_and_comes_back_if_the_edit_is_undone(server, join, rules):
    _, host, guest = begun(server, join, rules)
    save(rules, NO_TWOS)
    host.wait_until(lambda: host.status["stopped"])
    assert "after 1 of 3 picks, at Player 2's “take 2”" in host.status["stopped"]
    assert totals(guest) == ["3", "0"] and guest.offered == ["take 1", "take 3"]
    assert "Player 2" in guest.status["stopped"] and "take" not in guest.status["stopped"]
    kept = server.folder / host.status["stopped"].rpartition(" ")[2].rstrip(".")
    assert cli_json("replay", kept, "--stored-rules")["decisions"] == 3
    save(rules, RULES)
    host.wait_until(lambda: not host.status["stopped"])
    assert totals(host) == ["4", "2"]


def test_rules_that_changed_while_the_server_was_down_cost_no_move(join, rules):
    with Server(rules.parent) as server:
        links, *_ = begun(server, join, rules)
        server.kill()
        save(rules, NO_TWOS)
        server.start()
        assert totals(host := join(links.host)) == ["4", "2"]
        assert "keeps the old" in host.status["stopped"]


def test_a_stopped_game_outlives_a_restart_until_someone_moves(join, rules):
    def restart(text):
        server.kill()
        save(rules, text)
        server.start()
        return join(links.host)

    with Server(rules.parent) as server:
        links, host, _ = begun(server, join, rules)
        save(rules, NO_TWOS)
        host.wait_until(lambda: host.status["stopped"])
        assert restart(NO_TWOS).status["stopped"] == host.status["stopped"]
        host = restart(RULES)
        assert totals(host) == ["4", "2"] and not host.status["stopped"]
        save(rules, NO_TWOS)
        host.wait_until(lambda: host.status["stopped"])
        join(links.seats[1]).move("take 3")
        host = restart(RULES)
        assert totals(host) == ["3", "3"] and not host.status["stopped"]


def test_the_host_sees_all_secrets_and_the_rule_behind_a_line(server, join):
    links = server.table("kuhn_poker", ["screen", "link"], seed=3)
    host, guest = join(links.host), join(links.seats[1])
    cards = [s[8:] for s in json.loads(fetch(links.host + "record").body)["steps"]]

    def seen():
        return [card in json.dumps(host.scene["players"]) for card in cards]

    assert seen() == [True, False] and not any("rule" in line for line in host.log)
    host.send("reveal", on=True)
    guest.wait_until(lambda: guest.status["watched"])
    assert join(links.seats[1]).status["watched"]  # so is one who comes later
    host.catch_up().move("bet")
    assert seen() == [True, True]
    rule = host.ask("rule", **next(x["rule"] for x in host.log if x["kind"] == "move"))
    assert "draw 1 from deck" in rule["lines"][rule["line"] - rule["first"]]
    assert host.ask("rule", file=__file__, line=1)["type"] == "refused"
    host.send("reveal", on=False)
    assert host.catch_up() and seen() == [True, False]
    assert not guest.catch_up().status["watched"]


def test_a_position_is_saved_as_a_rule_test(server, join, rules):
    _, host, _ = begun(server, join, rules)
    path = server.folder / host.ask("test", title="four are\nleft")["path"]
    assert "four are left:" in path.read_text() and "stones: 4" in path.read_text()
    assert cli("test", rules).stdout.endswith("1 passed, 0 failed\n")


def ended(server, condition=lambda study: not study["isRunning"]):
    while not condition(study := server.ask("studies")["studies"][0]):
        assert study["isRunning"], study
        time.sleep(0.1)
    return study


def test_a_study_shows_progress_and_when_stopped_reports_on_the_games_so_far(server):
    server.ask("studies", {"game": "pig", "games": 10**7, "options": {"target": "1000"}})
    assert server.ask("studies", {"game": "pig"}, status=400)["code"] == "busy"
    assert ended(server, lambda study: study["progress"]["done"])["progress"]["total"] == 10**7
    server.ask("studies/stop", method="POST")
    study = ended(server)
    report = fetch(f"{server.url}studies/{study['number']}/report")
    assert f"--games {study['progress']['done']} " in report.body.decode()
    assert "sandbox" in report.headers["content-security-policy"]


def test_a_study_of_faulty_rules_says_what_is_wrong(server, rules):
    save(rules, RULES.replace("-= n", "-= m"))
    server.ask("studies", {"game": str(rules)})
    assert "stones.yaml:15:19" in ended(server)["problems"][0]
