format: 1
title: A staircase
kind: stdin
checker: exact
examples:
  - input: 3
    expected: |2
        #
       ##
      ###
