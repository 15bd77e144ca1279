# Finspan, by David Gordon and Michael O'Connell (Stonemaier Games, 2025): the base game.
#
# Sources: the official online rules (rules.dized.com) and a Japanese rules summary. Where those
# were silent (the mat, the icons, side B), fan projects and reviews. docs/finspan.md lists them
# all, and gives the rules as played and our rulings.
#
# Published data: the mat, its forage fish and dive bonuses, and side A of the achievements.
# Our data: the 135 cards of finspan-fish.csv, which are not the published ones, and the choice of
# side B tiles. Boardwright is not affiliated with the publisher.
format: 1
name: Finspan
players: 2..5

options:
  weeks: {type: 1..4, default: 4, doc: Weeks in a game}
  turns_a_week: {type: 1..9, default: 6, doc: Divers per player}
  side: {type: Side, default: A, doc: Side of the achievement board}
  school_points: {type: 0..12, default: 6, doc: Points per school}
  opening_cards: {type: 0..6, default: 3, doc: Main cards dealt to each player}

enums:
  Side: [A, B]
  Group: [main, starter, forage]
  Depth: [sunlight, twilight, midnight]
  Cost: [card, egg, young, school, consume]
  Tag: [predator, bioluminescent, camouflage, electric, venomous]
  Trigger: [played, activated, game_end]

components:
  Fish:
    fields:
      name: text
      group: Group
      points: int
      length: int                       # in centimetres
      lives: set of Filter              # the slots it may be played into
      band: optional Site               # if given, it goes in that dive site only
      cost: int per Cost                # `consume` means that it must cover another fish
      tags: int per Tag
      trigger: optional Trigger         # when placed, when a diver passes, or at the end
      for_all: bool                     # every player gets the ability
      ability: optional effect          # `may 2 draw + hatch`: in any order, each one optional
      bonus: int                        # extra points at the end...
      bonus_if: optional Filter         # ...if its slot then matches this
    back: [group]                       # starters can be told from main cards face down
    state:
      used: false                       # a game-end ability works once
    rows: finspan-fish.csv
    items:                              # the forage fish printed on each of the five mats
      goby: {name: Catalina Goby, group: forage, length: 1, copies: 5}
      bristlemouth: {name: Showy Bristlemouth, group: forage, length: 3, copies: 5}
      grenadier: {name: Glasshead Grenadier, group: forage, length: 9, copies: 5}

  # Each player's ocean mat: three dive sites, six rows deep. Tokens belong to the slot, so they
  # stay when a new fish arrives.
  Slot:
    per_player: mat
    grid: {site: Site, row: 1..6}
    state:
      pile: {zone: Fish}                # the top card is the fish; the rest are consumed
      egg: false                        # one egg at most
      young: 0
      school: false                     # one school at most
    items:
      green_2: {pile: [goby], egg: true}
      purple_3: {young: 1}
      purple_4: {pile: [bristlemouth]}
      blue_5: {pile: [grenadier], egg: true}

  # The dive sites from left to right, with the bonuses printed on them.
  Site:
    fields: {bonus: effect per Depth, bottom: effect}
    rows: |
      id,     bonus.sunlight, bonus.twilight, bonus.midnight, bottom
      blue,   may draw,       may draw,       may draw,       may recover
      purple, may egg,        may egg,        may egg,        may egg
      green,  may hatch,      may hatch,      may move,       may move

  # What a card can say about a slot: where it is, which fish it shows, what else it holds.
  Filter:
    fields:
      matches: formula(s Slot) bool
    rows: |
      id,        matches
      anywhere,  true
      blue,      s.site == blue
      purple,    s.site == purple
      green,     s.site == green
      sunlight,  s.depth == sunlight
      twilight,  s.depth == twilight
      midnight,  s.depth == midnight
      estuary,   s.row == 1
      bottom,    s.row == 6
      small,     s.length in 1..49
      medium,    s.length in 50..149
      large,     s.length >= 150
      predator,  s.fish and s.fish.tags[predator] > 0
      bare,      s.tokens == 0
      schooled,  s.school
      two_young, s.young == 2
      family,    s.egg and s.school and s.young > 0
      ate_one,   s.consumed >= 1
      ate_two,   s.consumed >= 2
      ate_three, s.consumed >= 3

  # Achievements pay `rate` points for each thing counted. No official list of side B was found:
  # these nine are our pick from two fans' lists.
  Tile:
    fields:
      side: Side
      week: int
      rate: int
      counts: formula(p Player) int
    rows: |
      id,             side, week, rate, counts
      eggs_and_young, A,    1,    1,    p.eggs + p.young
      full_rows,      A,    2,    2,    count(row in 1..6 where p.has_filled(row))
      schools,        A,    3,    2,    p.schools
      small_fish,     B,    1,    2,    count(p.fishes(small))
      with_tokens,    B,    1,    1,    count(s in p.mat where s.fish and s.tokens > 0)
      active_fish,    B,    1,    2,    count(s in p.mat where s.triggers(activated))
      medium_fish,    B,    2,    2,    count(p.fishes(medium))
      predator_tags,  B,    2,    2,    sum(s.fish.tags[predator] for s in p.mat where s.fish)
      consumed_fish,  B,    2,    2,    sum(s.consumed for s in p.mat)
      large_fish,     B,    3,    2,    count(p.fishes(large))
      many_schools,   B,    3,    3,    p.schools
      egg_sets,       B,    3,    2,    p.eggs // 3

