"""The forms that generated code can take. `writer.py` says how the holes in braces are filled.

The first form of each list is the simplest, and failures shrink towards it. A form that is listed
twice is twice as likely. Only the forms in `RISKS` can raise a rule error, so that most games run
long, and no result depends on an order of evaluation that the manual leaves open.
"""


def forms(text):
    """One form for each line, or for each paragraph if there are blank lines."""
    parts = text.strip("\n").split("\n\n" if "\n\n" in text else "\n")
    return [part.strip("\n") for part in parts]


# `small` is an `int` whose bounds are known before play, as a pick among numbers needs.
TYPES = ["int", "Card", "Card", "Player", "Colour", "Cell", "Slot", "small"]

LEAVES = {
    "int": ["0", "{1|2|3|7|-2|-5}", "size", "total", "total", "(trace % 13 - 4)", "{small}"],
    "small": ["1", "{0|2|3|-1}", "level", "level", "me.bid", "gauge"],
    "bool": [
        "true",
        "false",
        "lit",
        "me.flag",
        "(trace % 2 == 0)",
        "(trace % 3 > 0)",
        "(total > 2)",
    ],
    "Player": ["start_player", "players[1]", "p0", "me", "me", "me", "players[trace % 2]"],
    "Colour": ["red", "green", "Colour.blue", "mood", "Colour[trace % 3]"],
    "Card": ["c0", "Card[3]", "held", "Card[trace % count(Card)]"],
    "Cell": ["cell_1_1", "Cell(2, 2)", "spot", "Cell[trace % count(Cell)]"],
    "Slot": ["p0.red_1", "me.blue_2", "me.mat(mood, 1 + trace % 2)", "Slot[trace % count(Slot)]"],
    "Step": ["step(1, 0)", "way", "step(-1, 1)", "around[trace % 8]"],
    "Seat": ["{Player}", "{Player}", "{Player}", "neutral0"],
    "teller": ["{Player}"],  # of a secret, so only where the game has some
    "name": ["c1", "c2", "c3", "c0", "wish"],
    "name*": ["wanted", "[c1, c2, c1]"],
    "int?": ["maybe"],
    "small?": ["limit"],
    "bool?": ["vote"],
    "Player?": ["leader"],
    "Colour?": ["trump"],
    "Card?": ["lost", "top({zone})", "first({zone})", "only({zone})"],
    "Cell?": ["{Card}.home"],
    "Slot?": ["top({Player}.rack)", "first(heap)"],
    "int*": ["(1..3)", "[2, 2, 5]", "(0..size)", "distinct({small*})", "{small*}"],
    "small*": ["(1..2)", "(level..3)", "(0..gauge)", "[3, 1, 3]"],
    "bool*": ["[true, false]"],
    "Player*": ["players", "players_from({Player})", "team"],
    "Colour*": ["Colour", "{Seat}.liked", "{Card}.tags", "(green..blue)"],
    "Card*": ["Card", "{zone}", "{zone}", "{zone}", "{zone}", "marked", "{Player}.noted"],
    "Cell*": ["Cell", "rays({Cell}, {straight|around})", "walls"],
    "Slot*": ["{Seat}.mat", "{Player}.rack", "heap", "spares"],
    "Road*": ["Road", "{Cell}.edges", "({Cell}.edges + {Cell}.edges)"],
    "ways": [
        *["{Step*}", "{Step*}", "{Road*}", "({in! Road})"],
        *["uphill({small})", "{beyond|slopes|edges}"],
    ],
    "tried": ["attempt({level|size|gauge|trace % 3}, {held|Card[trace % count(Card)]})"],
    "Step*": ["straight", "around", "{diagonal|hexagonal}", "{Card}.shape", "[{Step}, {Step}]"],
    "own zone": ["discards", "market", "me.shown", "me.hand", "me.red_1.cards"],
    "edge": ["2147483647", "-2147483647", "2147483646", "65536", "-32768", "46341", "huge"],
    "big": ["huge", "huge", "{edge}", "{small}", "(trace % 3 - 1)"],
    "ends": ["(roof - 2)..roof", "-roof..(1 - roof)", "2147483646..(roof - trace % 3)"],
    "zone": [
        *["discards", "deck", "deck", "market", "me.hand", "me.hand", "{Seat}.hand", "me.shown"],
        *["{Seat}.shown", "stalls[{Colour}]", "{Cell}.pile", "{Slot}.cards"],
    ],
}

