format: 1
title: Who passed
signature:
  method: passed
  params: {scores: "Map<string,int>", absent: "Set<string>", least: int}
  returns: "Tuple<Set<string>,Map<int,int>>"
examples:
  - args: {scores: {ada: 9, bob: 4, cy: 9, di: 7}, absent: [di], least: 5}
    expected: [[ada, cy], {9: 2}]
reference: solution.py
constraints:
  scores: {length: 0..30, keys: {length: 1..8}, each: 0..10}
  absent: {length: 0..5, each: {length: 1..8}}
  least: 0..10
