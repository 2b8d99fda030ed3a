format: 1
title: The square of a matrix
signature:
  method: squared
  params: {matrix: "int[][]"}
  returns: "long[][]"
packages: [numpy]
examples:
  - {args: {matrix: [[1, 2], [3, 4]]}, expected: [[7, 10], [15, 22]]}
reference: solution.py
constraints:
  matrix: {length: 1..30, each: {length: len(matrix), each: -10^6..10^6}}
