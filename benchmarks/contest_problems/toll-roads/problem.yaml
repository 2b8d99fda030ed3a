format: 2
title: Toll roads
kind: stdin
statement: statement.md
input:
  - n q
  - roads[n-1][3]
  - {repeat: q, lines: [u v]}
constraints:
  n: 2..10^5
  q: 1..10^5
  roads: {shape: tree, nodes: 1..n, each: {items: [1..n, 1..n, 1..10^9]}}
  u: 1..n
  v: 1..n
limits: {time: 1s}
examples:
  - {input: "5 3\n1 2 4\n1 3 2\n3 4 7\n3 5 1\n2 4\n4 5\n1 5", expected: "6\n1\n1"}
reference: solution.cpp
