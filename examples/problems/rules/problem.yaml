format: 2
title: Merge sort
signature:
  method: mergeSort
  params: {items: "int[]"}
  returns: "int[]"
forbid: [sorted, .sort, import heapq]
require: [recursion]
reference: solution.py
examples:
  - {args: {items: [3, 1, 2]}, expected: [1, 2, 3]}
constraints:
  items: {length: 0..200, each: -99..99}
