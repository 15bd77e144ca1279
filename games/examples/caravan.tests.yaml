game: caravan.yaml
tests:
  everyone starts with ten cards, five of them in hand:
    players: [ann, bob]
    expect:
      turn: ann
      state: {bob: {hand: 5, deck: 5}, table: {bazaar: 5}}

  a hand pays for several cards, which go to the discards:
    players: [ann, bob]
    start: {phase: journey, turn: ann}
    given:
      table: {bazaar: [palace, well, mule, guide], stock: [orchard, orchard]}
      ann: {hand: [merchant, trader, pedlar]}
    choices:
      - {ann: buy well, offered: [buy well, buy mule, buy guide, decline]}
    expect:
      offered: [buy mule, decline]
      state: {ann: {purse: 3, discards: [well]}}
      score: {ann: 2}

  a guide draws through the discards, and guards clear a road:
    players: [ann, bob]
    start: {phase: journey, turn: ann}
    given:
      table: {bazaar: [mule]}
      ann: {hand: [guide, trader], deck: [spearman], discards: [rider]}
    choices:
      - {ann: clear gorge, offered: [clear dunes, clear gorge, decline]}
    expect:
      state: {ann: {fame: 3, played: 4}}

  a hermit dismisses only a starting card:
    players: [ann, bob]
    start: {phase: journey, turn: ann}
    given:
      table: {bazaar: [mule]}
      ann: {hand: [hermit, lookout, trader]}
    choices:
      - {ann: dismiss lookout, offered: [dismiss lookout, decline]}
    expect:
      state: {table: {gone: [lookout]}}
