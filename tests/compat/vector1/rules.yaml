# A small game of the Boardwright project's own, with each form that a tensor encodes.
format: 1
name: Stalls
players: 3
enums: {Good: [salt, wine]}
components:
  Card:
    fields: {price: int, good: Good}
    back: [good]
    items:
      sack: {price: 1, good: salt, copies: 3}
      cask: {price: 2, good: wine, copies: 3}
      jug: {price: 3, good: wine}
table:
  deck: {zone: Card, seen_by: nobody, starts_with: all}
  sold: {zone: Card}
  leader: optional Player
player:
  hand: {zone: Card, seen_by: owner}
  bid: {type: 0..2, seen_by: owner}
  coins: int per Good
phases:
  trade:
    do: |
      shuffle deck
      each do draw 2 from deck to me.hand
      together do choose n in 0..2 do me.bid = n
      each
        choose card in me.hand
          move card to sold
          choose good in Good do me.coins[good] += card.price
          leader = me
    next: end
scoring:
  categories:
    coins: sum(me.coins) + me.bid
