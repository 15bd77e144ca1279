# Our own data. It has every key of `display`.
format: 1
name: Fair
players: [ann, bo]
options: {prize: 2}
enums:
  Hue: [red, mauve]
components:
  Card:
    fields: {hue: Hue, cost: int, size: int, rare: bool, needs: optional Hue, power: effect}
    copies: 2
    items:
      clown: {hue: red, cost: 1, size: 3, power: earn(1)}
      bear: {hue: mauve, cost: 2, rare: true, needs: red, power: "tip([north, south])"}
      drum: {hue: mauve, when: {paid by others: earn(prize)}, modify: {luck: value + 1}}
      flag: {hue: red, power: earn(luck(me))}
  Stall:
    fields: {day: int, night: int}
    state: {dark: false, tips: 0}
    items: {north: {day: 1, night: 2}, south: {day: 3, night: 4}}
  Plot: {grid: {column: 1..2, row: 1..3}, state: {tent: optional Player}}
table:
  deck: {zone: Card, seen_by: nobody, starts_with: all}
player:
  hand: {zone: Card, active: true}
  coins: 0
  turns: 0
phases:
  play:
    do: shuffle deck; each do draw 3 from deck to me.hand
    turns: {until: me.turns == 2, do: me.turns += 1; offer turn}
    next: end
actions:
  turn:
    show: choose card in me.hand do run card.power; emit paid
    pitch: choose plot in Plot where not plot.tent do plot.tent = me
effects:
  earn(n int): me.coins += n
  tip(stalls set of Stall):
    pick: choose stall in stalls do stall.tips += 1; stall.dark = not stall.dark
formulas:
  luck(p Player): 1
events:
  paid: A player has been paid
scoring:
  categories: {wealth: me.coins}
display:
  phrases:
    earn: take {n} coin(s)
    effects.tip: tip {one of stalls}
    tip.pick: who gets the tip?
    show.card: which act goes on?
    turn: what now?
    luck: "{p}'s luck"
    paid: When {actor} get(s) paid
    Card.size: "{size} m"
    flag: a lucky coin, or {prize}
  labels: {pitch: Pitch a tent, Stall.north: North Gate, scoring.wealth: Takings}
  colours: {mauve: "#b784a7", ann: teal, Card: "#345"}
  icons: {cost: ◎, player.coins: art/coin.svg}
  pictures: {Card: "art/{id}.svg"}
  hidden: [turns]
  layout:
    Card: {left: [cost], right: [needs], side: [size], heading: [rare], colour: hue,
      if_blank: {needs: free}}
    Stall: {rows: [north ., . south], shown_if: {day: not dark, night: dark}}
    Plot: {origin: top, style: chequered, letters: true, bands: {1..2: red, 3: mauve},
      sides: {top: ann, bottom: bo, left: red, right: mauve}}
    deck: {style: stack}
    table: {rows: [deck Stall, Plot]}
    player: {rows: [hand coins]}
