game: chess.yaml
tests:
  the quickest mate:
    choices: [white: move square_6_2, white: square_6_3, black: move square_5_7, black: square_5_5,
              white: move square_7_2, white: square_7_4, black: move square_4_8, black: square_8_4]
    expect: {phase: end, winners: [black]}

  a pawn is taken in passing:
    choices: [white: move square_5_2, white: square_5_4, black: move square_1_7, black: square_1_6,
              white: move square_5_4, black: move square_4_7, black: square_4_5,
              white: move square_5_5, white: square_4_6]
    expect: {state: {table: {square_4_5: {man: none}, square_4_6: {side: white, man: pawn}}}}

  the king does not castle through check:
    start: &set_up {phase: play, turn: white}
    given:
      table:
        square_1_1: &white_rook {side: white, man: rook}
        square_5_1: &white_king {side: white, man: king}
        square_8_1: *white_rook
        square_6_8: {side: black, man: rook}
        square_5_8: &black_king {side: black, man: king}
      white: {throne: square_5_1}
      black: &no_castling {throne: square_5_8, short_castling: false, long_castling: false}
    choices:
      - white: move square_5_1
      - {white: square_3_1, offered: [square_3_1, square_4_1, square_4_2, square_5_2]}
    expect:
      state: {table: {square_4_1: {man: rook}, square_1_1: {man: none}}, white: {short_castling: false}}

  a pawn that becomes a lone knight cannot mate:
    start: *set_up
    given:
      table: {square_5_1: *white_king, square_5_8: *black_king, square_1_7: {side: white, man: pawn}}
      white: {throne: square_5_1, short_castling: false, long_castling: false}
      black: *no_castling
    choices:
      - white: move square_1_7
      - {white: knight, offered: [knight, bishop, rook, queen]}
    expect: {phase: end, winners: [white, black]}

  stalemate is a draw:
    start: *set_up
    given:
      table: {square_5_1: *white_king, square_8_8: *black_king, square_7_1: {side: white, man: queen}}
      white: {throne: square_5_1, short_castling: false, long_castling: false}
      black: {throne: square_8_8, short_castling: false, long_castling: false}
    choices: [white: move square_7_1, white: square_7_6]
    expect: {phase: end, winners: [white, black]}

  the third repetition is a draw:
    choices: [white: move square_2_1, white: square_3_3, black: move square_2_8, black: square_3_6,
              white: move square_3_3, white: square_2_1, black: move square_3_6, black: square_2_8,
              white: move square_2_1, white: square_3_3, black: move square_2_8, black: square_3_6,
              white: move square_3_3, white: square_2_1, black: move square_3_6, black: square_2_8]
    expect: {phase: end, winners: [white, black]}
