# Our own. Release 1 put neither of the picks of `k`, and drew the top card once for each player.
players: [ann, bob]
components:
  Card: {fields: {rank: int}, items: {a: {rank: 1}, b: {rank: 2}, c: {rank: 3}}}
table: {deck: {zone: Card, seen_by: nobody, starts_with: all}}
player: {bid: {type: 0..3, seen_by: owner}, points: 0}
phases:
  play:
    do: |
      shuffle deck
      together do me.points = top(deck).rank
      each
        choose n in 1..3
          me.bid = n
          choose k in 1..n
            chance die in 1..6 do me.points += 10 * die + k
          choose j in 1..2 do me.points += 100 * j
          choose k in 1..n do me.points += 1000
    next: end
scoring: {categories: {points: me.points}}
