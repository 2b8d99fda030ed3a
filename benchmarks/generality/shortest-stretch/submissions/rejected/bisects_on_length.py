def shortest(numbers, goal):
    sums = [0]
    for number in numbers:
        sums.append(sums[-1] + number)
    low, high, best = 1, len(numbers), -1
    while low <= high:
        size = (low + high) // 2
        if any(sums[i + size] - sums[i] >= goal for i in range(len(sums) - size)):
            best, high = size, size - 1
        else:
            low = size + 1
    return best
