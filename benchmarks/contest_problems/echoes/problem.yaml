format: 2
title: Echoes
kind: stdin
limits: {time: 1s}
input: [s]
constraints:
  s: {chars: a-z, length: 1..2*10^5}
examples:
  - input: |
      abab
    expected: |
      6
      2
reference: solution.cpp
