# yaml-language-server: $schema=.problem.schema.json
format: 1
title: TITLE
kind: stdin

limits: {time: 1s, memory: 256MiB}

examples:
  - input: |
      5
      7 2 5 3 6
    expected: 4
    note: Buy at 2 and sell at 6.

reference: solution.py
generator: generator.py
validator: validator.py

groups:
  - name: small
    points: 40
    generate:
      - {call: random_prices, count: 20, with: {most_days: 8, highest: 20}}
  - name: large
    points: 60
    generate:
      - {call: random_prices, count: 6}
      - steady_prices
