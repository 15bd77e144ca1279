"""Small games of teams, co-operation and solo play, whose results can be worked out by hand."""

_ONE_TURN_EACH = """
format: 1
phases:
  play:
    turns:
      until: me.has_moved
      do: me.has_moved = true; offer turn
    next: last
  last: {do: reckon, next: end}
"""

# Partners sit opposite. Giving is better for the team, and keeping for one's own score.
PAIRS = f"""{_ONE_TURN_EACH}
players: 4
player: {{has_moved: false, points: 0}}
table: {{luck: 0}}
actions:
  turn:
    keep: me.points += 2
    give: next(next(me)).points += 3
effects:
  reckon: chance n in -2..2 do luck = n
formulas:
  team(p Player): p.points + next(next(p)).points + (luck if p.seat % 2 == 0 else 0)
scoring:
  wins: me.team > next(me).team
  categories: {{points: me.points}}
"""

# Each `help` makes it likelier that the loyal win. Only the traitor knows who that is.
_DEAL_FIRST = _ONE_TURN_EACH.replace("  play:", "  play:\n    do: deal")
TRAITOR = f"""{_DEAL_FIRST}
players: 3
player:
  has_moved: false
  is_traitor: {{type: bool, seen_by: owner}}
table: {{helped: 0, is_saved: false}}
actions:
  turn:
    help: helped += 1
    harm: nothing
effects:
  deal: chance p in players do p.is_traitor = true
  reckon: chance n in 1..3 do is_saved = helped >= n
scoring:
  wins: me.is_traitor != is_saved
"""

# Looting scores far more than working, but the table wins only if everybody works.
TEMPTING = f"""{_ONE_TURN_EACH}
players: 1..3
player: {{has_moved: false}}
table: {{gold: 0, work: 0}}
actions:
  turn:
    loot: gold += 100
    toil: work += 1
effects:
  reckon: nothing
scoring:
  wins: work == count(players)
  categories:
    gold: gold
"""

# The scores are alike, though the category does not show it.
ALIKE = f"""{_ONE_TURN_EACH}
players: 1..3
player: {{has_moved: false, points: 50}}
actions:
  turn:
    little: each do me.points += 1
    much: each do me.points += 3
effects:
  reckon: nothing
scoring:
  categories: {{points: me.points}}
"""

# A neutral always scores 2.
AUTOMA = f"""{_ONE_TURN_EACH}
players: 1..2
neutrals: 1
player: {{has_moved: false, points: 0}}
actions:
  turn:
    score: choose n in 1..3 do me.points = n
effects:
  reckon: neutral0.points = 2
scoring:
  neutrals: true
  categories: {{points: me.points}}
"""
