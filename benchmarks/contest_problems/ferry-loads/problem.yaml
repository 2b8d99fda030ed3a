format: 2
title: Ferry loads
kind: stdin
statement: statement.md
input:
  - t
  - {repeat: t, lines: [n k, "a[n]"]}
constraints:
  t: 1..10^4
  n: {range: 1..2*10^5, total: ..2*10^5}
  k: 1..n
  a: 1..10^9
limits: {time: 1s}
examples:
  - {input: "2\n5 3\n2 4 7 3 5\n3 1\n1 2 3", expected: "8\n6"}
reference: solution.cpp
