game: beacons.yaml
tests:
  a walk follows a route, and only a port has oil:
    players: 2
    start: &turn {phase: play, turn: p0}
    choices:
      - {p0: walk quay, offered: [walk quay, walk ford, walk moor]}
    expect: {offered: [walk market, walk ness, walk skerry, sail cove, fill]}

  thick fog spills along the routes:
    players: 2
    options: {deeds: 1}
    start: *turn
    given: {table: {sky: [ness, tor], tor: {fog: 2}, moor: {fog: 2}}}
    choices: [p0: walk quay]
    expect: {state: {table: {spills: 1, ford: {fog: 1}, moor: {fog: 2}, crag: {fog: 0}}}}

  the fourth spill loses the game for all:
    players: 2
    options: {deeds: 1}
    start: *turn
    given: {table: {sky: [ness, tor], tor: {fog: 2}, spills: 3}}
    choices: [p0: walk quay]
    expect: {phase: end, score: {p0: 0, p1: 0}, winners: []}

  the fifth beacon is everyone's victory:
    players: 2
    start: *turn
    given:
      table: {crag: &lit {lit_by: p1}, ness: *lit, skerry: *lit, headland: *lit, tor: {fog: 1}}
      p0: {at: tor, oil: 1}
    choices: [{p0: clear, not_offered: [light]}, p0: light]
    expect: {phase: end, score: {p0: 5, p1: 5}, winners: [p0, p1]}

  the rival walks to the nearest dark beacon, and lights it:
    players: 1
    options: {deeds: 1}
    start: *turn
    given: {table: {tor: {lit_by: p0}}, neutral0: {at: moor}}
    choices: [p0: walk quay, p0: fill]
    expect:
      state: {neutral0: {at: crag}, table: {crag: {lit_by: neutral0}}}
      score: {p0: 1, neutral0: 1}

  the rival wins with its third beacon:
    players: 1
    options: {deeds: 1}
    start: *turn
    given: {table: {tor: &theirs {lit_by: neutral0}, ness: *theirs}, neutral0: {at: crag}}
    choices: [p0: walk quay]
    expect: {score: {p0: 0, neutral0: 3}, winners: [neutral0]}

  a lone player who lights three first beats the rival:
    players: 1
    start: *turn
    given: {table: {tor: &mine {lit_by: p0}, ness: *mine}, p0: {at: crag, oil: 1}}
    choices: [p0: light]
    expect: {winners: [p0]}
