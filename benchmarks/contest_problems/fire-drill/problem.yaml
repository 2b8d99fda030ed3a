format: 2
title: Fire drill
kind: stdin
statement: statement.md
input:
  - n m
  - g[n][m]
constraints:
  n: 1..1000
  m: 1..1000
  g: {chars: ".#FS", once: S}
limits: {time: 1s}
examples:
  - {input: "4 4\n####\n#SF#\n#..#\n#..#", expected: "3"}
reference: solution.cpp
