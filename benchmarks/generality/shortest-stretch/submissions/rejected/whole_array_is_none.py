from collections import deque


def shortest(numbers, goal):
    sums = [0]
    for number in numbers:
        sums.append(sums[-1] + number)
    best = len(numbers) + 1
    starts = deque()
    for end, total in enumerate(sums):
        while starts and total - sums[starts[0]] >= goal:
            best = min(best, end - starts.popleft())
        while starts and sums[starts[-1]] >= total:
            starts.pop()
        starts.append(end)
    return best if best < len(numbers) else -1
