format: 1
extends: harbour.yaml
name: Salt Harbour, expanded
options:
  rounds: 3
components:
  Building:
    rows: {add: [expansion.tsv, expansion.xlsx]}
    items:
      crane: remove
scoring:
  categories:
    barrels: value + me.barrels
