# A made-up class. `handins` is laid out as Moodle's download is, and `roster.csv` as its worksheet.
format: 1
title: "Lab 3: Minesweeper"
problems: [minesweeper]
roster: roster.csv

deadline: 2026-10-02 23:59
time_zone: Europe/Berlin
late: {penalty: 10%, per: day, at_most: 50%}

students:
  Hana Hazel: {extension: 3 days}
  Jo Juniper: {adjust: +20, comment: One character away from full marks.}
