import sys
from string import ascii_lowercase as lower

if len(sys.argv) != 2 or not sys.argv[1].isdigit():
    sys.exit("usage: shift KEY")
key = int(sys.argv[1]) % 26
moved = lower[key:] + lower[:key]
print(input().translate(str.maketrans(lower + lower.upper(), moved + moved.upper())))
