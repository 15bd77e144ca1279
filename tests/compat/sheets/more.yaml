format: 1
extends: trees.yaml
components:
  Tree:
    rows:
      add:
        - western.csv
        - {file: japanese.csv, encoding: shift-jis, columns: {名前: name, 点数: points}}
        - {file: bare.csv, headings: none, columns: {A: points, B: home}}
