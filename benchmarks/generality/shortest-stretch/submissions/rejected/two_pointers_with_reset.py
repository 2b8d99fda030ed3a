def shortest(numbers, goal):
    best = len(numbers) + 1
    left = total = 0
    for right, number in enumerate(numbers):
        total += number
        if total <= 0:
            left, total = right + 1, 0
        while total >= goal:
            best = min(best, right - left + 1)
            total -= numbers[left]
            left += 1
    return best if best <= len(numbers) else -1
