game: hex.yaml
tests:
  black joins the rows along the short diagonal:
    options: {size: 2}
    choices: [black: place cell_2_1, white: place cell_1_1, black: place cell_1_2]
    expect: {phase: end, winners: [black]}

  cells on the long diagonal do not touch:
    options: {size: 2}
    choices: [black: place cell_1_1, white: place cell_2_1, black: place cell_2_2]
    expect: {phase: end, winners: [white]}          # who had one cell left to take

  black gains nothing by joining the columns:
    options: {size: 3}
    given: {table: {cell_1_2: {stone: black}, cell_2_2: {stone: black}}}
    choices: [black: place cell_3_2]
    expect: {phase: play, turn: white}
