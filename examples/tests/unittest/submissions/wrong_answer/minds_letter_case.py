def count(text):
    with open("stop_words.txt") as file:
        stop_words = file.read().split()
    words = [word for word in text.split() if word not in stop_words]
    return {word: words.count(word) for word in words}


def commonest(text):
    counts = count(text)
    return max(counts, key=counts.get)