table:
  starters:                             # those that aren't dealt stay here, out of the game
    zone: Fish
    seen_by: nobody
    starts_with: f in Fish where f.group == starter
  deck:
    zone: Fish
    seen_by: nobody
    starts_with: f in Fish where f.group == main
    when_empty: |                       # everyone's discards make the new deck
      log "the deck is empty, so the discard piles are shuffled into it"
      for p in players do move p.discard to deck
      shuffle deck
  tiles: {zone: Tile}                   # this game's achievements
  week: 1

player:
  hand: {zone: Fish}                    # face up, and of any size
  discard: {zone: Fish}
  divers: 0                             # turns left this week
  dived: set of Site                    # where this week's bottom bonus is gone
  achieved: 0                           # points from achievements so far

phases:
  setup:
    do:
      starters: |
        shuffle starters
        each do draw 2 from starters to me.hand
      deal: |
        shuffle deck
        each do draw opening_cards from deck to me.hand
      first_player: chance p in players do start_player = p
      tiles: |                          # one achievement for every week but the last
        for w in 1..weeks - 1
          chance t in Tile where t.side == side and t.week == w do move t to tiles
    next: week

  week:
    do: |
      log "week {week} of {weeks} begins with {start_player}"
      each do me.divers = turns_a_week; me.dived = []
    turns:
      until: me.divers == 0
      do: me.divers -= 1; offer turn
    next:
      - {if: week < weeks, to: week_end}
      - {to: game_end}

  week_end:
    do:
      achievement: |                    # on side B, all who tie for the lead get 3 more
        for t in tiles where t.week == week
          each
            log "{me} scores {t.counts(me)} x {t.rate} for {t}"
            me.achieved += t.rate * t.counts(me)
          if side == B
            for leader in most(t.counts(p) for p in players)
              log "{leader} gets 3 more for leading"
              leader.achieved += 3
      markers: |
        start_player = next(start_player)
        week += 1
    next: week

  # Each player in turn uses their game-end abilities, in any order. A fish played now may add one
  # to the list, or cover one that was still waiting.
  game_end:
    do: |
      each do while me.waiting
        choose s in me.waiting do s.fish.used = true; use(s.fish)
    next: end

actions:
  turn:                                 # there is no pass: a dive is always possible
    play: play_into(anywhere)
    dive: choose site in Site do dive_in(site)

