# Our own variant. After income, a sealed bid decides who starts the round. Only the winner shows
# their bid, and pays it. A tie goes to the earliest in turn order.
extends: louis14
name: Louis XIV with Versailles for sale

options:
  extra_intrigue: remove                            # with the step `compensation`, below

player:
  bid: {type: 0..250, seen_by: owner}

phases:
  income:
    do:
      compensation: remove                          # nobody is made to start twice any more
    next: auction
  auction:
    do: |
      together do offer sealed_bid
      start_player = first(most(p.bid for p in players_from(start_player)))
      reveal start_player.bid to players
      log "{start_player} pays {start_player.bid} money for Versailles, and starts"
      start_player.money -= start_player.bid
      each do me.bid = 0
    next: influence

actions:
  sealed_bid:
    bid: choose amount in 0..me.money do me.bid = amount
