format: 2
title: Half fare
kind: stdin
limits: {time: 1s}
input: [n m, "roads[m][3]"]
constraints:
  n: 2..10^5
  m: 1..2*10^5
  roads: {shape: simple, nodes: 1..n, each: {items: [1..n, 1..n, 1..10^9]}}
examples:
  - input: |
      4 4
      1 2 3
      2 4 8
      1 3 6
      3 4 7
    expected: |
      7
reference: solution.cpp
