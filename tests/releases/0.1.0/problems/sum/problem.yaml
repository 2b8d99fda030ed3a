format: 1
title: Sum of the first k
aliases: [first-sum]
signature:
  class: Solution
  method: firstSum
  params: {numbers: "int[]", k: int}
  returns: int
limits: {time: 2s, memory: 128MiB, output: 1MiB}
examples:
  - {args: {numbers: [4, 5, 6], k: 2}, expected: 9, note: The 6 is left out.}
reference: solution.py
generator: generator.py
validator: validator.py
seed: 7
constraints:
  numbers: {length: 1..40, each: -100..100}
  k: 1..len(numbers)
groups:
  - name: short
    points: 30
    description: At most two numbers.
    hidden: false
    scoring: each
    constraints: {numbers: {length: 1..2}}
    cases:
      - {name: one-number, args: {numbers: [3], k: 1}}
    generate:
      - {call: constraints, count: 12}
  - name: any
    points: 70
    generate:
      - {call: random_numbers, count: 5, with: {length: 6}}
      - {call: constraints, count: 25}
