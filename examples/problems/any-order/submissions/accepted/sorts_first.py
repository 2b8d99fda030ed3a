class Solution:
    def groups(self, words):
        ordered = sorted(reversed(words), key=sorted)
        return [list(group) for _, group in groupby(ordered, key=sorted)]
