# Louis XIV's rules of play. A title starts with the rules of docs/louis14.md that it tests.
#
# Play runs on to the next decision, so a spare card marks where a test stops: a jester in hand
# stops it in the influence phase, and the mission C01 at the start of the mission phase.
# A test that skips the set-up starts with 16 markers in each supply, 5 money, and the king on b1.
game: louis14
tests:
  # Set-up

  L14 L15 each player starts with 5 money and a light and a medium mission:
    players: [ann, bob, cy]
    given: {table: {incomes: [I1]}}
    choices:
      - chance: A20
      - chance: B12
      - chance: A01
      - chance: B01
      - chance: A07
      - chance: B07
    expect:
      turn: ann
      state:
        table: {piles: {light: 17, medium: 9, dark: 8}, plots: 12, coat_pile: 60}
        ann: {money: 8, missions: [A20, B12]}       # 3 of it is the first income
        bob: {money: 8, missions: [A01, B01]}
        cy: {money: 8, missions: [A07, B07]}

  L3 L16 three players put 5, 5 and 6 of their 16 markers in reserve:
    players: [ann, bob, cy]
    expect:
      state:
        ann: {supply: 11, reserve: 5}
        bob: {supply: 11, reserve: 5}
        cy: {supply: 10, reserve: 6}

  L16 two players put 5 each in reserve:
    players: [ann, bob]
    expect: {state: {ann: {supply: 11, reserve: 5}, bob: {supply: 11, reserve: 5}}}

  L17 L43 after the third round's missions the next player starts a fourth round:
    players: [ann, bob, cy]
    start: {phase: missions}
    given: {table: {round: 3, start_player: cy}}
    expect: {phase: influence, turn: ann, state: {table: {round: 4, start_player: ann}}}

  L17 the game ends after the fourth round's missions:
    players: [ann, bob, cy]
    start: {phase: missions}
    given: {table: {round: 4}}
    expect: {phase: end}

  # Income

  L10 L18 the income card pays everyone and moves the king:
    players: [ann, bob, cy]
    start: {phase: income}
    given: {table: {incomes: [I1, I6]}}
    expect:
      state:
        table: {king: b3, incomes: [I1], old_incomes: [I6]}
        ann: {money: 10}
        bob: {money: 10}
        cy: {money: 10}

  L19 income powers work in turn order:
    players: [ann, bob, cy]
    start: {phase: income}
    given: {table: {start_player: bob, coat_pile: [k1, k2, k3]}, ann: {done: [B03]}, bob: {done: [C03]}}
    expect: {state: {bob: {coats: [k3, k2]}, ann: {coats: [k1]}}}

  L20 players draw five cards at a time, in turn order:
    players: [ann, bob, cy]
    start: {phase: income}
    given:
      table:
        start_player: bob
        deck: [b8, b8, b7, b7, b6, b6, b5, b5, b4, b4, b3, b3, b2, b2, b1, b1]
    expect:
      turn: bob
      state:
        table: {deck: [b8]}
        bob: {hand: [b1, b1, b2, b2, b3]}
        cy: {hand: [b3, b4, b4, b5, b5]}
        ann: {hand: [b6, b6, b7, b7, b8]}

  L9 a card won at court comes on top of the next five:
    players: [ann, bob, cy]
    start: {phase: audience}
    given: {table: {b11: {markers: {bob: 1}}}, bob: {supply: 15}}
    expect: {phase: influence, state: {ann: {hand: 5}, bob: {hand: 6}, cy: {hand: 5}}}

  L13 an empty influence deck is made anew from the discards:
    players: [ann, bob, cy]
    start: {phase: income}
    given:
      table:
        deck: [b1, b1, b2, b2, b3, b3, b4, b4, b5, b5, b6, b6]
        discards: [jester, jester, jester, jester]
    expect:
      state:
        table: {deck: [jester], discards: 0}
        cy: {hand: [b1, b1, jester, jester, jester]}

  L13 with no deck and no discards the draw is lost:
    players: [ann, bob, cy]
    start: {phase: income}
    given: {table: {deck: [b1, b2, b3, b4, b5, b6, b7]}}
    expect: {state: {ann: {hand: 5}, bob: {hand: 2}, cy: {hand: 0}}}

  # Influence

  L21 opening powers come before any card, in turn order and then by id:
    players: [ann, bob, cy]
    start: {phase: influence}
    given:
      table: {start_player: bob}
      ann: {supply: 11, reserve: 5, done: [A05]}
      bob: {supply: 11, reserve: 5, done: [A08, A06], hand: [jester]}
    choices:
      - {bob: decline, offered: [post on b3, decline]}
      - {bob: decline, offered: [post on b1, decline]}
      - {ann: decline, offered: [post on b2, decline]}
    expect: {turn: bob, offered: [play jester]}

  L22 a turn is one card, which must be played, to place or to recall:
    players: [ann, bob, cy]
    start: {phase: influence, turn: ann}
    given: {ann: {hand: [b5, b7]}, bob: {hand: [jester]}}
    choices:
      - {ann: play b5, offered: [play b5, play b7]}
      - {ann: recall, offered: [place 1, place 2, place 3, recall]}
    expect: {turn: bob, state: {ann: {hand: [b7]}, table: {discards: [b5]}}}

  L22 players with no card are skipped, and the phase ends with the last card:
    players: [ann, bob, cy]
    start: {phase: influence, turn: ann}
    given: {ann: {hand: [b5, b7], missions: [C01]}, cy: {hand: [b2]}}
    choices:
      - ann: play b5
      - ann: recall
      - cy: play b2
      - cy: recall
      - ann: play b7
      - ann: recall
    expect: {phase: missions, state: {table: {discards: [b5, b2, b7]}}}

  L23 L24 a character places up to 3 markers on its own board, among any others:
    players: [ann, bob, cy]
    start: {phase: influence, turn: ann}
    given:
      table: {b7: {markers: {ann: 4, bob: 6}}}
      ann: {supply: 12, hand: [b7]}
      bob: {supply: 10, hand: [jester]}
    choices:
      - ann: play b7
      - ann: place 3
      - ann: decline
    expect: {turn: bob, state: {ann: {supply: 9}, table: {b7: {markers: {ann: 7, bob: 6}}}}}

  L23 a jester places up to 2 markers on any board:
    players: [ann, bob, cy]
    start: {phase: influence, turn: ann}
    given: {ann: {hand: [jester]}, bob: {hand: [jester]}}
    choices:
      - ann: play jester
      - {ann: place 2, offered: [place 1, place 2, recall]}
      - {ann: b12, offered: [b1, b2, b3, b4, b5, b6, b7, b8, b9, b10, b11, b12]}
      - ann: decline
    expect: {turn: bob, state: {ann: {supply: 14}, table: {b12: {markers: {ann: 2}}}}}

  L24 no more markers are placed than the supply holds:
    players: [ann, bob, cy]
    start: {phase: influence, turn: ann}
    given: {ann: {supply: 2, reserve: 14, hand: [b7]}}
    choices:
      - ann: play b7
    expect: {offered: [place 1, place 2, recall]}

  L24 L26 with an empty supply a card can only recall:
    players: [ann, bob, cy]
    start: {phase: influence, turn: ann}
    given: {ann: {supply: 0, reserve: 16, hand: [b7]}, bob: {hand: [jester]}}
    choices:
      - ann: play b7
    expect: {turn: bob, state: {ann: {supply: 3, reserve: 13}}}

  L5 L25 markers spread to a linked board, and leave at least one behind:
    players: [ann, bob, cy]
    start: {phase: influence, turn: ann}
    given: {ann: {hand: [b1]}, bob: {hand: [jester]}}
    choices:
      - ann: play b1
      - ann: place 3
      - ann: spread to b7
        offered: [spread to b2, spread to b4, spread to b6, spread to b7, decline]
      - {ann: 1, offered: [1, 2]}
    expect: {turn: bob, state: {table: {b1: {markers: {ann: 2}}, b7: {markers: {ann: 1}}}}}

  L25 markers that were there before neither move nor count as left behind:
    players: [ann, bob, cy]
    start: {phase: influence, turn: ann}
    given: {table: {b1: {markers: {ann: 5}}}, ann: {supply: 11, hand: [b1]}, bob: {hand: [jester]}}
    choices:
      - ann: play b1
      - ann: place 1
    expect: {turn: bob, state: {table: {b1: {markers: {ann: 6}}}}}

  L26 recalling is allowed when it moves nothing:
    players: [ann, bob, cy]
    start: {phase: influence, turn: ann}
    given: {ann: {hand: [b1]}, bob: {hand: [jester]}}
    choices:
      - ann: play b1
      - ann: recall
    expect: {turn: bob, state: {ann: {supply: 16, reserve: 0, hand: 0}}}

  L26 a jester recalls 2:
    players: [ann, bob, cy]
    start: {phase: influence, turn: ann}
    given: {ann: {supply: 11, reserve: 5, hand: [jester]}, bob: {hand: [jester]}}
    choices:
      - ann: play jester
      - ann: recall
    expect: {turn: bob, state: {ann: {supply: 13, reserve: 3}}}

  L57 with discard_last_card, a player left with one card discards it:
    players: [ann, bob, cy]
    options: {discard_last_card: true}
    start: {phase: influence, turn: ann}
    given: {ann: {supply: 9, reserve: 7, hand: [b5, b7]}, bob: {hand: [b1, b2]}}
    choices:
      - ann: play b5
      - ann: recall
    expect: {turn: bob, state: {ann: {hand: 0, supply: 12}, table: {discards: [b5, b7]}}}

  # Scoring

  L27 L34 boards are scored from 1 to 12, and money won can be spent on a later one:
    players: [ann, bob, cy]
    start: {phase: audience}
    given:
      table: {b6: {markers: {ann: 1, bob: 2}}, b7: {markers: {ann: 2}}, b9: {markers: {ann: 1, bob: 2}}}
      ann: {money: 0, supply: 12, missions: [C01]}
      bob: {supply: 12}
    choices:
      - ann: buy
    expect: {phase: missions, state: {ann: {money: 0, coats: 0, chips: {crown: 1}}}}

  L27 markers cleared from one board can serve an intrigue on a later one:
    players: [ann, bob, cy]
    start: {phase: audience}
    given:
      table: {b2: {flipped: true, markers: {ann: 2, bob: 3}}}
      ann: {supply: 0, reserve: 14, intrigues: [b3], missions: [C01]}
      bob: {supply: 13}
    choices:
      - ann: decline
      - ann: decline
      - ann: intrigue b3
      - ann: 2 from the supply
    expect: {phase: missions, state: {ann: {supply: 0, reserve: 16, chips: {ring: 1}}}}

  L28 an intrigue needs no marker on the board, and may use a supply of only one:
    players: [ann, bob, cy]
    start: {phase: audience}
    given:
      table: {king: b2, b1: {flipped: true, markers: {bob: 1}}}
      ann: {supply: 1, reserve: 15, intrigues: [b1], missions: [C01]}
      bob: {supply: 15}
    choices:
      - {ann: intrigue b1, offered: [intrigue b1, decline]}
      - {ann: 2 from the supply, offered: [1 from the reserve, 2 from the supply]}
    expect:                                         # a tie of 1 each, so no sceptre
      phase: missions
      state: {table: {old_plots: [b1], stock: {sceptre: 6}}, ann: {supply: 1, intrigues: 0}}

  L28 an intrigue cannot take from an empty reserve:
    players: [ann, bob, cy]
    start: {phase: audience}
    given: {ann: {intrigues: [b1], missions: [C01]}}
    choices:
      - ann: intrigue b1
    expect: {phase: missions, state: {ann: {supply: 14, reserve: 2, chips: {sceptre: 1}}}}

  L28 an intrigue cannot take from an empty supply:
    players: [ann, bob, cy]
    start: {phase: audience}
    given: {ann: {supply: 0, reserve: 16, intrigues: [b1], missions: [C01]}}
    choices:
      - ann: intrigue b1
    expect: {phase: missions, state: {ann: {supply: 0, reserve: 16, chips: {sceptre: 1}}}}

  L28 L29 a holder is asked at every board, and keeps an unplayed card:
    players: [ann, bob, cy]
    start: {phase: audience}
    given: {ann: {missions: [C01]}, bob: {intrigues: [b2]}}
    choices:
      - {bob: decline, offered: [decline]}
      - {bob: decline, offered: [intrigue b2, decline]}
      - {bob: decline, offered: [decline]}
      - bob: decline
      - bob: decline
      - bob: decline
      - bob: decline
      - bob: decline
      - bob: decline
      - bob: decline
      - bob: decline
      - bob: decline
    expect: {phase: missions, state: {bob: {intrigues: [b2]}}}

  L29 the holder sees the result of the lower boards:
    players: [ann, bob, cy]
    start: {phase: audience}
    given: {table: {b1: {markers: {ann: 1}}}, ann: {supply: 15}, bob: {intrigues: [b2]}}
    choices:
      - bob: decline
    expect:
      offered: [intrigue b2, decline]
      state: {table: {being_scored: b2}, ann: {chips: {sceptre: 1}}}

  L29 a card won on board 12 waits for the next round:
    players: [ann, bob, cy]
    start: {phase: audience}
    given: {table: {plots: [b12], b12: {markers: {ann: 1}}}, ann: {supply: 15, missions: [C01]}}
    expect: {phase: missions, state: {ann: {intrigues: [b12]}}}

  L13 an empty intrigue deck is made anew from the played cards:
    players: [ann, bob, cy]
    start: {phase: audience}
    given:
      table: {plots: [], old_plots: [b4], b12: {markers: {ann: 1}}}
      ann: {supply: 15, missions: [C01]}
    expect: {state: {ann: {intrigues: [b4]}, table: {old_plots: 0}}}

  L30 L31 L36 a tie at the top leaves no leader, even above a third player:
    players: [ann, bob, cy]
    start: {phase: audience}
    given:
      table: {b11: {markers: {ann: 2, bob: 2, cy: 1}}}
      ann: {supply: 14, missions: [C01]}
      bob: {supply: 14}
      cy: {supply: 15}
    expect:
      phase: missions
      state: {table: {deck: 30, b11: {flipped: false}}, ann: {supply: 16}, bob: {supply: 16}}

  L32 L34 L35 the leader is not asked, and buyers follow in turn order:
    players: [ann, bob, cy]
    start: {phase: audience}
    given:
      table: {start_player: cy, coat_pile: [k5, k5, k3, k3, k1, k1], b6: {markers: {ann: 1, bob: 3, cy: 2}}}
      ann: {supply: 15}
      bob: {supply: 13}
      cy: {supply: 14, missions: [C01]}
    choices:
      - {cy: buy, offered: [buy, decline]}
      - ann: buy
    expect:
      phase: missions
      state:
        bob: {coats: [k1, k1], money: 5, supply: 13, reserve: 3}
        cy: {coats: [k3, k3], money: 2, supply: 16}
        ann: {coats: [k5, k5], money: 2, supply: 16}

  L34 at the king the leader comes first, then the second, then a buyer:
    players: [ann, bob, cy]
    start: {phase: audience}
    given:
      table: {stock: {sceptre: 1, crown: 2}, b1: {markers: {ann: 1, bob: 2, cy: 3}}}
      ann: {supply: 15, chips: {sceptre: 5, crown: 8}, missions: [C01]}
      bob: {supply: 14}
      cy: {supply: 13}
    choices:
      - ann: buy
    expect:
      state:
        cy: {chips: sceptre + crown}
        bob: {chips: crown}
        ann: {chips: 5 sceptre + 8 crown, coats: 1}

  L33 L35 a threshold is free for all who reach it, and costs nobody a marker:
    players: [ann, bob, cy]
    start: {phase: audience}
    given:
      table: {b7: {markers: {ann: 2, bob: 5, cy: 2}}}
      ann: {supply: 14, missions: [C01]}
      bob: {supply: 11}
      cy: {supply: 14}
    expect:
      state: {ann: {money: 9, supply: 16}, bob: {money: 9, supply: 16}, cy: {money: 9, supply: 16}}

  L6 L36 boards start red, and an empty board is not flipped:
    players: [ann, bob, cy]
    start: {phase: audience}
    given: {table: {b3: {flipped: true}}, ann: {missions: [C01]}}
    expect: {phase: missions, state: {table: {b2: {side: pay3}, b3: {side: first_place}}}}

  L57 with threshold_flips, a tie flips nothing:
    players: [ann, bob, cy]
    options: {threshold_flips: true}
    start: {phase: audience}
    given: {table: {b7: {markers: {ann: 2, bob: 2}}}, ann: {supply: 14, missions: [C01]}, bob: {supply: 14}}
    expect: {state: {table: {b7: {flipped: false}}, ann: {money: 9}, bob: {money: 9}}}

  L57 with threshold_flips, a leader short of the threshold still flips it:
    players: [ann, bob, cy]
    options: {threshold_flips: true}
    start: {phase: audience}
    given: {table: {b5: {flipped: true, markers: {ann: 1}}}, ann: {supply: 15, missions: [C01]}}
    expect: {state: {table: {b5: {flipped: false}}, ann: {chips: {crown: 0}, supply: 16}}}

  L37 a lone leader at the king gets the reward and a crown:
    players: [ann, bob, cy]
    start: {phase: audience}
    given: {table: {king: b3, b3: {markers: {ann: 1}}}, ann: {supply: 15, missions: [C01]}}
    expect: {state: {ann: {chips: ring + crown, reserve: 1}, table: {b3: {flipped: true}}}}

  L37 players tied for second at the king get nothing on a First side:
    players: [ann, bob, cy]
    start: {phase: audience}
    given:
      table: {b1: {flipped: true, markers: {ann: 3, bob: 2, cy: 2}}}
      ann: {supply: 13, missions: [C01]}
      bob: {supply: 14}
      cy: {supply: 14}
    expect: {phase: missions, state: {ann: {chips: sceptre + crown}, table: {stock: {sceptre: 5}}}}

  L37 the king gives nothing on an empty board, nor on any other:
    players: [ann, bob, cy]
    start: {phase: audience}
    given:
      table: {b2: {flipped: true, markers: {ann: 2, bob: 1}}}
      ann: {supply: 14, missions: [C01]}
      bob: {supply: 15}
    expect: {state: {table: {stock: {sceptre: 6, letter: 5, crown: 10}, b1: {flipped: false}}}}

  L57 king_rewards_ties rewards neither a tie for second nor a tie elsewhere:
    players: [ann, bob, cy]
    options: {king_rewards_ties: true}
    start: {phase: audience}
    given:
      table:
        b1: {flipped: true, markers: {ann: 3, bob: 2, cy: 2}}
        b2: {flipped: true, markers: {bob: 2, cy: 2}}
      ann: {supply: 13, missions: [C01]}
      bob: {supply: 12}
      cy: {supply: 12}
    expect: {phase: missions, state: {table: {stock: {sceptre: 5, letter: 6}}}}

  L8 markers sent to a lower board stay for the next round:
    players: [ann, bob, cy]
    start: {phase: audience}
    given: {table: {b8: {markers: {ann: 1}}}, ann: {supply: 10, reserve: 5, missions: [C01]}}
    choices:
      - ann: post on b3
        offered: [post on b1, post on b2, post on b3, post on b4, post on b5, post on b6,
                  post on b7, post on b9, post on b10, post on b11, post on b12, decline]
      - {ann: 2, offered: [1, 2]}
    expect:
      phase: missions
      state: {table: {b3: {markers: {ann: 2}}}, ann: {reserve: 4, chips: {ring: 0}}}

  L8 the reward may be left unused, and the board still costs its markers:
    players: [ann, bob, cy]
    start: {phase: audience}
    given: {table: {b8: {markers: {ann: 1}}}, ann: {supply: 10, reserve: 5, missions: [C01]}}
    choices:
      - ann: decline
    expect: {phase: missions, state: {table: {b8: {flipped: true}}, ann: {reserve: 6, at_court: 0}}}

  L11 with no crown left, a crown becomes a coat:
    players: [ann, bob, cy]
    start: {phase: audience}
    given:
      table: {stock: {crown: 0}, b5: {markers: {ann: 1}}}
      ann: {supply: 15, missions: [C01]}
      bob: {chips: {crown: 10}}
    expect: {state: {ann: {chips: {crown: 0}, coats: 1}}}

  L12 a coat due from an empty pile is blank, and worth a point:
    players: [ann, bob, cy]
    start: {phase: audience}
    given: {table: {coat_pile: [k2], b6: {markers: {bob: 1}}}, ann: {missions: [C01]}, bob: {supply: 15, money: 0}}
    expect: {state: {bob: {coats: [k2], blank_coats: 1}}, score: {bob: {coats: 2, majorities: 1}}}

  # Missions

  L38 L41 each takes a whole mission turn in turn order, and may stop while able to go on:
    players: [ann, bob, cy]
    start: {phase: missions}
    given:
      table: {start_player: cy, stock: {crown: 6}}
      cy: {chips: 4 crown, missions: [C01, C02]}
      ann: {missions: [C03]}
    choices:
      - cy: complete C01
      - cy: crown
      - cy: crown
      - {cy: decline, offered: [complete C02, decline]}
    expect: {turn: ann, state: {cy: {done: [C01], chips: crown, coats: 1}}}

  L11 L39 L53 a light mission takes its chip and any other, which go back to the stock:
    players: [ann, bob, cy]
    start: {phase: missions}
    given:
      table: {stock: {sceptre: 5, ring: 5, helmet: 5, crown: 9}}
      ann: {chips: sceptre + ring + helmet + crown, missions: [A01]}
      bob: {missions: [C01]}
    choices:
      - ann: complete A01
      - {ann: sceptre, offered: [sceptre, crown]}
      - {ann: helmet, offered: [ring, helmet, crown]}
      - ann: keep crown
    expect: {state: {ann: {done: [A01]}, table: {stock: {sceptre: 6, ring: 6, helmet: 6, crown: 9}}}}

  L39 one chip cannot pay for both icons:
    players: [ann, bob, cy]
    start: {phase: missions}
    given: {table: {stock: {crown: 9}}, ann: {chips: crown, missions: [A01, C01]}}
    expect: {turn: ann, offered: [decline]}

  L39 L53 a dark mission takes two equal chips:
    players: [ann, bob, cy]
    start: {phase: missions}
    given:
      table: {stock: {sceptre: 5, letter: 4}}
      ann: {chips: sceptre + 2 letter, missions: [C01, C02]}
    expect: {offered: [complete C02, decline]}

  L13 L40 L41 a new mission comes from any deck that is not empty, and can be completed at once:
    players: [ann, bob, cy]
    start: {phase: missions}
    given:
      table: {stock: {crown: 6}, piles: {light: [A02], dark: [C04, C03]}}
      ann: {chips: 4 crown, missions: [C01, C02]}
    choices:
      - ann: complete C01
      - ann: crown
      - ann: crown
      - {ann: draw dark, offered: [draw light, draw dark]}
    expect: {offered: [complete C02, complete C03, decline], state: {ann: {missions: [C02, C03]}}}

  L13 with all three mission decks empty the draw is lost:
    players: [ann, bob, cy]
    start: {phase: missions}
    given: {table: {stock: {crown: 8}}, ann: {chips: 2 crown, missions: [C01, C02]}}
    choices:
      - ann: complete C01
      - ann: crown
      - ann: crown
    expect: {offered: [decline], state: {ann: {missions: [C02]}}}

  L42 one chip is kept, and each other becomes a coat:
    players: [ann, bob, cy]
    start: {phase: missions}
    given: {table: {stock: {ring: 4, crown: 8}}, ann: {chips: 2 ring + 2 crown}, bob: {missions: [C01]}}
    choices:
      - {ann: keep ring, offered: [keep ring, keep crown]}
    expect: {turn: bob, state: {ann: {chips: ring, coats: 3}, table: {stock: {ring: 5, crown: 10}}}}

  L42 a last chip cannot be discarded:
    players: [ann, bob, cy]
    start: {phase: missions}
    given: {table: {stock: {ring: 5}}, ann: {chips: ring}, bob: {missions: [C01]}}
    expect: {turn: bob, state: {ann: {chips: ring, coats: 0}}}

  # The end

  L44 cards, chips, markers on boards and each 3 money become coats, and nothing else does:
    players: [ann, bob, cy]
    start: {phase: reckoning}
    given:
      table: {stock: {ring: 5}, b2: {markers: {ann: 1}}, b7: {markers: {ann: 2}}}
      ann: {hand: [b1], intrigues: [b1, b2], chips: ring, supply: 8, reserve: 5, money: 8}
      bob: {money: 2, supply: 8, reserve: 8, missions: [A01, C01]}
      cy: {money: 3}
    expect:
      state: {ann: {coats: 9}, bob: {coats: 0}, cy: {coats: 1}}
      score: {ann: {coats: 9}, bob: 0, cy: {coats: 1}}

  L44 the last coats are drawn in seat order:
    players: [ann, bob, cy]
    start: {phase: reckoning}
    given: {table: {start_player: bob, coat_pile: [k2, k1]}}
    expect: {state: {ann: {coats: [k1]}, bob: {coats: [k2]}, cy: {coats: 0, blank_coats: 1}}}

  L44 L46 during play the score counts what would become coats:
    players: [ann, bob, cy]
    start: {phase: influence, turn: ann}
    given:
      table: {stock: {ring: 5}, b7: {markers: {ann: 2}}}
      ann: {hand: [b1], intrigues: [b1], chips: ring, supply: 14, money: 7, coats: [k1], done: [A01]}
    expect: {score: {ann: {missions: 5, coats: 8, majorities: 1}}}

  L45 the most coats of a kind give a bonus, shared on a tie, and none give nothing:
    players: [ann, bob, cy]
    start: {phase: reckoning}
    given:
      ann: {money: 0, coats: [k1, k1, k1, k2, k3]}
      bob: {money: 0, coats: [k1, k1, k2]}
      cy: {money: 0}
    expect: {score: {ann: {majorities: 3}, bob: {majorities: 1}, cy: {majorities: 0}}}

  L46 L52 a mission of any deck scores 5 and a coat 1, and the highest total wins:
    players: [ann, bob, cy]
    start: {phase: reckoning}
    given:
      ann: {money: 0, done: [A01, C01]}
      bob: {money: 0, done: [B01], coats: [k1, k1, k1, k1, k1]}
      cy: {money: 0}
    expect: {score: {ann: 10, bob: 11, cy: 0}, winners: [bob]}

  L47 a tie goes to more missions before more markers:
    players: [ann, bob, cy]
    start: {phase: reckoning}
    given:
      ann: {money: 0, coats: [k1, k1, k1, k1]}
      bob: {money: 0, done: [A01], supply: 1, reserve: 15}
      cy: {money: 0}
    expect: {score: {ann: 5, bob: 5}, winners: [bob]}

  L47 then to more markers in the supply, and is otherwise shared:
    players: [ann, bob, cy]
    start: {phase: reckoning}
    given:
      ann: {money: 0, done: [A01], supply: 15, reserve: 1}
      bob: {money: 0, done: [A02]}
      cy: {money: 0, done: [A03]}
    expect: {winners: [bob, cy]}

  # Three and two players

  L48 of three players, the one who starts round 4 draws an intrigue card:
    players: [ann, bob, cy]
    start: {phase: income}
    given: {table: {round: 3}}
    expect: {state: {ann: {intrigues: 1}, bob: {intrigues: 0}, cy: {intrigues: 0}}}

  L48 L57 without extra_intrigue, the one who starts round 4 draws no card:
    players: [ann, bob, cy]
    options: {extra_intrigue: false}
    start: {phase: income}
    given: {table: {round: 3}}
    expect: {state: {table: {round: 4, plots: 12}, ann: {intrigues: 0}}}

  L49 L50 L57 without neutral_colour, no card is turned up for two players:
    players: [ann, bob]
    options: {neutral_colour: false}
    start: {phase: income}
    expect: {state: {table: {deck: 20, discards: 0}, ann: {hand: 5}, bob: {hand: 5}}}

  L48 no card is given in round 3:
    players: [ann, bob, cy]
    start: {phase: income}
    given: {table: {round: 2, start_player: cy}}
    expect: {state: {table: {plots: 12}}}

  L48 L49 four players have no such card and no neutral colour:
    players: [ann, bob, cy, dee]
    start: {phase: income}
    given: {table: {round: 3, start_player: dee}}
    expect: {state: {table: {plots: 12, deck: 10, discards: 0}}}

  L49 L50 with two players, four more cards each put 2 neutral markers down:
    players: [ann, bob]
    start: {phase: income}
    given:
      table:
        round: 3
        incomes: [I5]
        deck: [b12, jester, b7, b7, b1, b1, b2, b2, b3, b3, b4, b4, b5, b5]
    expect:
      state:
        neutral0: {at_court: 8}
        table:
          plots: 12
          discards: [b7, b7, jester, b12]
          b3: {markers: {neutral0: 2}}
          b7: {markers: {neutral0: 4}}
          b12: {markers: {neutral0: 2}}

  L51 the neutral colour can tie, and never buys:
    players: [ann, bob]
    start: {phase: audience}
    given:
      table: {b2: {markers: {ann: 2, neutral0: 2}}}
      ann: {supply: 14, missions: [C01]}
      neutral0: {supply: 14}
    choices:
      - ann: decline
    expect:
      phase: missions
      state: {table: {stock: {letter: 6}, b2: {flipped: false, markers: {neutral0: 0}}}}

  L51 the neutral colour can be second at the king, and takes nothing:
    players: [ann, bob]
    start: {phase: audience}
    given:
      table: {b1: {flipped: true, markers: {ann: 3, neutral0: 2, bob: 1}}, b7: {markers: {neutral0: 2}}}
      ann: {supply: 13, missions: [C01]}
      bob: {supply: 15}
      neutral0: {supply: 12}
    expect:
      state: {table: {stock: {sceptre: 5}}, ann: {chips: sceptre + crown}, neutral0: {money: 5, at_court: 0}}
