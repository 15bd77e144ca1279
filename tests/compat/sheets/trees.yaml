# Our own data. The four workbooks hold the same sheets.
format: 1
name: Trees
players: 2
options: {rounds: 2}
enums:
  Home: [salt_marsh, hill]
  Tag: [tall, shady]
  Good: [wood, stone]
components:
  Tree:
    fields: {name: text, points: int, home: Home, tags: set of Tag, rare: bool, cost: int per Good}
    rows: {file: trees.xlsx, sheet: Trees, columns: {Card Title: name, Amount: copies, Art: skip}}
  Storm:
    fields: {points: int}
    rows: {file: trees.xlsx, sheet: Storms}
table:
  deck: {zone: Tree, seen_by: nobody, starts_with: all}
player:
  wood_lot: {zone: Tree}
phases:
  planting:
    do: |
      shuffle deck
      repeat rounds
        each
          choose n in 1..2 do draw n from deck to me.wood_lot
    next: end
scoring:
  categories:
    trees: sum(tree.points - sum(tree.cost) for tree in me.wood_lot)
