# Our own. Release 1 put neither of the picks of `k`.
format: 1
players: [ann, bob]
components:
  Card: {items: {blank: {}, charm: {modify: {toll: value + 1}}}}
table:
  bag: {zone: Card, seen_by: nobody, starts_with: all}
  total: 0
player:
  hand: {zone: Card, seen_by: owner, active: true}
  bid: {type: 0..3, seen_by: owner}
formulas:
  toll(p Player): 1
phases:
  play:
    do: |
      chance card in bag do move card to bob.hand
      as ann
        let due = bob.toll
        choose k in 1..3 where k <= due do total += k
        choose n in 1..3
          me.bid = n
          choose k in 1..n do total += 10 * k
        choose j in 1..2 do total += 100 * j
    next: end
scoring: {categories: {total: total}}
