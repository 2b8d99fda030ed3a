format: 1
title: The mean of the readings that were taken
signature:
  method: meanReading # with no class, a plain function
  params: {readings: "int?[]"}
  returns: double?
examples:
  - {args: {readings: [1, null, 2]}, expected: 1.5}
  - {args: {readings: [null]}, expected: null}
reference: solution.py
checker: {tolerance: 1.0e-9}
constraints:
  readings: {length: 0..100, each: -1000..1000}
