format: 1
title: Sum of the first k
signature:
  class: Solution
  method: firstSum
  params: {numbers: "int[]", k: int}
  returns: int
limits: {time: 1s, memory: 256MiB}
examples:
  - args: {numbers: [4, 5, 6], k: 2}
    expected: 9
reference: solution.py
constraints:
  numbers: {length: 1..1000, each: -9999999..9999999}
  k: 1..len(numbers)
groups:
  - name: short
    points: 40
    cases: [{args: {numbers: [1, 2], k: 2}}]
  - name: long
    points: 60
    description: More than two numbers.
    hint: Count <all> of the first `k`.
    cases: [{args: {numbers: [7654321, 1, 2, 3, 4], k: 5}}]
