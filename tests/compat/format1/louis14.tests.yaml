# Fifteen worked examples, E1 to E15, each with the rules of docs/louis14.md that it shows.
# A jester in hand, or the mission C01, only gives play a decision to stop at.
game: louis14.yaml
tests:
  E1 L15 L16 L18 L20 set-up and the first income:
    players: [ann, bob, cy, dee]
    given: {table: {incomes: [I4]}}
    expect:
      phase: influence
      turn: ann
      state:
        table: {king: b2, deck: 10, piles: {light: 16, medium: 8, dark: 8}}
        ann: {supply: 11, reserve: 5, money: 10, hand: 5}
        bob: {supply: 11, reserve: 5, money: 10, hand: 5}
        cy: {supply: 10, reserve: 6, money: 10, hand: 5}
        dee: {supply: 9, reserve: 7, money: 10, hand: 5}

  E2 L24 L25 one marker each on 5, 4 and 3, with no way to 1, back to 5, or off to 6:
    players: [ann, bob, cy]
    start: {phase: influence, turn: ann}
    given: {ann: {supply: 11, reserve: 5, hand: [b5]}, bob: {hand: [jester]}}
    choices:
      - ann: play b5
      - ann: place 3
      - {ann: spread to b4, offered: [spread to b4, spread to b6, decline]}
      - ann: 2
      - {ann: spread to b3, offered: [spread to b1, spread to b3, spread to b12, decline]}
    expect:
      turn: bob
      state:
        ann: {supply: 8}
        table: {b5: {markers: {ann: 1}}, b4: {markers: {ann: 1}}, b3: {markers: {ann: 1}}}

  E2 L25 one on 5 and two on 6, as an older marker does not let all three move:
    players: [ann, bob, cy]
    start: {phase: influence, turn: ann}
    given:
      table: {b5: {markers: {ann: 1}}}
      ann: {supply: 11, reserve: 4, hand: [b5]}
      bob: {hand: [jester]}
    choices:
      - ann: play b5
      - ann: place 3
      - ann: spread to b6
      - {ann: 2, offered: [1, 2]}
      - ann: decline
    expect: {turn: bob, state: {table: {b5: {markers: {ann: 2}}, b6: {markers: {ann: 2}}}}}

  E3 L24 L26 with no supply, a character recalls 3:
    players: [ann, bob, cy]
    start: {phase: influence, turn: bob}
    given:
      table: {b1: {markers: {bob: 12}}}
      bob: {supply: 0, reserve: 4, hand: [b7, jester]}
    choices:
      - bob: play b7
    expect: {offered: [play jester], state: {bob: {supply: 3, reserve: 1}}}

  E3 L23 L26 a jester recalls the last one, and another places only two:
    players: [ann, bob, cy]
    start: {phase: influence, turn: bob}
    given:
      table: {b1: {markers: {bob: 12}}}
      bob: {supply: 3, reserve: 1, hand: [jester, jester, b2]}
    choices:
      - bob: play jester
      - bob: recall
      - bob: play jester
      - {bob: place 2, offered: [place 1, place 2, recall]}
      - bob: b9
      - bob: spread to b10
    expect:
      offered: [play b2]
      state:
        bob: {supply: 2, reserve: 0}
        table: {b9: {markers: {bob: 1}}, b10: {markers: {bob: 1}}}

  E4 L32 L35 L36 a Money side with a leader, a buyer, one too poor and one absent:
    players: [ann, bob, cy, dee]
    start: {phase: audience}
    given:
      table: {king: b2, b1: {markers: {ann: 3, bob: 2, cy: 1}}}
      ann: {supply: 13, missions: [C01]}
      bob: {supply: 14, money: 5}
      cy: {supply: 15, money: 2}
      dee: {money: 9}
    choices:
      - bob: buy
    expect:
      phase: missions
      state:
        table: {b1: {flipped: true}, stock: {sceptre: 4}}
        ann: {chips: sceptre, money: 5, supply: 13, reserve: 3}
        bob: {chips: sceptre, money: 2, supply: 16}
        cy: {money: 2, supply: 16}
        dee: {money: 9}

  E5 L30 L32 a tie on a Money side lets everyone buy:
    players: [ann, bob, cy]
    start: {phase: audience}
    given:
      table: {b2: {markers: {ann: 2, bob: 2, cy: 1}}}
      ann: {supply: 14, missions: [C01]}
      bob: {supply: 14}
      cy: {supply: 15}
    choices:
      - ann: buy
      - bob: decline
      - cy: buy
    expect:
      phase: missions
      state:
        table: {b2: {flipped: false}}
        ann: {chips: letter, money: 2, supply: 16}
        bob: {chips: {letter: 0}, money: 5, supply: 16}
        cy: {chips: letter, money: 2, supply: 16}

  E6 L31 a First side with a leader:
    players: [ann, bob, cy]
    start: {phase: audience}
    given:
      table: {b3: {flipped: true, markers: {ann: 2, bob: 1}}}
      ann: {supply: 14, missions: [C01]}
      bob: {supply: 15}
    expect:
      phase: missions
      state:
        table: {b3: {flipped: false}}
        ann: {chips: ring, supply: 14, reserve: 2}
        bob: {chips: {ring: 0}, supply: 16}

  E6 L31 a First side with a tie:
    players: [ann, bob, cy]
    start: {phase: audience}
    given:
      table: {b3: {flipped: true, markers: {ann: 2, bob: 2}}}
      ann: {supply: 14, missions: [C01]}
      bob: {supply: 14}
    expect:
      phase: missions
      state: {table: {b3: {flipped: true}, stock: {ring: 6}}, ann: {supply: 16}, bob: {supply: 16}}

  E7 L33 a Threshold side:
    players: [ann, bob, cy]
    start: {phase: audience}
    given: &colbert
      table: {b7: {markers: {ann: 4, bob: 2, cy: 1}}}
      ann: {supply: 12, missions: [C01]}
      bob: {supply: 14}
      cy: {supply: 15}
    expect:
      phase: missions
      state:
        table: {b7: {flipped: false}}
        ann: {money: 9, supply: 16}
        bob: {money: 9, supply: 16}
        cy: {money: 5, supply: 16}

  E7 L57 with threshold_flips it turns black:
    players: [ann, bob, cy]
    options: {threshold_flips: true}
    start: {phase: audience}
    given: *colbert
    expect:
      phase: missions
      state:
        table: {b7: {flipped: true}}
        ann: {money: 9, supply: 16}
        bob: {money: 9, supply: 16}
        cy: {money: 5, supply: 16}

  E8 L37 clear ranks at the king, on the red side:
    players: [ann, bob, cy]
    start: {phase: audience}
    given:
      table: {king: b4, b4: {markers: {ann: 3, bob: 2, cy: 1}}}
      ann: {supply: 13, missions: [C01]}
      bob: {supply: 14}
      cy: {supply: 15}
    choices:
      - cy: buy
    expect:
      phase: missions
      state:
        table: {b4: {flipped: true}}
        ann: {chips: helmet + crown, supply: 13, reserve: 3}
        bob: {chips: helmet, money: 5, supply: 16}
        cy: {chips: helmet, money: 2, supply: 16}

  E8 L37 clear ranks at the king, on the black side:
    players: [ann, bob, cy]
    start: {phase: audience}
    given:
      table: {king: b4, b4: {flipped: true, markers: {ann: 3, bob: 2, cy: 1}}}
      ann: {supply: 13, missions: [C01]}
      bob: {supply: 14}
      cy: {supply: 15}
    expect:
      phase: missions
      state:
        table: {b4: {flipped: false}}
        ann: {chips: helmet + crown, supply: 13, reserve: 3}
        bob: {chips: helmet, money: 5, supply: 16}
        cy: {chips: {helmet: 0}, money: 5, supply: 16}

  E9 L37 a tie for second at the king:
    players: [ann, bob, cy]
    start: {phase: audience}
    given:
      table: {king: b1, b1: {markers: {ann: 3, bob: 1, cy: 1}}}
      ann: {supply: 13, missions: [C01]}
      bob: {supply: 15}
      cy: {supply: 15}
    choices:
      - bob: buy
      - cy: buy
    expect:
      phase: missions
      state:
        table: {b1: {flipped: true}}
        ann: {chips: sceptre + crown, reserve: 3}
        bob: {chips: sceptre, money: 2}
        cy: {chips: sceptre, money: 2}

  E9 L37 a tie for first at the king, on the red side:
    players: [ann, bob, cy]
    start: {phase: audience}
    given: &red_tie
      table: {king: b1, b1: {markers: {ann: 2, bob: 2, cy: 1}}}
      ann: {supply: 14, missions: [C01]}
      bob: {supply: 14}
      cy: {supply: 15}
    choices:
      - ann: buy
      - bob: buy
      - cy: buy
    expect:
      phase: missions
      state:
        table: {b1: {flipped: false}}
        ann: {chips: sceptre, money: 2, supply: 16}
        bob: {chips: sceptre, money: 2, supply: 16}
        cy: {chips: sceptre, money: 2, supply: 16}

  E9 L37 a tie for first at the king, on the black side:
    players: [ann, bob, cy]
    start: {phase: audience}
    given: &black_tie
      table: {king: b1, b1: {flipped: true, markers: {ann: 2, bob: 2, cy: 1}}}
      ann: {supply: 14, missions: [C01]}
      bob: {supply: 14}
      cy: {supply: 15}
    expect: {phase: missions, state: {table: {b1: {flipped: true}, stock: {sceptre: 6, crown: 10}}}}

  E9 L57 with king_rewards_ties, on the red side:
    players: [ann, bob, cy]
    options: {king_rewards_ties: true}
    start: {phase: audience}
    given: *red_tie
    choices:
      - cy: buy
    expect:
      phase: missions
      state:
        table: {b1: {flipped: false}}
        ann: {chips: sceptre, money: 5, supply: 16}
        bob: {chips: sceptre, money: 5, supply: 16}
        cy: {chips: sceptre, money: 2, supply: 16}

  E9 L57 with king_rewards_ties, on the black side:
    players: [ann, bob, cy]
    options: {king_rewards_ties: true}
    start: {phase: audience}
    given: *black_tie
    expect:
      phase: missions
      state:
        table: {b1: {flipped: true}}
        ann: {chips: sceptre}
        bob: {chips: sceptre}
        cy: {chips: {sceptre: 0}}

  E10 L28 an intrigue from the supply takes the lead:
    players: [ann, bob, cy]
    start: {phase: audience}
    given: &plot                                    # play stops at the buyers of board 10
      table: {b9: {flipped: true, markers: {ann: 2, bob: 1}}, b10: {markers: {bob: 5, cy: 5}}}
      ann: {supply: 14}
      bob: {supply: 4, reserve: 6, intrigues: [b9]}
      cy: {supply: 11}
    choices: [bob: decline, bob: decline, bob: decline, bob: decline, bob: decline, bob: decline,
              bob: decline, bob: decline, bob: intrigue b9, bob: 2 from the supply]
    expect:
      state:
        table: {being_scored: b10, b9: {flipped: false}, old_plots: [b9]}
        ann: {supply: 16}
        bob: {chips: crown, supply: 2, reserve: 9, intrigues: 0}

  E10 L28 an intrigue from the reserve only ties:
    players: [ann, bob, cy]
    start: {phase: audience}
    given: *plot
    choices: [bob: decline, bob: decline, bob: decline, bob: decline, bob: decline, bob: decline,
              bob: decline, bob: decline, bob: intrigue b9, bob: 1 from the reserve]
    expect:
      state:
        table: {being_scored: b10, b9: {flipped: true}, old_plots: [b9], stock: {crown: 10}}
        ann: {supply: 16}
        bob: {supply: 6, reserve: 5, intrigues: 0}

  E11 L8 L9 board 8 feeds board 11, which gives a sixth card:
    players: [ann, bob, cy]
    start: {phase: audience}
    given:
      table: {b8: {markers: {ann: 1}}, b11: {markers: {bob: 1}}}
      ann: {supply: 10, reserve: 5}
      bob: {supply: 15}
    choices:
      - ann: post on b11
      - ann: 2
    expect:
      phase: influence
      state:
        table: {b8: {flipped: true}, b11: {flipped: true}}
        ann: {reserve: 6, hand: 6}
        bob: {supply: 16, hand: 5}

  E11 L9 six cards give six turns:
    players: [ann, bob, cy]
    start: {phase: influence}
    given: &six_cards {ann: {hand: [b1, b2, b3, b4, b5, b6], missions: [C01]}}
    choices: [ann: play b1, ann: recall, ann: play b2, ann: recall, ann: play b3, ann: recall,
              ann: play b4, ann: recall, ann: play b5, ann: recall, ann: play b6, ann: recall]
    expect: {phase: missions}

  E11 L57 with discard_last_card they give five:
    players: [ann, bob, cy]
    options: {discard_last_card: true}
    start: {phase: influence}
    given: *six_cards
    choices: [ann: play b1, ann: recall, ann: play b2, ann: recall, ann: play b3, ann: recall,
              ann: play b4, ann: recall, ann: play b5, ann: recall]
    expect: {phase: missions, state: {ann: {hand: 0}}}

  E12 L39 L40 L41 L42 two missions, paid with a free icon and a crown:
    players: [ann, bob, cy]
    start: {phase: missions}
    given:
      table: {stock: {sceptre: 5, letter: 3, ring: 4, crown: 9}, piles: {light: [A04], dark: [C04]}}
      ann: {missions: [A01, B02], chips: sceptre + 3 letter + 2 ring + crown}
      bob: {missions: [C01]}
    choices:
      - ann: complete A01
      - ann: sceptre
      - ann: letter
      - ann: draw dark
      - ann: complete B02
      - ann: ring
      - {ann: crown, offered: [crown]}
      - {ann: decline, offered: [decline]}
      - ann: keep ring
    expect:
      turn: bob
      state: {ann: {done: [A01, B02], chips: ring, coats: 2, missions: [C04, A04]}}

  E12 L39 two crowns pay for two helmets:
    players: [ann, bob, cy]
    start: {phase: missions}
    given: {table: {stock: {crown: 8}}, ann: {missions: [C04], chips: 2 crown}}
    expect: {offered: [complete C04, decline]}

  E12 L39 a ring and a letter do not pay for a ring and a helmet:
    players: [ann, bob, cy]
    start: {phase: missions}
    given: {table: {stock: {ring: 5, letter: 5}}, ann: {missions: [B02], chips: ring + letter}}
    expect: {turn: ann, offered: [decline]}

  E13 L37 L55 a tie won at the king, and a price that stops at 1:
    players: [ann, bob, cy]
    start: {phase: audience}
    given:
      table: {king: b3, b3: {markers: {ann: 2, bob: 2, cy: 1}}}
      ann: {supply: 14, missions: [C01]}
      bob: {supply: 14, done: [B09]}
      cy: {supply: 15, done: [A13, C06], money: 1}
    choices:
      - cy: buy
    expect:
      phase: missions
      state:
        table: {b3: {flipped: true}}
        ann: {chips: ring, money: 5, supply: 16}
        bob: {chips: ring + crown, reserve: 2}
        cy: {chips: ring, money: 0}

  E14 L50 the neutral colour's cards are 2, a jester, 6 and 9:
    players: [ann, bob]
    start: {phase: income}
    given:
      table: {incomes: [I3], deck: [b9, b6, jester, b2, b1, b1, b3, b3, b4, b4, b5, b5, b7, b7]}
    expect:
      state:
        neutral0: {at_court: 8}
        table: {b2: {markers: {neutral0: 4}}, b6: {markers: {neutral0: 2}}, b9: {markers: {neutral0: 2}}}

  E14 L51 the neutral colour leads at the king:
    players: [ann, bob]
    start: {phase: audience}
    given:
      table: {king: b2, b2: {markers: {neutral0: 4, ann: 2, bob: 1}}}
      ann: {supply: 14, missions: [C01]}
      bob: {supply: 15}
      neutral0: {supply: 12}
    choices:
      - bob: buy
    expect:
      phase: missions
      state:
        table: {b2: {flipped: true}, stock: {letter: 4, crown: 10}}
        ann: {chips: letter, money: 5, supply: 16}
        bob: {chips: letter, money: 2, supply: 16}
        neutral0: {at_court: 0, supply: 16}

  E14 L11 the last buyer gets a crown for want of a letter:
    players: [ann, bob, cy, dee]
    start: {phase: audience}
    given:
      table: {stock: {letter: 2}, b2: {markers: {ann: 2, bob: 1, cy: 1}}}
      ann: {chips: letter, supply: 14, missions: [C01]}
      bob: {chips: letter, supply: 15}
      cy: {chips: letter, supply: 15}
      dee: {chips: letter}
    choices:
      - bob: buy
      - cy: buy
    expect:
      state: {ann: {chips: 2 letter}, bob: {chips: 2 letter}, cy: {chips: letter + crown, money: 2}}

  E15 L44 L45 L46 final scoring:
    players: [ann, bob]
    start: {phase: reckoning}
    given:
      table: {stock: {ring: 5}, coat_pile: [k5, k5, k3, k4, k4, k1], b3: {markers: {bob: 2}}}
      ann: {done: A01..A06, coats: [k1, k1, k1, k2, k2, k3], chips: ring, money: 7}
      bob: {done: A07..A13, coats: [k2, k2, k5], intrigues: [b1], supply: 14, money: 2}
    expect:
      score:
        ann: {missions: 30, coats: 9, majorities: 4}
        bob: {missions: 35, coats: 6, majorities: 3}
      winners: [bob]

  E15 L47 with one more coat it is 44 each, and missions decide:
    players: [ann, bob]
    start: {phase: reckoning}
    given:
      table: {stock: {ring: 5}, coat_pile: [k5, k5, k3, k1, k4, k4, k1], b3: {markers: {bob: 2}}}
      ann: {done: A01..A06, coats: [k1, k1, k1, k2, k2, k3], chips: ring, money: 9}
      bob: {done: A07..A13, coats: [k2, k2, k5], intrigues: [b1], supply: 14, money: 2}
    expect: {score: {ann: 44, bob: 44}, winners: [bob]}
