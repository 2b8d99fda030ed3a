format: 1
title: Lab 1
problems:
  - {problem: ../problems/sum, weight: 50, languages: [python]}
roster: roster.csv
show_hidden_cases: false
deadline: 2026-10-02 23:59
time_zone: Europe/Berlin
late: {penalty: 10%, per: day, grace: 15 minutes, at_most: 50%}
students:
  ada: {submitted: 2026-10-03 08:00}
  bo: {adjust: -5, comment: Uses a global., extension: 2 days, submitted: 2026-10-03 08:00}
  cy: {submitted: 2026-10-01 08:00}
  dara: {mark: 40, comment: Marked on paper.}
