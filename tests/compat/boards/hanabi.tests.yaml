format: 1
game: hanabi.yaml
tests:
  two or three players get five cards:
    players: 3
    expect: {state: {p0: {hand: 5}, p2: {hand: 5}, table: {deck: 35, hints: 8, lives: 3}}}

  four or five get four:
    players: 4
    expect: {state: {p0: {hand: 4}, p3: {hand: 4}, table: {deck: 34}}}

  a hint shows which cards have the colour, and which do not:
    players: &two [ann, bob]
    start: &ann {phase: play, turn: ann}
    given: &hands
      ann: {hand: [red_1, blue_2, white_5]}
      bob: {hand: [red_2, green_1, red_4]}
    choices:
      - {ann: tell_colour bob, not_offered: [discard hidden]}
      - {ann: red, offered: [red, green]}
    expect:
      state: {table: {hints: 7}}
      clues:
        bob:
          bob.hand:
            - {colour: red, rank: [1, 2, 3, 4, 5]}
            - {colour: [yellow, green, white, blue]}
            - {colour: red}

  hints add up, and stay with a card when another leaves:
    players: *two
    start: *ann
    given: *hands
    choices:
      - ann: tell_rank bob
      - {ann: 1, offered: [1, 2, 4]}
      - bob: play hidden#2
      - ann: tell_rank bob
      - ann: 4
    expect:
      state: {table: {fireworks: {green: [green_1]}}}
      clues: {bob: {bob.hand: [{rank: [2, 3, 5]}, {rank: 4}, {}]}}

  no hint is given without a token, and a discard wins one back:
    players: *two
    start: *ann
    given: {<<: *hands, table: {hints: 0}}
    choices: [{ann: discard hidden#3, not_offered: [tell_colour bob, tell_rank bob]}]
    expect: {state: {table: {hints: 1, discards: [white_5]}, ann: {hand: 3}}}

  a wrong card costs a life:
    players: *two
    start: *ann
    given: *hands
    choices: [ann: play hidden#2]
    expect: {state: {table: {lives: 2, discards: [blue_2]}}, turn: bob}

  the third wrong card loses all points:
    players: *two
    start: *ann
    given: {<<: *hands, table: {lives: 1, fireworks: {yellow: [yellow_1]}}}
    choices: [ann: play hidden#2]
    expect: {phase: end, score: {ann: 0, bob: 0}}

  a finished firework wins a token back:
    players: *two
    start: *ann
    given: {<<: *hands, table: {hints: 3, fireworks: {white: [white_1, white_2, white_3, white_4]}}}
    choices: [ann: play hidden#3]
    expect: {state: {table: {hints: 4}}, score: {ann: 5, bob: 5}}

  after the last card is drawn, each has one more turn:
    players: *two
    start: *ann
    given: {<<: *hands, table: {deck: [blue_1]}}
    choices: [ann: play hidden, bob: play hidden, ann: play hidden#3]
    expect: {phase: end, score: {ann: 3, bob: 3}}