# How a local of each type gives a number, and a number a value of each type. These tie the code
# under a `where`, a pick or a parameter to the names that it brings.
TO_NUMBER = {
    "int": ["@"],
    "small": ["@"],
    "bool": ["(1 if @ else 0)"],
    "Player": ["@.seat", "@.seat", "@.coins", "count(@.hand)"],
    "Colour": ["count(red..@)", "count(red..@)", "stock[@]"],
    "Card": ["@.rank", "@.rank", "(@.rank + @.wear)"],
    "Cell": ["(@.x + 3 * @.y)", "@.x", "(@.y + @.height)"],
    "Slot": ["(@.row + @.fill)", "count(red..@.colour)"],
    "name": ["@.rank", "tolls[@]"],
    "Road": ["sum(v0.x + v0.height for v0 in @.cells)"],
    "Step": ["count(rays(cell_1_2, [@]))"],
}
FROM_NUMBER = {
    "int": ["@"],
    "small": ["(@ % 4)"],
    "bool": ["(@ % 2 == 0)", "(@ % 3 != 1)", "(@ != 2)", "((@ + trace) % 3 > 0)"],
    "Player": ["players[@ % count(players)]"],
    "Colour": ["Colour[@ % 3]"],
    "Card": ["Card[@ % count(Card)]"],
    "Cell": ["Cell[@ % count(Cell)]"],
    "Slot": ["Slot[@ % count(Slot)]"],
    "Step": ["around[@ % 8]"],
}

SPREADS = ["rays({Cell}, {Step*})", "region({Cell})", "region({Cell*}, {ways})"]

# `A` is the type that is wanted, and `B` and `C` are any types.
ANY_VALUE = forms("""
({A} if {bool} else {A})
({A?} or {A})
({A?} or {A})
({A*} + [{A}])[0]
""")
ANY_OPTIONAL = forms("""
first({A*})
top({A*})
only({A*})
({A} if {bool} else none)
({A?} or {A?})
""")
ANY_COLLECTION = forms("""
({in! A})
({in! A})
({A} for {for B})
({A} for {for B}, {for C})
most({int} for {for A})
reversed({A*})
[{A}, {A}]
[{A}, {A}, {A}]
({A} for {for small})
({A*} + {A*})
({A*} - {A*})
({A*} {+|-} {A})
({A*} if {bool} else {A*})
""")

