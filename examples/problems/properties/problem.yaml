format: 1
title: Water tank
signature:
  class: Tank
  constructor: {capacity: int}
  raises: [ValueError]
  methods:
    fill: {params: {litres: int}}
    drain: {params: {litres: int}}
  properties:
    level: int
    capacity: {type: int, settable: true}
examples:
  - args: {capacity: 5, calls: [[fill, 4], [fill, 2], [capacity=, 6], [fill, 2], [level]]}
    expected: [null, {raises: ValueError}, null, null, 6]
  - args: {capacity: -1, calls: [[level]]}
    raises: ValueError
reference: solution.py
constraints:
  capacity: -1..20
  calls: {length: 1..50}
  fill.litres: 0..10
  drain.litres: 0..10
  capacity.value: -1..20
