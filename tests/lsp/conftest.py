import pytest

from lsp_client import Editor

FILES = {
    "market.yaml": """\
name: 市場 🐟
players: 2..3
options:
  target: {type: 1..20, default: 6, doc: Coins that end the game}
enums:
  Good: [魚, rice, tea]
events:
  payday: After each sale
components:
  Card:
    fields:
      name: text
      good: Good
      値段: int
      power: optional effect
    rows: cards.csv
    items:
      abacus: {name: 算盤 🧮, good: tea, when: {payday: gain(this.値段)}}
table:
  deck: {zone: Card, starts_with: all}
player:
  hand: {zone: Card, active: true}
  coins: 0                # what a player has earned
phases:
  deal:
    do: each do draw 2 from deck to me.hand
    next: trade
  trade:
    turns:
      until: me.coins >= target or not me.hand
      do: offer turn
    next: end
actions:
  turn:
    sell: |
      choose card in me.hand where card.値段 > 0
        log "🐟 売った {card}"; gain(card.値段)
        run card.power
        move card to deck
        emit payday
    rest: may tip + gain(1)
effects:
  # Coins come from the bank.
  gain(amount int): me.coins += amount
  tip: me.coins += 2
formulas:
  worth(p Player, bonus int): p.coins + bonus + sum(c.値段 for c in p.hand)
scoring:
  categories:
    wealth: me.worth(0)
""",
    "cards.csv": """\
id,name,good,値段,power
鯛,🐟 Sea bream,魚,3,gain(1)
sushi,🍣 寿司,rice,2,may tip
sencha,🍵 煎茶,tea,1,gain(1)
mochi,餅,rice,1,
cod,Cod,魚,1,
""",
    "rich.yaml": """\
extends: market.yaml
components:
  Card:
    items:
      sushi: {name: 🍣🍣, 値段: 5}
effects:
  gain: |
    value
    log "💰 {amount}"; me.coins += 1
formulas:
  worth: value + p.coins
""",
    "market.tests.yaml": """\
game: market.yaml
tests:
  チップ 🐟:
    players: [あん, bob]
    start: {phase: trade}
    given: {あん: {hand: [sushi, 鯛], coins: 1}, bob: {hand: [cod, mochi]}}
    choices:
      - あん: sell sushi
      - あん: tip
    expect:
      state: {あん: {coins: 5}}
      score: {あん: {wealth: 8}}
""",
}


def write_files(folder):
    for name, text in FILES.items():
        (folder / name).write_text(text, encoding="utf-8")


@pytest.fixture(scope="session")
def running(tmp_path_factory):
    with Editor(tmp_path_factory.mktemp("市場 editor")) as editor:
        yield editor


@pytest.fixture
def editor(running):
    """One server for all the tests, with the files above on disk and none open."""
    write_files(running.folder)
    yield running
    for path in list(running.texts):
        running.close(path)
    for path in running.folder.iterdir():
        path.unlink()
    running.notify("workspace/didChangeWatchedFiles", changes=[])
    assert not running.complaints()


@pytest.fixture
def folder(tmp_path):
    write_files(tmp_path)
    return tmp_path
