# Lantern Fair, a small drafting game. The game and all its data are the Boardwright project's own.
#
# On each of three nights, everyone gets a pack of cards, keeps one at the same time, and passes the
# rest on until none is left. Stalls are scored and cleared each night; kites stay to the end.
format: 1
name: Lantern Fair
players: 2..5

options:
  nights: {type: 1..3, default: 3, doc: Rounds in a game}
  pack_size: {type: 2..7, default: 7, doc: Cards in a fresh pack}

components:
  Card:
    fields: {points: int, drums: int, power: text}
    rows: |
      id,         copies, points, drums, power
      red,        11,     1,      0,     4 more for each set of red + green + gold
      green,      11,     1,      0,     4 more for each set of red + green + gold
      gold,       8,      1,      0,     4 more for each set of red + green + gold
      dancer,     14,     0,      0,     Dancers score their number squared (up to 16)
      tea,        10,     2,      0,
      cake,       6,      3,      0,
      bench,      7,      0,      0,     3 for a tea or a cake; each bench takes one
      small_drum, 10,     0,      1,     The most drums score 5
      great_drum, 7,      0,      2,     The most drums score 5
      rocket,     9,      5,      0,     Scores nothing unless it is your only rocket
      kite,       12,     0,      0,     Stays; at the end 1 each and 6 for the most

table:
  night: 0
  deck: {zone: Card, seen_by: nobody, starts_with: all}
  discards: {zone: Card}

player:
  pack: {zone: Card, seen_by: owner}
  stall: {zone: Card}
  sky: {zone: Card}                                 # kites of earlier nights
  banked: 0

phases:
  setup:
    do: shuffle deck
    next: draft
  draft:
    do: |
      night += 1
      each do draw pack_size from deck to me.pack
      repeat pack_size
        together
          choose card in me.pack do move card to me.stall
          move me.pack to next(me).pack
    next: dawn
  dawn:
    do: |
      each do me.banked += me.tonight
      each
        for card in me.stall where card == kite do move card to me.sky
        move me.stall to discards
    next:
      - {if: night < nights, to: draft}
      - {to: end}

formulas:
  has(p Player, sort Card): count(card in p.stall where card == sort)
  noise(p Player): sum(card.drums for card in p.stall)
  kites(p Player): count(p.sky) + p.has(kite)
  tonight(p Player):
    sum(card.points for card in p.stall where card != rocket or p.has(rocket) == 1)
    + 4 * min(p.has(red), p.has(green), p.has(gold))
    + min(16, p.has(dancer) * p.has(dancer))
    + 3 * min(p.has(bench), p.has(tea) + p.has(cake))
    + (5 if p.noise > 0 and p in most(q.noise for q in players) else 0)

scoring:
  categories:
    stalls: me.banked + me.tonight
    kites: me.kites + (6 if me.kites > 0 and me in most(p.kites for p in players) else 0)
  tiebreaks:
    kites: me.kites
