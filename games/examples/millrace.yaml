# Millrace, a small engine-building game. The game and all its data are the Boardwright project's own.
#
# Build works along your stream. When you open the sluice, each works runs once, from the oldest to
# the newest, if you have what it uses. So what one makes can feed the next.
format: 1
name: Millrace
players: 2..4

options:
  rounds: {type: 1..30, default: 16, doc: Turns for each player}
  longest_stream: {type: 1..12, default: 7, doc: The most works that a player may have}

enums:
  Good: [wood, grain, ore, flour, iron]

components:
  Works:
    fields:
      cost: int per Good
      uses: int per Good
      makes: int per Good
      earns: int                                    # points each time that it runs
      points: int
    rows: |
      id,       copies, cost,            uses,         makes,         earns, points
      coppice,  4,      wood,            ,             wood,          0,     0
      field,    4,      2 wood,          ,             2 grain,       0,     0
      mine,     4,      2 wood + grain,  ,             2 ore,         0,     0
      farm,     2,      3 wood + grain,  ,             wood + grain,  1,     1
      mill,     4,      2 wood + ore,    2 grain,      2 flour,       1,     1
      furnace,  4,      wood + 2 ore,    2 ore,        iron,          1,     1
      bakery,   3,      2 wood + 2 ore,  flour,        ,              4,     2
      smithy,   3,      2 wood + iron,   iron,         wood,          6,     2
      brewery,  2,      3 wood + ore,    2 grain,      ,              3,     2
      shipyard, 2,      2 wood + 2 iron, wood + flour, ,              8,     4
      chapel,   3,      3 wood + 2 ore,  ,             ,              0,     7

table:
  plans: {zone: Works, seen_by: nobody, starts_with: all}
  display: {zone: Works}

player:
  goods: {type: int per Good, starts_with: 3 wood + grain}
  stream: {zone: Works}
  earned: 0
  turns: 0

phases:
  setup:
    do: shuffle plans; draw 6 from plans to display
    next: seasons
  seasons:
    turns:
      until: me.turns == rounds
      do: |
        me.turns += 1
        offer turn
    next: end

actions:
  turn:
    build: |
      require count(me.stream) < longest_stream
      choose works in display where all(me.goods[g] >= works.cost[g] for g in Good)
        for g in Good do me.goods[g] -= works.cost[g]
        move works to me.stream
        draw 1 from plans to display
    forage: |                                       # a high roll is worth taking as it comes
      chance luck in 1..4
        either "wood" do me.goods[wood] += luck
        or "mixed"
          choose g in [grain, ore] do me.goods[g] += 1; me.goods[wood] += 1
    sluice: |
      require me.stream
      for works in me.stream where all(me.goods[g] >= works.uses[g] for g in Good)
        for g in Good do me.goods[g] += works.makes[g] - works.uses[g]
        me.earned += works.earns

scoring:
  categories:
    earned: me.earned
    works: sum(works.points for works in me.stream)
    goods: sum(me.goods) // 5
  tiebreaks:
    goods: sum(me.goods)

invariants:
  no_debts: all(p.goods[g] >= 0 for p in players, g in Good)
