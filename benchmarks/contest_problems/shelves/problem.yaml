format: 2
title: Shelves
kind: stdin
limits: {time: 1s}
input: [n q, "a[n]", {repeat: q, one_of: [1 i x, 2 l r, 3 i x]}]
constraints:
  n: 1..2*10^5
  q: 1..2*10^5
  a: 0..10^9
  i: 1..n
  x: 0..10^9
  l: 1..n
  r: l..n
examples:
  - input: |
      4 4
      3 1 4 1
      2 1 3
      1 2 6
      3 1 5
      3 3 9
    expected: |
      8
      2
      -1
reference: solution.cpp
