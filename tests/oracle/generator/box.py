"""What every generated game declares. The holes are settings that `games.py` picks."""

BOX = """\
players: 2..3
neutrals: {neutrals}
options: {{size: {size}, mood: {{type: Colour, default: green}}}}
enums: {{Colour: [red, green, blue]}}
events: {{"rang(n int)": A bell, "laid(c Card)": A card}}
table:
  deck:
    zone: Card
    seen_by: {nobody}
    starts_with: {deck}
    when_empty: {when_empty}
  discards: {{zone: Card}}
  market: {{zone: Card, active: true}}
  stalls: {{zone: Card, per: Colour}}
  heap: {{zone: Slot}}
  trace: 1
  total: {{type: int, starts_with: size + count(players)}}
  rounds: 0
  fuel: 0
  huge: {huge}
  roof: 2147483647
  level: -2..4
  gauge: {{type: 0..3, starts_with: 2, seen_by: {gauge}}}
  lit: true
  maybe: optional int
  limit: optional 0..2
  vote: optional bool
  leader: optional Player
  trump: optional Colour
  lost: optional Card
  held: Card
  wish: {{type: Card, starts_with: c1}}
  spot: Cell
  way: {{type: Step, starts_with: "step(0, 1)"}}
  stock: {{type: int per Colour, starts_with: 2 red + blue}}
  debts: int per Player
  tolls: int per Card
  grudges: int per Colour per Player
  team: {{type: set of Player, starts_with: p1}}
  walls: {{type: set of Cell, starts_with: cell_1_2 + cell_2_1}}
  marked: set of Card
  spares: set of Slot
  fees: int per Slot
  wanted: {{type: set of Card, starts_with: c2}}
player:
  hand: {{zone: Card, seen_by: {owner}}}
  shown: {{zone: Card, active: true}}
  rack: {{zone: Slot, starts_with: all}}
  coins: {{type: int, starts_with: 2 + me.seat}}
  bid: {{type: 0..3, seen_by: {owner}}}
  flag: false
  liked: {{type: set of Colour, starts_with: red + blue, seen_by: {owner}}}
  noted: set of Card
  goods: {{type: 0..9 per Colour, seen_by: {owner}}}
components:
  Cell:
    grid: {{x: 1..3, y: 1..3}}
    hexagons: {hexagons}
    state:
      owner: optional Player
      height: 0
      trap: {{type: bool, seen_by: {traps}}}
      pile: {{zone: Card}}
    items: {{{cells}}}
  Road: {{edges_of: Cell}}
  Post: {{corners_of: Cell}}
  Slot:
    per_player: mat
    grid: {{colour: Colour, row: 1..2}}
    state: {{fill: 1, cards: {{zone: Card, active: {slots_are_active}}}}}
    items: {{{pegs}}}
  Card:
    back: [{back}]
    state: {{wear: 0..1}}
    fields:
      name: text
      rank: int
      colour: Colour
      cost: int per Colour
      tags: set of Colour
      home: optional Cell
      shape: set of Step
      worth: formula(n int) int
      power: effect
      gift: effect(n int)
    items:
"""
PRINTED = [
    "name: Ace, rank: 1, colour: red, cost: 2 red + blue, tags: green + blue",
    "rank: 2, colour: green, cost: 1, home: cell_2_2, shape: XX/.X",
    "rank: 3, colour: red, tags: red, wear: 1",
    "rank: 0, colour: blue, cost: 3 green, home: cell_3_1",
    "rank: 4, colour: green, tags: red..blue, shape: X.X/.oX",
]
