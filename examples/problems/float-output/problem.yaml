format: 1
title: The length of a diagonal
kind: stdin
checker: float
examples:
  - {input: 1 1, expected: 1.414213562}
  - {input: 3 4, expected: 5}
