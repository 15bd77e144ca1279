# Our own game, which only shows the forms.
format: 1
name: Spies
players: 2..3
neutrals: 1
enums: {Good: [wood, ore]}
components:
  Card: {grid: {rank: 1..4}, copies: 4}
  Die: {grid: {n: 1..3}, state: {face: 1..6}}
table:
  stock: {zone: Card, seen_by: nobody, starts_with: all}
  market: {zone: Card}
player:
  deck: {zone: Card, seen_by: nobody, when_empty: move me.pile to me.deck; shuffle me.deck}
  pile: {zone: Card}
  hand: {zone: Card, seen_by: owner}
  time: 0
  spy: {type: bool, seen_by: owner}
phases:
  setup:
    do: |
      shuffle stock
      chance p in players do p.spy = true
      for p in reversed(players) do draw 3 from stock to p.pile
      each do top_up(me.deck, me.hand, 2)
      top_up(stock, market, 2)
      together do choose 0..1 of c in me.hand do move c to next(me).hand
    next: play
  play:
    turns:
      until: all(p.time >= 4 for p in players)
      next: first(most(-p.time for p in players))
      do: offer turn; if me.time > 9 do me.time = 9
    next: end
actions:
  turn:
    roll: chance a in 1..2, b in 1..2 do me.time += a + b
    dice: me.time += 1; choose 0..3 of d in Die do chance f in 1..6 do d.face = f
    toss: toss(me.hand)
effects:
  top_up(src zone of Card, dst zone of Card, n int): draw n - count(dst) from src to dst
  toss(z zone of Card): choose c in distinct(z) do move first(x in z where same(x, c)) to me.pile; me.time += 2
formulas:
  kinds(z zone of Card): count(distinct(z))
scoring:
  wins: me.spy == (sum(d.face for d in Die) > 6)
  neutrals: true
  categories: {kinds: kinds(me.hand)}
