# Tic-tac-toe (traditional), with the rules of OpenSpiel's `tic_tac_toe`.
# Departure: a win scores 1 and anything else 0, where OpenSpiel gives the loser -1.
format: 1
name: Tic-tac-toe
players: [x, o]

components:
  Cell:
    grid: {column: 1..3, row: 1..3}
    state:
      mark: optional Player

table:
  winner: optional Player

phases:
  play:
    turns:
      until: winner or all(cell.mark for cell in Cell)
      do: offer turn
    next: end

actions:
  turn:
    mark: |
      choose cell in Cell where not cell.mark
        cell.mark = me
        if any(line(cell, way) == 3 for way in ways) do winner = me

formulas:
  ways: "[step(1, 0), step(0, 1), step(1, 1), step(1, -1)]"
  line(cell Cell, way Step): 1 + count(c in rays(cell, [way, -way]) while c.mark == cell.mark)

scoring:
  categories:
    win: 1 if winner == me else 0
