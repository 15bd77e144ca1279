format: 1
extends: trees.yaml
options: {rounds: 2 * value - 1}
components:
  Tree:
    items:
      old_oak: {points: value // 5, cost: 2 * value - stone, tags: value - tall, copies: value - 1}
      樫: {cost: {stone: value + 2}, rare: not value}
