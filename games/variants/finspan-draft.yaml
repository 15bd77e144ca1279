# Our own variant. The opening main cards are drafted: everyone gets a secret pack with two to
# spare, keeps one card at the same time, and passes the rest clockwise. Spares go back in the deck.
extends: finspan
name: Finspan with an opening draft

player:
  pack: {zone: Fish, seen_by: owner}
  passed: {zone: Fish, seen_by: nobody}             # a pack on its way to this player

phases:
  setup:
    do:
      deal: |
        shuffle deck
        each do draw opening_cards + 2 from deck to me.pack
      draft after tiles: |                          # so that players know the achievements
        repeat opening_cards
          together
            choose f in me.pack do move f to me.hand
          each do move me.pack to next(me).passed
          each do move me.passed to me.pack
        each do move me.pack to deck
        shuffle deck
