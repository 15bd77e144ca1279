# Chess (traditional), with the rules of OpenSpiel's `chess`: a third repetition, fifty moves with no
# capture or pawn move, and too few men to mate each draw the game without a claim.
# Departures: a move is two picks, the man and then its target, and a promotion is a third. The king
# castles by moving two squares. A win scores 1 and anything else 0, where OpenSpiel gives the
# loser -1.
format: 1
name: Chess
players: [white, black]

enums:
  Man: [pawn, knight, bishop, rook, queen, king]

components:
  Square:
    grid: {file: 1..8, rank: 1..8}
    state:
      side: optional Player
      man: optional Man

table:
  passed: optional Square                           # where a pawn may be taken in passing
  quiet_moves: 0
  stuck: optional Player

player:
  throne: Square                                    # where the king stands
  short_castling: true
  long_castling: true

phases:
  play:
    do: |
      each
        me.throne = Square(5, me.home)
        for file in 1..8
          put(Square(file, me.home), [rook, knight, bishop, queen, king, bishop, knight, rook][file - 1])
          put(Square(file, me.home + me.forward), pawn)
    turns:
      until: stuck or quiet_moves >= 100 or not can_mate or
        repetitions(100, me, passed, (s.side for s in Square), (s.man for s in Square),
                    (p.short_castling for p in players), (p.long_castling for p in players)) >= 2
      do: |
        offer turn
        else do stuck = me
    next: end

actions:
  turn:
    move: |
      choose a in Square where a.side == me, b in a.targets(me) where after(shift(a, b), not me.in_check)
        quiet_moves = 0 if a.man == pawn or b.man else quiet_moves + 1
        let is_leap = a.man == pawn and abs(b.rank - a.rank) == 2
        shift(a, b)
        passed = none
        if is_leap and any(s.holds(next(me), pawn) for s in neighbours(b, sideways))
          passed = Square(a.file, a.rank + me.forward)
        each
          if not Square(8, me.home).holds(me, rook) or me.throne != Square(5, me.home) do me.short_castling = false
          if not Square(1, me.home).holds(me, rook) or me.throne != Square(5, me.home) do me.long_castling = false
        if b.man == pawn and b.rank == next(me).home
          choose man in knight..queen do b.man = man

effects:
  put(s Square, man Man): s.side = me; s.man = man
  clear(s Square): s.side = none; s.man = none
  shift(a Square, b Square): |
    if a.man == pawn and b == passed do clear(Square(b.file, a.rank))
    if a.man == king
      me.throne = b
      if abs(b.file - a.file) == 2
        clear(Square(8 if b.file == 7 else 1, a.rank))
        put(Square((a.file + b.file) // 2, a.rank), rook)
    put(b, a.man)
    clear(a)

formulas:
  home(p Player): 1 if p == white else 8
  forward(p Player): 1 if p == white else -1
  sideways: "[step(-1, 0), step(1, 0)]"
  leaps: "[step(1, 2), step(2, 1), step(2, -1), step(1, -2), step(-1, -2), step(-2, -1), step(-2, 1), step(-1, 2)]"
  holds(s Square, p Player, man Man): s.side == p and s.man == man

  slants(s Square, p Player): neighbours(s, [step(-1, p.forward), step(1, p.forward)])
  rook_lines(s Square): t in rays(s, straight) until t.man
  bishop_lines(s Square): t in rays(s, diagonal) until t.man
  pushes(s Square, p Player):
    t in rays(s, [step(0, p.forward)])
    while not t.man and abs(t.rank - s.rank) <= (2 if s.rank == p.home + p.forward else 1)
  castlings(p Player):
    Square(5 + 2 * way, p.home) for way in [-1, 1]
    where (p.long_castling if way < 0 else p.short_castling)
      and not any(Square(file, p.home).man for file in (2..4 if way < 0 else 6..7))
      and not p.in_check and not Square(5 + way, p.home).is_attacked(p)
  reach(s Square, p Player):
    s.pushes(p) + (t in s.slants(p) where t.man or t == passed) if s.man == pawn
    else neighbours(s, leaps) if s.man == knight
    else s.bishop_lines if s.man == bishop
    else s.rook_lines if s.man == rook
    else (t in rays(s, around) until t.man) if s.man == queen
    else neighbours(s, around) + p.castlings
  targets(s Square, p Player): t in s.reach(p) where t.side != p

  is_attacked(s Square, p Player):                  # by the other side
    any(t.side == next(p) and t.man in [rook, queen] for t in s.rook_lines)
    or any(t.side == next(p) and t.man in [bishop, queen] for t in s.bishop_lines)
    or any(t.holds(next(p), knight) for t in neighbours(s, leaps))
    or any(t.holds(next(p), pawn) for t in s.slants(p))
    or next(p).throne in neighbours(s, around)
  in_check(p Player): p.throne.is_attacked(p)

  # Neither can mate with a lone knight, or with bishops that all stand on one colour.
  minors: s in Square where s.man in [knight, bishop]
  can_mate:
    any(s.man in [pawn, rook, queen] for s in Square) or count(minors) > 1 and
    any(s.man == knight or (s.file + s.rank + t.file + t.rank) % 2 == 1 for s in minors, t in minors)

scoring:
  categories:
    win: 1 if stuck == next(me) and next(me).in_check else 0

display:
  icons: {pawn: "♟\uFE0E", knight: ♞, bishop: ♝, rook: ♜, queen: ♛, king: ♚}   # U+FE0E: not the emoji
  phrases:
    move.a: which piece do you move?
    move.b: where does it go?
    move.man: what does the pawn become?
  hidden: [passed, stuck, throne]
  layout: {Square: {origin: bottom, style: chequered, letters: true}}
