# Louis XIV, by Rüdiger Dorn (alea, 2005). Courtiers send markers to twelve characters, win chips
# from them, and spend the chips on missions.
#
# Sources: a Chinese beginner's guide and published reviews; docs/louis14.md gives the rules as
# played. They attest the order of play, the court's layout and the number of each component.
# Ours, not the publisher's, and not play-tested: most prices and thresholds, the black sides,
# the details of rewards 6 to 8, 10 and 12, the sums on the income cards, the name, cost and
# power of all 40 missions, and the neutral colour's procedure for two players.
format: 1
name: Louis XIV
players: 2..4
neutrals: 1 if neutral_colour and count(players) == 2 else 0

options:
  discard_last_card:
    default: false
    doc: The last influence card is discarded unplayed
  threshold_flips:
    default: false
    doc: A Threshold side also flips if it had a leader
  king_rewards_ties:
    default: false
    doc: Players tied for first on the king's board each get its reward free
  neutral_colour:
    default: true
    doc: Two players compete with an unused colour
  extra_intrigue:
    default: true
    doc: Of three players, the one who starts twice gets an intrigue card

enums:
  Chip: [sceptre, letter, ring, helmet, crown]
  Crest: [k1, k2, k3, k4, k5, k6]                   # the six kinds of coat of arms
  Level: [light, medium, dark]                      # the mission decks, easiest first
  Condition: [first_only, for_sale, threshold]

