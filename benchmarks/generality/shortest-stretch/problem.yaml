format: 1
title: The length of the shortest stretch whose sum is at least the goal, or -1
signature:
  method: shortest
  params: {numbers: "int[]", goal: int}
  returns: int
examples:
  - {args: {numbers: [2, 1, 4, 3, 1], goal: 6}, expected: 2}
reference: solution.py
constraints:
  numbers: {length: 1..20000, each: -100000..100000}
  goal: 1..10^9
