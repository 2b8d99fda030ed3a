format: 1
title: "cs1"

# Each is a file that 'judge grade' takes, as a path from this folder. Its id is its name without
# the ending. This list, and the files in it, can be changed while the course is served.
assignments:
  - "../lab.yaml"
  - assignments/*.yaml

# The rest is read when 'judge course serve' starts.

# The address for the slips, if students reach the server by a name or through a proxy.
# url: https://cs1.example.org

# For an assignment that names no languages. Without this, every language that is installed.
# languages: [python, java]

source_limit_kib: 256
submissions_per_minute: 30   # for each student