EXPRESSIONS = {
    "int": forms("""
({int} + {int})
({int} - {int})
({small} * {int})
({int} // {2|-3|4|size})
({int} % {2|-3|8|size})
({int} {//|%} (2 * {int} + 1))
(-{int})
abs({int})
{min|max}({int}, {int})
{min|max}({int}, {int}, {int})
{min|max}({int*} + {int})
sum({int*})
sum({int} for {for B})
sum({stock|debts|tolls})
sum({Seat}.goods)
sum({Card}.cost)
count({B*})
count({B*})
count({neutrals|wanted|around})
{Seat}.{coins|seat|bid}
{Seat}.goods[{Colour}]
{Card}.{rank|wear}
{Card}.cost[{Colour}]
{Card}.worth({int})
{Cell}.{x|y|height}
{Slot}.{row|fill}
{name}.rank
stock[{Colour}]
debts[{Seat}]
tolls[{Card}]
tolls[{name}]
fees[{Slot}]
grudges[{Player}][{Colour}]
price({Seat}, {int})
{Player}.price({int})
tax
bulk({Card*}, {Card?})
bulk([held, {Card}, held], none)
({small*} + [7, 8, 9])[{int} % 3]
(distance({Cell}, {Cell*}, {ways}) or -1)
(distance({Cell*}, {Cell}) or -1)
longest_trail({Cell}.edges + {Cell}.edges)
longest_trail((count(v0.cells) for v0 in cell_2_2.edges + spot.edges), {Cell}.corners)
after({tried}, total + trace + count(market) + held.wear + spot.height + start_player.bid)
after({tried}, total + after({tried}, count(walls) + trace))
repetitions({1|3|20}, lit, level % 2, team)
repetitions(4, me, (v0.owner for v0 in Cell))
shortfall({held|c0|Card[trace % count(Card)]}.cost, ({Colour*} for {for B}))
shortfall((stock[v0] + count(red..v0) for v0 in Colour), ({Card}.tags for {for B}))
"""),
    "small": forms("""
({int} % {3|4|-3})
({small} {+|-} {small})
({small} * {2|-1})
({small} * {small} // 4)
({small} // {2|-2})
(-{small})
abs({small})
{min|max}({small}, {small})
min(max({int}, -1), 3)
count({Colour*})
count({Player*})
count(distinct({Card*}))
count({zone})
count(most({small} for {for small}))
{Card}.{rank|wear}
{Cell}.x
{Seat}.seat
"""),
    "bool": forms("""
({int} {<|<=|>|>=|==|!=} {int})
({small} {<|<=|>|>=|==|!=} {small})
({Colour} {<|<=|>|>=} {Colour})
({bool} and {bool})
({bool} or {bool})
(not {bool})
({bool} {==|!=} {bool})
same({B?}, {B})
({B*} {==|!=} {B*})
({B} in distinct({B*}))
({B} {==|!=} {B})
({B?} {==|!=} {B})
({B?} {==|!=} {B?})
({B?} {==|!=} none)
({Step} == {Step})
({B} {in|not in} {B*})
({B} {in|not in} {B*})
({B?} in {B*})
({int} in {int}..{int})
({Card} {==|!=} {name})
({name} == {Card?})
({name} in {Card*})
({Card} in {wanted|[c1, c2]|c1..c2})
{any|all}({bool} for {for B})
{any|all}({bool} for {for B})
any({in! B})
all([{B?}, {B?}])
(not {B*})
(not {B?})
(not {bool?})
(lost and lost.rank > {small})
(not leader or leader.coins > {small})
(not {Card}.power)
({Card}.name == "Ace")
{Seat}.flag
{Cell}.trap
possible(e0({int}))
possible(e1({Card}, {small} % 4))
possible({Card}.power)
"""),
    "big": forms("""
(huge {+|-|*|//|%} {big})
({big} {+|-|*} {small} * (trace % 2))
({big} {//|%} ({small} - 2 * (trace % 2)))
({small} + trace % 2 - {big})
{abs|-}({big})
{min|max}({big}, {big})
({big} if {bool} else {big})
"""),
    "Player": ["{next|previous}({Player})", "{next|previous}({Player})"],
    "Colour": ["{Card}.colour", "{Slot}.colour", "Colour[{int} % 3]"],
    "Card": ["(top({zone}) or {Card})", "({zone} + Card)[{int} % 4]"],
    "Cell": ["Cell(1 + {int} % 3, 1 + {int} % 2)"],
    "Slot": ["{Seat}.mat({Colour}, 1 + {int} % 2)", "{Seat}.{green_1|red_2}"],
    "Step*": [
        *["turned({Step*}, {int})", "turned({Step*}, {small}, hexagonal)"],
        *["mirrored({Step*})", "mirrored({Step*}, hexagonal)"],
    ],
    "Cell?": ["offset({Cell}, {Step})", "offset({Cell}, {Step}, {int} % 4 - 1)"],
    "Step": [
        "(-{Step})",
        "turned({Step}, {1|2|-1|level})",
        "mirrored({Step})",
        "step({int} % 3 - 1, 1)",
        "step({1|-1|2}, {small})",
    ],
    "Player?": ["{Cell}.owner"],
    "int*": ["({small}..{small})"],
    "small*": ["({small}..{small})", "({small}..{small})", "(0..{small})"],
    "Colour*": ["({Colour}..{Colour})"],
    "Card*": ["(c1..c3)", "({Card*} - {name})", "({Card*} - wanted)", "cheap({Player})", "{zone}"],
    "Cell*": [
        "({Cell}..{Cell})",
        "neighbours({Cell}, {ways})",
        "{neighbours|region}({Cell*})",
        "region({Cell}, {ways})",
        "rays({Cell}, {Step*})",
        "({rays!})",
        "({rays!})",
    ],
    "zone": ["({zone} if {bool} else {zone})", "store({Seat}, {bool})"],
}

