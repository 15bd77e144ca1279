# Every family of ability. The numbers in the titles are those of the rules in docs/finspan.md.
game: finspan
tests:
  # Plain benefits

  a draw takes the top card, into a hand of any size (F3, F35):
    players: [ann, bob]
    start: {phase: week}
    given:
      table: {deck: [capelin, turbot, opah, milkfish, lumpfish]}
      ann:
        hand: [striped_red_mullet, garfish, haddock, sand_goby, boarfish, john_dory, razorfish]
    choices:
      - ann: play striped_red_mullet                                # 4 draw
      - ann: blue_1
      - ann: blue_5
      - ann: draw
      - ann: draw
      - ann: draw
      - ann: draw
    expect:
      turn: bob
      state: {table: {deck: [capelin]}, ann: {hand: 10}}

  a recover takes any of the player's own discards, and draws only if there is none (F36):
    players: [ann, bob]
    start: {phase: week}
    given:
      table: {deck: [milkfish]}
      ann: {hand: [longnose_lancetfish], discard: [capelin, opah]}  # 3 recover
      bob: {discard: [turbot]}
    choices:
      - ann: play longnose_lancetfish
      - ann: blue_1
      - ann: blue_5
      - {ann: recover capelin, offered: [recover capelin, recover opah, decline]}
      - {ann: recover opah, offered: [recover opah, decline]}
      - {ann: recover, offered: [recover, decline]}
    expect:
      state: {ann: {hand: [capelin, opah, milkfish], discard: []}, bob: {discard: [turbot]}}

  an egg goes on any fish that has none, a forage fish too (F8, F37, F48):
    players: [ann, bob]
    start: {phase: week}
    given: {ann: {green_6: {pile: [tripodfish]}}}
    choices:
      - ann: dive purple
      - {ann: egg purple_4, offered: [egg purple_4, egg green_6, decline]}
      - {ann: egg green_6, offered: [egg green_6, decline]}
    expect:
      state: {ann: {eggs: 4}, bob: {eggs: 2}}

  an egg hatches where it lies (F38):
    players: [ann, bob]
    start: {phase: week}
    choices:
      - ann: dive green
      - {ann: hatch blue_5, offered: [hatch green_2, hatch blue_5, decline]}
    expect:
      state: {ann: {blue_5: {egg: false, young: 1}}}

  a new young goes in any of the 18 slots (F5, F39, F48):
    players: [ann, bob]
    start: {phase: game_end}
    given: {ann: {blue_1: {pile: [lumpfish]}, purple_3: {young: 0}}}    # young + move
    choices:
      - ann: young green_6
        offered:
          [young blue_1, young blue_2, young blue_3, young blue_4, young blue_5, young blue_6,
           young purple_1, young purple_2, young purple_3, young purple_4, young purple_5,
           young purple_6, young green_1, young green_2, young green_3, young green_4,
           young green_5, young green_6, decline]
    expect:
      state: {ann: {green_6: {pile: [], young: 1}}}

  a move is of one young or one school, and never of an egg (F40, F48):
    players: [ann, bob]
    start: {phase: week}
    given: {ann: {blue_1: {young: 2, school: true}}}
    choices:
      - ann: dive green
      - ann: decline
      - ann: move young blue_1
        offered: [move young blue_1, move young purple_3, move school blue_1, decline]
      - ann: green_1
    expect:
      turn: bob
      state: {ann: {blue_1: {young: 1, school: true}, green_1: {young: 1}}}

  a card is tucked under any longer fish, whatever its cost, depth, band or ability (F41):
    players: [ann, bob]
    start: {phase: game_end}
    given:
      ann:
        blue_4: {pile: [pacific_blackdragon]}                       # 60 cm; 2 tuck
        green_1: {pile: [garfish]}                                  # 90 cm
        hand: [atlantic_mackerel, redmouth_whalefish, spot_fin_porcupinefish]   # 60, 11, 90 cm
    choices:
      - ann: tuck redmouth_whalefish
        offered: [tuck atlantic_mackerel, tuck redmouth_whalefish, decline]
      - {ann: blue_4, offered: [blue_4, green_1]}
      - ann: tuck atlantic_mackerel
    expect:
      state:
        ann:
          hand: [spot_fin_porcupinefish]
          blue_4: {pile: [redmouth_whalefish, pacific_blackdragon]}
          green_1: {pile: [atlantic_mackerel, garfish]}
      score: {ann: {fish: 7, consumed: 2}}

  a forage fish can be fed, and stays on top (F8, F41):
    players: [ann, bob]
    start: {phase: game_end}
    given: {ann: {blue_4: {pile: [pacific_blackdragon]}, hand: [pygmy_seahorse]}}     # 2 cm
    choices:
      - ann: tuck pygmy_seahorse
      - {ann: purple_4, offered: [blue_4, purple_4, blue_5]}
    expect:
      state: {ann: {purple_4: {pile: [pygmy_seahorse, bristlemouth]}}}

  a game-end ability waits for the end (F18):
    players: [ann, bob]
    start: {phase: week}
    given: {ann: {hand: [striped_fangblenny]}}
    choices:
      - ann: play striped_fangblenny
      - ann: blue_1
    expect:
      turn: bob
      state: {ann: {eggs: 0}}

  # Several benefits in a row

  benefits come once each, in any order, so a new egg can hatch (F45):
    players: [ann, bob]
    start: {phase: week}
    given: {ann: {hand: [palette_surgeonfish], green_2: {egg: false}, blue_5: {egg: false}}}
    choices:
      - ann: play palette_surgeonfish                               # draw + egg + hatch + move
      - ann: blue_1
      - ann: egg blue_1
        offered: [draw, egg blue_1, egg green_2, egg purple_4, egg blue_5, decline]
      - {ann: hatch blue_1, offered: [draw, hatch blue_1, decline]}
      - {ann: move young blue_1, offered: [draw, move young blue_1, decline]}
      - ann: blue_6
      - {ann: decline, offered: [draw, decline]}
    expect:
      turn: bob
      state: {ann: {hand: [], eggs: 0, blue_6: {young: 1}}}

  one token can be moved twice (F45):
    players: [ann, bob]
    start: {phase: week}
    given: {ann: {blue_1: {pile: [peacock_flounder]}}}              # 2 move
    choices:
      - ann: dive blue
      - ann: decline
      - ann: move young purple_3
      - ann: purple_6
      - ann: move young purple_6
      - ann: green_6
    expect:
      offered: [draw, decline]
      state: {ann: {young: 1, green_6: {young: 1}}}

  # For all players

  a passed fish serves its owner, then the others clockwise, and the dive goes on (F18, F46):
    players: [ann, bob, cy, di]
    start: {phase: week, turn: cy}
    given:
      cy: {divers: 1, blue_1: {pile: [garfish]}}
      di: {divers: 1}
    choices:
      - cy: dive blue
      - cy: decline
      - cy: draw
      - di: draw
      - ann: decline
      - bob: draw
      - cy: draw
      - cy: decline
    expect:
      turn: di
      state: {cy: {hand: 2}, di: {hand: 1}, ann: {hand: 0}, bob: {hand: 1}}

  each player finishes the whole ability on their own mat before the next starts (F46):
    players: [ann, bob]
    start: {phase: week}
    given: {ann: {hand: [bull_shark, opah, turbot]}}                # hatch + move
    choices:
      - ann: play bull_shark
      - ann: blue_1
      - ann: decline
      - bob: move young purple_3
      - bob: blue_3
      - bob: hatch green_2
    expect:
      turn: bob
      state: {ann: {eggs: 2, young: 1}, bob: {eggs: 1, blue_3: {young: 1}, green_2: {young: 1}}}

  # Eggs on every fish of a kind

  eggs on every blue fish are taken or left as one, and the fish itself counts (F42, F44):
    players: [ann, bob]
    start: {phase: game_end}
    given:
      ann:
        <<: &aquarium
          blue_1: {pile: [great_barracuda]}                         # 170 cm, a predator
          blue_5: {egg: false}
          purple_1: {pile: [flying_gurnard]}                        # 50 cm
          purple_5: {pile: [black_cardinalfish]}                    # 48 cm
          green_1: {pile: [southern_stingray]}                      # 150 cm
          green_2: {egg: false}
          green_3: {pile: [atlantic_cod]}                           # 140 cm, a predator
          green_6: {pile: [pacific_sleeper_shark]}                  # 440 cm, twice a predator
        blue_2: {pile: [striped_fangblenny]}
    choices:
      - {ann: eggs_on, offered: [eggs_on, decline]}
    expect:
      state: {ann: {eggs: 3, blue_1: &egg {egg: true}, blue_2: *egg, blue_5: *egg}}

  eggs on every fish in the purple site, whatever its band (F42, F44):
    players: [ann, bob]
    start: {phase: game_end}
    given: {ann: {<<: *aquarium, blue_2: {pile: [picasso_triggerfish]}}}
    choices: [ann: eggs_on]
    expect:
      state: {ann: {eggs: 3, purple_1: *egg, purple_4: *egg, purple_5: *egg}}

  eggs on every fish in the green site (F42, F44):
    players: [ann, bob]
    start: {phase: game_end}
    given: {ann: {<<: *aquarium, blue_2: {pile: [spotted_wobbegong]}}}
    choices: [ann: eggs_on]
    expect:
      state: {ann: {eggs: 4, green_1: *egg, green_2: *egg, green_3: *egg, green_6: *egg}}

  eggs on every fish in the estuary (F6, F42, F44):
    players: [ann, bob]
    start: {phase: game_end}
    given: {ann: {<<: *aquarium, blue_2: {pile: [emperor_angelfish]}}}
    choices: [ann: eggs_on]
    expect:
      state: {ann: {eggs: 3, blue_1: *egg, purple_1: *egg, green_1: *egg}}

  eggs on every fish in the bottom row (F6, F42, F44):
    players: [ann, bob]
    start: {phase: game_end}
    given: {ann: {<<: *aquarium, blue_2: {pile: [striped_eel_catfish]}}}
    choices: [ann: eggs_on]
    expect:
      state: {ann: {eggs: 1, green_6: *egg}}

  eggs on every small fish, forage fish too (F8, F16, F42, F44):
    players: [ann, bob]
    start: {phase: game_end}
    given: {ann: {<<: *aquarium, blue_2: {pile: [bluespotted_ribbontail_ray]}}}
    choices: [ann: eggs_on]
    expect:
      state: {ann: {eggs: 4, green_2: *egg, purple_4: *egg, blue_5: *egg, purple_5: *egg}}

  eggs on every medium fish (F16, F42, F44):
    players: [ann, bob]
    start: {phase: game_end}
    given: {ann: {<<: *aquarium, blue_4: {pile: [common_fangtooth]}}}
    choices: [ann: eggs_on]
    expect:
      state: {ann: {eggs: 2, purple_1: *egg, green_3: *egg}}

  eggs on every large fish (F16, F42, F44):
    players: [ann, bob]
    start: {phase: game_end}
    given: {ann: {<<: *aquarium, blue_2: {pile: [longhorn_cowfish]}}}
    choices: [ann: eggs_on]
    expect:
      state: {ann: {eggs: 3, blue_1: *egg, green_1: *egg, green_6: *egg}}

  eggs on every predator, with one tag or two (F17, F42, F44):
    players: [ann, bob]
    start: {phase: game_end}
    given: {ann: {<<: *aquarium, blue_4: {pile: [blue_antimora]}}}
    choices: [ann: eggs_on]
    expect:
      state: {ann: {eggs: 3, blue_1: *egg, green_3: *egg, green_6: *egg}}

  eggs on every such fish when one is played, but no second egg on any (F42, F48):
    players: [ann, bob]
    start: {phase: week}
    given: {ann: {hand: [bighead_searsid, opah, turbot]}}           # blue
    choices:
      - ann: play bighead_searsid
      - ann: blue_4
      - ann: eggs_on
    expect:
      state: {ann: {eggs: 3, blue_4: *egg, blue_5: *egg}}

  # Playing another fish

  a second fish is paid for in full and spends no diver (F43):
    players: [ann, bob]
    start: {phase: week}
    given: {ann: {hand: [blackbelly_rosefish, patagonian_toothfish, basking_shark, boarfish]}}
    choices:
      - ann: play blackbelly_rosefish                               # a young; into purple
      - ann: blue_1
      - ann: play_into patagonian_toothfish                         # a card and an egg; into purple
      - ann: purple_6
      - ann: basking_shark
      - ann: green_2                                                # the boarfish costs two eggs
    expect:
      turn: bob
      state: {ann: {divers: 5, hand: [boarfish], discard: [basking_shark], eggs: 1, young: 0}}

  a chain of three fish, the last covering the one that granted it (F26, F43):
    players: [ann, bob]
    start: {phase: week}
    given:
      ann:
        hand: [mandarinfish, red_lionfish, john_dory, basking_shark]
        purple_4: {egg: true}
    choices:
      - ann: play mandarinfish                                      # into green
      - ann: blue_2
      - ann: blue_5
      - ann: purple_4
      - ann: play_into red_lionfish                                 # into the estuary
      - {ann: green_1, offered: [green_1, green_2, green_3]}
      - ann: basking_shark
      - ann: play_into john_dory                                    # it must consume
    expect:
      turn: bob
      state: {ann: {divers: 5, hand: [], green_1: {pile: [red_lionfish, john_dory]}}}

  a play into the blue site (F43, F44):
    players: [ann, bob]
    start: {phase: game_end}
    given:
      ann:
        hand: &rover [cookiecutter_shark, basking_shark, great_hammerhead]    # it lives anywhere
        green_3: {pile: [long_snouted_seahorse]}
    choices:
      - {ann: play_into cookiecutter_shark, offered: [play_into cookiecutter_shark, decline]}
    expect:
      offered: [blue_1, blue_2, blue_3, blue_4, blue_5, blue_6]

  a play into the purple site (F43, F44):
    players: [ann, bob]
    start: {phase: game_end}
    given: {ann: {hand: *rover, green_4: {pile: [crested_bigscale]}}}
    choices: [ann: play_into cookiecutter_shark]
    expect:
      offered: [purple_1, purple_2, purple_3, purple_4, purple_5, purple_6]

  a play into the green site (F43, F44):
    players: [ann, bob]
    start: {phase: game_end}
    given: {ann: {hand: *rover, blue_4: {pile: [glacier_lanternfish]}}}
    choices: [ann: play_into cookiecutter_shark]
    expect:
      offered: [green_1, green_2, green_3, green_4, green_5, green_6]

  a play into the estuary (F43, F44):
    players: [ann, bob]
    start: {phase: game_end}
    given: {ann: {hand: *rover, blue_4: {pile: [atlantic_wolffish]}}}
    choices: [ann: play_into cookiecutter_shark]
    expect:
      offered: [blue_1, purple_1, green_1]

  a play into the bottom row (F43, F44):
    players: [ann, bob]
    start: {phase: game_end}
    given: {ann: {hand: *rover, blue_4: {pile: [roundnose_grenadier]}}}
    choices: [ann: play_into cookiecutter_shark]
    expect:
      offered: [blue_6, purple_6, green_6]

  a play into the sunlight (F43, F44):
    players: [ann, bob]
    start: {phase: game_end}
    given: {ann: {hand: *rover, blue_1: {pile: [foxface_rabbitfish]}}}
    choices: [ann: play_into cookiecutter_shark]
    expect:
      offered: [blue_1, blue_2, blue_3, purple_1, purple_2, purple_3, green_1, green_2, green_3]

  an extra play keeps to the fish's own depths (F23, F43):
    players: [ann, bob]
    start: {phase: game_end}
    given: {ann: {hand: [european_sprat], blue_4: {pile: [roundnose_grenadier]}}}
    expect:
      phase: end
      state: {ann: {hand: [european_sprat]}}
