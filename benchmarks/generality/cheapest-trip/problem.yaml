format: 1
title: The cheapest trip by one-way flights with a limit on the stops between, or -1
signature:
  method: cheapest
  params: {n: int, flights: "int[][]", start: int, end: int, stops: int}
  returns: int
examples:
  - args: {n: 3, flights: [[0, 1, 5], [1, 2, 4]], start: 0, end: 2, stops: 2}
    expected: 9
reference: solution.py
constraints:
  n: 1..100
  flights: {length: 0..2000, each: {items: [0..n-1, 0..n-1, 0..10000]}}
  start: 0..n-1
  end: 0..n-1
  stops: 0..n-1
