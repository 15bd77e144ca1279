# Both sides of each of the twelve boards (rule L7 of docs/louis14.md). Everyone has 5 money.
# The mission C01 in ann's hand only gives play a decision to stop at, once scoring is over.
game: louis14
tests:
  L7 board 1 red is Money 3, for a sceptre:
    players: [ann, bob, cy]
    start: {phase: audience}
    given:
      table: {king: b2, b1: {markers: {ann: 2, bob: 1}}}
      ann: {supply: 14, missions: [C01]}
      bob: {supply: 15}
    choices: [bob: buy]
    expect:
      phase: missions
      state:
        table: {b1: {flipped: true}}
        ann: {chips: {sceptre: 1}, money: 5, supply: 14, reserve: 2}
        bob: {chips: {sceptre: 1}, money: 2, supply: 16, reserve: 0}

  L7 board 1 black is First, for a sceptre:
    players: [ann, bob, cy]
    start: {phase: audience}
    given:
      table: {king: b2, b1: {flipped: true, markers: {ann: 2, bob: 1}}}
      ann: {supply: 14, missions: [C01]}
      bob: {supply: 15}
    expect:
      phase: missions
      state:
        table: {b1: {flipped: false}}
        ann: {chips: {sceptre: 1}, money: 5, supply: 14, reserve: 2}
        bob: {chips: {sceptre: 0}, money: 5, supply: 16, reserve: 0}

  L7 board 2 red is Money 3, for a letter:
    players: [ann, bob, cy]
    start: {phase: audience}
    given:
      table: {b2: {markers: {ann: 2, bob: 1}}}
      ann: {supply: 14, missions: [C01]}
      bob: {supply: 15}
    choices: [bob: buy]
    expect:
      phase: missions
      state:
        table: {b2: {flipped: true}}
        ann: {chips: {letter: 1}, money: 5, supply: 14, reserve: 2}
        bob: {chips: {letter: 1}, money: 2, supply: 16, reserve: 0}

  L7 board 2 black is First, for a letter:
    players: [ann, bob, cy]
    start: {phase: audience}
    given:
      table: {b2: {flipped: true, markers: {ann: 2, bob: 1}}}
      ann: {supply: 14, missions: [C01]}
      bob: {supply: 15}
    expect:
      phase: missions
      state:
        table: {b2: {flipped: false}}
        ann: {chips: {letter: 1}, money: 5, supply: 14, reserve: 2}
        bob: {chips: {letter: 0}, money: 5, supply: 16, reserve: 0}

  L7 board 3 red is Money 3, for a ring:
    players: [ann, bob, cy]
    start: {phase: audience}
    given:
      table: {b3: {markers: {ann: 2, bob: 1}}}
      ann: {supply: 14, missions: [C01]}
      bob: {supply: 15}
    choices: [bob: buy]
    expect:
      phase: missions
      state:
        table: {b3: {flipped: true}}
        ann: {chips: {ring: 1}, money: 5, supply: 14, reserve: 2}
        bob: {chips: {ring: 1}, money: 2, supply: 16, reserve: 0}

  L7 board 3 black is First, for a ring:
    players: [ann, bob, cy]
    start: {phase: audience}
    given:
      table: {b3: {flipped: true, markers: {ann: 2, bob: 1}}}
      ann: {supply: 14, missions: [C01]}
      bob: {supply: 15}
    expect:
      phase: missions
      state:
        table: {b3: {flipped: false}}
        ann: {chips: {ring: 1}, money: 5, supply: 14, reserve: 2}
        bob: {chips: {ring: 0}, money: 5, supply: 16, reserve: 0}

  L7 board 4 red is Money 3, for a helmet:
    players: [ann, bob, cy]
    start: {phase: audience}
    given:
      table: {b4: {markers: {ann: 2, bob: 1}}}
      ann: {supply: 14, missions: [C01]}
      bob: {supply: 15}
    choices: [bob: buy]
    expect:
      phase: missions
      state:
        table: {b4: {flipped: true}}
        ann: {chips: {helmet: 1}, money: 5, supply: 14, reserve: 2}
        bob: {chips: {helmet: 1}, money: 2, supply: 16, reserve: 0}

  L7 board 4 black is First, for a helmet:
    players: [ann, bob, cy]
    start: {phase: audience}
    given:
      table: {b4: {flipped: true, markers: {ann: 2, bob: 1}}}
      ann: {supply: 14, missions: [C01]}
      bob: {supply: 15}
    expect:
      phase: missions
      state:
        table: {b4: {flipped: false}}
        ann: {chips: {helmet: 1}, money: 5, supply: 14, reserve: 2}
        bob: {chips: {helmet: 0}, money: 5, supply: 16, reserve: 0}

  L7 board 5 red is Money 4, for a crown:
    players: [ann, bob, cy]
    start: {phase: audience}
    given:
      table: {b5: {markers: {ann: 2, bob: 1}}}
      ann: {supply: 14, missions: [C01]}
      bob: {supply: 15}
    choices: [bob: buy]
    expect:
      phase: missions
      state:
        table: {b5: {flipped: true}}
        ann: {chips: {crown: 1}, money: 5, supply: 14, reserve: 2}
        bob: {chips: {crown: 1}, money: 1, supply: 16, reserve: 0}

  L7 board 5 black is Threshold 3, for a crown:
    players: [ann, bob, cy]
    start: {phase: audience}
    given:
      table: {b5: {flipped: true, markers: {ann: 3, bob: 2}}}
      ann: {supply: 13, missions: [C01]}
      bob: {supply: 14}
    expect:
      phase: missions
      state:
        table: {b5: {flipped: true}}
        ann: {chips: {crown: 1}, money: 5, supply: 16, reserve: 0}
        bob: {chips: {crown: 0}, money: 5, supply: 16, reserve: 0}

  L7 board 6 red is Money 3, for 2 coats:
    players: [ann, bob, cy]
    start: {phase: audience}
    given:
      table: {b6: {markers: {ann: 2, bob: 1}}}
      ann: {supply: 14, missions: [C01]}
      bob: {supply: 15}
    choices: [bob: buy]
    expect:
      phase: missions
      state:
        table: {b6: {flipped: true}}
        ann: {coats: 2, money: 5, supply: 14, reserve: 2}
        bob: {coats: 2, money: 2, supply: 16, reserve: 0}

  L7 board 6 black is First, for 2 coats:
    players: [ann, bob, cy]
    start: {phase: audience}
    given:
      table: {b6: {flipped: true, markers: {ann: 2, bob: 1}}}
      ann: {supply: 14, missions: [C01]}
      bob: {supply: 15}
    expect:
      phase: missions
      state:
        table: {b6: {flipped: false}}
        ann: {coats: 2, money: 5, supply: 14, reserve: 2}
        bob: {coats: 0, money: 5, supply: 16, reserve: 0}

  L7 board 7 red is Threshold 2, for 4 money:
    players: [ann, bob, cy]
    start: {phase: audience}
    given:
      table: {b7: {markers: {ann: 2, bob: 1}}}
      ann: {supply: 14, missions: [C01]}
      bob: {supply: 15}
    expect:
      phase: missions
      state:
        table: {b7: {flipped: false}}
        ann: {money: 9, supply: 16, reserve: 0}
        bob: {money: 5, supply: 16, reserve: 0}

  L7 board 7 black is First, for 4 money:
    players: [ann, bob, cy]
    start: {phase: audience}
    given:
      table: {b7: {flipped: true, markers: {ann: 2, bob: 1}}}
      ann: {supply: 14, missions: [C01]}
      bob: {supply: 15}
    expect:
      phase: missions
      state:
        table: {b7: {flipped: false}}
        ann: {money: 9, supply: 14, reserve: 2}
        bob: {money: 5, supply: 16, reserve: 0}

  L7 board 8 red is First, for 2 markers on another board:
    players: [ann, bob, cy]
    start: {phase: audience}
    given:
      table: {b8: {markers: {ann: 2, bob: 1}}}
      ann: {supply: 10, reserve: 4, missions: [C01]}
      bob: {supply: 11, reserve: 4}
    choices: [ann: post on b1, ann: 2]
    expect:
      phase: missions
      state:
        table: {b8: {flipped: true}}
        ann: {at_court: 2, money: 5, supply: 10, reserve: 4}
        bob: {at_court: 0, money: 5, supply: 12, reserve: 4}

  L7 board 8 black is Money 2, for 2 markers on another board:
    players: [ann, bob, cy]
    start: {phase: audience}
    given:
      table: {b8: {flipped: true, markers: {ann: 2, bob: 1}}}
      ann: {supply: 10, reserve: 4, missions: [C01]}
      bob: {supply: 11, reserve: 4}
    choices: [ann: post on b1, ann: 2, bob: buy, bob: post on b1, bob: 2]
    expect:
      phase: missions
      state:
        table: {b8: {flipped: false}}
        ann: {at_court: 2, money: 5, supply: 10, reserve: 4}
        bob: {at_court: 2, money: 3, supply: 12, reserve: 2}

  L7 board 9 red is Money 4, for a crown:
    players: [ann, bob, cy]
    start: {phase: audience}
    given:
      table: {b9: {markers: {ann: 2, bob: 1}}}
      ann: {supply: 14, missions: [C01]}
      bob: {supply: 15}
    choices: [bob: buy]
    expect:
      phase: missions
      state:
        table: {b9: {flipped: true}}
        ann: {chips: {crown: 1}, money: 5, supply: 14, reserve: 2}
        bob: {chips: {crown: 1}, money: 1, supply: 16, reserve: 0}

  L7 board 9 black is First, for a crown:
    players: [ann, bob, cy]
    start: {phase: audience}
    given:
      table: {b9: {flipped: true, markers: {ann: 2, bob: 1}}}
      ann: {supply: 14, missions: [C01]}
      bob: {supply: 15}
    expect:
      phase: missions
      state:
        table: {b9: {flipped: false}}
        ann: {chips: {crown: 1}, money: 5, supply: 14, reserve: 2}
        bob: {chips: {crown: 0}, money: 5, supply: 16, reserve: 0}

  L7 board 10 red is Money 2, for a coat and a recall of 2:
    players: [ann, bob, cy]
    start: {phase: audience}
    given:
      table: {b10: {markers: {ann: 2, bob: 1}}}
      ann: {supply: 10, reserve: 4, missions: [C01]}
      bob: {supply: 11, reserve: 4}
    choices: [bob: buy]
    expect:
      phase: missions
      state:
        table: {b10: {flipped: true}}
        ann: {coats: 1, money: 5, supply: 12, reserve: 4}
        bob: {coats: 1, money: 3, supply: 14, reserve: 2}

  L7 board 10 black is Threshold 2, for a coat and a recall of 2:
    players: [ann, bob, cy]
    start: {phase: audience}
    given:
      table: {b10: {flipped: true, markers: {ann: 2, bob: 1}}}
      ann: {supply: 10, reserve: 4, missions: [C01]}
      bob: {supply: 11, reserve: 4}
    expect:
      phase: missions
      state:
        table: {b10: {flipped: true}}
        ann: {coats: 1, money: 5, supply: 14, reserve: 2}
        bob: {coats: 0, money: 5, supply: 12, reserve: 4}

  L7 board 11 red is First, for an influence card:
    players: [ann, bob, cy]
    start: {phase: audience}
    given:
      table: {b11: {markers: {ann: 2, bob: 1}}}
      ann: {supply: 14, missions: [C01]}
      bob: {supply: 15}
    expect:
      phase: missions
      state:
        table: {b11: {flipped: true}}
        ann: {hand: 1, money: 5, supply: 14, reserve: 2}
        bob: {hand: 0, money: 5, supply: 16, reserve: 0}

  L7 board 11 black is Money 3, for an influence card:
    players: [ann, bob, cy]
    start: {phase: audience}
    given:
      table: {b11: {flipped: true, markers: {ann: 2, bob: 1}}}
      ann: {supply: 14, missions: [C01]}
      bob: {supply: 15}
    choices: [bob: buy]
    expect:
      phase: missions
      state:
        table: {b11: {flipped: false}}
        ann: {hand: 1, money: 5, supply: 14, reserve: 2}
        bob: {hand: 1, money: 2, supply: 16, reserve: 0}

  L7 board 12 red is Money 3, for an intrigue card and a coat:
    players: [ann, bob, cy]
    start: {phase: audience}
    given:
      table: {b12: {markers: {ann: 2, bob: 1}}}
      ann: {supply: 14, missions: [C01]}
      bob: {supply: 15}
    choices: [bob: buy]
    expect:
      phase: missions
      state:
        table: {b12: {flipped: true}}
        ann: {intrigues: 1, coats: 1, money: 5, supply: 14, reserve: 2}
        bob: {intrigues: 1, coats: 1, money: 2, supply: 16, reserve: 0}

  L7 board 12 black is First, for an intrigue card and a coat:
    players: [ann, bob, cy]
    start: {phase: audience}
    given:
      table: {b12: {flipped: true, markers: {ann: 2, bob: 1}}}
      ann: {supply: 14, missions: [C01]}
      bob: {supply: 15}
    expect:
      phase: missions
      state:
        table: {b12: {flipped: false}}
        ann: {intrigues: 1, coats: 1, money: 5, supply: 14, reserve: 2}
        bob: {intrigues: 0, coats: 0, money: 5, supply: 16, reserve: 0}
