# A jester in hand only gives play a decision to stop at.
game: auction.yaml
tests:
  the auction follows income, and a bid is anything from nothing to all one's money:
    players: [ann, bob, cy]
    start: {phase: income}
    given: {table: {incomes: [I1]}, ann: {money: 0}}
    expect: {phase: auction, turn: ann, offered: [bid 0, bid 1, bid 2, bid 3], state: {ann: {hand: 5}}}

  the highest bidder alone pays, and plays first:
    players: [ann, bob, cy]
    start: {phase: auction}
    given: {ann: {hand: [jester]}, cy: {hand: [jester]}}
    choices: [ann: bid 2, bob: bid 0, cy: bid 4]
    expect:
      phase: influence
      turn: cy
      state: {table: {start_player: cy}, ann: {money: 5, bid: 0}, bob: {money: 5}, cy: {money: 1, bid: 0}}

  a tie goes to the earliest in turn order:
    players: [ann, bob, cy]
    start: {phase: auction}
    given: {table: {start_player: bob}, ann: {hand: [jester]}}
    choices: [bob: bid 1, cy: bid 3, ann: bid 3]
    expect: {state: {table: {start_player: cy}, cy: {money: 2}, ann: {money: 5}}}

  if all bid nothing, the start player stays and pays nothing:
    players: [ann, bob, cy]
    start: {phase: auction}
    given: {table: {start_player: bob}, ann: {hand: [jester]}}
    choices: [bob: bid 0, cy: bid 0, ann: bid 0]
    expect: {state: {table: {start_player: bob}, bob: {money: 5}}}

  a player with no money is not asked:
    players: [ann, bob, cy]
    start: {phase: auction}
    given: {ann: {money: 0, hand: [jester]}}
    choices: [bob: bid 1, cy: bid 0]
    expect: {phase: influence, state: {table: {start_player: bob}}}

  of three players, nobody gets an intrigue card for starting round 4:
    players: [ann, bob, cy]
    start: {phase: income}
    given: {table: {round: 3}}
    expect: {phase: auction, state: {table: {round: 4, plots: 12}}}

  two players bid with the neutral markers already placed, and the neutral colour does not bid:
    players: [ann, bob]
    start: {phase: income}
    choices: [ann: bid 0, bob: bid 1]
    expect: {phase: influence, turn: bob, state: {neutral0: {at_court: 8}}}
