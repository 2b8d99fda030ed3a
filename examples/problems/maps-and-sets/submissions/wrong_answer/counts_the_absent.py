from collections import Counter


def passed(scores, absent, least):
    names = {name for name, score in scores.items() if score >= least}
    return names - absent, Counter(scores[name] for name in names)
