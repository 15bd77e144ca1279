"""Code in words. The flagships' cards are held against their rules as docs/ gives them."""

import json
import re

import pytest

from boardwright.api import compiled, position_of
from boardwright.display.faces import faces_of
from boardwright.display.phrasing import expressions, phrasing_of, statements
from boardwright.display.story import sentence
from boardwright.language import tree as n
from boardwright.rules.analysis.call_graph import nodes_of
from boardwright.session.prompts import Prompts
from boardwright.session.questions import question_of
from support import BUNDLED, ROOT, bundled, game_from

RULES = """
players: 2
options: {prize: 4}
enums: {Good: [wood, salt]}
components:
  Card:
    fields: {price: int, power: effect}
    state: {used: false}
    items: {card_a: CARD}
table:
  deck: {zone: Card, starts_with: all}
player:
  hand: {zone: Card, active: true}
  coins: 0
  goods: int per Good
phases:
  play: {do: "each do for c in deck do run c.power; emit built(c)", next: end}
effects:
  earn(n int): me.coins += n
  twice(n int): me.coins += n; me.goods[wood] += n
  sell(n int): me.coins = 0; me.goods[wood] += n
  quit: if me.coins > 1 do stop
formulas:
  limit(p Player): 3
  toll(p Player, good Good): 2
  is_rich(p Player): p.coins > 9
events:
  built(card Card): A player has built
"""


def words(card, display=None):
    text = RULES.replace("CARD", json.dumps(card if isinstance(card, dict) else {"power": card}))
    game = game_from(text + f"display: {json.dumps(display or {})}")
    item = compiled(game).rules.symbols.kinds["Card"].items["card_a"]
    return " ".join(map(str, phrasing_of(game).abilities(item)))


def examples_in_the_manual():
    page = (ROOT / "docs" / "display.md").read_text("utf-8")
    table = page.partition("| Code | With no phrase |")[2].partition("\n\n")[0]
    rows = re.findall(r"\| `(.*)` \| (.*) \|", table)
    assert len(rows) == 5
    return [({"modify": {"limit": c[16:-1]}} if "modify" in c else c, said) for c, said in rows]


@pytest.mark.parametrize(
    ("card", "said"),
    [
        *examples_in_the_manual(),
        ("me.goods[salt] += prize", "Gain 4 salt."),
        ("next(me).coins -= 1", "The player after you loses 1 coin."),
        ("may 3 earn(1)", "You may gain 1 coin up to 3 times."),
        ("repeat 2 do earn(5)", "Twice: gain 5 coins."),
        (
            "if me.is_rich do earn(1)\nearn(2)",
            "(if you are rich: gain 1 coin), then gain 2 coins.",
        ),
        ("if me.is_rich do earn(1); earn(2)", "If you are rich: gain 1 coin, then gain 2 coins."),
        (
            "if not (this.used or me.coins < 2) do earn(1)\nelse do earn(2)",
            "If this card is not used and you have at least 2 coins: gain 1 coin; "
            "otherwise gain 2 coins.",
        ),
        (
            "require me.is_rich and (me.hand or this.used)\nthis.used = true",
            "Only if you are rich and (your hand is not empty or this card is used): "
            "mark this card “used”.",
        ),
        (
            "if not all(c.used for c in deck) do earn(1)",
            "If for some card in the deck, the card is not used: gain 1 coin.",
        ),
        (
            "me.coins = 9 - (me.coins - sum(c.price for c in me.hand))",
            "Set your coins to 9 − (your coins − (the total of the card's price "
            "for each card in your hand)).",
        ),
        (
            "twice(me.coins)",  # the first statement changes what was passed
            "Let “n” be your coins, then gain coins equal to “n”, then gain wood equal to “n”.",
        ),
        (
            "sell(me.coins)",
            "Let “n” be your coins, then set your coins to 0, then gain wood equal to “n”.",
        ),
        ("quit; earn(1)", "Quit, then gain 1 coin."),  # its `stop` does not stop the card
        (
            'either "a" do earn(1)\nor "b" do shuffle deck',
            "Either gain 1 coin; or shuffle the deck.",
        ),
        (
            "choose 0..2 of c in me.hand do move c to deck",
            "Choose 0 to 2 cards in your hand, and move them to the deck.",
        ),
        (
            "choose 2 of c in me.hand do move c to deck; earn(1)",
            "Choose 2 cards in your hand, and for each: move the card to the deck, "
            "then gain 1 coin.",
        ),
        (
            "choose p in players - me do p.coins -= 2; me.coins += 2",
            "Choose another player: the player loses 2 coins, then you gain 2 coins.",
        ),
        (
            "for p in players - me do p.coins += 1",
            "For each other player: the player gains 1 coin.",
        ),
        (
            {"when": {"built by others": "actor.coins -= 1"}},
            "When another player has built: That player loses 1 coin.",
        ),
        ({"when": {"built": "earn(1)"}}, "When you have built: Gain 1 coin."),
        (
            {"modify": {"toll": "value if good == salt else max(0, value - 1)"}},
            "If the good is not salt: −1 to your toll (the good), but it is at least 0.",
        ),
        ({"modify": {"is_rich": "false"}}, "You are not rich."),
    ],
)
def test_code_with_no_phrase(card, said):
    assert words(card) == said


