# judge grade assignment.yaml handins --out marks; fill in marks/rubric.csv; and grade again.
format: 1
title: "Lab 1: Loops and recursion"
problems:
  - {problem: ../problems/prompts, weight: 30}
  - {problem: ../problems/rules, weight: 50}
rubric:
  - {name: Style, points: 15, description: Clear names and short functions.}
  - {name: Comments, points: 5, description: "They say why, not what."}
