format: 1
title: Reverse a linked list
signature:
  class: Solution
  method: reverseList
  params: {head: ListNode}
  returns: ListNode
examples:
  - {args: {head: [1, 2, 3]}, expected: [3, 2, 1]}
  - {args: {head: []}, expected: []}
reference: solution.py
constraints:
  head: {length: 0..2000, each: -100..100}
