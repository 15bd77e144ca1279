# A game with strategies whose worth is plain. `mine` is always best and `nap` does nothing. Of the
# market's two tools, the drill adds to each later turn and the trinket is worthless.
format: 1
name: Planted
players: 2..3

components:
  Tool:
    fields: {income: int}
    items:
      drill: {income: 4, copies: 3}
      trinket: {income: 0, copies: 3}

table:
  market: {zone: Tool, starts_with: all}

player:
  points: 0
  turns_taken: 0
  tools: {zone: Tool}

phases:
  shop:
    do: |
      each
        choose tool in market do move tool to me.tools
    next: play
  play:
    turns:
      until: me.turns_taken == 4
      do: |
        me.turns_taken += 1
        me.points += sum(tool.income for tool in me.tools)
        offer turn
    next: end

actions:
  turn:
    mine: chance luck in 0..9 do me.points += 6 + luck
    farm: chance luck in 0..9 do me.points += 2 + luck
    nap: nothing

scoring:
  categories:
    points: me.points
