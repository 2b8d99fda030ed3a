format: 2
title: Greeting
kind: stdin
checker: {compare: pattern, ignore_case: true}
reference: solution.py
examples:
  - {input: Ada, expected: 'hello,? Ada[.!]?$'}
groups:
  - name: names
    cases:
      - {input: Mary Ann, expected: 'hello,? Mary Ann[.!]?$'}
