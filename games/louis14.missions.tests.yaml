# The power of each of the 40 missions (rules L55 and L56 of docs/louis14.md). A title starts with
# the cards that it tests. A jester in hand, or an uncompleted mission, gives play a decision to
# stop at. Everyone starts with 5 money and 16 markers in the supply.
game: louis14
tests:
  # Income. The card I1 pays everyone 3.

  A01 pays 2 money:
    players: [ann, bob, cy]
    start: {phase: income}
    given: {table: {incomes: [I1]}, ann: {done: [A01]}}
    expect: {state: {ann: {money: 10}, bob: {money: 8}}}

  A02 pays 2 money:
    players: [ann, bob, cy]
    start: {phase: income}
    given: {table: {incomes: [I1]}, ann: {done: [A02]}}
    expect: {state: {ann: {money: 10}, bob: {money: 8}}}

  B01 pays 3 money:
    players: [ann, bob, cy]
    start: {phase: income}
    given: {table: {incomes: [I1]}, ann: {done: [B01]}}
    expect: {state: {ann: {money: 11}, bob: {money: 8}}}

  C01 pays 5 money:
    players: [ann, bob, cy]
    start: {phase: income}
    given: {table: {incomes: [I1]}, ann: {done: [C01]}}
    expect: {state: {ann: {money: 13}, bob: {money: 8}}}

  A03 recalls 2:
    players: [ann, bob, cy]
    start: {phase: income}
    given: {ann: {done: [A03], supply: 10, reserve: 6}}
    expect: {state: {ann: {supply: 12, reserve: 4}}}

  A04 recalls 2:
    players: [ann, bob, cy]
    start: {phase: income}
    given: {ann: {done: [A04], supply: 10, reserve: 6}}
    expect: {state: {ann: {supply: 12, reserve: 4}}}

  B02 recalls 4:
    players: [ann, bob, cy]
    start: {phase: income}
    given: {ann: {done: [B02], supply: 10, reserve: 6}}
    expect: {state: {ann: {supply: 14, reserve: 2}}}

  B03 draws a coat:
    players: [ann, bob, cy]
    start: {phase: income}
    given: {ann: {done: [B03]}}
    expect: {state: {ann: {coats: 1}, bob: {coats: 0}}}

  C03 draws 2 coats:
    players: [ann, bob, cy]
    start: {phase: income}
    given: {ann: {done: [C03]}}
    expect: {state: {ann: {coats: 2}, bob: {coats: 0}}}

  B04 draws an intrigue card:
    players: [ann, bob, cy]
    start: {phase: income}
    given: {ann: {done: [B04]}}
    expect: {state: {ann: {intrigues: 1}, bob: {intrigues: 0}}}

  C02 draws a sixth influence card:
    players: [ann, bob, cy]
    start: {phase: income}
    given: {ann: {done: [C02]}}
    expect: {state: {ann: {hand: 6}, bob: {hand: 5}}}

  L54 powers add up, and a mission in hand has none:
    players: [ann, bob, cy]
    start: {phase: income}
    given: {table: {incomes: [I1]}, ann: {done: [A01, B01], missions: [C01]}}
    expect: {state: {ann: {money: 13}}}

  # The start of the influence phase

  A05 posts a marker from the reserve on board 2:
    players: [ann, bob, cy]
    start: {phase: influence}
    given: {ann: {done: [A05], supply: 11, reserve: 5, hand: [jester]}}
    choices:
      - {ann: post on b2, offered: [post on b2, decline]}
    expect:
      offered: [play jester]
      state: {ann: {supply: 11, reserve: 4}, table: {b2: {markers: {ann: 1}}}}

  A06 posts a marker from the reserve on board 3:
    players: [ann, bob, cy]
    start: {phase: influence}
    given: {ann: {done: [A06], supply: 11, reserve: 5, hand: [jester]}}
    choices:
      - {ann: post on b3, offered: [post on b3, decline]}
    expect:
      offered: [play jester]
      state: {ann: {supply: 11, reserve: 4}, table: {b3: {markers: {ann: 1}}}}

  A07 posts a marker from the reserve on board 4:
    players: [ann, bob, cy]
    start: {phase: influence}
    given: {ann: {done: [A07], supply: 11, reserve: 5, hand: [jester]}}
    choices:
      - {ann: post on b4, offered: [post on b4, decline]}
    expect:
      offered: [play jester]
      state: {ann: {supply: 11, reserve: 4}, table: {b4: {markers: {ann: 1}}}}

  A08 posts a marker from the reserve on board 1:
    players: [ann, bob, cy]
    start: {phase: influence}
    given: {ann: {done: [A08], supply: 11, reserve: 5, hand: [jester]}}
    choices:
      - {ann: post on b1, offered: [post on b1, decline]}
    expect:
      offered: [play jester]
      state: {ann: {supply: 11, reserve: 4}, table: {b1: {markers: {ann: 1}}}}

  A12 posts a marker from the reserve on board 5 or 9:
    players: [ann, bob, cy]
    start: {phase: influence}
    given: {ann: {done: [A12], supply: 11, reserve: 5, hand: [jester]}}
    choices:
      - {ann: post on b9, offered: [post on b5, post on b9, decline]}
    expect:
      offered: [play jester]
      state: {ann: {supply: 11, reserve: 4}, table: {b9: {markers: {ann: 1}}}}

  B05 posts a marker from the reserve on the king's board:
    players: [ann, bob, cy]
    start: {phase: influence}
    given: {table: {king: b3}, ann: {done: [B05], supply: 11, reserve: 5, hand: [jester]}}
    choices:
      - {ann: post on b3, offered: [post on b3, decline]}
    expect:
      offered: [play jester]
      state: {ann: {supply: 11, reserve: 4}, table: {b3: {markers: {ann: 1}}}}

  B06 posts up to 2 markers from the reserve on one of boards 5 to 12:
    players: [ann, bob, cy]
    start: {phase: influence}
    given: {ann: {done: [B06], supply: 11, reserve: 5, hand: [jester]}}
    choices:
      - ann: post on b12
        offered: [post on b5, post on b6, post on b7, post on b8, post on b9, post on b10,
                  post on b11, post on b12, decline]
      - {ann: 2, offered: [1, 2]}
    expect:
      offered: [play jester]
      state: {ann: {supply: 11, reserve: 3}, table: {b12: {markers: {ann: 2}}}}

  C04 posts up to 2 markers from the reserve on any board:
    players: [ann, bob, cy]
    start: {phase: influence}
    given: {ann: {done: [C04], supply: 11, reserve: 5, hand: [jester]}}
    choices:
      - ann: post on b12
        offered: [post on b1, post on b2, post on b3, post on b4, post on b5, post on b6,
                  post on b7, post on b8, post on b9, post on b10, post on b11, post on b12, decline]
      - {ann: 2, offered: [1, 2]}
    expect:
      offered: [play jester]
      state: {ann: {supply: 11, reserve: 3}, table: {b12: {markers: {ann: 2}}}}

  C04 posts nothing from an empty reserve:
    players: [ann, bob, cy]
    start: {phase: influence}
    given: {ann: {done: [C04], hand: [jester]}}
    expect: {offered: [play jester]}

  A11 swaps a card in hand for the top one:
    players: [ann, bob, cy]
    start: {phase: influence}
    given: {table: {deck: [b9, b7]}, ann: {done: [A11], hand: [b1, b2]}}
    choices:
      - {ann: swap b2, offered: [swap b1, swap b2, decline]}
    expect: {offered: [play b1, play b7], state: {table: {discards: [b2]}}}

  # Playing cards

  A09 lets a jester place 3:
    players: [ann, bob, cy]
    start: {phase: influence, turn: ann}
    given: {ann: {done: [A09], hand: [jester]}}
    choices:
      - ann: play jester
    expect: {offered: [place 1, place 2, place 3, recall]}

  A09 lets a jester recall 3, for its owner only:
    players: [ann, bob, cy]
    start: {phase: influence, turn: ann}
    given: {ann: {done: [A09], supply: 10, reserve: 6, hand: [jester]}, bob: {hand: [jester]}}
    choices:
      - ann: play jester
      - ann: recall
      - bob: play jester
    expect: {offered: [place 1, place 2, recall], state: {ann: {reserve: 3}}}

  A10 recalls 5 with a character and 4 with a jester, and places no more:
    players: [ann, bob, cy]
    start: {phase: influence, turn: ann}
    given: {ann: {done: [A10], supply: 6, reserve: 10, hand: [b1, jester], missions: [C01]}}
    choices:
      - ann: play b1
      - {ann: recall, offered: [place 1, place 2, place 3, recall]}
      - ann: play jester
      - ann: recall
    expect: {state: {ann: {supply: 15, reserve: 1}}}

  A10 does not add to a recall that is not a card's:
    players: [ann, bob, cy]
    start: {phase: income}
    given: {ann: {done: [A03, A10], supply: 10, reserve: 6}}
    expect: {state: {ann: {reserve: 4}}}

  B07 plays a character as a jester, once a round:
    players: [ann, bob, cy]
    start: {phase: influence, turn: ann}
    given: {ann: {done: [B07], hand: [b1, b2, jester]}}
    choices:
      - {ann: disguise b1, offered: [play b1, play b2, play jester, disguise b1, disguise b2]}
      - {ann: place 1, offered: [place 1, place 2, recall]}
      - ann: b12
    expect:
      offered: [play b2, play jester]
      state: {table: {discards: [b1], b12: {markers: {ann: 1}}}}

  B07 A09 a disguised card is worth 3:
    players: [ann, bob, cy]
    start: {phase: influence, turn: ann}
    given: {ann: {done: [A09, B07], hand: [b1]}}
    choices:
      - ann: disguise b1
    expect: {offered: [place 1, place 2, place 3, recall]}

  B07 L52 a power that was used works again in the next round:
    players: [ann, bob, cy]
    start: {phase: income}
    given: {table: {B07: {used: 1}, deck: [b1]}, ann: {done: [B07]}}
    expect: {offered: [play b1, disguise b1]}

  C05 places and spreads from the reserve, even with an empty supply:
    players: [ann, bob, cy]
    start: {phase: influence, turn: ann}
    given: {ann: {done: [C05], supply: 0, reserve: 16, hand: [b5]}, bob: {hand: [jester]}}
    choices:
      - ann: play b5
      - {ann: levy 3, offered: [levy 1, levy 2, levy 3, recall]}
      - ann: spread to b6
      - ann: 1
    expect:
      turn: bob
      state: {ann: {supply: 0, reserve: 13}, table: {b5: {markers: {ann: 2}}, b6: {markers: {ann: 1}}}}

  C05 works once a round, with no more than the reserve holds:
    players: [ann, bob, cy]
    start: {phase: influence, turn: ann}
    given: {ann: {done: [C05], supply: 14, reserve: 2, hand: [b5, b6]}}
    choices:
      - ann: play b5
      - {ann: levy 1, offered: [place 1, place 2, place 3, levy 1, levy 2, recall]}
      - ann: play b6
    expect: {offered: [place 1, place 2, place 3, recall], state: {ann: {supply: 14, reserve: 1}}}

  # Scoring. Boards 1, 4 and 12 cost 3, and board 5 costs 4.

  A13 takes 1 off boards 1 to 4:
    players: [ann, bob, cy]
    start: {phase: audience}
    given:
      table:
        king: b2
        b1: {markers: {ann: 1, bob: 2}}
        b4: {markers: {ann: 1, bob: 2}}
        b5: {markers: {ann: 1, bob: 2}}
        b12: {markers: {ann: 1, bob: 2}}
      ann: {done: [A13], money: 20, supply: 12, missions: [C01]}
      bob: {supply: 8}
    choices:
      - ann: buy
      - ann: buy
      - ann: buy
      - ann: buy
    expect: {phase: missions, state: {ann: {money: 9}}}

  A14 takes 1 off boards 5 to 12:
    players: [ann, bob, cy]
    start: {phase: audience}
    given:
      table:
        king: b2
        b1: {markers: {ann: 1, bob: 2}}
        b4: {markers: {ann: 1, bob: 2}}
        b5: {markers: {ann: 1, bob: 2}}
        b12: {markers: {ann: 1, bob: 2}}
      ann: {done: [A14], money: 20, supply: 12, missions: [C01]}
      bob: {supply: 8}
    choices:
      - ann: buy
      - ann: buy
      - ann: buy
      - ann: buy
    expect: {phase: missions, state: {ann: {money: 9}}}

  B08 takes 1 off every price:
    players: [ann, bob, cy]
    start: {phase: audience}
    given:
      table:
        king: b2
        b1: {markers: {ann: 1, bob: 2}}
        b4: {markers: {ann: 1, bob: 2}}
        b5: {markers: {ann: 1, bob: 2}}
        b12: {markers: {ann: 1, bob: 2}}
      ann: {done: [B08], money: 20, supply: 12, missions: [C01]}
      bob: {supply: 8}
    choices:
      - ann: buy
      - ann: buy
      - ann: buy
      - ann: buy
    expect: {phase: missions, state: {ann: {money: 11}}}

  C06 takes 2 off every price:
    players: [ann, bob, cy]
    start: {phase: audience}
    given:
      table:
        king: b2
        b1: {markers: {ann: 1, bob: 2}}
        b4: {markers: {ann: 1, bob: 2}}
        b5: {markers: {ann: 1, bob: 2}}
        b12: {markers: {ann: 1, bob: 2}}
      ann: {done: [C06], money: 20, supply: 12, missions: [C01]}
      bob: {supply: 8}
    choices:
      - ann: buy
      - ann: buy
      - ann: buy
      - ann: buy
    expect: {phase: missions, state: {ann: {money: 15}}}

  A13 changes no price above board 4:
    players: [ann, bob, cy]
    start: {phase: audience}
    given:
      table: {b5: {markers: {ann: 1, bob: 2}}}
      ann: {done: [A13], supply: 15, missions: [C01]}
      bob: {supply: 14}
    choices:
      - ann: buy
    expect: {state: {ann: {money: 1}}}

  A14 changes no price below board 5:
    players: [ann, bob, cy]
    start: {phase: audience}
    given:
      table: {b4: {markers: {ann: 1, bob: 2}}}
      ann: {done: [A14], supply: 15, missions: [C01]}
      bob: {supply: 14}
    choices:
      - ann: buy
    expect: {state: {ann: {money: 2}}}

  A15 wins ties on boards 5 to 8:
    players: [ann, bob, cy]
    start: {phase: influence, turn: ann}
    given:
      table: &all_tied
        b1: {markers: {ann: 1, bob: 1}}
        b2: {markers: {ann: 1, bob: 1}}
        b3: {markers: {ann: 1, bob: 1}}
        b4: {markers: {ann: 1, bob: 1}}
        b5: {markers: {ann: 1, bob: 1}}
        b6: {markers: {ann: 1, bob: 1}}
        b7: {flipped: true, markers: {ann: 1, bob: 1}}
        b8: {markers: {ann: 1, bob: 1}}
        b9: {markers: {ann: 1, bob: 1}}
        b10: {markers: {ann: 1, bob: 1}}
        b11: {markers: {ann: 1, bob: 1}}
        b12: {markers: {ann: 1, bob: 1}}
      ann: {supply: 4, hand: [jester]}
      bob: {done: [A15], supply: 4}
    expect:
      state:
        table: {b1: {leader: none}, b2: {leader: none}, b3: {leader: none}, b4: {leader: none},
                b5: {leader: bob}, b6: {leader: bob}, b7: {leader: bob}, b8: {leader: bob},
                b9: {leader: none}, b10: {leader: none}, b11: {leader: none}, b12: {leader: none}}

  A16 wins ties on boards 9 to 12:
    players: [ann, bob, cy]
    start: {phase: influence, turn: ann}
    given: {table: *all_tied, ann: {supply: 4, hand: [jester]}, bob: {done: [A16], supply: 4}}
    expect:
      state:
        table: {b1: {leader: none}, b2: {leader: none}, b3: {leader: none}, b4: {leader: none},
                b5: {leader: none}, b6: {leader: none}, b7: {leader: none}, b8: {leader: none},
                b9: {leader: bob}, b10: {leader: bob}, b11: {leader: bob}, b12: {leader: bob}}

  B09 wins ties on boards 1 and 3:
    players: [ann, bob, cy]
    start: {phase: influence, turn: ann}
    given: {table: *all_tied, ann: {supply: 4, hand: [jester]}, bob: {done: [B09], supply: 4}}
    expect:
      state:
        table: {b1: {leader: bob}, b2: {leader: none}, b3: {leader: bob}, b4: {leader: none},
                b5: {leader: none}, b6: {leader: none}, b7: {leader: none}, b8: {leader: none},
                b9: {leader: none}, b10: {leader: none}, b11: {leader: none}, b12: {leader: none}}

  B10 wins ties on boards 2 and 4:
    players: [ann, bob, cy]
    start: {phase: influence, turn: ann}
    given: {table: *all_tied, ann: {supply: 4, hand: [jester]}, bob: {done: [B10], supply: 4}}
    expect:
      state:
        table: {b1: {leader: none}, b2: {leader: bob}, b3: {leader: none}, b4: {leader: bob},
                b5: {leader: none}, b6: {leader: none}, b7: {leader: none}, b8: {leader: none},
                b9: {leader: none}, b10: {leader: none}, b11: {leader: none}, b12: {leader: none}}

  A15 a tie won is a lead, with its reward, its cost and its flip:
    players: [ann, bob, cy]
    start: {phase: audience}
    given:
      table: {b6: {markers: {ann: 2, bob: 2}}}
      ann: {supply: 14, missions: [C01]}
      bob: {done: [A15], supply: 14}
    choices:
      - ann: decline
    expect:
      state: {bob: {coats: 2, money: 5, reserve: 2}, ann: {supply: 16}, table: {b6: {flipped: true}}}

  A15 wins nothing from behind, nor on a Threshold side:
    players: [ann, bob, cy]
    start: {phase: influence, turn: ann}
    given:
      table: {b6: {markers: {ann: 2, bob: 1, cy: 2}}, b7: {markers: {ann: 2, bob: 2}}}
      ann: {supply: 12, hand: [jester]}
      bob: {done: [A15], supply: 13}
      cy: {supply: 14}
    expect: {state: {table: {b6: {leader: none}, b7: {leader: none}}}}

  A17 lowers thresholds by 1, for its owner:
    players: [ann, bob, cy]
    start: {phase: audience}
    given:
      table: {b5: {flipped: true, markers: {ann: 1}}, b7: {markers: {ann: 1, bob: 1}}}
      ann: {done: [A17], supply: 14, missions: [C01]}
      bob: {supply: 15}
    expect: {state: {ann: {money: 9, chips: {crown: 0}}, bob: {money: 5}}}

  C07 brings a leader's markers back to the supply, and the board still flips:
    players: [ann, bob, cy]
    start: {phase: audience}
    given: {table: {b2: {markers: {ann: 3}}}, ann: {done: [C07], supply: 13, missions: [C01]}}
    expect: {state: {ann: {chips: letter, supply: 16, reserve: 0}, table: {b2: {flipped: true}}}}

  # The mission turn

  A18 L54 pays 1 for each later mission, from the turn in which it is completed:
    players: [ann, bob, cy]
    start: {phase: missions}
    given:
      table: {stock: {crown: 6}}
      ann: {missions: [A18, C02], chips: 4 crown}
      bob: {missions: [C01]}
    choices:
      - ann: complete A18
      - ann: crown
      - ann: crown
      - ann: complete C02
      - ann: crown
      - ann: crown
    expect: {turn: bob, state: {ann: {done: [A18, C02], money: 6}}}

  A18 pays nothing for another player's mission:
    players: [ann, bob, cy]
    start: {phase: missions}
    given:
      table: {stock: {crown: 8}}
      ann: {missions: [C02, C03], chips: 2 crown}
      bob: {done: [A18]}
    choices:
      - ann: complete C02
      - ann: crown
      - ann: crown
    expect: {state: {ann: {money: 5}, bob: {money: 5}}}

  A19 puts a mission under its deck and draws from any, once a round:
    players: [ann, bob, cy]
    start: {phase: missions}
    given: {table: {piles: {light: [A01], dark: [C02]}}, ann: {done: [A19], missions: [B01, C01]}}
    choices:
      - {ann: redraw C01, offered: [redraw B01, redraw C01, decline]}
      - {ann: draw light, offered: [draw light, draw dark]}
    expect:
      offered: [decline]
      state: {ann: {missions: [B01, A01]}, table: {piles: {dark: [C01, C02]}}}

  A20 pays 2 for each chip discarded, besides the coat:
    players: [ann, bob, cy]
    start: {phase: missions}
    given: {table: {stock: {ring: 3}}, ann: {done: [A20], chips: 3 ring}, bob: {missions: [C01]}}
    expect: {turn: bob, state: {ann: {money: 9, coats: 2}}}

  B11 sells a coat for 2, three times a round:
    players: [ann, bob, cy]
    start: {phase: missions}
    given: {ann: {done: [B11], money: 9}, bob: {missions: [C01]}}
    choices:
      - ann: buy_coat
      - ann: buy_coat
      - ann: buy_coat
    expect: {turn: bob, state: {ann: {money: 3, coats: 3}}}

  B11 takes a player's last 2 money:
    players: [ann, bob, cy]
    start: {phase: missions}
    given: {ann: {done: [B11], money: 2}}
    expect: {offered: [buy_coat, decline]}

  B11 needs the whole price:
    players: [ann, bob, cy]
    start: {phase: missions}
    given: {ann: {done: [B11], money: 3}, bob: {missions: [C01]}}
    choices:
      - ann: buy_coat
    expect: {turn: bob, state: {ann: {money: 1, coats: 1}}}

  B12 exchanges a chip for a crown, once a round:
    players: [ann, bob, cy]
    start: {phase: missions}
    given:
      table: {stock: {ring: 5, helmet: 5, crown: 9}}
      ann: {done: [B12], chips: ring + helmet + crown}
    choices:
      - {ann: exchange ring, offered: [exchange ring, exchange helmet, decline]}
    expect:
      offered: [keep helmet, keep crown]
      state: {ann: {chips: helmet + 2 crown}, table: {stock: {ring: 6, crown: 8}}}

  B12 needs a crown in stock:
    players: [ann, bob, cy]
    start: {phase: missions}
    given:
      table: {stock: {ring: 5, crown: 0}}
      ann: {done: [B12], chips: ring}
      bob: {missions: [C01], chips: 10 crown}
    expect: {turn: bob}

  C08 sells a plain chip that is in stock for 4, once a round:
    players: [ann, bob, cy]
    start: {phase: missions}
    given:
      table: {stock: {ring: 0}}
      ann: {done: [C08], money: 9}
      bob: {missions: [C01], chips: 6 ring}
    choices:
      - {ann: buy_chip helmet, offered: [buy_chip sceptre, buy_chip letter, buy_chip helmet, decline]}
    expect: {turn: bob, state: {ann: {money: 5, chips: helmet}}}

  C08 needs the whole price:
    players: [ann, bob, cy]
    start: {phase: missions}
    given: {ann: {done: [C08], money: 3}, bob: {missions: [C01]}}
    expect: {turn: bob}

  C08 L54 a chip bought can pay for a mission in the same turn:
    players: [ann, bob, cy]
    start: {phase: missions}
    given:
      table: {stock: {sceptre: 5}}
      ann: {done: [C08], money: 4, chips: sceptre, missions: [C01]}
    choices:
      - ann: buy_chip sceptre
    expect: {offered: [complete C01, decline]}
