# Hanabi (Antoine Bauza, 2010), with the rules of OpenSpiel's `hanabi`. Players see all hands but
# their own, and together build five fireworks from 1 to 5. A hint names a colour or a rank, and
# shows which cards of one hand have it. The third wrong card ends the game with no points.
# Departure: a hint takes two picks, the player and then the colour or rank.
format: 1
name: Hanabi
players: 2..5

enums:
  Colour: [red, yellow, green, white, blue]

components:
  Card:
    grid: {colour: Colour, rank: 1..5}
    copies: 2
    items: {red_1: &three {copies: 3}, yellow_1: *three, green_1: *three, white_1: *three,
      blue_1: *three, red_5: &one {copies: 1}, yellow_5: *one, green_5: *one, white_5: *one,
      blue_5: *one}

table:
  deck: {zone: Card, seen_by: nobody, starts_with: all}
  fireworks: {zone: Card, per: Colour}
  discards: {zone: Card}
  hints: {type: 0..8, starts_with: 8}
  lives: {type: 0..3, starts_with: 3}

player:
  hand: {zone: Card, seen_by: others}
  is_done: false

phases:
  play:
    do: |
      shuffle deck
      each do draw hand_size from deck to me.hand
    turns:
      until: is_decided or me.is_done
      do: me.is_done = not deck; offer turn
    next: end

actions:
  turn:
    play: |
      choose card in me.hand
        if card.rank == count(fireworks[card.colour]) + 1
          move card to fireworks[card.colour]
          if card.rank == 5 do hints = min(8, hints + 1)
        else do move card to discards; lives -= 1
        if not is_decided do draw 1 from deck to me.hand
    discard: |
      require hints < 8
      choose card in me.hand do move card to discards; hints += 1; draw 1 from deck to me.hand
    tell_colour: |
      choose p in players - me where hints > 0, colour in (c.colour for c in p.hand)
        hints -= 1; for card in p.hand do reveal card.colour == colour to players
    tell_rank: |
      choose p in players - me where hints > 0, rank in (c.rank for c in p.hand)
        hints -= 1; for card in p.hand do reveal card.rank == rank to players

formulas:
  hand_size: 5 if count(players) < 4 else 4
  height: sum(count(fireworks[colour]) for colour in Colour)
  is_decided: lives == 0 or height == 25

scoring:
  categories:
    fireworks: height if lives > 0 else 0

display:
  labels: {tell_colour: Hint a colour, tell_rank: Hint a number}
  hidden: [is_done]
