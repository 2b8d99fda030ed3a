format: 1
title: Power
signature:
  method: power
  params: {base: bigint, exponent: int}
  returns: bigint
examples:
  - args: {base: 2, exponent: 100}
    expected: 1267650600228229401496703205376
reference: solution.py
constraints:
  base: -10^30..10^30
  exponent: 0..200
