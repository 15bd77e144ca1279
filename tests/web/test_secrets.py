"""All that a seat is sent is the same in two games that differ only in what it cannot see."""

import json
import random

import pytest

import boardwright
from boardwright.api import position_of
from boardwright.session.replaying import name_of, state_after
from boardwright.web.tables.journals import Journal
from boardwright.web.tables.plans import Plan, Seat, new_token
from serving import Client, Server, fetch
from support import bundled

RULES = """\
name: Sealed
players: [ann, bob]
components:
  Card:
    fields: {rank: int}
    items: {ant: {rank: 1, copies: 3}, bee: {rank: 2}, cat: {rank: 3}, doe: {rank: 4},
            elk: {rank: 5}, fox: {rank: 6}, gnu: {rank: 7}}
table:
  deck: {zone: Card, seen_by: nobody, starts_with: all}
player:
  hand: {zone: Card, seen_by: owner}
  spent: {zone: Card, seen_by: owner}
  bid: {type: 0..9, seen_by: owner}
  points: 0
phases:
  play:
    do: |
      shuffle deck
      each do draw 4 from deck to me.hand
      together
        choose n in 1..3
          me.bid = n
          choose k in 1..n do me.bid += k
      each
        choose 2 of card in me.hand do move card to me.spent
        choose card in me.hand do move card to me.spent
        choose n in 1..2 do me.points += n
    next: end
scoring: {categories: {points: me.points}}
"""
ANN = ["ant", "bee", "cat", "doe"]


def lay_out(folder, state, name):
    """Writes a table's file, as a server would have left it."""
    seats = [Seat("link", token=new_token()) for _ in state.game.seats]
    journal, plan = Journal(folder / "boardwright-tables" / f"{name}.table"), Plan("Twin", seats)
    journal.path.parent.mkdir(exist_ok=True)
    journal.write(plan, state.save(), [0] * len(seats))
    return plan.paths()


def sealed_game(server, paths, bids):
    """Ann tries all that she can, at each stage. Gives all that she and a watcher are sent."""
    links = [server.origin + path for path in (*paths["seats"], paths["watch"])]
    with Client(links[1]) as bob, Client(links[2]) as watcher, Client(links[0]) as ann:

        def pry():
            ann.catch_up()
            for about in "Card:elk", "Card:fox", "Card:ant":
                ann.ask("why", about=about)
            ann.ask_why_of_things()
            ann.ask("hint")
            ann.ask("move", picks=["gnu"])
            ann.ask("move", picks=ann.offered[:1], number=99)
            for type in "reveal", "rule", "test", "review":
                ann.ask(type, on=True, file="sealed.yaml", line=20, title="x", at=0)

        def spend(client):
            """Like copies make the picks of a set come one at a time."""
            while client.catch_up().offered != ["1", "2"]:
                count = client.scene["question"]["count"]
                client.move(*client.offered[:count])

        def undo(client, other):
            client.send("undo")
            other.wait_until(lambda: other.status["undo"])
            other.send("vote", agrees=True)
            client.wait_for("notice")
            other.catch_up()

        pry()
        ann.move("2")
        ann.move("2")
        pry()
        for bid in bids:
            bob.catch_up().move(bid)
        pry()
        spend(ann)
        ann.move("1")
        spend(bob)
        pry()
        undo(bob, ann)  # to a pick that was forced in one game
        spend(bob)
        undo(ann, bob)
        pry()
        ann.move("2")
        spend(bob)
        bob.move("1")
        ann.wait_until(lambda: ann.status["over"])
        for at in range(20):
            ann.send("review", at=at)
        heard = ann.catch_up().heard + watcher.catch_up().heard
        with Client(links[0]) as again:
            pages = [fetch(links[0] + path).body for path in ("", "print", "record")]
            return heard + again.heard + pages, bob.heard


def swapped(game, seed, seat):
    """Two openings. A card of this seat's is, in the second, the one that the deck gives last."""
    one = game.new_state(seed)
    steps, view = position_of(one).story().steps, position_of(one).seat_view(None).view()
    piles = [pile for pile in view["table"].values() if isinstance(pile, list)]
    for card in reversed(view["players"][seat]["hand"]):
        for pile in (pile for pile in piles if len(pile) > 5):
            at = [name_of(step) for step in steps].index(card)
            changed = [*steps[:at], f"chance: {pile[0]}", *steps[at + 1 :]]
            try:
                if pile[0] != card:
                    return one, state_after(game, seed, changed), {card, pile[0]}
            except boardwright.RulesError:
                continue  # a card of another pile
    raise AssertionError("there is nothing to swap")


# Whose hand differs. It is always the first seat that cannot see it.
HOLDERS = {"closed.yaml": 1, "louis14": 1, "hanabi": 0}
CLOSED = "extends: finspan\nplayer: {hand: {seen_by: owner}}\n"


