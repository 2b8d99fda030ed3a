format: 1
title: "Lab 1: Minesweeper"
problems:
  - {problem: minesweeper, weight: 80}
languages: [python]
rubric:
  - {name: Style, points: 15, description: Clear names and short functions.}
  - {name: Comments, points: 5, description: "They say why, not what."}

time_zone: Europe/Berlin
deadline: 2035-10-05 23:59
late: {penalty: 10%, per: day}
closes: 2035-10-08 23:59