effects:
  # The card leaves the hand before its cost is paid, so that it can't pay for itself.
  play_into(place Filter): |
    choose f in me.hand where me.affords(f),
           s in me.mat where f.fits(s) and place.matches(s)
      if s.fish do log "{f} consumes {s.fish}"
      move f to s.pile
      pay(f)
      if f.trigger == played do use(f)

  pay(f Fish):                          # tokens may come from anywhere on the mat
    cards: choose f.cost[card] of c in me.hand do move c to me.discard
    eggs: choose f.cost[egg] of s in me.mat where s.egg do s.egg = false
    young: repeat f.cost[young] do choose s in me.mat where s.young > 0 do s.young -= 1
    schools: choose f.cost[school] of s in me.mat where s.school do s.school = false; flock(s)

  dive_in(site Site):
    descend: |                          # each depth's bonus, if a fish is there, then its fish
      for depth in Depth
        let here = s in me.mat where s.site == site and s.depth == depth
        if any(s.fish for s in here)
          log "the {depth} bonus"
          run site.bonus[depth]
        for s in here where s.triggers(activated) do use(s.fish)
    bottom: |                           # for a player's first dive here this week
      if site not in me.dived
        log "the bottom bonus"
        me.dived += site
        run site.bottom

  use(f Fish): |                        # the owner first; if it is for all, the others clockwise
    if f.for_all do log "the ability of {f}, for all players"
    else do log "the ability of {f}"
    for p in players_from(me) where p == me or f.for_all do as p do run f.ability

  flock(s Slot): |                      # three young must become a school, if there is room
    if s.young >= 3 and not s.school
      log "three young form a school at {s}"
      s.young -= 3
      s.school = true

  # The benefits that cards and dive sites give.
  draw: |
    require deck or any(p.discard for p in players)
    draw 1 from deck to me.hand

  recover: |                            # take back a discard; with none, draw
    choose f in me.discard do move f to me.hand
    else do draw

  egg: choose s in me.mat where s.fish and not s.egg do s.egg = true
  hatch: |
    choose s in me.mat where s.egg
      s.egg = false
      s.young += 1
      flock(s)
  young: choose s in me.mat do s.young += 1; flock(s)

  # Any distance along a row or a column. A young can't swim past two others that it would form a
  # school with; a school can't enter or cross another school's slot.
  move: |
    either "young"
      choose a in me.mat where a.young > 0,
             b in rays(a, straight) until b.young == 2 and not b.school
        a.young -= 1; b.young += 1; flock(b)
    or "school"
      choose a in me.mat where a.school,
             b in rays(a, straight) while not b.school
        a.school = false; b.school = true; flock(a)

  tuck: |                               # feed a card from the hand to any longer fish
    choose f in me.hand, s in me.mat where f.length < s.length do move f under s.pile

  eggs_on(kind Filter): |               # an egg on every such fish that has none
    let eggless = s in me.fishes(kind) where not s.egg
    require eggless
    for s in eggless do s.egg = true

formulas:
  # About a slot
  depth(s Slot):
    Depth.sunlight if s.row <= 3 else Depth.twilight if s.row == 4 else Depth.midnight
  fish(s Slot): top(s.pile)
  length(s Slot): s.fish.length if s.fish else 0
  consumed(s Slot): max(0, count(s.pile) - 1)
  tokens(s Slot): s.young + (1 if s.egg else 0) + (1 if s.school else 0)
  triggers(s Slot, t Trigger): s.fish and s.fish.trigger == t
  bonus(s Slot): s.fish.bonus if s.fish and s.fish.bonus_if and s.fish.bonus_if.matches(s) else 0

  # About a player
  fishes(p Player, kind Filter): s in p.mat where s.fish and kind.matches(s)
  waiting(p Player): s in p.mat where s.triggers(game_end) and s.fish.ability and not s.fish.used
  has_filled(p Player, row int): all(s.fish for s in p.mat where s.row == row)
  eggs(p Player): count(s in p.mat where s.egg)
  young(p Player): sum(s.young for s in p.mat)
  schools(p Player): count(s in p.mat where s.school)

  # About playing a card. It is paid for with other cards, and may cover only a shorter fish.
  affords(p Player, f Fish):
    f.cost[card] < count(p.hand)
    and (f.cost[egg] == 0 or f.cost[egg] <= p.eggs)
    and (f.cost[young] == 0 or f.cost[young] <= p.young)
    and (f.cost[school] == 0 or f.cost[school] <= p.schools)
  fits(f Fish, s Slot):
    (not f.band or f.band == s.site)
    and (f.length > s.length if s.fish else f.cost[consume] == 0)
    and any(place.matches(s) for place in f.lives)

scoring:
  categories:
    achievements: me.achieved
    bonuses: sum(s.bonus for s in me.mat)
    fish: sum(s.fish.points for s in me.mat where s.fish)
    consumed: sum(s.consumed for s in me.mat)
    eggs_and_young: me.eggs + me.young
    schools: school_points * me.schools
  tiebreaks:
    cards_in_hand: count(me.hand)

# Checks on the rules above, and on any variant of them.
invariants:
  eggs_need_fish: all(s.fish for s in Slot where s.egg)
  schools_form_at_once: all(s.young < 3 or s.school for s in Slot)
  longest_on_top: all(f == s.fish or f.length < s.length for s in Slot, f in s.pile)
  forage_stays: count(f for s in Slot, f in s.pile where f.group == forage) == 3 * count(players)
  nothing_owed: all(s.young >= 0 for s in Slot) and all(p.divers >= 0 for p in players)

