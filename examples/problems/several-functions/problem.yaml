format: 1
title: Homework 1
reference: solution.py
functions:
  digit_sum:
    points: 30
    params: {n: int}
    returns: int
    examples:
      - {args: {n: 407}, expected: 11}
    constraints: {n: 0..10^9}
  divisors:
    points: 50
    description: The order does not matter.
    params: {n: int}
    returns: "int[]"
    checker: any-order
    examples:
      - {args: {n: 6}, expected: [1, 2, 3, 6]}
    constraints: {n: 1..10^4}
    hint: A square's root is a divisor only once.
  initials:
    points: 20
    params: {name: string}
    returns: string
    examples:
      - {args: {name: Ada Lovelace}, expected: AL}
    cases:
      - {args: {name: ""}}
      - {args: {name: "  grace  brewster hopper "}}
