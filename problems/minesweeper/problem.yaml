format: 1
title: Minesweeper
aliases: ["529"]
statement: statement.md
signature:
  class: Solution
  method: updateBoard
  params: {board: "char[][]", click: "int[]"}
  returns: "char[][]"
limits: {time: 1s, memory: 256MiB}
display: {grid: board, point: click}

examples:
  - args:
      board: [EEEEE, EEMEE, EEEEE, EEEEE]
      click: [3, 0]
    expected: [B1E1B, B1M1B, B111B, BBBBB]
    note: The square above the mine stays hidden, because no `B` touches it.
  - args:
      board: [B1E1B, B1M1B, B111B, BBBBB]
      click: [1, 2]
    expected: [B1E1B, B1X1B, B111B, BBBBB]
    note: The click lands on the mine, so only that square changes.

reference:
  - ../../reference/minesweeper/solution.py
  - ../../reference/minesweeper/regions.py
submissions: ../../submissions/minesweeper
generator: generator.py
validator: validator.py

constraints:
  board: {length: 1..50, rectangular: true, each: {length: 1..50, each: {chars: "MEB12345678X"}}}
  click: {items: ["0..len(board)-1", "0..len(board[0])-1"]}

groups:
  - name: small-boards
    points: 20
    description: At most 8 rows and 8 columns.
    hint: >-
      Work the failing board by hand. A square has up to eight neighbours, only mines count
      towards its digit, and a digit is a character, not a number.
    constraints:
      board: {length: 1..8, each: {length: 1..8}}
    cases:
      - {name: one-empty-square, args: {board: [E], click: [0, 0]}, expected: [B]}
      - {name: one-mine, args: {board: [M], click: [0, 0]}, expected: [X]}
      - {name: one-row, args: {board: [EEEMEEE], click: [0, 6]}, expected: [EEEM1BB]}
      - {name: one-column, args: {board: [E, E, E, M], click: [0, 0]}, expected: [B, B, "1", M]}
      - {name: one-mine-of-many, args: {board: [MME, EMM], click: [1, 1]}, expected: [MME, EXM]}
      - {name: boxed-in-corner, args: {board: [MM, ME], click: [1, 1]}, expected: [MM, M3]}
      - {name: beside-an-eight, args: {board: [MMM, M8M, MMM], click: [0, 0]}}
      - {name: beside-a-seven, args: {board: [MMM, M7M, MME], click: [2, 2]}}
    generate:
      - every_digit
      - edge_mines
      - {call: diagonal_gaps, with: {max_side: 8}}
      - {call: random_board, count: 6, with: {max_side: 4}}
      - {call: game_in_progress, count: 6, with: {max_side: 4}}
      - {call: random_board, count: 4, with: {min_side: 5, max_side: 8}}
      - {call: game_in_progress, count: 3, with: {min_side: 5, max_side: 8}}
      - {call: numbers_first, count: 2, with: {max_side: 8}}

  - name: new-games
    points: 35
    description: Boards of any size, with every square hidden.
    hint: >-
      Boards need not be square, and one click can open 2,500 squares. Reveal a square as soon as
      you reach it, so that none is visited twice.
    constraints:
      board: {each: {each: {chars: "ME"}}}
    generate:
      - empty_boards
      - {call: open_board, count: 3}
      - full_board
      - {call: diagonal_gaps, with: {min_side: 44}}
      - {call: snake, count: 3}
      - {call: maze, count: 3}
      - {call: random_board, with: {rows: 1, columns: 50, click: blank}}
      - {call: random_board, with: {rows: 50, columns: 1, click: blank}}
      - {call: random_board, count: 2, with: {rows: 4, columns: 50, click: blank}}
      - {call: random_board, count: 2, with: {rows: 50, columns: 4, click: blank}}
      - {call: random_board, count: 4, with: {min_side: 9}}
      - {call: random_board, count: 8, with: {min_side: 50, click: blank}}
      - {call: random_board, with: {min_side: 50, click: number}}
      - {call: random_board, with: {min_side: 50, click: mine}}

  - name: games-in-progress
    points: 30
    description: Boards of any size, with some squares already revealed.
    hint: The spread stops at squares that were revealed before. A digit on the board is not a mine.
    generate:
      - {call: numbers_first, count: 6, with: {min_side: 45}}
      - {call: game_in_progress, count: 6, with: {min_side: 9}}
      - {call: game_in_progress, count: 6, with: {min_side: 50, click: blank}}
      - {call: game_in_progress, count: 2, with: {min_side: 45, click: number}}
      - {call: game_in_progress, count: 2, with: {min_side: 45, click: mine}}

  - name: revealed-clicks
    points: 15
    description: The click is on a revealed square. No other group has such a click.
    hint: >-
      Rule 4 is not in LeetCode's version: a click on B, a digit or X changes nothing. Look at the
      clicked square before you count its neighbours.
    cases:
      - {name: on-blank, args: {board: [B], click: [0, 0]}, expected: [B]}
      - {name: on-number, args: {board: [M1E], click: [0, 1]}, expected: [M1E]}
      - {name: on-x, args: {board: [XE], click: [0, 0]}, expected: [XE]}
      - {name: beside-x, args: {board: [X1E], click: [0, 1]}, expected: [X1E]}
    generate:
      - {call: revealed_click, count: 3, with: {max_side: 4}}
      - {call: revealed_click, count: 2, with: {max_side: 4, shows: X, lost: true}}
      - {call: click_beside_x, count: 2, with: {max_side: 4}}
      - {call: revealed_click, count: 2, with: {min_side: 45, shows: B}}
      - {call: revealed_click, count: 2, with: {min_side: 45, shows: "12345678"}}
      - {call: revealed_click, with: {min_side: 50, shows: X, lost: true}}
      - {call: click_beside_x, with: {min_side: 50}}
