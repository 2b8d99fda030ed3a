format: 2
title: Warm spells
kind: stdin
statement: statement.md
input:
  - n q
  - a[n]
  - {repeat: q, one_of: [1 l r x, 2 l r]}
constraints:
  n: 1..2*10^5
  q: 1..2*10^5
  a: -10^9..10^9
  l: 1..n
  r: l..n
  x: -10^9..10^9
limits: {time: 1s}
examples:
  - {input: "4 3\n3 -1 4 1\n2 1 2\n1 1 2 5\n2 2 4", expected: "3\n4"}
reference: solution.cpp
