# Caravan, a small deck-building game. The game and all its data are the Boardwright project's own.
#
# Each turn, your whole hand of five pays coins and guards. Buy cards from the bazaar with the
# coins, and clear a road with the guards. What you buy comes round when your deck is shuffled.
format: 1
name: Caravan
players: 2..4

options:
  rounds: {type: 1..30, default: 14, doc: Turns for each player}
  bazaar_size: {type: 1..7, default: 5, doc: Cards on offer}

components:
  Card:
    fields:
      price: int
      coins: int
      guards: int
      points: int
      cards: int                                    # drawn at once when it is played
      power: optional effect                        # used once all cards are played
      starter: bool
    rows: |
      id,        copies, price, coins, guards, points, cards, starter, power
      pedlar,    28,     0,     1,     0,      0,      0,     true,
      lookout,   12,     0,     0,     1,      0,      0,     true,
      mule,      6,      2,     1,     0,      0,      1,     false,
      trader,    8,      3,     2,     0,      0,      0,     false,
      spearman,  8,      3,     0,     2,      0,      0,     false,
      hermit,    5,      3,     1,     0,      0,      0,     false,   may dismiss
      guide,     5,      4,     0,     0,      0,      2,     false,
      merchant,  5,      5,     3,     0,      1,      0,     false,
      rider,     5,      5,     0,     3,      1,      0,     false,
      poet,      4,      5,     1,     0,      0,      0,     false,   me.fame += 1
      captain,   3,      7,     2,     3,      2,      1,     false,
      well,      6,      3,     0,     0,      2,      0,     false,
      orchard,   5,      6,     0,     0,      5,      0,     false,
      palace,    4,      9,     0,     0,      9,      0,     false,
  Road:
    fields: {danger: int, fame: int}
    items:
      dunes: {danger: 2, fame: 1}
      gorge: {danger: 4, fame: 3}
      pass: {danger: 7, fame: 7}

table:
  stock: {zone: Card, seen_by: nobody, starts_with: c in Card where not c.starter}
  spares: {zone: Card, starts_with: c in Card where c.starter}
  bazaar: {zone: Card}
  gone: {zone: Card}

player:
  deck: {zone: Card, seen_by: nobody, when_empty: move me.discards to me.deck; shuffle me.deck}
  hand: {zone: Card}                                # face up, since all of it is played
  played: {zone: Card}
  discards: {zone: Card}
  purse: 0
  fame: 0
  worth: 0                                          # the points on this player's cards
  turns: 0

phases:
  setup:
    do: |
      shuffle stock
      draw bazaar_size from stock to bazaar
      each
        repeat 7 do move first(c in spares where c == pedlar) to me.deck
        repeat 3 do move first(c in spares where c == lookout) to me.deck
        shuffle me.deck
        take(5)
    next: journey
  journey:
    turns:
      until: me.turns == rounds
      do:
        play: |
          while me.hand
            let card = first(me.hand)
            move card to me.played
            me.purse += card.coins
            take(card.cards)
          for card in me.played do run card.power
        fight: may offer roads
        shop: shop
        rest: |
          move me.played to me.discards
          me.purse = 0
          me.turns += 1
          take(5)
    next: end

actions:
  roads:
    clear: |
      choose road in Road where road.danger <= sum(card.guards for card in me.played)
        me.fame += road.fame
  market:
    buy: |
      choose card in bazaar where card.price <= me.purse
        me.purse -= card.price
        me.worth += card.points
        move card to me.discards
        draw 1 from stock to bazaar

effects:
  take(n int): draw n from me.deck to me.hand
  dismiss: choose card in me.played where card.starter do move card to gone
  shop: |
    while true
      may offer market
      else do stop

scoring:
  categories:
    cards: me.worth
    fame: me.fame
  tiebreaks:
    fame: me.fame
