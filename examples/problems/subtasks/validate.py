import sys

if not 1 <= int(input()) <= int(sys.argv[1]):
    sys.exit("n is out of range")
