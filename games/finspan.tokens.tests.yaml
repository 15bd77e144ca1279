# Schools, moves and the deck. The numbers in the titles are those of the rules in docs/finspan.md.
game: finspan
tests:
  a third young forms a school at once, in the middle of an ability (F3, F49, F50):
    players: [ann, bob]
    start: {phase: week}
    given: {ann: {hand: [flathead_grey_mullet], purple_3: {young: 2}}}      # 3 young
    choices:
      - ann: play flathead_grey_mullet
      - ann: blue_1
      - ann: blue_5
      - ann: young purple_3
    expect:
      turn: ann
      state: {ann: {purple_3: {young: 0, school: true}}}

  a school forms in another player's turn too (F46, F49):
    players: [ann, bob]
    start: {phase: week}
    given:
      ann: {blue_1: {pile: [milkfish]}}                             # all players hatch
      bob: {green_2: {young: 2}}
    choices:
      - ann: dive blue
      - ann: decline
      - ann: decline
      - bob: hatch green_2
    expect:
      turn: ann
      state: {bob: {green_2: {egg: false, young: 0, school: true}}}

  young pile up beside a school and an egg (F3, F48, F50):
    players: [ann, bob]
    start: {phase: week}
    given: {ann: {hand: [flathead_grey_mullet], green_2: {young: 4, school: true}}}
    choices:
      - ann: play flathead_grey_mullet
      - ann: blue_1
      - ann: blue_5
      - ann: young green_2
      - ann: young green_2
      - ann: young green_2
    expect:
      state: {ann: {green_2: {egg: true, young: 7, school: true}, schools: 1}}

  a young swims any distance along its row or column, past fish and eggs (F51):
    players: [ann, bob]
    start: {phase: week}
    given: {ann: {purple_3: {young: 0}, blue_2: {young: 1}, purple_2: {pile: [opah], egg: true}}}
    choices:
      - ann: dive green
      - ann: decline
      - ann: move young blue_2
    expect:
      offered: [blue_1, blue_3, blue_4, blue_5, blue_6, purple_2, green_2]

  a young passes one young or a school, but stops at a pair (F52):
    players: [ann, bob]
    start: {phase: week}
    given:
      ann:
        purple_1: {young: 1}
        purple_2: {young: 2, school: true}
        purple_5: {young: 2}
    choices:
      - ann: dive green
      - ann: decline
      - ann: move young purple_1
      - {ann: purple_5, offered: [blue_1, green_1, purple_2, purple_3, purple_4, purple_5]}
    expect:
      state: {ann: {purple_5: {young: 0, school: true}, purple_1: {young: 0}}}

  a school crosses young and takes none along, but another school bars its way (F53):
    players: [ann, bob]
    start: {phase: week}
    given:
      ann:
        blue_1: {young: 1, school: true}
        blue_2: {young: 2}
        blue_3: {young: 2}
        blue_5: {school: true}
        purple_1: {school: true}
    choices:
      - ann: dive green
      - ann: decline
      - ann: move school blue_1
      - {ann: blue_3, offered: [blue_2, blue_3, blue_4]}
    expect:
      state:
        ann:
          blue_1: {young: 1, school: false}
          blue_2: {young: 2, school: false}
          blue_3: {young: 2, school: true}

  young that a school leaves behind form one new school (F50, F54):
    players: [ann, bob]
    start: {phase: week}
    given: {ann: {blue_1: {young: 7, school: true}}}
    choices:
      - ann: dive green
      - ann: decline
      - ann: move school blue_1
      - ann: blue_2
    expect:
      state: {ann: {blue_1: {young: 4, school: true}, blue_2: {young: 0, school: true}}}

  so do young whose school is spent (F21, F54):
    players: [ann, bob]
    start: {phase: week}
    given: {ann: {hand: [basking_shark], purple_3: {young: 3, school: true}}}
    choices:
      - ann: play basking_shark
      - ann: blue_1
    expect:
      state: {ann: {purple_3: {young: 0, school: true}}}

  the last card of the deck is drawn with no shuffle (F56):
    players: [ann, bob]
    start: {phase: week}
    given: {table: {deck: [opah]}, bob: {discard: [turbot]}}
    choices:
      - ann: dive blue
      - ann: draw
    expect:
      state: {table: {deck: []}, ann: {hand: [opah]}, bob: {discard: [turbot]}}

  a recover with no discards and no deck draws from the others' discards (F36, F56):
    players: [ann, bob, cy]
    start: {phase: week}
    given: {table: {deck: []}, bob: {discard: [turbot]}, cy: {discard: [opah, garfish]}}
    choices:
      - ann: dive blue
      - ann: decline
      - ann: recover
      - chance: garfish
    expect:
      state:
        table: {deck: [opah, turbot]}
        ann: {hand: [garfish]}
        bob: {discard: []}
        cy: {discard: []}

  with no deck and no discards, a draw is lost (F34, F56):
    players: [ann, bob]
    start: {phase: week}
    given: {table: {deck: []}}
    choices:
      - ann: dive blue
    expect:
      turn: bob
      state: {ann: {hand: []}}
