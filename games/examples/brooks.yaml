# Brooks, a small game of laying turned tiles on a table that grows. The game and all its data are
# the Boardwright project's own.
#
# Draw a tile and lay it beside another, so that water meets water and grass meets grass. Score a
# point for each tile of the stream that it is part of, and as many again if no end is left open.
format: 1
name: Brooks
players: 2..4

components:
  Tile:
    fields: {water: set of Step}                    # the sides where it flows out, drawn round `o`
    rows: |
      id,     copies, water
      spring, 3,      oX
      reach,  3,      XoX
      bend,   4,      X./oX
      fork,   2,      .X./XoX
  Plot:
    radius: 12                                      # as many as there are tiles
    state: {tile: optional Tile, turns: 0..3}

table:
  bag: {zone: Tile, seen_by: nobody, starts_with: all}
  drawn: {zone: Tile}
  used: {zone: Tile}

player:
  points: 0

phases:
  play:
    do: |
      plot_0_0.tile = first(tile in Tile where tile == fork)
      move plot_0_0.tile to used
      shuffle bag
    turns:
      until: not bag
      do: |
        draw 1 from bag to drawn
        lay(top(drawn))
        move drawn to used                          # one that fits nowhere is lost
    next: end

effects:
  lay(tile Tile): |
    choose plot in neighbours(laid) where not plot.tile,
           turns in tile.ways_round where plot.takes(turned(tile.water, turns))
      plot.tile = tile
      plot.turns = turns
      let stream = region(plot, downstream)
      me.points += count(stream) * (1 if any(p.is_open for p in stream) else 2)

formulas:
  laid: plot in region(plot_0_0) while plot.tile
  ways_round(tile Tile):                            # a turn that looks like an earlier one is left out
    n in 0..3 where not any(turned(tile.water, k) == turned(tile.water, n) for k in 0..n - 1)
  flows(plot Plot): turned(plot.tile.water, plot.turns)
  downstream(plot Plot): other in neighbours(plot, plot.flows) where other.tile
  is_open(plot Plot): count(plot.downstream) < count(plot.flows)
  takes(plot Plot, water set of Step):
    all((way in water) == (-way in other.flows)
        for way in straight, other in neighbours(plot, [way]) where other.tile)

scoring:
  categories:
    streams: me.points

display:
  colours: {Tile: "#256a9c"}
