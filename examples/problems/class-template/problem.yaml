format: 1
title: A generic stack
signature:
  class: Pile<T>
  where: {T: string}
  methods:
    push: {params: {item: T}}
    pop: {returns: T, raises: [IndexError]}
    size: {returns: int}
examples:
  - args: {calls: [[push, a], [push, bc], [pop], [size], [pop], [pop]]}
    expected: [null, null, bc, 1, a, {raises: IndexError}]
reference: pile.cpp
constraints:
  calls: {length: 1..40}
  push.item: {length: 0..5}
groups:
  - {name: tests, generate: [{call: constraints, count: 60}]}
