format: 2
title: Word counts
kind: tests
tests: [test_words.py]
hidden_tests: [test_more.py]
reference: solution/
provide: [stop_words.txt]
