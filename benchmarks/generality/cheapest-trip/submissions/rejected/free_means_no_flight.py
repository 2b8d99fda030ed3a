def cheapest(n, flights, start, end, stops):
    never = float("inf")
    cost = [never] * n
    cost[start] = 0
    for _ in range(stops + 1):
        after = cost[:]
        for a, b, price in flights:
            if price:
                after[b] = min(after[b], cost[a] + price)
        cost = after
    return -1 if cost[end] == never else cost[end]
