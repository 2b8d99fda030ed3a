class Solution:
    def groups(self, words):
        ordered = sorted(words, key=sorted, reverse=True)
        return [list(group) for _, group in groupby(ordered, key=sorted)]
