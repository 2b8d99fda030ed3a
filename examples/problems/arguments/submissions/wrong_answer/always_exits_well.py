import sys

if len(sys.argv) != 2 or not sys.argv[1].isdigit():
    print("usage: shift KEY")
else:
    for char in input("plaintext: "):
        first = ord("A" if char.isupper() else "a")
        moved = chr(first + (ord(char) - first + int(sys.argv[1])) % 26)
        print(moved if char.isalpha() else char, end="")
