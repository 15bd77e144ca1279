"""A small game with a hidden hand, sets to choose, and names in several scripts."""

SUSHI = """
format: 1
name: 寿司
players: [花子, 太郎]
components:
  Card:
    fields: {name: text, note: text, points: int, power: optional effect}
    items:
      tuna: {name: 本まぐろの大とろ握り, points: 5, power: me.coins += 2,
             note: とても長い説明の文です。空白がひとつもなくても八十桁を超えずに折り返されなければなりません。}
      egg: {name: 玉子, points: 1}
      eel: {name: "[bold]うなぎ\\e[2J", points: 3}
      squid: {name: いか, points: 2}
      kelp: {name: Crème d'algue, points: 4}
table:
  belt: {zone: Card, starts_with: all}
player:
  hand: {zone: Card, seen_by: owner}
  coins: 0
phases:
  meal:
    do: |
      each
        offer order
    next: end
actions:
  order:
    pair: choose 2 of card in belt do move card to me.hand
    one: choose card in belt do move card to me.hand
    undo: me.coins += 1
scoring:
  categories:
    coins: me.coins
    dishes: worth(me)
formulas:
  worth(p Player): sum(card.points for card in p.hand)
"""  # noqa: E501
