# Go (traditional, from China), with the rules of OpenSpiel's `go`: no suicide, a ko cannot be taken
# back at once, and any other repeated board is a draw. Stones and the points that only they reach
# are counted. Play ends after two passes, or two moves for each point.
# Departures: the board is 9 by 9 unless `size` says otherwise. Scores are in half points, where
# OpenSpiel gives 1 for a win and -1 for a loss.
format: 1
name: Go
players: [black, white]

options:
  size: {type: 2..19, default: 9, doc: Points along a side}
  komi: {type: 0..99, default: 15, doc: Half points that white gets for going second}

components:
  Point: {grid: {column: 1..size, row: 1..size}, state: {stone: optional Player}}

table: {moves: 0, passes: 0, drawn: false, ko: optional Point}

phases:
  play:
    turns:
      until: passes == 2 or drawn or moves == 2 * size * size
      do: offer turn; moves += 1
    next: end

actions:
  turn:
    pass: passes += 1; ko = none
    place: |
      choose p in Point where not p.stone and p != ko and (p.is_open or after(play(p), p.breathes))
        play(p); passes = 0
        drawn = repetitions(2 * size * size, (q.stone for q in Point)) > 0

effects:
  play(p Point): |
    p.stone = me
    let taken = q in region(p.smothered(next(me))) while q.stone == next(me)
    ko = only(taken) if taken and all(n.stone == next(me) for n in neighbours(p)) else none
    for q in taken do q.stone = none

formulas:
  is_open(p Point): any(not n.stone for n in neighbours(p))
  breathes(p Point): any(q.is_open for q in region(p) while q.stone == p.stone)
  smothered(p Point, rival Player): n in neighbours(p) where n.stone == rival and not n.breathes
  reach(owner Player): q in region(s in Point where s.stone == owner) while q.stone != next(owner)

scoring:
  categories:
    area: 0 if drawn else 2 * count(me.reach - next(me).reach)
    komi: komi if me == white and not drawn else 0

display:
  labels: {place: Place a stone}
  colours: {Point: "#ddb46b"}
  layout: {Point: {origin: bottom, style: lines, letters: true}}
