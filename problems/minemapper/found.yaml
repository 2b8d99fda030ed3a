# Cases found by 'judge harden' and 'judge stress --save'. The reference answers them.
# Edit or remove them freely; new ones are added at the end.
format: 1
cases:
  - group: "small-fields"
    note: "kills bitboards.py:13 (loop ends early)"
    args:
      layout: ["--M-", "--M-", "----", "--MM"]