# A statement that shows a value is what lets a wrong one be seen: `note` folds it into `trace`.
OBSERVATIONS = forms("""
note({int})

note({int})

note(1 if {bool} else 2)

note(1 if {bool} else 2)

for {in B} do note({it})

for {in B} do note({it})

for {in name} do note({it})

{let B}
note({it})

{let B*}
{change}
for {each} do note({it})
""")

CHANGES = forms("""
total = {int} % 50
total {+=|-=} {small}
level = {int} % 7 - 2
gauge = {int} % 4
lit = {bool}
vote = {bool}
maybe = {int} % 20
limit = {int} % 3
{maybe|limit|vote|leader|trump|lost} = none
leader = {Player?}
trump = {Colour?}
lost = {Card?}
held = {Card}
wish = {name}
spot = {Cell}
way = {Step}
start_player = {Player}
stock[{Colour}] {=|+=|-=} {small}
debts[{Seat}] {=|+=|-=} {small}
tolls[{Card}] {=|+=} {small}
grudges[{Player}][{Colour}] += {small}
team {=|+=|-=} {Player*}
walls {=|+=|-=} {Cell*}
marked {=|+=|+=|-=} {Card*}
marked {+=|-=} {Card}
marked -= {name}
wanted {=|+=|-=} {name}
wanted {+=|-=} {Card}
fees[{Slot}] += {small}
spares {=|+=|-=} {Slot*}
{Cell.}.trap = {bool}
reveal {Cell.}.trap to {teller}
{team|walls|marked} = []
{Seat.}.coins {=|+=|-=} {small}
{Seat.}.bid = {int} % 4
{Seat.}.flag = {bool}
{Seat.}.liked {=|+=|-=} {Colour*}
{Seat.}.noted {=|+=|-=} {Card*}
{Seat.}.goods[{Colour}] = {int} % 10
{Card.}.wear = {int} % 2
{Cell.}.owner = {Player?}
{Cell.}.height {=|+=|-=} {small}
{Slot.}.fill {=|+=} {small}
move {Card.} {to|to|under} {zone}
move {Card.} {to|to|under} {zone}
move {Card.} to {Seat}.shown
move {Card.} to {Player}.hand
move {Card.} to {market|deck|discards}
move {zone.} {to|under} {zone}
move {Slot.} {to|under} {heap|p0.rack|p1.rack}
draw {1|2|size} from deck to {zone}
draw {1|2} from deck to {Player}.hand
draw {small.} from {zone} to {zone}
shuffle {zone.}
shuffle deck
reveal {zone.} to {Player}
reveal {Card.} to {Player*}
reveal {Card.}.rank to {Player*}
reveal {Card.}.rank {==|<|>=} {1|2|size} to {Player*}
reveal {teller.}.{bid|liked|goods} to {Player}
reveal {teller.}.goods[{Colour}] to {Player*}
log "{{int}} and {{Card}} of {{Colour*}}"
nothing
""")

# All that a player may change inside `together`.
OWN_CHANGES = forms("""
me.coins = (3 * me.coins + {int}) % 97
me.coins = (3 * me.coins + {int}) % 97
me.bid = {int} % 4
me.flag = {bool}
me.liked {=|+=|-=} {Colour*}
me.noted {=|+=|-=} {Card*}
me.goods[{Colour}] = {int} % 10
me.mat({Colour}, 1).fill += {small}
move me.{hand|shown} {to|under} {own zone}
move me.{hand|shown} {to|under} {discards|market}
move me.{hand|shown} {to|under} {Player}.{hand|shown}
if me.hand do move me.hand[{int} % count(me.hand)] {to|under} {own zone}
if me.shown do top(me.shown).wear = {int} % 2
draw 1 from me.rack to heap
reveal me.hand to {Player}
""")

