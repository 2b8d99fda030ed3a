format: 1
title: Commonest letter
strict: true
signature:
  method: commonest
  params: {word: string}
  returns: "Tuple<char,int>"
examples:
  - {args: {word: banana}, expected: [a, 3]}
reference: solution.py
constraints:
  word: {length: 1..50}
