format: 1
title: Any divisor
kind: stdin
checker: checker.py
examples:
  - {input: "4\n", expected: "2\n"}
groups:
  - {name: files, files: data}
