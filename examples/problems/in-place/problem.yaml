format: 1
title: Turn a square a quarter to the right
signature:
  class: Solution
  method: turn
  params: {square: "int[][]"}
  returns: void
  changes: square
examples:
  - {args: {square: [[1, 2], [3, 4]]}, expected: [[3, 1], [4, 2]]}
reference: solution.py
constraints:
  square: {length: 1..20, each: {length: len(square), each: 0..99}}
