# A tiny game of our own. A card is picked by its place, and scores by a sum that is hard to learn.
format: 1
name: Stalls
players: 2
components:
  Card: {grid: {rank: 1..8}}
table:
  deck: {zone: Card, seen_by: nobody, starts_with: all}
  row: {zone: Card}
  code: 0
player:
  points: 0
  taken: {zone: Card}
phases:
  play:
    do: shuffle deck; draw 3 from deck to row
    turns:
      until: count(me.taken) == 3
      do: |
        chance n in 1..90 do code = n
        choose i in 1..count(row)
          let card = row[i - 1]
          me.points += card.rank * code % 7
          move card to me.taken
          draw 1 from deck to row
    next: end
scoring:
  categories: {points: me.points}
