from itertools import accumulate


class Solution:
    def largestGain(self, prices):
        return max(p - low for p, low in zip(prices, accumulate(prices, min), strict=True))
