format: 2
title: Prefix copies
kind: stdin
statement: statement.md
input:
  - s
constraints:
  s: {chars: a-z, length: 1..10^6}
limits: {time: 1s}
examples:
  - {input: "abcabc", expected: "9 3"}
reference: solution.cpp
