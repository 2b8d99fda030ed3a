format: 1
title: Pay with few coins
signature:
  method: pay
  params: {amount: int}
  returns: "int[]"
examples:
  - {args: {amount: 6}, expected: [3, 3]}
reference: solution.py
checker: checker.py
constraints:
  amount: 1..200
groups:
  - name: amounts
    points: 100
    scoring: each
    generate: [{call: constraints, count: 40}]
