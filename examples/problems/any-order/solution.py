class Solution:
    def groups(self, words):
        by_letters = {}
        for word in words:
            by_letters.setdefault("".join(sorted(word)), []).append(word)
        return list(by_letters.values())
