# Cases found by 'judge harden' and 'judge stress --save'. The reference answers them.
# Edit or remove them freely; new ones are added at the end.
format: 1
cases:
  - group: "short"
    note: "kills wrong_answer/one_and_two.py"
    args:
      numbers: [1, 2]
      k: 2
