class Solution:
    def groups(self, words):
        by_letters = defaultdict(list)
        for word in words:
            by_letters[frozenset(word)].append(word)
        return list(by_letters.values())
