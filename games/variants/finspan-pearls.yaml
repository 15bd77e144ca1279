# Our own variant, with a new token. At the end of weeks 1 to 3, a pearlfish grows pearls on its
# owner's fish. A diver collects those in its site, and each one collected scores 2.
extends: finspan
name: Finspan with pearls

enums:
  Trigger: {add: [weekly]}

components:
  Slot:
    state:
      pearl: false                      # one pearl at most
  Fish:
    items:
      pearlfish:
        name: Pearlfish
        group: main
        copies: 6
        points: 2
        length: 20
        lives: sunlight + twilight
        cost: card + egg
        trigger: weekly
        ability: may 2 pearl + hatch

player:
  pearls: 0                             # those collected

phases:
  week_end:
    do:
      grow before achievement: |
        each
          for s in me.mat where s.triggers(weekly) do use(s.fish)

effects:
  pearl: |
    choose s in me.mat where s.fish and not s.pearl
      s.pearl = true
  dive_in:
    collect before bottom: |
      for s in me.mat where s.site == site and s.pearl
        log "{me} collects the pearl at {s}"
        s.pearl = false
        me.pearls += 1

formulas:
  tokens: value + (1 if s.pearl else 0)

scoring:
  categories:
    pearls: 2 * me.pearls

invariants:
  pearls_need_fish: all(s.fish for s in Slot where s.pearl)

display:                                # a base's phrase lapses once a variant changes its code
  phrases:
    effects.pearl: grow a pearl on a fish that has none
    dive_in: diving in the {site} site
    bare: with no egg, young, school or pearl
    with_tokens: "{rate} point(s) for each fish with a token"
  labels: {weekly: End of week}
  colours: {weekly: purple}
