format: 2
title: Lanterns
kind: stdin
limits: {time: 1s}
input: [n, "c[n]", "edges[n-1][2]"]
constraints:
  n: 1..2*10^5
  c: 1..n
  edges: {shape: tree, each: {each: 1..n}}
examples:
  - input: |
      4
      1 2 2 3
      1 2
      2 3
      1 4
    expected: |
      6
reference: solution.cpp
