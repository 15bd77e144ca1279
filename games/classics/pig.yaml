# Pig (a traditional dice game), with the rules of OpenSpiel's `pig`: roll to add to the pot, or
# hold to bank it. A 1 loses the pot. A player whose pot would win must hold.
# Departures: that forced hold is not put as a decision, and there is no draw after 1,000 moves.
# A win scores 1 and a loss 0, where OpenSpiel gives the loser -1.
format: 1
name: Pig
players: 2

options:
  target: {default: 100, doc: The banked total that wins}

table:
  pot: 0

player:
  banked: 0

phases:
  play:
    turns:
      until: previous(me).banked >= target
      do: |
        while true
          offer turn
          if pot == 0 do stop                       # banked or lost
    next: end

actions:
  turn:
    roll: |
      require me.banked + pot < target
      chance die in 1..6
        pot = 0 if die == 1 else pot + die
    hold: |
      me.banked += pot
      pot = 0

scoring:
  categories:
    win: 1 if me.banked >= target else 0
