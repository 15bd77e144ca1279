# A small game for the lab's tests. Each player draws a hand and plays some of it; a die decides
# much of the rest. The first seat can be given extra cards, and so more wins.
format: 1
name: Cards
players: 2..4

options:
  rounds: {type: 1..9, default: 2}
  extra_cards: {type: 0..9, default: 0}
  luck: {type: 1..20, default: 6}

components:
  Card:
    fields: {name: text, points: int}
    rows: |
      id,  points
      c01, 2
      c02, 2
      c03, 2
      c04, 2
      c05, 2
      c06, 2
      c07, 2
      c08, 2
      c09, 2
      c10, 2
      c11, 2
      c12, 2
      c13, 2
      c14, 2
      c15, 2
      c16, 2
      c17, 2
      c18, 2
      c19, 2
      c20, 2

table:
  deck: {zone: Card, seen_by: nobody, starts_with: all}

player:
  hand: {zone: Card, seen_by: owner}
  played: {zone: Card}
  rolled: 0
  turns_taken: 0

phases:
  deal:
    do: |
      shuffle deck
      each do draw 3 from deck to me.hand
      as players[0] do draw extra_cards from deck to me.hand
      chance p in players do start_player = p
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
    play: choose card in me.hand do move card to me.played
    roll: chance die in 1..luck do me.rolled += die

scoring:
  categories:
    cards: sum(card.points for card in me.played) + count(me.hand)
    dice: me.rolled
  tiebreaks:
    hand: count(me.hand)
