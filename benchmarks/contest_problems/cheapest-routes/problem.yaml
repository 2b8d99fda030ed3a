format: 2
title: Cheapest routes
kind: stdin
statement: statement.md
input:
  - n m
  - flights[m][3]
constraints:
  n: 2..10^5
  m: 1..2*10^5
  flights: {each: {items: [1..n, 1..n, 1..10^9]}}
limits: {time: 1s}
examples:
  - {input: "4 5\n1 4 5\n1 2 4\n2 4 5\n1 3 2\n3 4 3", expected: "5 2"}
reference: solution.cpp
