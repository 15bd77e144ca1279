# A first game round your list, to replace bit by bit: each turn, play a card and draw another.
format: 1
name: $name
players: 2..4

options:
  hand_size: {type: 1..20, default: 3, doc: Cards that each player is dealt}
  rounds: {type: 1..50, default: 5, doc: Turns that each player takes}
$enums
components:
  Card:
$card

table:
  deck: {zone: Card, seen_by: nobody, starts_with: all}

player:
  hand: {zone: Card, seen_by: owner}
  played: {zone: Card}
  turns_taken: 0

phases:
  setup:
    do: |
      shuffle deck
      repeat hand_size
        each do draw 1 from deck to me.hand
    next: playing
  playing:
    turns:
      until: me.turns_taken == rounds
      do: |
        me.turns_taken += 1
        offer turn
    next: end

actions:
  turn:
    play: |
      choose card in me.hand
        move card to me.played
        draw 1 from deck to me.hand

scoring:
  categories:
    $score
