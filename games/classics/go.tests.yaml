game: go.yaml
tests:
  a stone with no liberty is taken:
    choices: [black: place point_1_2, white: place point_1_1, black: place point_2_1]
    expect:
      state: {table: {point_1_1: {stone: none}}}
      not_offered: [place point_1_1]                # that would be suicide

  a ko can be taken back only after a move elsewhere:
    given:
      table:
        point_1_2: {stone: white}
        point_2_1: {stone: white}
        point_2_2: {stone: black}
        point_3_1: {stone: black}
    choices:
      - black: place point_1_1
      - {white: place point_9_9, not_offered: [place point_2_1]}
      - black: place point_8_8
      - white: place point_2_1
    expect: {state: {table: {point_1_1: {stone: none}, ko: point_1_1}}}

  two passes end the game, and a point that both reach is nobody's:
    options: {size: 3, komi: 1}
    given:
      table: {point_1_2: {stone: black}, point_2_1: {stone: black}, point_3_3: {stone: white}}
    choices: [black: pass, white: pass]
    expect:
      phase: end
      score: {black: 6, white: {area: 2, komi: 1}}

  a repeated board is a draw:
    options: {size: 2}
    choices:
      - black: place point_1_1
      - white: place point_2_2
      - black: place point_1_2
      - white: place point_2_1                      # takes two
      - black: place point_1_1
      - white: place point_1_2                      # takes one
      - black: place point_1_1                      # takes three, as after the first move
    expect: {phase: end, winners: [black, white]}
