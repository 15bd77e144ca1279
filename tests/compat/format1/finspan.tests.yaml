# Fifteen worked examples, played with cards of our deck. Examples 7, 14 and 15 take their figures
# from the published rulebook. The F numbers are those of the rules in docs/finspan.md.
game: finspan.yaml
tests:
  example 1, set-up for three (F9, F11):
    players: [ann, bob, cy]
    expect:
      state: {table: {deck: 116, starters: 4}, ann: {hand: 5}, bob: {hand: 5}, cy: {hand: 5}}
      score: {ann: 3, bob: 3, cy: 3}

  example 2, a first blue dive (F31, F33, F36):
    players: [ann, bob]
    start: {phase: week}
    given: {ann: {hand: &five [garfish, haddock, opah, turbot, capelin]}}
    choices:
      - ann: dive blue
      - ann: draw
      - ann: recover
    expect:
      turn: bob
      state: {ann: {hand: 7}}

  example 2, and a second that week (F33):
    players: [ann, bob]
    start: {phase: week}
    given: {ann: {hand: *five}}
    choices:
      - ann: dive blue
      - ann: draw
      - ann: recover
      - bob: dive purple
      - bob: egg purple_4
      - ann: dive blue
      - ann: draw
    expect:
      turn: bob
      state: {ann: {hand: 8}}

  example 3, a purple dive (F31, F34, F37):
    players: [ann, bob]
    start: {phase: week}
    choices:
      - ann: dive purple
      - {ann: egg purple_4, offered: [egg purple_4, decline]}
    expect:
      turn: bob
      state: {ann: {eggs: 3, young: 1}}

  example 4, a green dive (F38, F51):
    players: [ann, bob]
    start: {phase: week}
    choices:
      - ann: dive green
      - ann: hatch green_2
      - ann: move young purple_3
      - ann: green_3
        offered: [purple_1, purple_2, purple_4, purple_5, purple_6, blue_3, green_3]
    expect:
      turn: bob
      state:
        ann: {eggs: 1, young: 2, blue_5: {egg: true}, green_2: {young: 1}, green_3: {young: 1}}

  example 5, paying and placing (F20, F21, F23, F24, F28):
    players: [ann, bob]
    start: {phase: week}
    given: {ann: {hand: [giant_oarfish, haddock, opah, turbot, capelin]}}
    choices:
      - ann: play giant_oarfish                 # purple, sunlight or twilight; a card and two eggs
      - {ann: purple_3, offered: [purple_1, purple_2, purple_3, purple_4]}
      - {ann: opah, offered: [haddock, opah, turbot, capelin]}
    expect:
      turn: bob
      state:
        ann: {hand: 3, discard: 1, eggs: 0, purple_3: {pile: [giant_oarfish], young: 1}}

  example 6, consuming the only fish in reach (F22, F26, F27, F28):
    players: [ann, bob]
    start: {phase: week}
    given: {ann: {hand: [bigeye_trevally, haddock, opah, turbot, capelin]}}
    choices:
      - ann: play bigeye_trevally               # 120 cm, sunlight; it costs only a consume
      - ann: decline
    expect:
      state: {ann: {hand: 4, green_2: {pile: [goby, bigeye_trevally], egg: true}}}
      score: {ann: {consumed: 1}}

  example 6, a fish as long cannot cover it (F26):
    players: [ann, bob]
    start: {phase: week}
    given:
      ann: {hand: [spiny_dogfish, opah], green_2: {pile: [goby, bigeye_trevally]}}
    choices:
      - ann: play spiny_dogfish                 # 120 cm, any depth
    expect:
      offered:
        [blue_1, blue_2, blue_3, blue_4, blue_5, blue_6, purple_1, purple_2, purple_3, purple_4,
         purple_5, purple_6, green_1, green_3, green_4, green_5, green_6]

  example 6, a longer one can (F26, F27):
    players: [ann, bob]
    start: {phase: week}
    given:
      ann: {hand: [bumphead_parrotfish, opah], green_2: {pile: [goby, bigeye_trevally]}}
    choices:
      - ann: play bumphead_parrotfish           # 130 cm
      - ann: green_2
      - ann: blue_5
    expect:
      score: {ann: {consumed: 2}}

  example 7, eggs on every predator for all players (F17, F42, F46):
    players: [ann, bob]
    start: {phase: week}
    given:
      ann:
        hand: [shortfin_mako]                   # 10 points; two young and a consume
        blue_1: {pile: [great_barracuda]}
        green_1: {young: 1}
      bob: {blue_1: {pile: [john_dory], egg: true}, blue_2: {pile: [red_lionfish]}}
    choices:
      - ann: play shortfin_mako
      - ann: purple_4
      - ann: green_1
      - ann: eggs_on
      - bob: eggs_on
    expect:
      state:
        ann: {young: 0, eggs: 4, purple_4: {egg: true}, blue_1: {egg: true}}
        bob: {eggs: 4, blue_2: {egg: true}}
      score: {ann: {consumed: 1}}

  example 8, the order of a dive (F30, F49):
    players: [ann, bob]
    start: {phase: week}
    given:
      ann:
        green_1: {pile: [european_sprat], egg: true}                # if activated, hatch
        green_2: {young: 1}
        green_5: {pile: [abyssal_grenadier]}                        # when played
        purple_3: {young: 0}
        blue_5: {egg: false}
    choices:
      - ann: dive green
      - {ann: hatch green_2, offered: [hatch green_1, hatch green_2, decline]}
      - ann: hatch green_1
      - ann: move young green_1
      - ann: green_2
      - {ann: move school green_2, offered: [move school green_2, decline]}
      - ann: blue_2
    expect:
      turn: bob
      state: {ann: {eggs: 0, young: 0, schools: 1, blue_2: {school: true}}}

  example 9, two young stop a third (F52):
    players: [ann, bob]
    start: {phase: week}
    given: {ann: {blue_1: {young: 1}, blue_3: {young: 2}, purple_3: {young: 0}}}
    choices:
      - ann: dive green
      - ann: decline
      - ann: move young blue_1
      - {ann: blue_3, offered: [blue_2, blue_3, purple_1, green_1]}
    expect:
      state: {ann: {schools: 1, young: 0, blue_3: {school: true}}}

  example 9, but not beside a school (F50, F52):
    players: [ann, bob]
    start: {phase: week}
    given: {ann: {blue_1: {young: 1}, blue_3: {young: 2, school: true}, purple_3: {young: 0}}}
    choices:
      - ann: dive green
      - ann: decline
      - ann: move young blue_1
      - {ann: blue_3, offered: [blue_2, blue_3, blue_4, blue_5, blue_6, purple_1, green_1]}
    expect:
      state: {ann: {schools: 1, blue_3: {school: true, young: 3}}}

  example 10, two schools and three young are worth 15 (F66):
    players: [ann, bob]
    start: {phase: week}
    given:
      ann: &two_schools
        purple_2: {school: true, young: 3}
        purple_5: {school: true}
        purple_3: {young: 0}
        green_2: {egg: false}
        blue_5: {egg: false}
    expect: {score: {ann: 15}}

  example 10, and 18 once a school moves off (F53, F54):
    players: [ann, bob]
    start: {phase: week}
    given: {ann: *two_schools}
    choices:
      - ann: dive green
      - ann: move school purple_2
      - {ann: green_2, offered: [purple_1, purple_3, purple_4, blue_2, green_2]}
    expect:
      state:
        ann: {young: 0, green_2: {school: true}, purple_2: {school: true}, purple_5: {school: true}}
      score: {ann: 18}

  example 11, three recovers with one discard (F36):
    players: [ann, bob]
    start: {phase: week}
    given:
      table:
        deck:
          [capelin, turbot, milkfish, lumpfish, boarfish, razorfish, swordfish, tripodfish,
           john_dory, sand_diver]
      ann: {hand: [longnose_lancetfish], discard: [opah]}
    choices:
      - ann: play longnose_lancetfish
      - ann: blue_1
      - ann: blue_5
      - ann: recover opah
      - ann: recover
      - ann: recover
    expect:
      turn: bob
      state: {table: {deck: 8}, ann: {hand: [opah, sand_diver, john_dory]}}

  example 11, a draw from an empty deck (F56):
    players: [ann, bob]
    start: {phase: week}
    given:
      table: {deck: []}
      ann: {discard: [opah, turbot]}
      bob: {discard: [capelin, milkfish, lumpfish]}
    choices:
      - ann: dive blue
      - ann: draw
    expect:
      state: {table: {deck: 4}, ann: {hand: 1, discard: []}, bob: {discard: []}}

  example 12, a chained play (F43):
    players: [ann, bob]
    start: {phase: week}
    given: {ann: {hand: [spiny_dogfish, copperband_butterflyfish, opah, turbot, capelin]}}
    choices:
      - ann: play spiny_dogfish                 # a card; then a play into the sunlight
      - ann: blue_1
      - ann: opah
      - ann: play_into copperband_butterflyfish # a card; green, sunlight
      - {ann: green_1, offered: [green_1, green_2, green_3]}
      - ann: turbot
    expect:
      turn: bob
      state: {ann: {hand: 1, discard: 2, divers: 5}}

  example 13, two tucks at the end earn 19 (F41, F47, F64):
    players: [ann, bob]
    start: {phase: game_end}
    given:
      ann: &hungry
        green_2: {pile: [goby, bluespotted_cornetfish], egg: false} # 140 cm; 10 for three eaten
        blue_4: {pile: [pacific_blackdragon]}                       # 60 cm; 2 tuck
        hand: [boarfish, ribbon_eel]                                # 30 and 100 cm
        blue_5: {egg: false}
        purple_3: {young: 0}
    choices:
      - ann: tuck boarfish
      - {ann: green_2, offered: [green_2, blue_4]}
      - ann: tuck ribbon_eel
    expect:
      phase: end
      score: {ann: {bonuses: 10, fish: 6, consumed: 3, eggs_and_young: 0}}

  example 13, and without them 7 (F47):
    players: [ann, bob]
    start: {phase: game_end}
    given: {ann: *hungry}
    choices: [ann: decline]
    expect: {phase: end, score: {ann: 7}}

  example 14, five eggs and two young in week 1 (F60):
    players: [ann, bob]
    start: {phase: week_end}
    given:
      table: {week: 1, tiles: &side_a [eggs_and_young, full_rows, schools]}
      ann:
        blue_1: {pile: [opah], egg: true, young: 1}
        blue_2: {pile: [turbot], egg: true}
        purple_4: {egg: true}
    expect: {score: {ann: {achievements: 7}}}

  example 14, three full rows in week 2 (F60):
    players: [ann, bob]
    start: {phase: week_end}
    given:
      table: {week: 2, tiles: *side_a}
      ann:
        blue_2: {pile: [turbot]}
        purple_2: {pile: [garfish]}
        blue_4: {pile: [opah]}
        green_4: {pile: [capelin]}
        purple_5: {pile: [tripodfish]}
        green_5: {pile: [pelican_eel]}
    expect: {score: {ann: {achievements: 6}}}

  example 14, four schools in week 3 (F60):
    players: [ann, bob]
    start: {phase: week_end}
    given:
      table: {week: 3, tiles: *side_a}
      ann: {blue_1: &school {school: true}, blue_2: *school, blue_3: *school, blue_4: *school}
    expect: {score: {ann: {achievements: 8}}}

  example 14, a tied lead on side B (F62):
    players: [ann, bob, cy]
    options: {side: B}
    start: {phase: week_end}
    given:
      table: {week: 1, tiles: [small_fish]}
      cy: {green_2: {pile: [goby, garfish]}}
    expect:
      state: {ann: {achieved: 9}, bob: {achieved: 9}, cy: {achieved: 4}}

  example 15, 79 points and 21 for achievements (F66):
    players: [ann, bob]
    start: {phase: game_end}
    given:
      ann: &hundred
        achieved: 21
        hand: [garfish, haddock, turbot]
        purple_4: {pile: [bristlemouth, threadfin_dragonfish]}      # 2, and 3 with no token
        green_2: {pile: [goby, capelin, basking_shark]}             # 12
        blue_5: {pile: [grenadier, whale_shark]}                    # 9
        blue_1: {pile: [shortfin_mako], school: true, young: 2}     # 10
        blue_2: {pile: [ribbon_eel], school: true, young: 2}        # 8
        blue_3: {pile: [opah], school: true, egg: true}             # 5
    expect:
      score:
        ann: {achievements: 21, bonuses: 3, fish: 46, consumed: 4, eggs_and_young: 8, schools: 18}

  example 15, against another 100 the larger hand wins (F67):
    players: [ann, bob]
    start: {phase: game_end}
    given: {ann: *hundred, bob: {achieved: 97, hand: [milkfish, lumpfish]}}
    expect: {score: {ann: 100, bob: 100}, winners: [ann]}

  example 15, and equal hands share the win (F67):
    players: [ann, bob]
    start: {phase: game_end}
    given: {ann: *hundred, bob: {achieved: 97, hand: [milkfish, lumpfish, boarfish]}}
    expect: {winners: [ann, bob]}
