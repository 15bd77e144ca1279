# Our own variant, half as long: 12 turns each, with a larger hand for a quicker start.
extends: finspan
name: Short Finspan

options:
  weeks: 3
  turns_a_week: 4
  opening_cards: 5
