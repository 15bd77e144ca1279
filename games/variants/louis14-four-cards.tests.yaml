game: louis14-four-cards
tests:
  five cards give four turns, and the fifth has no effect:
    players: [ann, bob, cy]
    start: {phase: influence}
    given: {ann: {supply: 1, reserve: 15, hand: [b1, b2, b3, b4, b5], missions: [C01]}}
    choices: [ann: play b1, ann: recall, ann: play b2, ann: recall,
              ann: play b3, ann: recall, ann: play b5, ann: recall]
    expect:
      phase: missions
      state: {ann: {hand: 0, supply: 13}, table: {discards: [b1, b2, b3, b5, b4]}}

  a player with a sixth card takes one more turn than the others:
    players: [ann, bob, cy]
    start: {phase: influence}
    given: {ann: {hand: [b1, b2]}, bob: {hand: [b3, b4, b5]}}
    choices: [ann: play b1, ann: recall, bob: play b3, bob: recall]
    expect: {turn: bob, offered: [play b4, play b5], state: {ann: {hand: 0}}}

  a card won at court is not discarded:
    players: [ann, bob, cy]
    start: {phase: audience}
    given: {table: {b11: {markers: {ann: 1}}}, ann: {supply: 15}}
    expect: {phase: influence, state: {ann: {hand: 6}, bob: {hand: 5}}}