@pytest.fixture(scope="module")
def twins(tmp_path_factory):
    folder = tmp_path_factory.mktemp("twins")
    (folder / "sealed.yaml").write_text(RULES)
    game, tables = boardwright.load(folder / "sealed.yaml"), {}
    hands = ["ant", "ant", "elk", "fox"], ["elk", "fox", "gnu", "ant"], ["elk", "fox", "ant", "ant"]
    for seed, hand in enumerate(hands):
        state = state_after(game, seed, [f"chance: {card}" for card in ANN + hand])
        tables[seed] = lay_out(folder, state, seed)
    state = state_after(game, 0, [f"chance: {card}" for card in ANN + hands[0]])
    for action in "1", "1", "1", "1", "ant", "bee", "cat", "1":  # both bids, and all of Ann's turn
        state.apply(action)
    tables["set"] = [lay_out(folder, state, "before-set")]
    state.apply("ant")
    tables["set"].append(lay_out(folder, state, "in-set"))
    (folder / "closed.yaml").write_text(CLOSED)
    for name, holder in HOLDERS.items():
        game = boardwright.load(folder / name) if "." in name else bundled(name)
        *states, cards = swapped(game, 4, holder)
        tables[name] = [lay_out(folder, s, f"{name}-{n}") for n, s in enumerate(states)], cards
    with Server(folder) as server:
        yield server, tables


def test_other_cards_seeds_bids_and_counts_of_moves_make_no_difference(twins):
    server, tables = twins
    bids = ["1", "1"], ["3", "2"], ["2", "2"]
    (one, bobs), *others = [sealed_game(server, tables[n], bids[n]) for n in range(3)]
    assert {"hint", "why", "refused", "notice"} < {json.loads(m)["type"] for m in one[:-3]}
    for other, _ in others:
        assert other == one
    assert len(others[0][1]) != len(bobs)


def test_a_restart_shows_no_pick_of_a_set_that_is_still_being_chosen(twins, join):
    server, tables = twins
    (ann, bob), (later_ann, later_bob) = (
        [join(server.origin + path) for path in paths["seats"]] for paths in tables["set"]
    )
    assert later_ann.heard == ann.heard and later_bob.log != bob.log


@pytest.mark.parametrize("name", HOLDERS)
def test_another_card_in_a_real_game_makes_no_difference(twins, join, name):
    """They play until the card must be shown, or for 30 moves."""
    server, (paths, cards) = twins[0], twins[1][name]
    games = [[join(server.origin + path) for path in each["seats"]] for each in paths]
    rng, moves = random.Random(1), 0
    while moves < 30 and not games[0][0].catch_up().status["over"]:
        asked = next(n for n, client in enumerate(games[0]) if client.catch_up().offered)
        one, other = (game[asked].catch_up() for game in games)
        telling = [n for n in one.offered if n not in other.offered or cards & {*n.split()}]
        if name == "hanabi":  # a clue would tell, and the oldest card is not the one
            safe = "play hidden" if asked == 0 else "play "
            telling += [n for n in one.offered if not n.startswith(safe) or "#" in n]
        if len(one.offered) - len(set(telling)) < one.scene["question"]["count"]:
            break
        picks = one.pick(rng, but=telling)
        for client in one, other:
            client.ask_why_of_things(most=2)
            client.move(*picks)
        moves += 1
    heard = [[client.catch_up().heard for client in game] for game in games]
    assert heard[0][0] == heard[1][0]
    assert heard[0][1] != heard[1][1] and moves >= 3


def test_a_fault_in_play_is_told_in_full_to_the_host_alone(server, join, tmp_path):
    rules = tmp_path / "faulty.yaml"
    rules.write_text(RULES.replace("me.bid = n\n", "me.bid = 6 // (n - 1)\n"))
    links = server.table(rules, ["link", "link"], seed=987654)
    ann, host = join(links.seats[0]), join(links.host)
    assert ann.ask("move", picks=["1"])["code"] == "failed"
    assert "987654" not in "".join(ann.heard) and "n - 1" not in "".join(ann.heard)
    assert "n - 1" in host.catch_up().status["problems"][0]["details"][0]
    ann.move("3")
    assert not host.catch_up().status["problems"]


def test_a_shared_screen_holds_no_secret_while_it_changes_hands(server, join):
    links = server.table("kuhn_poker", ["screen", "screen"], seed=1)
    screen, watcher = join(links.screen), join(links.watch)
    assert (screen.scene, screen.status["handover"]) == (watcher.scene, 0)
    assert screen.ask("move", picks=["bet"])["code"] == "not-asked"
    screen.send("ready", seat=1)
    assert screen.catch_up().scene == watcher.scene
    screen.send("ready", seat=0)
    screen.catch_up().move("bet")
    assert (screen.status["holder"], screen.status["handover"], screen.offered) == (0, 1, [])
    screen.send("cover")
    assert (screen.catch_up().scene, screen.log) == (watcher.catch_up().scene, watcher.log)