components:
  Side:                                             # who gets a board's reward
    fields: {name: text, kind: Condition, amount: int}
    items:
      first_place: {name: First, kind: first_only}              # the leader alone
      pay2: {name: Money 2, kind: for_sale, amount: 2}          # the leader, and others who pay
      pay3: {name: Money 3, kind: for_sale, amount: 3}
      pay4: {name: Money 4, kind: for_sale, amount: 4}
      need2: {name: Threshold 2, kind: threshold, amount: 2}    # all who have this many markers
      need3: {name: Threshold 3, kind: threshold, amount: 3}

  Board:                                            # linked where corners touch; red side first
    fields:
      name: text
      links: set of Board
      red: Side
      black: Side
      reward: effect
      black_reward: effect                          # if blank, as on all ours, `reward` serves
    state: {flipped: false, markers: int per Player}
    rows: |
      id,  name,               links,               red,         black,       reward
      b1,  Anne d'Autriche,    b2 + b4 + b6 + b7,   pay3,        first_place, gain(sceptre)
      b2,  Philippe d'Orléans, b1 + b3 + b8 + b9,   pay3,        first_place, gain(letter)
      b3,  Marie-Thérèse,      b2 + b4 + b10 + b11, pay3,        first_place, gain(ring)
      b4,  Le Grand Dauphin,   b1 + b3 + b5 + b12,  pay3,        first_place, gain(helmet)
      b5,  Montespan,          b4 + b6,             pay4,        need3,       gain(crown)
      b6,  Le Grand Condé,     b1 + b5,             pay3,        first_place, take_coats(2)
      b7,  Colbert,            b1 + b8,             need2,       first_place, earn(4)
      b8,  Maintenon,          b2 + b7,             first_place, pay2,        "post(2, Board - this)"
      b9,  La Vallière,        b2 + b10,            pay4,        first_place, gain(crown)
      b10, Turenne,            b3 + b9,             pay2,        need2,       take_coats(1); recall(2)
      b11, Mazarin,            b3 + b12,            first_place, pay3,        take_cards(1)
      b12, Louvois,            b4 + b11,            pay3,        first_place, take_intrigue; take_coats(1)

  Influence:                                        # two cards for each board, and six jesters
    fields: {board: optional Board}
    grid: {board: Board}
    copies: 2
    items: {jester: {copies: 6}}
  Intrigue: {grid: {board: Board}}
  Coat: {grid: {crest: Crest}, copies: 10}
  Income:                                           # where the king goes, and what everyone gets
    fields: {board: Board, money: int}
    items:
      I1: {board: b1, money: 3}
      I2: {board: b1, money: 6}
      I3: {board: b2, money: 4}
      I4: {board: b2, money: 5}
      I5: {board: b3, money: 4}
      I6: {board: b3, money: 5}
      I7: {board: b4, money: 3}
      I8: {board: b4, money: 6}

  # A mission costs two chips: `chip`, and `plus` or, if it names none, any chip. Once completed,
  # it reacts to `events` (when), changes `formulas` (modify) or adds to a menu of `actions`.
  Mission:
    fields: {name: text, level: Level, chip: Chip, plus: optional Chip}
    back: [level]
    state: {used: 0}                                # times its power was used this round
    items:
      A01: {name: Pension, level: light, chip: sceptre, when: {payday: earn(2)}}
      A02: {name: Stipend, level: light, chip: letter, when: {payday: earn(2)}}
      A03: {name: Pages, level: light, chip: ring, when: {payday: recall(2)}}
      A04: {name: Cadets, level: light, chip: helmet, when: {payday: recall(2)}}
      A05: {name: Duke's Valet, level: light, chip: sceptre, when: {opening: "post(1, [b2])"}}
      A06: {name: Queen's Maid, level: light, chip: letter, when: {opening: "post(1, [b3])"}}
      A07: {name: Heir's Tutor, level: light, chip: ring, when: {opening: "post(1, [b4])"}}
      A08: {name: Chaplain, level: light, chip: helmet, when: {opening: "post(1, [b1])"}}
      A09: {name: Comedy, level: light, chip: sceptre, modify: {strength: value if home else 3}}
      A10: {name: Summons, level: light, chip: letter, modify: {recall_size: value + 2}}
      A11: {name: Card Table, level: light, chip: ring, when: {opening: swap_card}}
      A12: {name: Love Notes, level: light, chip: helmet, when: {opening: "post(1, [b5, b9])"}}
      A13: {name: Family Ties, level: light, chip: sceptre,
            modify: {discount: value + 1 if b in b1..b4 else value}}
      A14: {name: Old Friends, level: light, chip: letter,
            modify: {discount: value + 1 if b in b5..b12 else value}}
      A15: {name: Wit, level: light, chip: ring, modify: {wins_ties: value or b in b5..b8}}
      A16: {name: Valour, level: light, chip: helmet, modify: {wins_ties: value or b in b9..b12}}
      A17: {name: Side Door, level: light, chip: sceptre, modify: {needed: "max(1, value - 1)"}}
      A18: {name: Commission, level: light, chip: letter,
            when: {completed: if mission != this do earn(1)}}
      A19:
        name: New Orders
        level: light
        chip: ring
        actions:
          mission_turn:
            redraw: |
              require this.used < 1
              choose old in me.missions
                this.used += 1
                move old under piles[old.level]
                offer new_mission
      A20: {name: Pawnbroker, level: light, chip: helmet, when: {chip_discarded: earn(2)}}

      B01: {name: Estate, level: medium, chip: sceptre, plus: letter, when: {payday: earn(3)}}
      B02: {name: Regiment, level: medium, chip: ring, plus: helmet, when: {payday: recall(4)}}
      B03: {name: Herald, level: medium, chip: sceptre, plus: ring, when: {payday: take_coats(1)}}
      B04: {name: Spy, level: medium, chip: letter, plus: helmet, when: {payday: take_intrigue}}
      B05: {name: Royal Escort, level: medium, chip: sceptre, plus: helmet,
            when: {opening: "post(1, [king])"}}
      B06: {name: Salon, level: medium, chip: letter, plus: ring, when: {opening: "post(2, b5..b12)"}}
      B07:
        name: Masquerade
        level: medium
        chip: sceptre
        plus: letter
        actions:
          card_turn:
            disguise: |                             # play a character as if it were a jester
              require this.used < 1
              choose card in me.hand where card.board
                this.used += 1
                move card to discards
                offer card_use(none)
      B08: {name: Good Name, level: medium, chip: ring, plus: helmet, modify: {discount: value + 1}}
      B09: {name: Queens' Favour, level: medium, chip: sceptre, plus: ring,
            modify: {wins_ties: "value or b in [b1, b3]"}}
      B10: {name: Princes' Favour, level: medium, chip: letter, plus: helmet,
            modify: {wins_ties: "value or b in [b2, b4]"}}
      B11:
        name: Genealogist
        level: medium
        chip: sceptre
        plus: helmet
        actions:
          mission_turn:
            buy_coat: |
              require this.used < 3 and me.money >= 2
              this.used += 1
              me.money -= 2
              take_coats(1)
      B12:
        name: Goldsmith
        level: medium
        chip: letter
        plus: ring
        actions:
          mission_turn:
            exchange: |
              require this.used < 1 and stock[crown] > 0
              choose c in Chip - crown where me.chips[c] > 0
                this.used += 1
                spend(c)
                gain(crown)

      C01: {name: Tax Farm, level: dark, chip: sceptre, plus: sceptre, when: {payday: earn(5)}}
      C02: {name: Secretary, level: dark, chip: letter, plus: letter, when: {payday: take_cards(1)}}
      C03: {name: Dynasty, level: dark, chip: ring, plus: ring, when: {payday: take_coats(2)}}
      C04: {name: Guards, level: dark, chip: helmet, plus: helmet, when: {opening: "post(2, Board)"}}
      C05:
        name: Levy
        level: dark
        chip: sceptre
        plus: sceptre
        actions:
          card_use:
            levy: |                                 # place from the reserve, not the supply
              require this.used < 1
              choose n in 1..min(strength(me, home), me.reserve)
                this.used += 1
                recall(n)
                place_on(home, n)
      C06: {name: Privilege, level: dark, chip: letter, plus: letter, modify: {discount: value + 2}}
      C07: {name: Loyalty, level: dark, chip: ring, plus: ring, modify: {keeps_markers: true}}
      C08:
        name: Purveyor
        level: dark
        chip: helmet
        plus: helmet
        actions:
          mission_turn:
            buy_chip: |
              require this.used < 1 and me.money >= 4
              choose c in Chip - crown where stock[c] > 0
                this.used += 1
                me.money -= 4
                gain(c)

table:
  round: 0
  king: {type: Board, starts_with: b1}
  being_scored: optional Board
  reckoned: false                                   # whether leftovers have become coats
  stock: {type: int per Chip, starts_with: {sceptre: 6, letter: 6, ring: 6, helmet: 6, crown: 10}}
  deck:
    zone: Influence
    seen_by: nobody
    starts_with: all
    when_empty: move discards to deck; shuffle deck
  discards: {zone: Influence}
  display: {zone: Influence}                        # the cards turned up for the neutral colour
  plots:
    zone: Intrigue
    seen_by: nobody
    starts_with: all
    when_empty: move old_plots to plots; shuffle plots
  old_plots: {zone: Intrigue}
  incomes: {zone: Income, seen_by: nobody, starts_with: all}
  old_incomes: {zone: Income}
  coat_pile: {zone: Coat, seen_by: nobody, starts_with: all}
  piles: {zone: Mission, per: Level, seen_by: nobody}

player:
  money: {type: 0..250, starts_with: 5}
  supply: {type: 0..16, starts_with: 16}            # markers ready for use
  reserve: 0..16                                    # markers that must be recalled first
  chips: int per Chip
  blank_coats: 0                                    # owed after the pile ran out; of no kind
  hand: {zone: Influence, seen_by: owner}
  intrigues: {zone: Intrigue, seen_by: owner}
  coats: {zone: Coat, seen_by: owner}
  missions: {zone: Mission, seen_by: owner}
  done: {zone: Mission, active: true}               # completed missions: their powers work

phases:                                             # four rounds, from `income` to `missions`
  setup:
    do:
      decks: |
        for level in Level
          let cards = m in missions_in_play where m.level == level
          move cards to piles[level]
          shuffle piles[level]
        shuffle deck; shuffle plots; shuffle incomes; shuffle coat_pile
      missions: |
        each
          draw 1 from piles[light] to me.missions
          draw 1 from piles[medium] to me.missions
      markers: each do me.reserve = [5, 5, 6, 7][me.seat]; me.supply -= me.reserve
    next: income
  income:
    do:
      new_round: |
        round += 1
        for p in players, m in p.done do m.used = 0
      compensation: |                               # of three players, one has to start twice
        if extra_intrigue and count(players) == 3 and round == 4 do as start_player do take_intrigue
      money: |
        draw 1 from incomes to old_incomes
        king = top(old_incomes).board
        log "Round {round}: the king visits {king}, and all take {top(old_incomes).money} money"
        each do me.money += top(old_incomes).money
      powers: each do emit payday
      cards: each do take_cards(5)
      neutral_colour: |                             # its jesters go to the king
        for p in neutrals
          draw 4 from deck to display
          for card in display
            log "The neutral colour puts 2 on {card.board or king}"
            as p do put(card.board or king, 2)
          move display to discards
    next: influence
  influence:
    do: each do emit opening
    turns:                                          # a player with no card is skipped
      until: not any(p.hand for p in players)
      do: |
        offer card_turn
        if discard_last_card and count(me.hand) == 1 do move me.hand to discards
    next: audience
  audience:                                         # score the boards, from 1 to 12
    do: |
      for b in Board
        being_scored = b
        intrigue(b)
        if b.present
          log "{b} ({b.side}): markers of {b.present}: {b.markers[p] for p in b.present}"
          reward_court(b)
          clear(b)
      being_scored = none
    next: missions
  missions:
    do: |
      each do complete_missions; offer spare_chips
      start_player = next(start_player)
    next:
      - {if: round < 4, to: income}
      - {to: reckoning}
  reckoning:                                        # what is left over turns into coats
    do: |
      for p in players where p.leftovers > 0 do as p do take_coats(me.leftovers)
      reckoned = true
      each do reveal me.coats to players
      each do log "{me} has the most coats of: {me.majorities}"
    next: end

actions:
  card_turn:
    play: choose card in me.hand do move card to discards; offer card_use(card.board)
  card_use(home optional Board):                    # a jester has no home board
    place: choose n in 1..min(strength(me, home), me.supply) do place_on(home, n)
    recall: recall(recall_size(me, home))
  mission_turn:
    complete: |                                     # pay two chips, then draw a new mission
      choose mission in me.missions,
             pay in Chip where me.chips[pay] > 0 and pay.fits(mission.chip),
             plus in Chip where me.chips[plus] > (1 if plus == pay else 0) and plus.fits(mission.plus)
        spend(pay)
        spend(plus)
        move mission to me.done
        offer new_mission
        emit completed(mission)
  new_mission:
    draw: choose level in Level where piles[level] do draw 1 from piles[level] to me.missions
  spare_chips:
    keep: |                                         # keep one chip; each other becomes a coat
      choose kept in Chip where me.chips[kept] > 0
        for c in Chip do repeat me.chips[c] - (1 if c == kept else 0)
          spend(c); take_coats(1); emit chip_discarded

events:
  payday: The round's income has been paid
  opening: The influence phase starts
  completed(mission Mission): A mission has been completed
  chip_discarded: A spare chip has become a coat

effects:
  recall(n int): |
    let moved = min(n, me.reserve)
    log "{me} recalls {moved} from the reserve"
    me.reserve -= moved
    me.supply += moved
  put(b Board, n int): me.supply -= n; b.markers[me] += n
  post(limit int, boards set of Board): |           # from the reserve straight to one board
    may "post on" do choose b in boards, markers in 1..min(limit, me.reserve)
      me.reserve -= markers; b.markers[me] += markers
  place_on(home optional Board, n 1..16): |         # a trail of up to 3 boards, 1 or more on each
    choose start in Board where not home or start == home
      put(start, n)
      may "spread to" do choose b in start.links, markers in 1..n - 1
        pass_on(start, b, markers)
        may "spread to" do choose c in b.links - start, further in 1..markers - 1
          pass_on(b, c, further)
  pass_on(a Board, b Board, n int): a.markers[me] -= n; b.markers[me] += n
  intrigue(b Board): |                              # all who hold a card are asked, to hide which
    each where me.supply + me.reserve > 0
      may "intrigue" do choose card in me.intrigues where card.board == b
        move card to old_plots
        either "1 from the reserve" do require me.reserve > 0; me.reserve -= 1; b.markers[me] += 1
        or "2 from the supply" do require me.supply > 0; put(b, min(2, me.supply))
  reward_court(b Board):
    leader: |
      let leader = b.leader
      each where b.ranked and me == leader
        log "{me} leads"
        give_reward(b)
        if b == king do log "The king adds a crown"; gain(crown)
    others: |                                       # at a threshold, or second at the king
      each where b.markers[me] > 0 and me.favoured(b)
        log "{me} is rewarded free"
        give_reward(b)
    buyers: |
      each where b.side.kind == for_sale and b.markers[me] > 0
        may "buy"
          require me.money >= price(me, b) and me != b.leader and not me.favoured(b)
          log "{me} pays {price(me, b)} money"
          me.money -= price(me, b)
          give_reward(b)
  give_reward(b Board): |
    if b.flipped and b.black_reward do run b.black_reward
    else do run b.reward
  clear(b Board): |                                 # leading costs the markers and flips the board
    let leader = b.leader
    for p in b.present
      if p == leader and b.ranked and not p.keeps_markers
        log "{p} loses {b.markers[p]} to the reserve"
        p.reserve += b.markers[p]
      else do p.supply += b.markers[p]
      b.markers[p] = 0
    if leader and (b.ranked or threshold_flips)
      b.flipped = not b.flipped
      log "{b} flips to {b.side}"
  complete_missions: |                              # as many as the player can and wants to
    while true
      may offer mission_turn
      else do stop
  gain(c Chip): |                                   # out of stock, a crown; out of crowns, a coat
    if stock[c] > 0
      log "{me} takes a {c}"
      stock[c] -= 1
      me.chips[c] += 1
    else if c != crown do gain(crown)
    else do take_coats(1)
  spend(c Chip): me.chips[c] -= 1; stock[c] += 1
  earn(n int): |
    log "{me} takes {n} money"
    me.money += n
  take_coats(n int): |
    log "{me} draws {n} from the coats of arms"
    me.blank_coats += max(0, n - count(coat_pile))
    draw n from coat_pile to me.coats
  take_cards(n int): |
    log "{me} draws {n} from the influence cards"
    draw n from deck to me.hand
  take_intrigue: |
    log "{me} draws an intrigue card"
    draw 1 from plots to me.intrigues
  swap_card: may "swap" do choose card in me.hand do move card to discards; take_cards(1)

formulas:
  # What missions may change. A card changes a formula only where `p` is its owner.
  strength(p Player, home optional Board): 3 if home else 2     # markers that a card places
  recall_size(p Player, home optional Board): strength(p, home)
  discount(p Player, b Board): 0
  needed(p Player, b Board): b.side.amount                      # to reach a threshold
  wins_ties(p Player, b Board): false
  keeps_markers(p Player): p in neutrals                        # even after leading

  missions_in_play: Mission                                     # all that go into the decks
  side(b Board): b.black if b.flipped else b.red
  ranked(b Board): b.side.kind != threshold
  price(p Player, b Board): max(1, b.side.amount - discount(p, b))
  present(b Board): p in players + neutrals where b.markers[p] > 0
  foremost(b Board): most(b.markers[p] for p in b.present)
  leader(b Board): only(b.foremost) or only(p in b.foremost where b.ranked and p.wins_ties(b))
  second(b Board): only(most(b.markers[p] for p in b.present where p != b.leader))
  tied_first(p Player, b Board): not b.leader and p in b.foremost
  favoured(p Player, b Board):                                  # rewarded free, without leading
    b.markers[p] >= needed(p, b) if not b.ranked
    else b == king and (p == b.second or (king_rewards_ties and p.tied_first(b)))
  fits(c Chip, icon optional Chip): not icon or c == icon or c == crown
  at_court(p Player): sum(b.markers[p] for b in Board)
  leftovers(p Player):
    count(p.hand) + count(p.intrigues) + sum(p.chips) + p.at_court + p.money // 3
  held(p Player, k Crest): count(c in p.coats where c.crest == k)
  majorities(p Player): k in Crest where p.held(k) > 0 and p in most(q.held(k) for q in players)

scoring:                                            # until the end, a leftover counts as its coat
  categories:
    missions: 5 * count(me.done)
    coats: count(me.coats) + me.blank_coats + (0 if reckoned else me.leftovers)
    majorities: count(me.majorities)
  tiebreaks:
    missions: count(me.done)
    supply: me.supply

invariants:
  markers: all(p.supply + p.reserve + p.at_court == 16 for p in players + neutrals)
  chips: all(stock[c] + sum(p.chips[c] for p in players) == (10 if c == crown else 6) for c in Chip)
  links: all(a in b.links for a in Board, b in a.links)
  two_missions: all(count(p.missions) <= 2 for p in players)

# How the game looks and reads. The pictures are our own.
display:
  phrases:
    gain: take a {c}
    earn: take {n} money
    take_coats: draw {n} coat(s) of arms
    take_cards: draw {n} influence card(s)
    take_intrigue: draw an intrigue card
    effects.recall: recall {n} marker(s) from your reserve
    post: you may move up to {limit} marker(s) from your reserve to {one of boards}
    swap_card: you may discard an influence card to draw another
    give_reward: the reward of {b}
    reward_court: the audience with {b}
    intrigue: before the audience with {b}
    payday: At each income
    opening: As the influence phase starts
    completed: When {actor} complete(s) a mission
    chip_discarded: Whenever {actor} give(s) up a spare chip for a coat
    recall_size: the markers that {p} recall(s) by playing a card
    discount: "{p}'s discount on buying from {b}. No price falls below 1"
    needed: the number of markers that {p} need(s) for a Threshold
    wins_ties: "{p} win(s) a tie for the lead at {b}, except on a Threshold side"
    keeps_markers: when {p} lead(s) at a board, {p}'s markers go back to the supply, not the reserve
    fits: "{c} can pay for it"
    A09: your jesters place or recall 3 markers
    redraw: once in each of your mission turns, you may put a mission from your hand under its deck
      and draw one from any deck
    disguise: once a round, you may play a character card as a jester
    buy_coat: up to 3 times in each of your mission turns, you may pay 2 money for a coat of arms
    exchange: once in each of your mission turns, you may swap another chip for a crown, if one is
      in stock
    levy: once a round, you may take all the markers that a card places from your reserve
    buy_chip: once in each of your mission turns, you may pay 4 money for any chip in stock but a
      crown
    place_on.start: which board do the markers go to?
    place_on.markers: how many markers move on?
    place_on.further: how many markers move on?
    place_on.b: you may move some of them on to a neighbouring board
    place_on.c: you may move some of them on once more
    post.b: you may move markers from your reserve to a board
    intrigue.card: you may play your intrigue card for {b}
    reward_court.buyers: pay for the reward of {b}?
    post.markers: how many markers?
    complete.pay: which chip pays for its first icon?
    complete.plus: which chip pays for its second icon?
    keep.kept: which chip do you keep? Each other becomes a coat of arms
    Board.red: "{red}"
    Board.black: "{black}"
    Board.reward: "{reward}."
    first_place: leader only
    pay2: &for_sale leader; others pay {amount}
    pay3: *for_sale
    pay4: *for_sale
    need2: &threshold "threshold: {amount} markers"
    need3: *threshold
    Income.board: The king visits {board}.
    Income.money: Everyone takes {money} money.
  labels: {card_turn.play: Play a card, place: Place markers, card_use.recall: Recall markers,
    complete: Complete a mission, new_mission.draw: Draw a mission, keep: Keep a chip,
    Influence: Influence card, Intrigue: Intrigue card, Coat: Coat of arms, king: King's board,
    deck: Influence deck, plots: Intrigue deck, old_plots: Played intrigues, incomes: Income deck,
    old_incomes: Income, coat_pile: Coats of arms, piles: Mission decks, done: Completed missions,
    display: Neutral cards, Mission.used: Used this round, Crest.k1: Lily, Crest.k2: Cross,
    Crest.k3: Chevron, Crest.k4: Saltire, Crest.k5: Bars, Crest.k6: Star}
  colours: {light: "#9ccbee", medium: "#2f66b5", dark: "#1c2a5a", Influence: "#7d2635",
    Intrigue: "#2f2a38", Income: "#2c5c4a", Coat: "#7a5a12", Board: "#7d2635",
    Board.red: red, Board.black: black}
  icons: {Board.b1: 1, Board.b2: 2, Board.b3: 3, Board.b4: 4, Board.b5: 5, Board.b6: 6, Board.b7: 7,
    Board.b8: 8, Board.b9: 9, Board.b10: 10, Board.b11: 11, Board.b12: 12,
    sceptre: pictures/louis14/sceptre.svg, letter: pictures/louis14/letter.svg,
    ring: pictures/louis14/ring.svg, helmet: pictures/louis14/helmet.svg,
    crown: pictures/louis14/crown.svg, player.money: pictures/louis14/money.svg,
    king: pictures/louis14/king.svg, Coat: pictures/louis14/coat.svg,
    Crest.k1: pictures/louis14/k1.svg, Crest.k2: pictures/louis14/k2.svg,
    Crest.k3: pictures/louis14/k3.svg, Crest.k4: pictures/louis14/k4.svg,
    Crest.k5: pictures/louis14/k5.svg, Crest.k6: pictures/louis14/k6.svg,
    Influence: pictures/louis14/lily.svg, Mission: pictures/louis14/lily.svg,
    Intrigue: pictures/louis14/mask.svg, Income: pictures/louis14/money.svg}
  pictures:
    Board: "pictures/louis14/court/{id}.svg"
    jester: pictures/louis14/court/jester.svg
    Mission: "pictures/louis14/{level}.svg"
    Income: pictures/louis14/income.svg
  hidden: [reckoned, links, Side]
  layout:
    Board:
      rows: |
        .    b6   .   b7   .
        b5   .    b1  .    b8
        .    b4   .   b2   .
        b12  .    b3  .    b9
        .    b11  .   b10  .
      heading: [red, black]
      shown_if: {red: not flipped, black: flipped}
    Mission: {left: [chip, plus], if_blank: {plus: + any chip}, colour: level}
    discards: {style: stack}
    old_plots: {style: stack}
    old_incomes: {style: stack}
