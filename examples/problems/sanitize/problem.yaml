format: 2
title: Backwards
kind: stdin
sanitize: true
strict: true
reference: solution.py
examples:
  - {input: "3\n4 5 6", expected: 6 5 4}
groups:
  - name: lists
    cases:
      - {input: "1\n7"}
      - {input: "5\n1 2 3 4 5"}
