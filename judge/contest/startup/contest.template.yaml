# 'judge contest serve' reads this file and accounts.csv each time it starts.
format: 1
title: $title

# Labelled A, B, C… Each is a bundled problem's name, or a path from this folder.
problems:
$problems

# Without a start, the contest waits for 'serve --start' or for the organiser's button.
# start: 2027-03-14 09:00
duration: 2h
# For this long before the end, teams see no results but their own. 0 for no freeze.
freeze: 30m

# icpc: most problems solved, then least time. ioi: the best score in each group, added up.
scoring: icpc
# In icpc, what each rejection adds to a problem that is solved later.
penalty: 20m

# With a join code, teams can register themselves.
# join_code: $join_code

# The address for the slips, if teams reach the server by a name or through a proxy.
# url: https://cup.example.org

# Without this, every language that is installed.
# languages: [python, java, cpp]

source_limit_kib: 256
submissions_per_minute: 30   # for each team
