format: 2
title: Shift cipher
kind: stdin
prompts: ignore
checker: contains
reference: solution.py
examples:
  - {arguments: "1", input: "Hal, wake up!", expected: "Ibm, xblf vq!"}
  - {arguments: [], status: 1}
groups:
  - name: shifting
    points: 70
    cases:
      - {arguments: "23", input: barfoo}
      - {arguments: "65", input: Wraps Around}
  - name: usage
    points: 30
    hidden: false
    scoring: each
    cases:
      - {name: not-a-number, arguments: 2x, status: 1}
      - {name: two-keys, arguments: 1 2, status: 1}
