game: millrace.yaml
tests:
  each works feeds those below it:
    players: [ann, bob]
    start: {phase: seasons, turn: ann}
    given:
      ann: {stream: [field, mill, bakery], goods: 0 wood}
    choices:
      - ann: sluice
    expect:
      state: {ann: {goods: 1 flour, earned: 5}}
      score: {ann: 8}

  a works above its supplier waits for the next time:
    players: [ann, bob]
    start: {phase: seasons, turn: ann}
    given:
      ann: {stream: [mill, field], goods: 0 wood}
    choices:
      - ann: sluice
    expect:
      state: {ann: {goods: 2 grain, earned: 0}}

  building costs goods and refills the display:
    players: [ann, bob]
    start: {phase: seasons, turn: ann}
    given:
      table: {display: [field, chapel, mine], plans: [smithy]}
    choices:
      - {ann: build mine, offered: [build field, build mine, forage]}
    expect:
      state: {ann: {goods: 1 wood, stream: [mine]}, table: {display: [field, chapel, smithy]}}

  foraging gives the roll in wood, or one wood and one other good:
    players: [ann, bob]
    start: {phase: seasons, turn: ann}
    choices:
      - chance: 4
      - ann: wood
      - chance: 1
      - bob: mixed ore
    expect:
      state: {ann: {goods: 7 wood + grain}, bob: {goods: 4 wood + grain + ore}}
