format: 1
game: spies.yaml
tests:
  the spy wins when the dice are high:
    players: [ann, bob]
    start: {phase: play, turn: ann}
    given: {ann: {hand: [card_1, card_1, card_2]}, bob: {time: 4, spy: true}}
    choices: [ann: dice, ann: die_2, ann: decline, chance: 6, ann: toss card_1, ann: roll, chance: 1, chance: 2]
    expect: {winners: [bob], score: {ann: 2, neutral0: 0}}
