from collections import deque


def cheapest(n, flights, start, end, stops):
    out = [[] for _ in range(n)]
    for a, b, price in flights:
        out[a].append((b, price))
    best = {start: 0}
    queue = deque([(start, 0, 0)])
    while queue:
        city, cost, taken = queue.pop()
        if taken > stops:
            continue
        for b, price in out[city]:
            if b not in best or cost + price < best[b]:
                best[b] = cost + price
                queue.append((b, cost + price, taken + 1))
    return best.get(end, -1)
