format: 1
title: Depth of a tree
signature: {method: depth, params: {root: TreeNode}, returns: double}
checker: float
isolation: case
examples:
  - {args: {root: [1, null, 2]}, expected: 2}
reference: solution.py
constraints:
  root: {length: 0..12, each: 0..9}
groups:
  - {name: trees, generate: [{call: constraints, count: 20}]}