# How the game looks and reads. The pictures are our own.
display:
  phrases:
    draw: draw a card
    recover: take back a discard (with none, draw a card)
    egg: lay an egg on a fish that has none
    hatch: hatch an egg
    effects.young: add a young to any slot
    move: move a young or a school
    tuck: feed a card from your hand to a longer fish
    eggs_on: lay an egg on each of your eggless fish that is {kind}
    play_into: play a fish, at its cost, into a slot {place}
    use: the ability of {f}
    pay: paying for {f}
    dive_in: diving in the {site} site
    affords: "{p} can pay for {f}"
    fits: "{f} may be played into {s}"
    play_into.s: where does the fish go?
    pay.cards: discard from your hand to pay for {f}
    pay.eggs: give up an egg to pay for {f}
    pay.young: give up a young to pay for {f}
    pay.schools: give up a school to pay for {f}
    move.a: which young or school moves?
    move.b: where does it swim to?
    tuck.s: which fish eats it?
    Fish.length: "{length} cm"
    Fish.band: "{band} site only"
    Fish.for_all: for all players
    Fish.bonus: Score {bonus} more point(s) if this fish ends the game {bonus_if}.
    anywhere: anywhere on your mat
    Filter.blue: in the blue site
    Filter.purple: in the purple site
    Filter.green: in the green site
    Filter.sunlight: in the sunlight zone
    Filter.twilight: in the twilight zone
    Filter.midnight: in the midnight zone
    estuary: in the top row
    Filter.bottom: in the bottom row
    small: small (under 50 cm)
    medium: medium (50 to 149 cm)
    large: large (150 cm or more)
    Filter.predator: a predator
    bare: with no egg, young or school
    schooled: with a school
    two_young: with exactly 2 young
    family: with an egg, a school and at least 1 young
    ate_one: over at least 1 consumed fish
    ate_two: over at least 2 consumed fish
    ate_three: over at least 3 consumed fish
    Tile.eggs_and_young: "{rate} point(s) for each egg and each young"
    full_rows: "{rate} point(s) for each row that is full of fish"
    Tile.schools: "{rate} point(s) for each school"
    small_fish: "{rate} point(s) for each fish under 50 cm"
    with_tokens: "{rate} point(s) for each fish with a token"
    active_fish: "{rate} point(s) for each fish with an “if activated” ability"
    medium_fish: "{rate} point(s) for each fish of 50 to 149 cm"
    predator_tags: "{rate} point(s) for each predator tag on your fish"
    consumed_fish: "{rate} point(s) for each consumed fish"
    large_fish: "{rate} point(s) for each fish of 150 cm or more"
    many_schools: "{rate} point(s) for each school"
    egg_sets: "{rate} point(s) for each whole set of 3 eggs"
  labels: {turn.play: Play a fish, recover: Recover a card, effects.egg: Lay an egg, effects.young: Add a young,
    move: Move, tuck: Feed a card, played: When played, activated: If activated, anywhere: Any depth,
    Filter.bottom: Bottom row, consume: Fish to cover, Site.bottom: First dive of the week,
    Tile: Achievement, tiles: Achievements, discard: Discards, divers: Divers left,
    dived: Dived this week, achieved: Achievement points, scoring.consumed: Consumed fish}
  colours: {Fish: "#3f6f99", Tile: "#8a5a19", Slot: "#14304a", starter: "#56626f", Fish.for_all: "#26262b",
    played: "#1f7a70", activated: "#9a5420", Trigger.game_end: "#f0c93a",
    Depth.sunlight: &sun "#a8e4f0", Depth.twilight: &dusk "#3f72b5", Depth.midnight: &night "#252e5c",
    Filter.sunlight: *sun, Filter.twilight: *dusk, Filter.midnight: *night, Filter.bottom: *night}
  icons:
    Fish: pictures/finspan/fish.svg
    Fish.points: pictures/finspan/points.svg
    Tile: pictures/finspan/award.svg
    Cost.card: pictures/finspan/card.svg
    Cost.consume: pictures/finspan/consume.svg
    Cost.egg: &egg pictures/finspan/egg.svg
    Cost.young: &young pictures/finspan/young.svg
    Cost.school: &school pictures/finspan/school.svg
    Slot.egg: *egg
    Slot.young: *young
    Slot.school: *school
    divers: &diver pictures/finspan/diver.svg
    dived: *diver
    achieved: pictures/finspan/award.svg
  pictures: {Fish: "pictures/finspan/fish/{id}.svg"}
  hidden: [Fish.used, Group.main, Filter, starters]
  layout:
    Fish: {left: [cost], right: [points], side: [lives, band, length], heading: [trigger, for_all],
      colour: trigger}
    Slot: {origin: top, bands: {1..3: Depth.sunlight, 4: Depth.twilight, 5..6: Depth.midnight}}
    tiles: {style: spread}
    discard: {style: stack}
