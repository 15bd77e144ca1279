game: bids.yaml
tests:
  forced picks are left out:
    choices:
      - chance: b
      - chance: b
      - ann: 1
      - chance: 4
      - ann: 1
      - bob: 1
      - chance: 2
      - bob: 2
    expect: {score: {ann: 1143, bob: 1223}}
