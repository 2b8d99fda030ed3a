def shortest(numbers, goal):
    total = 0
    for count, number in enumerate(sorted(numbers, reverse=True), 1):
        total += number
        if total >= goal:
            return count
    return -1
