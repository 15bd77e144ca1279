game: finspan-short
tests:
  a hand is seven cards, and there are two achievements:
    players: [ann, bob]
    expect:
      state:
        table: {deck: 115, tiles: [eggs_and_young, full_rows]}
        ann: {hand: 7}
        bob: {hand: 7}

  week 2 still has its achievement, and then four divers come back:
    players: [ann, bob]
    start: {phase: week_end}
    given:
      table: {week: 2, tiles: [eggs_and_young, full_rows]}
      ann: {blue_2: {pile: [opah]}, purple_2: {pile: [turbot]}}
    expect:
      phase: week
      state: {table: {week: 3}, ann: {achieved: 2, divers: 4}}

  the game ends with week 3, which has none:
    players: [ann, bob]
    start: {phase: week, turn: bob}
    given:
      table: {week: 3, tiles: [eggs_and_young, full_rows]}
      bob: {divers: 1, blue_1: {school: true}}
    choices:
      - bob: dive purple
      - bob: egg purple_4
    expect:
      phase: end
      score: {bob: {achievements: 0, schools: 6}}
      winners: [bob]
