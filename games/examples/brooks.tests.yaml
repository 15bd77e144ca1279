game: brooks.yaml
tests:                                              # the first tile flows out west, north and east
  the table grows by a tile, and water must meet water:
    choices:
      - chance: reach
      - {p0: plot_1_0, offered: [plot_1_0, plot_0_1, plot_m1_0, plot_0_m1]}
      - chance: reach
    expect:
      state: {table: {plot_1_0: {tile: reach, turns: 0}}, p0: {points: 2}}
      offered: [plot_2_0, plot_1_1, plot_1_m1, plot_0_1, plot_m1_0, plot_0_m1]

  a tile is turned clockwise:
    choices:
      - chance: bend
      - p0: plot_0_1
      - {p0: 1, offered: [1, 2]}                    # east and south, or south and west
    expect: {state: {table: {plot_0_1: {turns: 1}}, p0: {points: 2}}}

  grass beside grass starts a new stream:
    choices:
      - chance: spring
      - p0: plot_0_m1
      - {p0: 1, offered: [0, 1, 2]}
    expect: {score: {p0: 1}}

  a stream with no open end scores double:
    choices:
      - chance: spring
      - p0: plot_1_0
      - chance: spring
      - p1: plot_m1_0
      - chance: spring
      - p0: plot_0_1
    expect: {score: {p0: 10, p1: 3}}
