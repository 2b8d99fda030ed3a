from collections import Counter
from pathlib import Path


def count(text):
    stop_words = Path("stop_words.txt").read_text().split()
    return Counter(word for word in text.lower().split() if word not in stop_words)


def commonest(text):
    return count(text).most_common(1)[0][0]
