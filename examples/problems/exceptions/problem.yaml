format: 1
title: How full
signature:
  method: percent
  params: {part: int, whole: int}
  returns: int
  raises: [ValueError, ZeroDivisionError]
examples:
  - {args: {part: 2, whole: 3}, expected: 66}
  - {args: {part: 4, whole: 3}, raises: ValueError}
  - {args: {part: 1, whole: 0}, raises: ZeroDivisionError}
reference: solution.py
constraints:
  part: -2..1000
  whole: 0..1000
