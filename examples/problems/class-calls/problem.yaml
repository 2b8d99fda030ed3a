format: 1
title: A shelf that forgets its oldest item
signature:
  class: Shelf
  constructor: {room: int}
  methods:
    put: {params: {item: int}}
    has: {params: {item: int}, returns: bool}
    items: {returns: "int[]"}
examples:
  - args:
      room: 2
      calls: [[put, 7], [put, 8], [put, 9], [has, 7], [items]]
    expected: [null, null, null, false, [8, 9]]
reference: solution.py
constraints:
  room: 1..5
  calls: {length: 1..200}
  put.item: 0..9
  has.item: 0..9
