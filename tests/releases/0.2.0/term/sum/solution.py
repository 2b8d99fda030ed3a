class Solution:
    def firstSum(self, numbers, k):
        return sum(numbers[:k])
