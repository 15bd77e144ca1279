# Published accounts of the game have each player discard their last influence card unplayed,
# so a round has four turns where the beginner's guide has five.
extends: louis14
name: Louis XIV with four cards a round

options:
  discard_last_card: true
