format: 2
title: Square pairs
kind: stdin
limits: {time: 1s}
input: [n, "a[n]"]
constraints:
  n: 1..2*10^5
  a: 0..10^6
examples:
  - input: |
      5
      2 8 3 12 5
    expected: |
      2
reference: solution.cpp
