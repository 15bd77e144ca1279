# Quoridor (Mirko Marchesi, 1997) for two, with the rules of OpenSpiel's `quoridor`: the game is
# drawn after four moves for each cell. A wall covers the two grooves on either side of a post.
# Departure: a win scores 1 and anything else 0, where OpenSpiel gives the loser -1.
format: 1
name: Quoridor
players: [south, north]

components:
  Cell: {grid: {column: 1..9, row: 1..9}}
  Groove: {edges_of: Cell, state: {wall: false}}
  Post: {corners_of: Cell, state: {wall: false}}

table: {moves: 0}

player:
  pawn: {type: Cell, starts_with: cell_5_1 if me == south else cell_5_9}
  walls: 10

phases:
  play:
    turns:
      until: any(p.is_home for p in players) or moves == 4 * count(Cell)
      do: offer turn; moves += 1
    next: end

actions:
  turn:
    walk: choose cell in me.targets do me.pawn = cell
    across: fence(step(0, 1))
    along: fence(step(1, 0))

effects:
  fence(way Step): |
    require me.walls > 0
    choose post in Post where count(post.cells) == 4 and post.fits(way) and after(build(post, way), is_fair)
      build(post, way); me.walls -= 1
  build(post Post, way Step): |
    post.wall = true
    for groove in post.edges where groove.crossing == way do groove.wall = true

formulas:
  goal(p Player): 9 if p == south else 1
  is_home(p Player): p.pawn.row == p.goal
  open: groove in Groove where not groove.wall
  has_path(p Player): any(cell.row == p.goal for cell in region(p.pawn, open))
  is_fair: all(p.has_path for p in players)
  fits(post Post, way Step): not post.wall and not any(g.wall and g.crossing == way for g in post.edges)
  in_line(a Cell, b Cell): a.row == b.row or a.column == b.column
  jumps(here Cell, rival Cell):                    # straight over, or else to either side
    c in neighbours(rival, open) - here
    where c.in_line(here) or not any(d.in_line(here) for d in neighbours(rival, open) - here)
  targets(p Player):
    neighbours(p.pawn, open) - next(p).pawn + p.pawn.jumps(next(p).pawn)
    if next(p).pawn in neighbours(p.pawn, open) else neighbours(p.pawn, open)

scoring:
  categories:
    win: 1 if me.is_home else 0

display:
  labels: {across: Wall across, along: Wall along}
  layout: {Cell: {origin: bottom, letters: true, sides: {top: south, bottom: north}}}
