format: 1
game: both.yaml
tests:
  a setting changes the box:
    options: {Tree.old_oak.copies: 1}
    expect: {state: {table: {deck: 11}}}
