# Kuhn poker (Harold Kuhn, 1950), with the rules of OpenSpiel's `kuhn_poker`. Each player stakes
# one chip and gets one of three cards. To pass after a bet is to fold; to bet after one is to call.
# Departure: two players only.
format: 1
name: Kuhn poker
players: 2

components:
  Card:
    fields: {rank: int}
    items: {jack: {rank: 1}, queen: {rank: 2}, king: {rank: 3}}

table:
  deck: {zone: Card, seen_by: nobody, starts_with: all}
  turns_taken: 0

player:
  hand: {zone: Card, seen_by: owner}
  stake: {type: 1..2, starts_with: 1}
  folded: false

phases:
  betting:
    do: |
      shuffle deck
      each do draw 1 from deck to me.hand
    turns:
      until: next(me).folded or (turns_taken >= 2 and me.stake == next(me).stake)
      do: |
        offer wager
        turns_taken += 1
    next: showdown
  showdown:
    do: each where not me.folded and not next(me).folded do reveal me.hand to players
    next: end

actions:
  wager:
    pass: me.folded = me.stake < next(me).stake
    bet: me.stake += 1

formulas:
  rank(p Player): 0 if p.folded else top(p.hand).rank

scoring:
  categories:
    chips: next(me).stake if me.rank > next(me).rank else -me.stake
