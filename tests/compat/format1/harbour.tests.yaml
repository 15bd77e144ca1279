game: harbour.yaml
tests:
  each player keeps one of two goals, and later seats get a coin:
    players: [ann, bob]
    choices:
      - chance: crane
      - chance: jetty
      - chance: garden
      - chance: stall
      - chance: bob
      - chance: miser
      - chance: artisan
      - chance: mariner
      - chance: planner
      - {ann: miser, offered: [miser, artisan]}
      - bob: planner
    expect:
      turn: bob
      state:
        table: {round: 1, market: [crane, jetty, garden, stall], goal_deck: 8}
        ann: {goals: [miser], goods: {coin: 2}, at_home: 2}
        bob: {goals: [planner], goods: {coin: 1}}

  a worker takes the whole pile and blocks the space:
    players: [ann, bob]
    start: {phase: morning}
    given:
      table: {woods: {pile: 3 timber}, market: [town_hall, crane, jetty, warehouse]}
    choices:
      - ann: place woods
    expect:
      offered: [place quarry, place pans, place shoals, place chart_room, place office, place streets]
      state:
        table: {woods: {pile: 0}}
        ann: {goods: {timber: 7}, at_home: 1}

  with three players the beach opens and the yard takes two:
    players: [ann, bob, cat]
    start: {phase: day, turn: ann}
    given:
      table: {market: [stall, stall, crane, town_hall], deck: [jetty, warehouse]}
      ann: {at_home: 1, goods: 2 timber}
      bob: {at_home: 1, goods: 2 timber}
      cat: {at_home: 1, goods: 3 timber}
    choices:
      - ann: place yard
      - bob: place yard
    expect:
      turn: cat
      offered: [place woods, place quarry, place pans, place beach, place shoals,
                place chart_room, place office, place streets]

  a new worker eats tonight and works tomorrow:
    players: [ann, bob]
    start: {phase: day, turn: ann}
    given:
      ann: {at_home: 1, goods: 2 coin + 4 fish}
    choices:
      - ann: place tavern
    expect:
      state:
        ann: {crew: 3, at_home: 3, goods: 1 fish}

  the office gives a good and the first turn tomorrow:
    players: [ann, bob]
    start: {phase: day, turn: bob}
    given:
      bob: {at_home: 1}
    choices:
      - bob: place office
      - bob: salt
    expect:
      turn: bob
      state: {table: {start_player: bob}, bob: {goods: {salt: 1}}}

  the crane saves a stone, the lodge pays, and the market refills:
    players: [ann, bob]
    start: {phase: day, turn: ann}
    given:
      table: {market: [garden, saltworks, jetty, town_hall], deck: [warehouse]}
      ann: {at_home: 2, goods: 2 timber, street: [crane, lodge]}
    choices:
      - ann: place yard
      - {ann: saltworks, offered: [garden, saltworks]}
    expect:
      state:
        table: {market: [garden, jetty, town_hall, warehouse]}
        ann: {goods: 3 salt + coin}

  shipping pays the cooper and another player's toll house:
    players: [ann, bob]
    start: {phase: day, turn: ann}
    given:
      ann: {at_home: 2, goods: 4 fish + 2 salt, street: [cooperage]}
      bob: {goods: 0, street: [toll_house]}
    choices:
      - ann: place quay
      - {ann: 2, offered: [1, 2]}
    expect:
      state:
        ann: {barrels: 2, goods: 2 fish + 4 coin}
        bob: {goods: 2 coin}

  two net lofts add up:
    players: [ann, bob]
    start: {phase: day, turn: ann}
    given:
      ann: {at_home: 2, goods: 0, street: 2 net_loft}
    choices:
      - ann: place shoals
    expect:
      state: {ann: {goods: 7 fish}}

  the lighthouse opens a full quay, once:
    players: [ann, bob]
    start: {phase: day, turn: ann}
    given:
      table: {quay: {workers: {bob: 1}}}
      ann: {at_home: 2, goods: 2 fish + 2 salt, street: [lighthouse]}
    choices:
      - ann: place quay
      - ann: 1
    expect:
      offered: [place woods, place quarry, place pans, place shoals, place chart_room, place office, place streets]

  the jetty ships without the quay and pays no toll:
    players: [ann, bob]
    start: {phase: day, turn: ann}
    given:
      ann: {at_home: 2, goods: 2 fish + 2 salt, street: [jetty]}
      bob: {goods: 0, street: [toll_house]}
    choices:
      - ann: use_jetty
      - ann: 1
    expect:
      offered: [place woods, place quarry, place pans, place shoals, place quay,
                place chart_room, place office, place streets]
      state: {ann: {barrels: 1, at_home: 1}, bob: {goods: 0}}

  the stall barters once a round and needs no worker:
    players: [ann, bob]
    start: {phase: day, turn: ann}
    given:
      ann: {at_home: 3, goods: 0, street: [stall]}
    choices:
      - ann: place streets
      - ann: barter coin
      - ann: stone
      - ann: place streets
      - ann: place pans
    expect:
      state: {ann: {goods: stone, debts: 1}}

  supper is fish, then coins, then debts:
    players: [ann, bob]
    start: {phase: evening}
    given:
      table: {market: [crane, jetty, garden, stall], deck: [lodge]}
      ann: {crew: 4, goods: fish + 2 coin}
      bob: {crew: 3, goods: 2 fish + coin, street: [cookhouse, garden]}
    expect:
      state:
        table: {market: [jetty, garden, stall, lodge], deck: [crane]}
        ann: {goods: 0, debts: 1}
        bob: {goods: 2 fish + coin, debts: 0}     # one eaten, and one from the garden

  the score sheet:
    players: [ann, bob]
    start: {phase: evening}
    given:
      table: {round: 6}
      ann: {crew: 3, goods: 3 fish + 7 coin, barrels: 5, debts: 1,
            street: [warehouse, town_hall, crane], goals: [planner, exporter]}
    expect:
      score:
        ann: {buildings: 18, barrels: 10, goals: 11, crew: 6, coins: 2, debts: -3}
      winners: [ann]

  goods left over break a tie:
    players: [ann, bob]
    start: {phase: evening}
    given:
      table: {round: 6}
      ann: {goods: 2 fish + salt}
      bob: {goods: 2 fish + 2 stone}
    expect:
      score: {ann: 4, bob: 4}
      winners: [bob]
