# The mat, set-up, turns, playing a fish and diving. The numbers in the titles are those of the
# rules in docs/finspan.md. A test that starts in a phase finds the mats as printed, empty hands
# and ann as the first player.
game: finspan
tests:
  # The mat and set-up

  each mat starts with three forage fish, two eggs and a young (F5, F7, F9):
    players: [ann, bob]
    start: {phase: week}
    expect:
      state:
        ann: &printed
          green_2: {pile: [goby], length: 1, egg: true}
          purple_4: {pile: [bristlemouth], length: 3, egg: false}
          blue_5: {pile: [grenadier], length: 9, egg: true}
          purple_3: {pile: [], young: 1}
          eggs: 2
          young: 1
          schools: 0
        bob: *printed
      score: {ann: {fish: 0, consumed: 0, eggs_and_young: 3}, bob: 3}

  the six rows lie in three depths (F6):
    players: [ann, bob]
    start: {phase: week}
    expect:
      state:
        ann:
          blue_1: {depth: sunlight}
          blue_2: {depth: sunlight}
          purple_3: {depth: sunlight}
          purple_4: {depth: twilight}
          green_5: {depth: midnight}
          green_6: {depth: midnight}

  a hand is two starters and three main cards, and chance picks who begins (F11, F12, F60):
    players: [ann, bob]
    choices:
      - chance: garfish
      - chance: haddock
      - chance: sand_goby
      - chance: tompot_blenny
      - chance: opah
      - chance: turbot
      - chance: capelin
      - chance: milkfish
      - chance: lumpfish
      - chance: boarfish
      - chance: bob
    expect:
      turn: bob
      state:
        table: {deck: 119, starters: 6, week: 1, tiles: [eggs_and_young, full_rows, schools]}
        ann: {hand: [garfish, haddock, opah, turbot, capelin], discard: [], divers: 6}
        bob: {hand: [sand_goby, tompot_blenny, milkfish, lumpfish, boarfish], discard: []}

  four players are dealt five cards each (F1, F11):
    players: [ann, bob, cy, di]
    expect:
      state: {table: {deck: 113, starters: 2}, ann: {hand: 5}, di: {hand: 5}}

  five players use up the starters (F1, F11):
    players: [ann, bob, cy, di, ed]
    expect:
      state: {table: {deck: 110, starters: 0}, ann: {hand: 5}, ed: {hand: 5}}

  a starter can be paid and taken back like any card (F11):
    players: [ann, bob]
    start: {phase: week}
    given: {ann: {hand: [sand_goby, garfish]}}
    choices:
      - ann: play sand_goby
      - ann: blue_1
      - ann: recover garfish
      - ann: decline
    expect:
      state: {ann: {hand: [garfish], blue_1: {pile: [sand_goby]}}}

  # Turns

  turns go clockwise from the first player, for a diver each (F1, F13):
    players: [ann, bob, cy, di, ed]
    start: {phase: week}
    given:
      table: {start_player: di}
      di: {hand: [european_sprat]}
      ed: {hand: [garfish]}
      ann: {hand: [titan_triggerfish]}
    choices:
      - di: play european_sprat
      - di: blue_1
      - di: green_2
      - ed: play garfish
      - ed: blue_1
      - ed: green_2
      - ann: play titan_triggerfish
      - ann: blue_1
      - ann: green_2
    expect:
      turn: bob
      state: {di: {divers: 5}, ed: {divers: 5}, ann: {divers: 5}, cy: {divers: 6}}

  a turn is a play or a dive, and never a pass (F14):
    players: [ann, bob]
    start: {phase: week}
    given: {ann: {hand: [european_sprat]}}
    expect:
      offered: [play european_sprat, dive blue, dive purple, dive green]

  a dive that brings nothing still spends a diver (F14, F29, F34):
    players: [ann, bob]
    start: {phase: week, turn: ann}
    given:
      ann: {divers: 3, dived: [purple], purple_4: {egg: true}}
      bob: {divers: 3}
    choices:
      - ann: dive purple
    expect:
      turn: bob
      state: {ann: {divers: 2, eggs: 3}}

  # Playing a fish

  a fish is paid for and placed before its ability is used (F15, F18, F19):
    players: [ann, bob]
    start: {phase: week}
    given: {ann: {hand: [flathead_grey_mullet]}}
    choices:
      - ann: play flathead_grey_mullet
      - ann: blue_1
      - {ann: blue_5, offered: [green_2, blue_5]}
      - ann: young blue_1
      - ann: decline
    expect:
      turn: bob
      state:
        ann: {hand: [], eggs: 1, blue_1: {pile: [flathead_grey_mullet], young: 1}}
      score: {ann: {fish: 2}}

  a fish that cannot be paid for is not offered (F19, F20, F21):
    players: [ann, bob]
    start: {phase: week}
    given:
      ann:                                                          # 3 eggs, 2 young, a school
        hand: [blue_antimora, ribbon_eel, basking_shark]
      bob: {hand: [lumpfish, peacock_flounder, great_hammerhead]}   # 3 cards, 2 cards, 2 young
    choices:
      - {ann: dive blue, offered: [dive blue, dive purple, dive green]}
      - ann: decline
      - ann: decline
    expect:
      offered: [play peacock_flounder, dive blue, dive purple, dive green]

  a fish with nowhere to go is not offered (F19, F26):
    players: [ann, bob]
    start: {phase: week}
    given:
      ann: {hand: [muellers_pearlside], blue_4: {pile: [opah]}}     # it lives at blue_4 only
    expect:
      offered: [dive blue, dive purple, dive green]

  a card cost is paid with other cards, to the player's own discard pile (F20, F55):
    players: [ann, bob]
    start: {phase: week}
    given: {ann: {hand: [peacock_flounder, opah, turbot, capelin]}}
    choices:
      - ann: play peacock_flounder
      - ann: blue_1
      - ann: opah
      - ann: turbot
    expect:
      state: {ann: {hand: [capelin], discard: [opah, turbot]}, bob: {discard: []}}
      score: {ann: 5}

  tokens are paid from any slots, the fish's own too (F21):
    players: [ann, bob]
    start: {phase: week}
    given: {ann: {hand: [atlantic_herring], green_2: {young: 1}}}   # an egg and a young
    choices:
      - ann: play atlantic_herring
      - ann: green_2
      - {ann: green_2, offered: [green_2, blue_5]}
      - {ann: green_2, offered: [green_2, purple_3]}
    expect:
      state: {ann: {green_2: {egg: false, young: 0}, eggs: 1, young: 1}}

  two young can be paid from one slot (F21):
    players: [ann, bob]
    start: {phase: week}
    given: {ann: {hand: [ribbon_eel], blue_2: {young: 2}}}
    choices:
      - ann: play ribbon_eel
      - ann: green_1
      - ann: blue_2
      - ann: blue_2
      - ann: decline
    expect:
      state: {ann: {blue_2: {young: 0}, purple_3: {young: 1}}}

  a school pays for a school, and never for young (F21):
    players: [ann, bob]
    start: {phase: week}
    given:
      ann: {hand: [ribbon_eel, basking_shark], purple_3: {young: 0, school: true}}
    choices:
      - {ann: play basking_shark, offered: [play basking_shark, dive blue, dive purple, dive green]}
      - ann: blue_1
    expect:
      state: {ann: {schools: 0, young: 0}}
      score: {ann: {fish: 12}}

  three young do not pay for a school (F21):
    players: [ann, bob]
    start: {phase: week}
    given: {ann: {hand: [basking_shark], blue_1: {young: 2}}}
    expect:
      offered: [dive blue, dive purple, dive green]

  a consume cost needs a shorter fish, and nothing else (F8, F22):
    players: [ann, bob]
    start: {phase: week}
    given: {ann: {hand: [john_dory]}}
    choices:
      - ann: play john_dory
      - {ann: purple_4, offered: [green_2, purple_4]}
    expect:
      turn: bob
      state: {ann: {purple_4: {pile: [bristlemouth, john_dory]}, eggs: 2, young: 1}}

  a fish goes in any slot of its depths (F23, F25):
    players: [ann, bob]
    start: {phase: week}
    given: {ann: {hand: [slender_snipe_eel]}}
    choices:
      - ann: play slender_snipe_eel
    expect:
      offered: [blue_4, blue_5, blue_6, purple_4, purple_5, purple_6, green_4, green_5, green_6]

  a bottom dweller goes in row 6 only (F23):
    players: [ann, bob]
    start: {phase: week}
    given: {ann: {hand: [faceless_cusk, basking_shark]}}
    choices:
      - ann: play faceless_cusk
    expect:
      offered: [blue_6, purple_6, green_6]

  a banded fish goes in the site of its colour (F24):
    players: [ann, bob]
    start: {phase: week}
    given: {ann: {hand: [rabbit_fish, basking_shark]}}
    choices:
      - ann: play rabbit_fish
    expect:
      offered: [blue_1, blue_2, blue_3, blue_4, blue_5, blue_6]

  any fish may cover a strictly shorter one (F26):
    players: [ann, bob]
    start: {phase: week}
    given:
      ann:
        hand: [gilthead_seabream]                                   # 70 cm, green, sunlight
        green_1: {pile: [bluespine_unicornfish]}                    # 70 cm
        green_3: {pile: [ballan_wrasse]}                            # 65 cm
    choices:
      - ann: play gilthead_seabream
    expect:
      offered: [green_2, green_3]

  a covered fish scores 1, and keeps its pile and its tokens (F27, F28):
    players: [ann, bob]
    start: {phase: week}
    given:
      ann:
        hand: [john_dory]
        green_2: {pile: [goby, european_sprat], young: 2, school: true}
    choices:
      - ann: play john_dory
      - ann: green_2
    expect:
      state:
        ann:
          green_2: {pile: [goby, european_sprat, john_dory], egg: true, young: 2, school: true}
          discard: []
      score: {ann: {fish: 3, consumed: 2}}

  a covered fish has no ability (F27):
    players: [ann, bob]
    start: {phase: week, turn: ann}
    given:
      ann: {divers: 1, dived: [blue], blue_5: {pile: [grenadier, telescopefish, tripodfish]}}
      bob: {divers: 1}
    choices:
      - ann: dive blue
      - {ann: draw, offered: [draw, decline]}
    expect: {turn: bob}

  # Diving

  the blue site draws at each depth and recovers at the bottom (F10, F29, F31):
    players: [ann, bob]
    start: {phase: week}
    given:
      ann: {discard: [opah], blue_3: {pile: [turbot]}, blue_4: {pile: [capelin]}}
    choices:
      - ann: dive blue
      - {ann: draw, offered: [draw, decline]}
      - {ann: draw, offered: [draw, decline]}
      - {ann: draw, offered: [draw, decline]}
      - {ann: recover opah, offered: [recover opah, decline]}
    expect:
      turn: bob
      state: {ann: {hand: 4, discard: []}}

  the purple site lays four eggs (F10):
    players: [ann, bob]
    start: {phase: week}
    given:
      ann:
        purple_1: {pile: [turbot]}
        purple_6: {pile: [tripodfish]}
        green_2: {egg: false}
    choices:
      - ann: dive purple
      - ann: egg green_2
      - ann: egg purple_1
      - ann: egg purple_4
      - ann: egg purple_6
    expect:
      turn: bob
      state: {ann: {eggs: 5}}

  the green site hatches twice and moves twice (F10):
    players: [ann, bob]
    start: {phase: week}
    given:
      ann: {green_4: {pile: [capelin]}, green_5: {pile: [tripodfish]}}
    choices:
      - ann: dive green
      - ann: hatch green_2
      - ann: hatch blue_5
      - ann: move young blue_5
      - ann: blue_2
      - ann: move young green_2
      - ann: blue_2
    expect:
      turn: bob
      state: {ann: {eggs: 0, blue_2: {young: 2}}}

  a diver takes each depth's bonus and then its fish, from the top down (F18, F30, F32):
    players: [ann, bob]
    start: {phase: week}
    given:
      ann:
        discard: [turbot]
        blue_1: {pile: [european_sprat]}                            # hatch
        blue_2: {pile: [opah]}                                      # egg
        blue_3: {pile: [orbicular_batfish]}                         # recover
        blue_4: {pile: [pacific_barreleye]}                         # move
        blue_5: {pile: [grenadier, goblin_shark]}                   # tuck
        blue_6: {pile: [black_cardinalfish]}                        # hatch
      bob: {green_2: {egg: false}, blue_5: {egg: false}}
    choices:
      - ann: dive blue
      - {ann: decline, offered: [draw, decline]}
      - ann: hatch green_2
      - ann: egg blue_1
      - ann: recover turbot
      - {ann: decline, offered: [draw, decline]}
      - ann: move young green_2
      - ann: green_3
      - {ann: decline, offered: [draw, decline]}
      - ann: tuck turbot
      - ann: blue_2
      - ann: hatch blue_1
      - {ann: recover, offered: [recover, decline]}
    expect: {turn: bob}

  a depth gives one bonus however many fish it has, and their other abilities sleep (F31, F32):
    players: [ann, bob]
    start: {phase: week, turn: ann}
    given:
      ann:
        divers: 1
        dived: [blue]
        blue_1: {pile: [tropical_two_wing_flyingfish]}              # when played
        blue_2: {pile: [emperor_angelfish]}                         # game end
        blue_4: {young: 1, school: true}                            # tokens earn no bonus
      bob: {divers: 1}
    choices:
      - ann: dive blue
      - ann: draw
      - ann: draw
    expect:
      turn: bob
      state: {ann: {hand: 2}}

  each player has the bottom bonus once a week at each site, even if they decline it (F33, F34):
    players: [ann, bob]
    start: {phase: week}
    choices:
      - ann: dive blue
      - ann: decline
      - {ann: decline, offered: [recover, decline]}
      - bob: dive blue
      - bob: decline
      - bob: recover
      - ann: dive blue
      - {ann: draw, offered: [draw, decline]}
      - bob: dive green
      - bob: decline
      - {bob: decline, offered: [move young purple_3, decline]}
    expect:
      turn: ann
      state: {ann: {hand: 1, dived: [blue]}, bob: {hand: 1, dived: [blue, green]}}

  a bottom bonus that cannot be used is gone too (F33, F34):
    players: [ann, bob]
    start: {phase: week}
    given: {ann: {purple_4: {egg: true}}}
    choices:
      - ann: dive purple
    expect:
      turn: bob
      state: {ann: {dived: [purple]}}
