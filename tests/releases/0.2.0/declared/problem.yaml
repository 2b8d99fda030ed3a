format: 2
title: A sum, beside a tree
kind: stdin
input:
  - n
  - a[n]
  - edges[n-1][2]
constraints:
  n: 2..30
  a: {each: -1000..1000}
  edges: {shape: tree, nodes: 1..n}
examples:
  - {input: "2\n5 7\n1 2", expected: 12}
reference: solution.py
