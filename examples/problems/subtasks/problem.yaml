format: 2
title: Count the divisors
kind: stdin
examples:
  - {input: 12, expected: 6}
reference: solution.py
graders:
  python: {files: grader.py, module: divisors}
  cpp: grader.cpp
validator: {program: validate.py, protocol: testlib, arguments: ["1000000000"]}
groups:
  - name: small
    points: 30
    description: n is at most 100.
    validator_arguments: ["100"]
    generate:
      - {program: generate.py, arguments: 100, count: 8}
  - name: large
    points: 70
    requires: small
    cases:
      - {name: square, input: 999950884}
    generate:
      - {program: generate.py, arguments: 1000000000, count: 8}
scores: {partially_accepted/up_to_100.py: 30}
