# Has no `display`, and one of most things: a map, routes to claim, pawns, a secret hand, a die,
# and several things to pick at once.
name: Market Town
players: 2
enums:
  Ware: [wool, salt]
components:
  Town:
    fields: {buys: Ware}
    state: {stalls: int per Player}
    items: {ash: {buys: wool}, bay: {buys: salt}, cove: {buys: wool}, dale: {buys: salt}}
  Road:
    fields: {ends: set of Town}
    state: {owner: optional Player}
    rows: |
      id,       ends
      ash_bay,  ash + bay
      bay_cove, bay + cove
      ash_cove, ash + cove
      spur,     cove + dale
  Card:
    fields: {ware: Ware, price: int}
    rows: |
      id,     copies, ware, price
      fleece, 4,      wool, 1
      bale,   2,      wool, 9
      pinch,  4,      salt, 1
      sack,   4,      salt, 2
table:
  deck: {zone: Card, seen_by: nobody, starts_with: all}
  discards: {zone: Card}
player:
  at: {type: Town, starts_with: ash}
  hand: {zone: Card, seen_by: owner}
  coins: 3
  turns: 0
phases:
  play:
    do: |
      shuffle deck
      each do draw 6 from deck to me.hand
    turns:
      until: me.turns == 5
      do: me.turns += 1; offer turn
    next: end
actions:
  turn:
    walk: choose town in neighbours(me.at, Road) do me.at = town
    open_stall: |
      choose card in me.hand where card.price <= me.coins
        move card to discards
        me.at.stalls[me] += 1
    pave: |
      choose road in Road where not road.owner
        road.owner = me
        choose 2 of town in Town do town.stalls[me] += 1
    beg: |
      chance die in 1..2
        choose kept in 0..die do me.coins += kept
scoring:
  categories:
    stalls: sum(town.stalls[me] for town in Town)
    roads: 2 * count(road in Road where road.owner == me)
  tiebreaks:
    coins: me.coins
