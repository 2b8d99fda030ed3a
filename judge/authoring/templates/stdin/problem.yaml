# yaml-language-server: $schema=.problem.schema.json
format: 2
title: TITLE
kind: stdin

limits: {time: 1s, memory: 256MiB}

# These two give the validator, the cases and the statement's Input section.
input:
  - n
  - prices[n]
constraints:
  n: 1..10^4
  prices: {each: 0..10^6}

examples:
  - input: |
      5
      7 2 5 3 6
    expected: 4
    note: Buy at 2 and sell at 6.

reference: solution.py

groups:
  - name: small
    points: 40
    constraints: {n: ..8}
  - name: large
    points: 60
