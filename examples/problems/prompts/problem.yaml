format: 2
title: Staircase
aliases: [staircase]
kind: stdin
prompts: ignore
checker: exact
reference: solution.py
examples:
  - input: "3"
    expected: "  #\n ##\n###"
groups:
  - name: heights
    hidden: false
    scoring: each
    cases:
      - {name: lowest, input: "1"}
      - {name: highest, input: "8"}
      - {name: asks-again, input: "0\n9\n2"}
