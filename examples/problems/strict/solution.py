from collections import Counter


def commonest(word):
    return Counter(word).most_common(1)[0]
