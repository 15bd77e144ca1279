game: harbour-fair
tests:
  the second player gets two fish, and too few coins to hire:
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
        ann: {goods: {coin: 1, fish: 4}}
        bob: {goods: {coin: 1, fish: 2}}
