# Our own variant of Salt Harbour for two. There, the second player's extra coin hires a worker on
# the first day, and good players then win about nine games in ten from that seat.
extends: harbour
name: Fair Salt Harbour
players: 2

phases:
  setup:
    do:
      later_seats: each where me != harbour_master do gain(2, fish)