CALLS = forms("""
e0({int} % 20)
e1({Card}, {int} % 4)
e2({Card*}, {Player?})
e2([held, {Card}, held], none)
dig({int} % 3)
tend({small})
run {Card.}.power
run {Card.}.gift({small})
emit rang({small})
emit rang({small})
emit laid({Card})
""")

CONTROL = forms("""
{let B}

{let B*}

{let B?}

{let bool}

if {bool} do stop

if {bool}
  {block}
{else}

if {bool}
  {block}
else if {bool}
  {block}
{else}

repeat {int} % 4 - 1
  {block}

fuel = {int} % 4
while fuel > 0 and {bool}
  fuel -= 1
  {block -fuel -calls}

for {in B}
  {block}

for {in B}, {in C} do note({it} + {int})

{let Card*}
move {them} {to|under} {zone}

each
  {block +me}

each where {bool +me}
  {block +me}

as {Player}
  {block +me}

as neutral0
  me.coins += me.seat
  {block -me -calls}

together
  {block +me -shared -calls}

together
  {change +me -shared -calls}
  if {bool +me -calls} do stop
  {change +me -shared -calls}

for v0 in {ends} do note(v0 % 7)

for v0 in {ends}
  may "go" do note(v0 % 7)

chance {die B}
  note({it})
  {block}

chance {die Card}
  note({it})
  {block}
""")

DECISIONS = forms("""
choose {pick}
  {block}
{else}

choose {pick}
  {block}

may choose {pick}
  {block}
{else}

{choose|may choose} {pick}, {pick}
  {block}
{else}

{choose|may choose} v0 in Cell where v0 != spot and after(attempt(v0.x, held), total % 3 > 0)
  note(v0.x + 3 * v0.y)
{else}

choose {pick}, {pick}, {pick}
  {block}

{choose|may choose} {2|2|3|level|gauge|0..2|1..level|2..9} of {pick}
  {block}
{else}

{choose|may choose} {2|3|0..2|1..3} of {in Card}
  {block}
{else}

choose {in Card}
  move {them} {to|under} {zone}
  {block}

either "left"
  {branch}
or "right"
  {branch}
{else}

either "some"
  choose {1|2|2|3} of {pick} do note({it})
or "none" do nothing

either "pair"
  choose {pick}, {in! Colour} do note({it})
or "none" do nothing

either "one"
  {branch}
or "two"
  {branch}
or "three"
  {change}

may "try"
  {branch}
{else}

may draw 1 from deck to {zone}
{else}

may {e0|2 e0}({small})
{else}

may 2 e0({small}) + e1({Card}, 2)
{else}

may e0(1) + 2 e0(total)

{offer|may offer} use({Card})
{else}
""")

# Each has one step that can fail, or several in a row.
RISKS = forms("""
note(({big}) % 1000)
note(({big}) % 1000)
note(({big}) % 1000)
huge = {big}
huge {+=|-=} {big}
note(sum([huge, {edge}, {edge}]) % 1000)
note({int} {//|%} (trace % 3 + {small}))
note(1 if trace % 2 == 0 or 5 // (level - {small}) > 0 else 2)
level = trace % 2 + {small}
level {+=|-=} {small}
limit = trace % 2 + {small}
{Seat.}.bid {+=|-=} {small}
e1({Card}, trace % 2 + {small})
note({Card?}.rank)
note({int?} + 1)
held = {Card?}
note({min|max}({int*}))
note(sum(v.rank for v in [held, {Card?}]))
note({int*}[trace % 2 + {small}])
note({zone}[trace % 2 + {small}].rank)
spot = Cell(1 + trace % 3, {small} + trace % 2)
move wish to {zone}
note(wish.wear)
chance {in Card} do nothing
chance {in small} do nothing
as neutral0 do may draw 1 from deck to discards
start_player = ({Seat} if trace % 2 == 0 else neutral0)
note(next({Seat} if trace % 2 == 0 else neutral0).seat)
if trace % 2 == 0 do dig(-1)
if trace % 2 == 0 do total = 1000
""")
RISKS_TOGETHER = forms("""
if {bool} do total = 1
{Player.}.coins = 1
{Card.}.wear = 1
move {Card.} to {zone}
""")
