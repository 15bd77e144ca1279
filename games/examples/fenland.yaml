# Fenland, a small game of trading and building on a map of hexagons. The game and all its data are
# the Boardwright project's own.
#
# Nobody stores goods. Whenever you build, each of your huts gives one good from a land that it
# touches, and a hall gives two. Whatever is still lacking you buy. You may also hire a rival's
# building that dykes join to yours, for your next build.
format: 1
name: Fenland
players: 2..3

options:
  rounds: {type: 1..30, default: 12, doc: Turns for each player}
  price: {type: 1..9, default: 2, doc: Coins for each good that is lacking}

enums:
  Good: [reed, clay, peat]

components:
  Land:
    radius: 1
    hexagons: true
    fields: {gives: optional Good}                  # the middle is a lake
    items:
      land_1_0: {gives: reed}
      land_0_1: {gives: clay}
      land_m1_1: {gives: peat}
      land_m1_0: {gives: reed}
      land_0_m1: {gives: clay}
      land_1_m1: {gives: peat}
  Dyke:
    edges_of: Land
    state: {owner: optional Player}
  Site:
    corners_of: Land
    state: {owner: optional Player, is_hall: false}
  Plan:
    fields: {cost: int per Good}
    items:
      dyke: {cost: clay + peat}
      hut: {cost: 2 reed + clay}
      hall: {cost: 2 reed + 2 clay + 2 peat}

player:
  coins: 4
  hired: set of Site
  turns_left: {type: int, starts_with: rounds}

phases:
  play:
    do: each do settle
    turns:
      until: me.turns_left == 0
      do: |
        me.turns_left -= 1
        may hire
        offer turn
    next: end

actions:
  turn:
    dyke: |
      require me.bill(dyke) <= me.coins
      choose d in Dyke where not d.owner and any(site in me.network for site in d.ends)
        pay(dyke)
        d.owner = me
    hut: |
      require me.bill(hut) <= me.coins
      choose site in me.network where site.is_free do pay(hut); site.owner = me
    hall: |
      require me.bill(hall) <= me.coins
      choose site in me.buildings where not site.is_hall do pay(hall); site.is_hall = true
    fish: me.coins += 3 if any(land_0_0 in site.cells for site in me.buildings) else 2

effects:
  settle: choose site in Site where site.is_free do site.owner = me
  hire: |
    require me.coins >= 1
    choose site in region(me.buildings, dykes) - me.hired where site.owner and site.owner != me
      me.coins -= 1
      site.owner.coins += 1
      me.hired += site
  pay(plan Plan): me.coins -= me.bill(plan); me.hired = []

formulas:
  dykes: d in Dyke where d.owner
  own_dykes(p Player): d in Dyke where d.owner == p
  buildings(p Player): site in Site where site.owner == p
  network(p Player): region(p.buildings, p.own_dykes)
  is_free(site Site): not site.owner and not any(other.owner for other in neighbours(site, Dyke))
  goods(site Site): land.gives for land in site.cells where land.gives
  bill(p Player, plan Plan):
    price * shortfall(plan.cost, (s.goods for s in p.buildings + p.hired, n in 1..(2 if s.is_hall else 1)))
  length(p Player):                                 # a rival's building breaks a dyke
    longest_trail(p.own_dykes, (site in Site where site.owner and site.owner != p))

scoring:
  categories:
    buildings: sum(5 if site.is_hall else 2 for site in me.buildings)
    longest_dyke: me.length
  tiebreaks:
    coins: me.coins

invariants:
  no_debts: all(p.coins >= 0 for p in players)

display:
  colours: {reed: "#c9d67a", clay: "#d9926a", peat: "#6b5140", Land: "#9fd0e6"}
