format: 2
title: Totals
kind: stdin
reference: solution.py
examples:
  - arguments: sales.csv totals.csv
    reads: {sales.csv: "tea,3\njam,4\ntea,2\n"}
    writes: {totals.csv: "jam,4\ntea,5\n"}
    expected: 2 products
groups:
  - name: files
    scoring: each
    cases:
      - {arguments: data/week.csv out.csv, reads: [data/week.csv], writes: [out.csv]}
      - {arguments: empty.csv out.csv, reads: {empty.csv: ""}, writes: [out.csv]}
      - {arguments: missing.csv out.csv, status: 2}
