# A small whole game to start from. Turn up cards for as long as you dare: stopping keeps them
# all, and a storm loses them.
format: 1
name: Treasure dive
players: 2..4

options:                                # numbers that a variant or `--set` can change
  rounds: {type: 1..20, default: 5, doc: Turns that each player takes}

components:                             # the things in the box
  Card:
    fields: {points: int, storm: bool}  # what is printed on each card
    items:
      shell: {points: 1, copies: 20}
      pearl: {points: 3, copies: 10}
      crown: {points: 8, copies: 2}
      squall: {storm: true, copies: 10}

table:                                  # what the players share
  deck:
    zone: Card
    seen_by: nobody
    starts_with: all
    when_empty: move discards to deck; shuffle deck
  haul: {zone: Card}
  discards: {zone: Card}

player:                                 # what each player has
  chest: {zone: Card}
  dives: 0

phases:                                 # the order of play; the first phase starts
  setup:
    do: shuffle deck
    next: diving
  diving:
    turns:                              # `me` is the player whose turn it is
      until: me.dives == rounds
      do: |
        me.dives += 1
        turn_up
        while haul
          offer turn
    next: end

actions:                                # menus that `offer` puts to a player
  turn:
    dive: |
      require deck or discards
      turn_up
    surface: move haul to me.chest

effects:                                # named blocks, to use in any rule
  turn_up: |
    draw 1 from deck to haul
    if any(card.storm for card in haul)
      log "{me} is caught in a storm"
      move haul to discards

scoring:
  categories:
    treasure: sum(card.points for card in me.chest)

invariants:                             # checked at every decision by `validate`
  no_storm_is_kept: not any(card.storm for p in players, card in p.chest)
