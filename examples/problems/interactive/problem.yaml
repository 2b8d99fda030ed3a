format: 1
title: Guess the number
kind: interactive
interactor: interactor.py
limits: {time: 1s}
examples:
  - input: 500
groups:
  - name: secrets
    cases: [{input: 1}, {input: 1000}, {input: 333}, {input: 998}]
