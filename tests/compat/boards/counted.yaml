extends: hanabi.yaml
name: Hanabi, counted
metrics:
  thrown_away: count(discards)
  failed: lives == 0
