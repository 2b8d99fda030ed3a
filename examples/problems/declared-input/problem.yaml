format: 2
title: The longest way
kind: stdin
limits: {time: 1s, memory: 256MiB}

input:
  - n
  - roads[n-1][3]
constraints:
  n: 2..3*10^4
  roads: {shape: tree, each: {items: [1..n, 1..n, 1..10^5]}}

examples:
  - input: |
      4
      1 2 5
      2 3 1
      4 2 7
    expected: 12
reference: solution.cpp
