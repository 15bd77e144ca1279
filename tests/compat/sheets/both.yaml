format: 1
extends: [more.yaml, dear.yaml]
