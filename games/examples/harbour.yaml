# Salt Harbour, a small worker-placement game. The game and all its data are
# the Boardwright project's own.
#
# Each player heads a family in a fishing town. Send your workers to gather
# goods, put up buildings and ship barrels of salt fish, and feed them every
# evening. After six rounds, the family with the most points wins.

format: 1
name: Salt Harbour
players: 2..4

options:
  rounds: {type: 1..9, default: 6, doc: Rounds in a game}
  market_size: {type: 1..6, default: 4, doc: Buildings on offer}
  largest_crew: {type: 2..6, default: 4, doc: The most workers that a player may have}

enums:
  Good: [timber, stone, fish, salt, coin]
  Trade: [craft, sea, civic]

components:
  Space:
    fields:
      room: {type: formula() int, default: 1}   # workers that fit, of all players together
      grows: int per Good               # piles up here every morning
      task: effect
    state:
      workers: int per Player
      pile: int per Good
    items:
      woods: {grows: 3 timber, task: collect(this)}
      quarry: {grows: 2 stone, task: collect(this)}
      pans: {grows: 2 salt, task: collect(this)}
      beach: {copies: 1 if count(players) >= 3 else 0, grows: timber + salt, task: collect(this)}
      ruins: {copies: 1 if count(players) == 4 else 0, grows: timber + stone, task: collect(this)}
      shoals: {room: count(players), task: go_fishing}
      yard: {room: count(players) - 1, task: build}
      quay: {room: count(players) // 2, task: ship}
      tavern: {task: hire}
      chart_room: {task: seek_goal}
      office: {task: take_office}
      streets: {room: 99, task: "gain(1, coin)"}

  Building:
    fields:
      name: text
      trade: Trade
      cost: int per Good
      points: int
      gift: effect                      # happens once, when it is built
      bonus: formula(p Player) int      # points at the end
      power: text                       # the card's wording
    state:
      used: false
    rows: harbour.buildings.csv
    items:
      sawmill:
        when: {placed: "if space == woods do gain(1, timber); gain(1, coin)"}
      toll_house:
        when: {placed by others: "if space == quay do gain(2, coin)"}
      lodge:
        when: {built: "if building != this do gain(1, coin)"}
      garden:
        when: {morning: "gain(1, fish)"}
      crane:
        modify: {price: value - 1 if good == stone and value > 0 else value}
      net_loft:
        modify: {catch: value + 2}
      cookhouse:
        modify: {appetite: value - 2}
      cooperage:
        modify: {barrel_price: value + 1}
      lighthouse:
        modify: {has_room: "value or space.workers[p] == 0 and space in [shoals, yard, quay]"}
      stall:
        actions:
          errands:
            barter: |
              require not this.used
              choose given in Good where me.goods[given] > 0, taken in Good - given
                this.used = true
                pay(1, given)
                gain(1, taken)
      jetty:
        actions:
          turn:
            use_jetty: |
              require not this.used and possible(ship)
              this.used = true
              me.at_home -= 1
              ship

  Goal:
    fields:
      name: text
      wording: text
      points: formula(p Player) int
    rows: harbour.goals.csv

table:
  round: 0
  harbour_master: Player
  deck: {zone: Building, seen_by: nobody, starts_with: all}
  market: {zone: Building}
  goal_deck: {zone: Goal, seen_by: nobody, starts_with: all}

player:
  goods: {type: int per Good, starts_with: 2 fish + timber + coin}
  crew: 2
  at_home: 0
  barrels: 0
  debts: 0
  street: {zone: Building, active: true}
  offered: {zone: Goal, seen_by: owner}
  goals: {zone: Goal, seen_by: owner}

phases:
  setup:
    do:
      market: shuffle deck; refill
      first_player: chance p in players do harbour_master = p
      later_seats: each where me != harbour_master do gain(1, coin)
      goals: |
        shuffle goal_deck
        each do draw 2 from goal_deck to me.offered
        together do keep_goal
    next: morning

  morning:
    do:
      new_round: round += 1; start_player = harbour_master; log "Round {round}"
      pile_up: for space in Space, good in Good do space.pile[good] += space.grows[good]
      wake: each do me.at_home = me.crew; emit morning
    next: day

  day:
    turns:
      until: all(p.at_home == 0 for p in players)
      do: |
        if me.at_home > 0
          offer turn
          may offer errands
    next: evening

  evening:
    do:
      supper: each do feed
      go_home: for space in Space, p in players do space.workers[p] = 0
      ready: for building in Building do building.used = false
      clear_oldest: if market do move first(market) under deck
      restock: refill
    next:
      - {if: round < rounds, to: morning}
      - {to: end}

actions:
  turn:
    place: |
      choose space in Space where me.has_room(space) and possible(space.task)
        me.at_home -= 1
        space.workers[me] += 1
        run space.task
        emit placed(space)
  errands: {}                           # free actions, which only buildings give

effects:
  gain(n int, good Good): me.goods[good] += n; log "{me} gains {n} {good}"
  pay(n int, good Good): me.goods[good] -= n
  collect(space Space): |
    for good in Good where space.pile[good] > 0
      gain(space.pile[good], good)
      space.pile[good] = 0
  refill: draw market_size - count(market) from deck to market
  go_fishing: gain(me.catch, fish)
  build: |
    choose building in market where me.affords(building)
      for good in Good do me.goods[good] -= me.price(building, good)
      move building to me.street
      refill
      run building.gift
      emit built(building)
  ship: |
    choose n in 1..3 where n <= me.goods[fish] and n <= me.goods[salt]
      pay(n, fish); pay(n, salt)
      me.barrels += n
      gain(n * me.barrel_price, coin)
  hire: |                               # eats tonight, works from tomorrow
    require me.crew < largest_crew and me.goods[coin] >= me.crew
    pay(me.crew, coin)
    me.crew += 1
  seek_goal: |
    require count(me.goals) < 2
    draw 2 from goal_deck to me.offered
    keep_goal
  keep_goal: |
    choose goal in me.offered do move goal to me.goals
    move me.offered under goal_deck
  take_office: |
    harbour_master = me
    choose good in Good do gain(1, good)
  feed: |                               # fish first, then a coin for each, then debts
    let eaten = min(me.appetite, me.goods[fish])
    let bought = min(me.appetite - eaten, me.goods[coin])
    me.goods[fish] -= eaten
    me.goods[coin] -= bought
    me.debts += me.appetite - eaten - bought
    log "{me} eats {eaten} fish and buys {bought}; debts: {me.debts}"

formulas:
  has_room(p Player, space Space): sum(space.workers) < space.room
  price(p Player, building Building, good Good): building.cost[good]
  affords(p Player, building Building): all(p.goods[g] >= p.price(building, g) for g in Good)
  catch(p Player): 3                    # these are formulas so that buildings can change them
  barrel_price(p Player): 1
  appetite(p Player): p.crew
  owns(p Player, trade Trade): count(b in p.street where b.trade == trade)

events:
  morning: A player's day begins
  placed(space Space): A player has placed a worker and done its task
  built(building Building): A player has put up a building

scoring:
  categories:
    buildings: sum(b.points + b.bonus(me) for b in me.street)
    barrels: 2 * me.barrels
    goals: sum(goal.points(me) for goal in me.goals)
    crew: 2 * me.crew
    coins: me.goods[coin] // 3
    debts: -3 * me.debts
  tiebreaks:
    goods: sum(me.goods)

invariants:
  no_negative_goods: all(p.goods[g] >= 0 for p in players, g in Good)
  crews_are_in_bounds: all(p.crew in 2..largest_crew for p in players)
  market_is_full: round == 0 or count(market) == market_size or not deck

display:
  phrases:
    collect: take the goods that have piled up here
    go_fishing: gain fish equal to your catch
    build: put up a building from the market
    ship: ship 1 to 3 barrels, each of a fish and a salt, and earn your barrel price for each
    hire: hire a worker, for a coin for each that you have
    seek_goal: with fewer than 2 goals, draw 2 and keep one
    take_office: become harbour master, and gain any good
    affords: "{p} can pay for {building}"
    has_room: "{space} has room for {p}'s worker"
  labels: {turn.place: Place a worker, at_home: Workers at home}
  colours: {timber: "#8a5a2b", stone: "#77808a", fish: "#2f7fc1", salt: "#eef1f4", coin: gold,
    craft: "#8a5a2b", sea: "#1f6f8b", civic: "#7d3c68", Goal: "#2c5c4a"}
