game: lanterns.yaml
tests:
  a stall scores its sets, dancers and benches:
    players: [ann, bob]
    start: {phase: dawn}
    given:
      table: {night: 3}
      ann: {stall: [red, red, green, gold, dancer, dancer, dancer]}   # 4 + 4 + 9
      bob: {stall: [tea, cake, bench, bench, bench]}                  # 5 + 2 * 3
    expect:
      score: {ann: 17, bob: 11}

  two rockets score nothing, and tied drums both score:
    players: [ann, bob]
    start: {phase: dawn}
    given:
      table: {night: 3}
      ann: {stall: [rocket, rocket, great_drum]}
      bob: {stall: [rocket, small_drum, small_drum]}
    expect:
      score: {ann: 5, bob: 10}

  kites stay, and the most score 6 more:
    players: [ann, bob]
    start: {phase: dawn}
    given:
      table: {night: 3}
      ann: {stall: [kite, tea], sky: [kite]}
      bob: {stall: [kite]}
    expect:
      state: {ann: {sky: 2, stall: 0}}
      score: {ann: {stalls: 2, kites: 8}, bob: 1}

  each keeps a card and gets the other's pack:
    players: [ann, bob]
    options: {pack_size: 3}
    start: {phase: draft}
    given:
      table: {deck: [dancer, kite, rocket, red, tea, cake]}
    choices:
      - {ann: cake, offered: [red, tea, cake]}
      - {bob: rocket, offered: [dancer, kite, rocket]}
    expect:
      offered: [dancer, kite]
      state: {ann: {stall: [cake]}, bob: {stall: [rocket]}}
