name: Stones
players: 2
table: {stones: 10}
player: {taken: 0}
phases:
  play:
    turns:
      until: stones == 0
      do: offer turn
    next: end
actions:
  turn:
    take: |
      choose n in 1..3 where n <= stones
        stones -= n
        me.taken += n
scoring: {categories: {stones: me.taken}}
