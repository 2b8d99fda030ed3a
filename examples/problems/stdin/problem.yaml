format: 1
title: Running totals
kind: stdin
examples:
  - input: |
      3
      5 -2 4
    expected: |
      5
      3
      7
groups:
  - {name: from-files, points: 100, scoring: each, files: data}
