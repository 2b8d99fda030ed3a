from itertools import accumulate

print(*accumulate(map(int, open(0).read().split()[1:])), sep="\n")
