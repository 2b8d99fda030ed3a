def shortest(numbers, goal):
    best = len(numbers) + 1
    left = total = 0
    for right, number in enumerate(numbers):
        total += number
        while total >= goal:
            best = min(best, right - left + 1)
            total -= numbers[left]
            left += 1
    return best if best <= len(numbers) else -1
