# Beacons, a small co-operative game on a route map. The game and all its data are the Boardwright
# project's own.
#
# Fetch oil from the ports and light all five beacons before the fog wins. After each turn, fog
# settles on a town; if it is thick there already, it spills along the routes. The game is lost at the
# fourth spill, or when the weather cards run out.
#
# One player races an automatic rival instead, and the first to light three beacons wins. The rival
# needs no oil, and walks a step a turn towards the nearest dark beacon.
format: 1
name: Beacons
players: 1..4
neutrals: 1 if rival and count(players) == 1 else 0

options:
  rival: {default: true, doc: A lone player races an automatic rival}
  deeds: {type: 1..5, default: 3, doc: Actions in a turn}

components:
  Town:
    fields: {is_port: bool, has_beacon: bool}
    state: {fog: 0..2, lit_by: optional Player}
    rows: |
      id,       is_port, has_beacon
      quay,     true,
      market,   ,
      ford,     ,
      moor,     ,
      cove,     true,
      crag,     ,        true
      ness,     ,        true
      tor,      ,        true
      skerry,   ,        true
      headland, ,        true
  Route:
    fields: {ends: set of Town}
    rows: |
      id,           ends
      high_street,  quay + market
      shore_road,   quay + ness
      ferry,        quay + skerry
      mill_lane,    market + ford
      drove,        market + moor
      cliff_path,   ness + crag
      goat_track,   crag + moor
      peat_road,    moor + tor
      old_road,     tor + ford
      river_walk,   ford + cove
      steps,        cove + headland
      causeway,     headland + skerry
  Weather:
    grid: {town: Town}
    copies: 2

table:
  sky: {zone: Weather, seen_by: nobody, starts_with: all}
  past: {zone: Weather}
  spills: 0

player:
  at: {type: Town, starts_with: market}
  oil: 0..2

phases:
  play:
    do: |
      shuffle sky
      repeat 4 do weather
    turns:
      until: is_lost or any(p.has_won for p in players + neutrals)
      do: |
        repeat deeds
          if not me.has_won do offer turn
        if not me.has_won
          for p in neutrals do automa(p)
          weather
    next: end

actions:
  turn:
    walk: choose town in neighbours(me.at, Route) do me.at = town
    sail: |                                         # along the coast, to a port with no fog
      require me.at.is_port
      choose town in Town - me.at where town.is_port and town.fog == 0 do me.at = town
    fill: require me.at.is_port and me.oil < 2; me.oil = 2
    clear: require me.at.fog > 0; me.at.fog -= 1
    light: |
      require me.at in dark and me.at.fog == 0 and me.oil > 0
      me.oil -= 1
      me.at.lit_by = me

effects:
  weather: |
    draw 1 from sky to past
    let town = top(past).town
    if town.fog == 2
      spills += 1
      for other in neighbours(town, Route) do other.fog = min(2, other.fog + 1)
    town.fog = min(2, town.fog + 1)
  automa(p Player): |
    if p.at in dark do p.at.lit_by = p
    else do p.at = first(most(-distance(town, dark, Route) for town in neighbours(p.at, Route)))

formulas:
  dark: town in Town where town.has_beacon and not town.lit_by
  is_lost: spills >= 4 or not sky
  lit(p Player): count(town in Town where town.lit_by and (town.lit_by == p or not neutrals))
  has_won(p Player): p.lit >= (3 if neutrals else 5)

scoring:
  wins: me.has_won
  neutrals: true
  categories:
    beacons: me.lit

display:
  labels: {is_port: Port, has_beacon: Beacon, lit_by: Lit}
  colours: {Town: "#a9cfd8"}
  icons: {is_port: ⚓, has_beacon: ☆, lit_by: ★, fog: ☁}
