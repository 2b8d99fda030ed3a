class Solution:
    def largestGain(self, prices):
        return max(prices) - min(prices)
