format: 2
title: Fair stretches
kind: stdin
limits: {time: 1s}
input: [t, {repeat: t, lines: [n k, "a[n]"]}]
constraints:
  t: 1..10^4
  n: {range: 1..2*10^5, total: ..2*10^5}
  k: -10^9..10^9
  a: -10^9..10^9
examples:
  - input: |
      2
      4 2
      1 3 5 2
      2 7
      1 1
    expected: |
      2
      0
reference: solution.cpp
