format: 1
title: The first shortest piece of the text that has all the letters, repeats counted
signature:
  method: window
  params: {text: string, letters: string}
  returns: string
examples:
  - {args: {text: xaybzab, letters: ba}, expected: ab}
reference: solution.py
constraints:
  text: {length: 1..10000, chars: a-zA-Z}
  letters: {length: 1..10000, chars: a-zA-Z}
