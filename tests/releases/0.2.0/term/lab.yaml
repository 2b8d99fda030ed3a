format: 1
title: The lab
problems: [sum]
deadline: 2030-03-10 12:00
time_zone: UTC
late: {penalty: 10%, per: day}
rubric: [{name: Style, points: 10}]
