# Achievements and the end of the game. The numbers in the titles are those of the rules in
# docs/finspan.md.
game: finspan
tests:
  # The end of a week

  a week ends with the last diver, and the next player opens the next (F13, F57, F59, F60):
    players: [ann, bob, cy]
    start: {phase: week, turn: cy}
    given:
      table: {tiles: [eggs_and_young, full_rows, schools]}
      ann: {hand: [opah], discard: [turbot], dived: [blue, green], blue_1: {school: true}}
      bob: {blue_1: {young: 2}}
      cy: {divers: 1}
    choices:
      - cy: dive purple
      - cy: egg purple_4
    expect:
      turn: bob
      state:
        table: {week: 2, start_player: bob}
        ann: {achieved: 3, divers: 6, dived: [], hand: [opah], discard: [turbot], schools: 1}
        bob: {achieved: 5, young: 3}
        cy: {achieved: 4, divers: 6, dived: [], eggs: 3}

  week 2 pays 2 for each full row, forage fish counted (F8, F60):
    players: [ann, bob]
    start: {phase: week_end}
    given:
      table: {week: 2, tiles: [eggs_and_young, full_rows, schools]}
      ann: {achieved: 5, blue_2: {pile: [opah]}, purple_2: {pile: [turbot]}}
      bob: {blue_3: {pile: [garfish]}, green_3: {pile: [milkfish]}}     # a young fills no gap
    expect:
      state: {table: {week: 3}, ann: {achieved: 7}, bob: {achieved: 0}}

  week 4 has no achievement (F13, F58):
    players: [ann, bob]
    start: {phase: week, turn: bob}
    given:
      table: {week: 4, tiles: [eggs_and_young, full_rows, schools]}
      bob: {divers: 1, purple_4: {egg: true}, blue_1: {school: true}}
    choices:
      - bob: dive purple
    expect:
      phase: end
      score: {ann: {achievements: 0}, bob: {achievements: 0}}

  # Side B

  side B lays out a tile from each week's own pool (F12, F61):
    players: [ann, bob]
    options: {side: B}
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
      - chance: ann
      - chance: with_tokens
      - chance: predator_tags
      - chance: egg_sets
    expect:
      state: {table: {tiles: [with_tokens, predator_tags, egg_sets]}}

  side B pays 2 for each small fish, and 3 to each leader (F8, F62, F63):
    players: [ann, bob]
    start: {phase: week_end}
    options: {side: B}
    given:
      table: {week: 1, tiles: [small_fish]}
      ann: &reef
        blue_1: {pile: [european_sprat], young: 2}                  # 16 cm, if activated
        blue_2: {pile: [capelin, bull_shark], egg: true}            # 350 cm, twice a predator
        blue_3: {pile: [garfish], school: true}                     # 90 cm, if activated
        green_2: {pile: [goby, boarfish, john_dory]}                # 90 cm, likewise, a predator
        green_6: {school: true}
    expect:
      state: {ann: {achieved: 9}, bob: {achieved: 9}}

  side B pays 1 for each fish with a token (F62, F63):
    players: [ann, bob]
    start: {phase: week_end}
    options: {side: B}
    given: {table: {week: 1, tiles: [with_tokens]}, ann: *reef}
    expect:
      state: {ann: {achieved: 8}, bob: {achieved: 2}}

  side B pays 2 for each fish that divers activate (F63):
    players: [ann, bob]
    start: {phase: week_end}
    options: {side: B}
    given: {table: {week: 1, tiles: [active_fish]}, ann: *reef}
    expect:
      state: {ann: {achieved: 9}, bob: {achieved: 0}}

  side B pays 2 for each medium fish (F63):
    players: [ann, bob]
    start: {phase: week_end}
    options: {side: B}
    given: {table: {week: 2, tiles: [medium_fish]}, ann: *reef}
    expect:
      state: {ann: {achieved: 7}}

  side B pays 2 for each predator tag (F17, F63):
    players: [ann, bob]
    start: {phase: week_end}
    options: {side: B}
    given: {table: {week: 2, tiles: [predator_tags]}, ann: *reef}
    expect:
      state: {ann: {achieved: 9}}

  side B pays 2 for each consumed fish (F63):
    players: [ann, bob]
    start: {phase: week_end}
    options: {side: B}
    given: {table: {week: 2, tiles: [consumed_fish]}, ann: *reef}
    expect:
      state: {ann: {achieved: 9}}

  side B pays 2 for each large fish (F63):
    players: [ann, bob]
    start: {phase: week_end}
    options: {side: B}
    given: {table: {week: 3, tiles: [large_fish]}, ann: *reef}
    expect:
      state: {ann: {achieved: 5}}

  side B pays 3 for each school (F63):
    players: [ann, bob]
    start: {phase: week_end}
    options: {side: B}
    given: {table: {week: 3, tiles: [many_schools]}, ann: *reef}
    expect:
      state: {ann: {achieved: 9}}

  side B pays 2 for each whole set of three eggs (F63):
    players: [ann, bob]
    start: {phase: week_end}
    options: {side: B}
    given: {table: {week: 3, tiles: [egg_sets]}, ann: *reef}
    expect:
      state: {ann: {achieved: 5}, bob: {achieved: 0}}

  on side B, players who all score nothing all lead (F62):
    players: [ann, bob]
    start: {phase: week_end}
    options: {side: B}
    given: {table: {week: 3, tiles: [many_schools]}, bob: {achieved: 10}}
    expect:
      state: {ann: {achieved: 3}, bob: {achieved: 13}}

  # Game-end abilities

  game-end abilities are used once each, in the order that their owner likes (F18, F64):
    players: [ann, bob]
    start: {phase: game_end}
    given:
      ann:
        blue_1: {pile: [giant_grouper]}                             # 3 hatch + move
        green_1: {pile: [emperor_angelfish]}                        # eggs on the estuary
    choices:
      - {ann: green_1, offered: [blue_1, green_1]}
      - ann: eggs_on
      - ann: hatch blue_1
      - ann: hatch green_1
      - ann: decline
    expect:
      phase: end
      state: {ann: {eggs: 2, young: 3}}

  players finish one by one, clockwise from the last week's first player (F65):
    players: [ann, bob, cy]
    start: {phase: game_end}
    given:
      table: {start_player: bob}
      ann: {blue_1: {pile: [emperor_angelfish]}}
      bob: {blue_1: {pile: [striped_fangblenny]}}
      cy: {blue_1: {pile: [picasso_triggerfish]}}
    choices: [bob: eggs_on, cy: decline, ann: eggs_on]
    expect:
      phase: end
      state: {ann: {eggs: 3}, bob: {eggs: 3}, cy: {eggs: 2}}

  a fish played at the end reaches players who have finished (F65):
    players: [ann, bob]
    start: {phase: game_end}
    given:
      bob: {hand: [great_hammerhead], blue_1: {pile: [foxface_rabbitfish], young: 1}}
      ann: {green_6: {pile: [tripodfish]}}
    choices:
      - bob: play_into great_hammerhead                             # all lay in the bottom row
      - bob: green_1
      - bob: blue_1
      - ann: eggs_on
    expect:
      phase: end
      state: {ann: {green_6: {egg: true}}}

  a last fish brings its game-end ability, and the fish that it covers loses its own (F64, F65):
    players: [ann, bob]
    start: {phase: game_end}
    given:
      ann:
        hand: [bluespotted_ribbontail_ray]                          # eggs on small fish
        blue_1: {pile: [foxface_rabbitfish]}                        # a play into the sunlight
        green_1: {pile: [emperor_angelfish]}                        # eggs on the estuary
    choices:
      - ann: blue_1
      - ann: play_into bluespotted_ribbontail_ray
      - ann: green_1
      - ann: eggs_on
    expect:
      phase: end
      state: {ann: {eggs: 4, green_1: {egg: false}}}

  # Points on a condition

  3 if no token is here, whatever it has eaten (F47):
    players: [ann, bob]
    start: {phase: game_end}
    given: {ann: {purple_4: {pile: [bristlemouth, threadfin_dragonfish]}}}
    expect: {score: {ann: {bonuses: 3}}}

  3 if a school is here (F47):
    players: [ann, bob]
    start: {phase: game_end}
    given: {ann: {blue_4: {pile: [humpback_anglerfish], school: true}}}
    expect: {score: {ann: {bonuses: 3}}}

  6 if exactly two young are here, whatever else is (F47):
    players: [ann, bob]
    start: {phase: game_end}
    given: {ann: {blue_4: {pile: [pineconefish], young: 2, egg: true, school: true}}}
    expect: {score: {ann: {bonuses: 6}}}

  10 if an egg, a young and a school are here (F47):
    players: [ann, bob]
    start: {phase: game_end}
    given: {ann: {blue_4: {pile: [stoplight_loosejaw], young: 2, egg: true, school: true}}}
    expect: {score: {ann: {bonuses: 10}}}

  5 in the bottom row (F47):
    players: [ann, bob]
    start: {phase: game_end}
    given: {ann: {blue_6: {pile: [atlantic_footballfish]}}}
    expect: {score: {ann: {bonuses: 5}}}

  3 for one fish eaten, 6 for two and 10 for three (F47):
    players: [ann, bob]
    start: {phase: game_end}
    given:
      ann:
        blue_5: {pile: [grenadier, black_scabbardfish]}
        purple_4: {pile: [bristlemouth, capelin, atlantic_torpedo]}
        green_2: {pile: [goby, razorfish, boarfish, bluespotted_cornetfish]}
    expect:
      state: {ann: {blue_5: {bonus: 3}, purple_4: {bonus: 6}, green_2: {bonus: 10}}}
      score: {ann: {bonuses: 19}}

  a condition that is just missed scores nothing (F47):
    players: [ann, bob]
    start: {phase: game_end}
    given:
      ann:
        blue_1: {pile: [pineconefish], young: 3, school: true}
        blue_4: {pile: [threadfin_dragonfish], young: 1}
        blue_6: {pile: [humpback_anglerfish], young: 2}
        purple_4: {pile: [bristlemouth, atlantic_torpedo]}
        purple_5: {pile: [atlantic_footballfish]}
        green_2: {pile: [goby, razorfish, bluespotted_cornetfish]}
        green_4: {pile: [black_scabbardfish]}
        green_5: {pile: [stoplight_loosejaw], egg: true, school: true}
    expect: {score: {ann: {bonuses: 0}}}

  an egg spoils a bare fish, and a family needs one (F47):
    players: [ann, bob]
    start: {phase: game_end}
    given:
      ann: {blue_4: {pile: [threadfin_dragonfish], egg: true}}
      bob: {blue_4: {pile: [stoplight_loosejaw], young: 1, school: true}}
    expect: {score: {ann: {bonuses: 0}, bob: {bonuses: 0}}}

  a school spoils a bare fish, and a family needs one (F47):
    players: [ann, bob]
    start: {phase: game_end}
    given:
      ann: {blue_4: {pile: [threadfin_dragonfish], school: true}}
      bob: {blue_4: {pile: [stoplight_loosejaw], young: 1, egg: true}}
    expect: {score: {ann: {bonuses: 0}, bob: {bonuses: 0}}}

  a covered fish's condition scores nothing (F27, F47):
    players: [ann, bob]
    start: {phase: game_end}
    given: {ann: {blue_6: {pile: [atlantic_footballfish, abyssal_grenadier]}}}
    expect: {score: {ann: {bonuses: 0, fish: 4, consumed: 1}}}

  # The final score

  the score adds six things, and no cards in hand or discarded (F55, F66, F67):
    players: [ann, bob]
    start: {phase: game_end}
    given:
      ann:
        achieved: 11
        blue_5: {pile: [grenadier, black_scabbardfish], school: true}
        discard: [opah]
      bob: {hand: [turbot, milkfish]}
    expect:
      score:
        ann: {achievements: 11, bonuses: 3, fish: 3, consumed: 1, eggs_and_young: 3, schools: 6}
        bob: 3
      winners: [ann]

  an option changes what a school is worth (F66):
    players: [ann, bob]
    options: {school_points: 4}
    start: {phase: game_end}
    given: {ann: {blue_1: {school: true}, blue_2: {school: true}}}
    expect: {score: {ann: {schools: 8}}}

  only the tied players compare hands (F67):
    players: [ann, bob, cy]
    start: {phase: game_end}
    given:
      ann: {achieved: 1, discard: [garfish, haddock]}
      bob: {achieved: 1, hand: [opah]}
      cy: {hand: [turbot, milkfish]}
    expect: {winners: [bob]}
