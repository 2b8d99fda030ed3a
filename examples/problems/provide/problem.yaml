format: 2
title: Till
kind: stdin
provide: [money.py, data/]
reference: solution.py
examples:
  - {input: tea jam, expected: $5.05}
groups:
  - name: baskets
    cases:
      - {input: tea tea tea}
      - {input: bread jam}