@pytest.mark.parametrize(
    ("card", "phrases", "said"),
    [
        ("earn(1); earn(3)", {"earn": "take {n} box(es)"}, "Take 1 box, then take 3 boxes."),
        ("earn(2)", {"earn": "take {n} of {prize}"}, "Take 2 of 4."),
        ("earn(me.limit + 1)", {"limit": "{p}'s purse"}, "Gain coins equal to (your purse + 1)."),
        (
            "if not me.is_rich do earn(1)",
            {"is_rich": "{p} can retire"},
            "If you cannot retire: gain 1 coin.",
        ),
        (
            {"when": {"built by anyone": "earn(1)"}},
            {"built": "After a build"},
            "After a build (any player): Gain 1 coin.",
        ),
        ({"price": 7, "power": "earn(1)"}, {"card_a": "sell for {price}"}, "Sell for 7."),
    ],
)
def test_code_with_phrases(card, phrases, said):
    assert words(card, {"phrases": phrases}) == said


def summary(game, kind, item):
    game = bundled(game)
    return faces_of(game).face(compiled(game).rules.symbols.kinds[kind].items[item])["summary"]


@pytest.mark.parametrize(
    ("game", "kind", "item", "parts"),
    [
        ("finspan", "Fish", "garfish", ["Cost: 1 egg", "90 cm", "For all players", "draw a card"]),
        ("finspan", "Fish", "bighead_searsid", ["each of your eggless fish that is in the blue"]),
        ("finspan", "Fish", "pineconefish", ["Game end", "6 more points", "exactly 2 young"]),
        ("finspan", "Tile", "egg_sets", ["2 points for each whole set of 3 eggs"]),
        ("finspan-pearls", "Fish", "threadfin_dragonfish", ["no egg, young, school or pearl"]),
        ("louis14", "Board", "b8", ["up to 2 markers", "any one board except this board"]),
        ("louis14", "Mission", "A12", ["Helmet", "any chip", "Montespan (5) or La Vallière (9)"]),
        ("louis14", "Mission", "A14", ["+1 to your discount", "Montespan (5) to Louvois (12)"]),
        ("louis14", "Mission", "A17", ["−1 to the number of markers", "at least 1"]),
        ("louis14", "Mission", "C03", ["At each income: Draw 2 coats of arms."]),
    ],
)
def test_the_flagships_cards(game, kind, item, parts):
    assert [part for part in parts if part not in summary(game, kind, item)] == []


@pytest.mark.parametrize("name", ["finspan", "louis14"])
def test_every_number_in_a_cards_code_is_on_the_card(name):
    """This keeps the phrases that spell numbers out in step with the rules."""
    game = bundled(name)
    faces, implied = faces_of(game), {0, 1}
    # Sizes are given by the bound that is easier to remember, and rows by what they are.
    implied |= {49, 6} if name == "finspan" else set()
    for unit in compiled(game).program.call_graph.nodes:
        for item in getattr(unit, "items", ()):
            said = faces.face(item)["summary"].replace("twice", "2")
            nodes = list(n.walk(*nodes_of(unit)))
            numbers = {x.value for x in nodes if isinstance(x, n.Constant) and type(x.value) is int}
            numbers |= {x.times for x in nodes if isinstance(x, n.Branch)}
            if item.name != "full_rows":
                assert numbers - implied <= {*map(int, re.findall(r"\d+", said))}, said


@pytest.mark.parametrize("name", BUNDLED)
def test_all_of_a_games_code_can_be_worded(name):
    game = bundled(name)
    speaker = phrasing_of(game).speaker
    for unit in compiled(game).program.call_graph.nodes:
        for node in nodes_of(unit):
            word = statements.statement if isinstance(node, n.Statement) else expressions.value
            said = word(speaker, node)
            assert said and not re.search(r"[_\[\]{}=<>]|\w\(|\w\.\w", said), said


ASKING = """
players: 2
components:
  Card:
    fields: {rank: int, power: effect}
    items: {ace: {rank: 1, power: guess(this)}, two: {rank: 2, power: guess(this)}}
table:
  deck: {zone: Card, seen_by: nobody, starts_with: all}
  pile: {zone: Card}
player: {said: 0}
phases: {play: {do: "as p0 do FIRST", next: end}}
effects:
  guess(card Card): choose n in 1..2 do me.said = n
  fetch(from_here zone of Card, tip int): choose card in from_here do move card to pile
display:
  phrases: {guess.n: "what is {card} worth?", fetch.card: "fetch one for {tip}"}
"""


@pytest.mark.parametrize(
    ("first", "question", "context"),
    [
        ("guess(two)", "What is two worth?", "Guess: Two"),
        ("shuffle deck; guess(top(deck))", "Guess: choose a number", ""),
        ("shuffle deck; run top(deck).power", "Guess: choose a number", ""),
        ("fetch(deck, 3)", "Fetch one for 3", ""),
    ],
)
def test_a_question_names_only_what_its_seat_knows(first, question, context):
    rules = ASKING if "run" in first else ASKING.replace("guess(this)", "nothing")
    game = game_from(rules.replace("FIRST", first))
    state, prompts = game.new_state(1), Prompts(game)
    assert (prompts.question(state), prompts.context(state)) == (question, context)


def test_picks_are_named_as_buttons():
    game = bundled("finspan")
    state = game.new_state(1)
    assert Prompts(game).question(state) == "Play a fish or dive"
    state.apply("dive purple")
    assert [c.words for c in question_of(state).choices] == ["Lay an egg: Purple 4", "Skip"]
    assert Prompts(game).context(state) == "Diving in the purple site"
    state.apply("decline")
    state.apply("egg purple_4")
    picks = [line for line in position_of(state).story().lines if line.kind == "pick"]
    told = [sentence(game, line, None).partition(": ")[2] for line in picks[-2:]]
    assert told == ["skip (egg)", "lay an egg: purple_4"]
