# Breakthrough (Dan Troyka, 2000) on 8 by 8 cells, with the rules of OpenSpiel's `breakthrough`.
# A pawn steps one row forward, straight or diagonally, and captures only diagonally.
# Departures: a move is two picks, the pawn and then its target. A win scores 1 and a loss 0,
# where OpenSpiel gives the loser -1.
format: 1
name: Breakthrough
players: [black, white]

components:
  Cell:
    grid: {column: 1..8, row: 1..8}                 # black starts on rows 7 and 8
    state:
      pawn: optional Player

table:
  winner: optional Player

player:
  pawns: 16

phases:
  play:
    do: |
      for cell in Cell where cell.row >= 7 do cell.pawn = black
      for cell in Cell where cell.row <= 2 do cell.pawn = white
    turns:
      until: winner
      do: offer turn
    next: end

actions:
  turn:
    advance: |
      choose cell in Cell where cell.pawn == me,
             target in cell.ahead(me) where cell.reaches(target)
        if target.pawn do next(me).pawns -= 1
        cell.pawn = none
        target.pawn = me
        if target.row == me.goal or next(me).pawns == 0 do winner = me

formulas:
  forward(p Player): -1 if p == black else 1
  goal(p Player): 1 if p == black else 8
  ahead(cell Cell, p Player):
    Cell(column, cell.row + p.forward) for column in max(1, cell.column - 1)..min(8, cell.column + 1)
  reaches(cell Cell, target Cell):
    not target.pawn or (target.pawn != cell.pawn and target.column != cell.column)

scoring:
  categories:
    win: 1 if winner == me else 0

display:
  phrases:
    advance.cell: which pawn do you move?
    advance.target: where does it go?
  hidden: [winner]
  layout: {Cell: {origin: bottom, style: chequered, letters: true}}
