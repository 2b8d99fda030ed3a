import sys
from itertools import accumulate

prices = [int(word) for word in sys.stdin.read().split()[1:]]
print(max(p - low for p, low in zip(prices, accumulate(prices, min), strict=True)))
