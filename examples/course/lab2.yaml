format: 1
title: "Lab 2: Word counts"
problems: [../tests/unittest]

counts: best
attempts: 5
hidden_results: always
