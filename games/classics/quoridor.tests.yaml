game: quoridor.yaml
tests:
  a pawn jumps the other:
    given: {south: {pawn: cell_5_5, walls: 0}, north: {pawn: cell_5_6}}
    expect: {offered: [walk cell_4_5, walk cell_6_5, walk cell_5_4, walk cell_5_7]}

  with a wall behind the other, it goes to either side:
    start: {phase: play, turn: north}
    given: {south: {pawn: cell_5_5, walls: 0}, north: {pawn: cell_5_6}}
    choices: [north: across post_5_6_ne]
    expect: {offered: [walk cell_4_5, walk cell_6_5, walk cell_5_4, walk cell_4_6, walk cell_6_6]}

  walls neither overlap nor cross, but one may stand between two:
    choices:
      - south: across post_2_4_ne
      - {north: across post_4_4_ne, not_offered: [across post_3_4_ne, along post_2_4_ne]}
      - south: along post_3_4_ne
    expect: {state: {south: {walls: 8}, north: {walls: 9}}}

  no wall may shut a pawn in:
    given: {south: {pawn: cell_1_1}}
    choices: [south: across post_1_1_ne]
    expect: {not_offered: [along post_2_1_ne]}

  the far row wins:
    given: {south: {pawn: cell_1_8}}
    choices: [south: walk cell_1_9]
    expect: {phase: end, winners: [south]}
