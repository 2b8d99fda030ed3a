format: 1
title: Staircase
signature:
  method: staircase
  params: {height: int, brick: char}
  prints: true
examples:
  - args: {height: 3, brick: "#"}
    prints: "  #\n ##\n###\n"
reference: solution.py
constraints:
  height: 0..20
  brick: {chars: "#*o"}
