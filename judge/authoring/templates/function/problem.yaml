# yaml-language-server: $schema=.problem.schema.json
format: 2
title: TITLE

signature:
  class: Solution # leave this out for a plain function
  method: largestGain
  params: {prices: "int[]"}
  returns: int

limits: {time: 1s, memory: 256MiB}

examples:
  - args: {prices: [7, 2, 5, 3, 6]}
    expected: 4
    note: Buy at 2 and sell at 6.

reference: solution.py

# These make the test set, check every case, guide the shrinker and appear in the statement.
constraints:
  prices: {length: 1..10000, each: 0..10^6}
