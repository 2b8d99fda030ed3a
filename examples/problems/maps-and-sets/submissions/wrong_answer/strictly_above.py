from collections import Counter


def passed(scores, absent, least):
    names = {name for name, score in scores.items() if score > least} - absent
    return names, Counter(scores[name] for name in names)
