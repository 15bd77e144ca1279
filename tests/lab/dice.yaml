# A game whose figures can be worked out by hand. Each player rolls a die in each of their turns,
# and scores it. The first seat starts ahead, and `handicap` makes up for that.
format: 1
name: Dice
players: 2..3

options:
  rounds: {type: 1..200, default: 3}
  head_start: {type: 0..20, default: 0}
  handicap: {type: 0..20, default: 0}

player:
  points: 0
  sixes: 0
  turns_taken: 0

phases:
  setup:
    do: as players[0] do me.points = head_start - handicap
    next: play
  play:
    turns:
      until: me.turns_taken == rounds
      do: |
        me.turns_taken += 1
        offer turn
    next: end

actions:
  turn:
    roll: |
      chance die in 1..6
        me.points += die
        if die == 6 do me.sixes += 1; emit six

events:
  six: A player has rolled a six

scoring:
  categories:
    points: me.points

metrics:
  sixes: me.sixes
  lucky: me.sixes > 0
