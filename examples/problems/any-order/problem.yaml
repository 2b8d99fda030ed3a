format: 1
title: Group the words that have the same letters
signature:
  class: Solution
  method: groups
  params: {words: "string[]"}
  returns: List<List<string>>
examples:
  - {args: {words: ["no", "on", "yes"]}, expected: [["no", "on"], ["yes"]]}
reference: solution.py
checker: {order: any-nested}
constraints:
  words: {length: 1..200, each: {length: 0..6, chars: a-z}}
