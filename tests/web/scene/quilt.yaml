name: Quilt
players: 1
components:
  Patch:
    fields: {shape: set of Step}
    items: {bar: {shape: XXX}, hook: {shape: X./XX}}
  Square:
    per_player: quilt
    grid: {column: 1..3, row: 1..3}
    state: {covered: false}
table:
  patches: {zone: Patch, starts_with: all}
phases:
  play:
    do: each do sew
    next: end
effects:
  sew: |
    choose patch in patches, turns in 0..3, at in me.quilt where at.has_room(turned(patch.shape, turns))
      for square in neighbours(at, turned(patch.shape, turns)) do square.covered = true
formulas:
  has_room(at Square, shape set of Step): count(neighbours(at, shape)) == count(shape)
scoring:
  categories:
    covered: count(square in me.quilt where square.covered)
