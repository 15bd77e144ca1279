game: finspan-pearls
tests:
  six pearlfish join the deck:
    players: [ann, bob]
    expect:
      state: {table: {deck: 125}}       # 131, less three each

  a pearlfish does nothing when it is played or passed:
    players: [ann, bob]
    start: {phase: week}
    given: {ann: {hand: [pearlfish, opah]}}
    choices:
      - ann: play pearlfish
      - ann: blue_1
      - ann: blue_5
      - bob: dive purple
      - bob: egg purple_4
      - ann: dive blue
      - {ann: decline, offered: [draw, decline]}
      - {ann: decline, offered: [draw, decline]}
      - {ann: decline, offered: [recover opah, decline]}
    expect: {turn: bob}

  at the end of a week it grows two pearls, each on a fish that has none:
    players: [ann, bob]
    start: {phase: week_end}
    given:
      ann: {blue_1: {pile: [pearlfish], pearl: true}, green_2: {egg: false}, blue_5: {egg: false}}
    choices:
      - {ann: pearl green_2, offered: [pearl green_2, pearl purple_4, pearl blue_5, decline]}
      - {ann: pearl blue_5, offered: [pearl purple_4, pearl blue_5, decline]}
    expect:
      phase: week
      state: {ann: {green_2: {pearl: true}, blue_5: {pearl: true}, purple_4: {pearl: false}}}
      score: {ann: {pearls: 0}}

  it acts before the achievement is scored:
    players: [ann, bob]
    start: {phase: week_end}
    given:
      table: {week: 3, tiles: [schools]}
      bob: {blue_1: {pile: [pearlfish]}, green_2: {young: 2}}
    choices:
      - bob: hatch green_2
      - bob: decline
    expect:
      score: {bob: {achievements: 2}}

  a diver collects the pearls of its own site, for 2 points each:
    players: [ann, bob]
    start: {phase: week}
    given:
      ann:
        blue_1: {pile: [turbot], pearl: true}
        blue_5: {pearl: true}
        green_2: {pearl: true}
    choices:
      - ann: dive blue
      - ann: decline
      - ann: decline
      - ann: decline
    expect:
      state: {ann: {pearls: 2, blue_1: {pearl: false}, green_2: {pearl: true}}}
      score: {ann: {pearls: 4}}

  a pearl is a token to a fish that wants none:
    players: [ann, bob]
    start: {phase: game_end}
    given: {ann: {blue_4: {pile: [threadfin_dragonfish], pearl: true}}}
    expect:
      score: {ann: {bonuses: 0, pearls: 0}}
