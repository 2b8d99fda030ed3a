format: 1
title: The levels of a tree
signature:
  class: Solution
  method: levels
  params: {root: TreeNode}
  returns: List<List<int>>
examples:
  - args: {root: [5, 8, 1, null, null, 4]}
    expected: [[5], [8, 1], [4]]
reference: solution.py
constraints:
  root: {length: 0..500, each: -50..50}
