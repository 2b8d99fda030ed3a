format: 1
title: MineMapper
statement: statement.md
signature:
  class: MineMapper
  method: numClear
  params: {layout: "string[]"}
  returns: int
limits: {time: 1s, memory: 256MiB}
display: {grid: layout}

examples:
  - args: {layout: ["-M-", "---", "---"]}
    expected: 1
    note: The first reading is 1, with two neighbours that might be the mine. He cannot move.
  - args: {layout: ["--M-", "-MM-", "----", "----"]}
    expected: 13
    note: He marks all three mines, and walks every clear square.
  - args: {layout: ["-----", "-----", "--M-M", "-M---", "---M-"]}
    expected: 18
    note: Cleverer deduction would reach all 21 clear squares, but the two rules stop at 18.

reference:
  - ../../reference/minemapper/solution.py
  - ../../reference/minemapper/bitboards.py
submissions: ../../submissions/minemapper
generator: generator.py
validator: validator.py

constraints:
  layout: {length: 2..50, each: {length: len(layout), chars: "-M"}}

groups:
  - name: small-fields
    points: 25
    description: At most 8 rows and columns.
    hint: >-
      Follow the two rules by hand on the failing field. Neighbours share a side, and a marked
      square still counts as not walked.
    constraints:
      layout: {length: 2..8}
    cases:
      - {name: smallest-empty, args: {layout: ["--", "--"]}, expected: 4}
      - {name: smallest-full, args: {layout: ["-M", "MM"]}, expected: 1}
      - {name: mine-on-the-diagonal, args: {layout: ["--", "-M"]}, expected: 3}
      - {name: mine-below, args: {layout: ["--", "M-"]}, expected: 1}
      - {name: pocket-on-the-diagonal, args: {layout: ["-M", "M-"]}, expected: 1}
      - name: one-mark
        args: {layout: ["---", "--M", "M--"]}
        expected: 7
      - name: two-marks-at-once
        args: {layout: ["---", "-M-", "M--"]}
        expected: 7
      - name: three-marks-at-once
        args: {layout: ["--M-", "---M", "--M-", "M---"]}
        expected: 11
      - name: between-two-marks
        args: {layout: ["----", "----", "M-M-", "---M"]}
        expected: 13
      - name: back-after-a-mark
        args: {layout: ["--M", "-M-", "---"]}
        expected: 7
      - name: back-after-a-step
        args: {layout: ["----", "----", "-M--", "----"]}
        expected: 15
      - name: a-mark-but-no-step
        args: {layout: ["----", "--M-", "---M", "----"]}
        expected: 14
      - name: one-mark-is-not-enough
        args: {layout: ["----", "----", "-M-M", "----"]}
        expected: 14
      - name: up-and-leftward
        args: {layout: ["----", "----", "M---", "----"]}
        expected: 15
    generate:
      - {call: random_field, count: 6, with: {min_size: 3, max_size: 4}}
      - {call: grown_field, count: 6, with: {max_size: 4}}
      - {call: needs_marks, count: 6, with: {max_size: 5}}
      - {call: grown_field, count: 6, with: {min_size: 5, max_size: 8}}
      - {call: needs_marks, count: 12, with: {min_size: 6}}

  - name: no-marks
    points: 15
    description: Fields of any size, on which marking mines never takes him further.
    hint: A reading of 0 is all that he needs here. Check the edges of the field, and the square he starts on.
    generate:
      - extremes
      - {call: walled_field, count: 4}
      - {call: walled_field, count: 6, with: {min_size: 48}}
      - {call: corridor, count: 2}

  - name: large-fields
    points: 35
    description: Fields of any size.
    hint: A square that was no use when he first stood on it may be after a neighbour is walked or marked.
    generate:
      - {call: needs_marks, count: 8, with: {min_size: 9, max_size: 16, tries: 4}}
      - {call: grown_field, count: 8, with: {min_size: 17, max_size: 49}}
      - {call: grown_field, count: 14, with: {min_size: 50}}
      - {call: random_field, count: 4, with: {min_size: 48, max_density: 0.12}}

  - name: long-chains
    points: 25
    description: Long chains of deductions that run in every direction.
    hint: >-
      No fixed number of sweeps is enough, and starting again after each deduction is slow. Look
      again only at the squares next to what has just changed.
    generate:
      - {call: chain, count: 4, with: {min_size: 20, max_size: 43}}
      - {call: chain, count: 10, with: {min_size: 49}}
      - {call: corridor, count: 4, with: {min_size: 47, spiral: true}}
