game: finspan-draft
tests:
  the draft begins with five cards a pack, once the achievements are known:
    players: [ann, bob, cy, di, ed]
    expect:
      phase: setup
      state: {table: {deck: 100, tiles: 3}, ann: {pack: 5, hand: 2}, ed: {pack: 5, hand: 2}}

  three cards are kept from packs that change hands, and the spares return to the deck:
    players: [ann, bob]
    choices:
      - chance: garfish
      - chance: haddock
      - chance: sand_goby
      - chance: tompot_blenny
      - chance: opah                    # ann's pack
      - chance: turbot
      - chance: capelin
      - chance: milkfish
      - chance: lumpfish
      - chance: boarfish                # bob's pack
      - chance: razorfish
      - chance: swordfish
      - chance: tripodfish
      - chance: john_dory
      - chance: ann
      - {ann: opah, offered: [opah, turbot, capelin, milkfish, lumpfish]}
      - bob: swordfish
      - {ann: boarfish, offered: [boarfish, razorfish, tripodfish, john_dory]}
      - {bob: turbot, offered: [turbot, capelin, milkfish, lumpfish]}
      - {ann: capelin, offered: [capelin, milkfish, lumpfish]}
      - bob: john_dory
    expect:
      phase: week
      turn: ann
      state:
        table: {deck: 119}
        ann: {hand: [garfish, haddock, opah, boarfish, capelin], pack: [], passed: []}
        bob: {hand: [sand_goby, tompot_blenny, swordfish, turbot, john_dory], pack: []}

  packs go clockwise:
    players: [ann, bob, cy]
    options: {opening_cards: 2}
    given:                              # a deck that is dealt out whole
      table:
        starters: []
        deck:
          [opah, turbot, capelin, milkfish, lumpfish, boarfish, razorfish, swordfish, tripodfish,
           john_dory, mahi_mahi, sand_diver]
    choices:
      - chance: opah                    # ann's pack
      - chance: turbot
      - chance: capelin
      - chance: milkfish
      - chance: lumpfish                # bob's pack; cy has the rest
      - chance: boarfish
      - chance: razorfish
      - chance: swordfish
      - chance: tripodfish
      - chance: john_dory
      - chance: mahi_mahi
      - chance: ann
      - ann: opah
      - bob: lumpfish
      - cy: tripodfish
      - {ann: john_dory, offered: [john_dory, mahi_mahi, sand_diver]}
    expect:
      turn: bob
      offered: [turbot, capelin, milkfish]
