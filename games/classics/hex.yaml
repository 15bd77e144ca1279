# Hex (Piet Hein, 1942, and John Nash, 1948), with the rules of OpenSpiel's `hex`: no swap.
# Black joins the first row to the last, and white the first column to the last.
# Departure: a win scores 1 and a loss 0, where OpenSpiel gives the loser -1.
format: 1
name: Hex
players: [black, white]

options:
  size: {type: 2..19, default: 11, doc: Cells along a side}

components:
  Cell:
    grid: {column: 1..size, row: 1..size}
    hexagons: true
    state:
      stone: optional Player

table:
  winner: optional Player

phases:
  play:
    turns:
      until: winner
      do: offer turn
    next: end

actions:
  turn:
    place: |
      choose cell in Cell where not cell.stone
        cell.stone = me
        let lines = c.line(me) for c in region(cell) while c.stone == me
        if 1 in lines and size in lines do winner = me

formulas:
  line(c Cell, p Player): c.row if p == black else c.column

scoring:
  categories:
    win: 1 if winner == me else 0

display:
  labels: {place: Place a stone}
  hidden: [winner]
  layout: {Cell: {letters: true, sides: {top: black, bottom: black, left: white, right: white}}}
