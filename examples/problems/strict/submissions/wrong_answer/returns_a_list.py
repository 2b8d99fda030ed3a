def commonest(word):
    letter = max(word, key=word.count)
    return [letter, word.count(letter)]
