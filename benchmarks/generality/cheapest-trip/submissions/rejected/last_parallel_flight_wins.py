def cheapest(n, flights, start, end, stops):
    prices = {(a, b): price for a, b, price in flights}
    never = float("inf")
    cost = [never] * n
    cost[start] = 0
    for _ in range(stops + 1):
        after = cost[:]
        for (a, b), price in prices.items():
            after[b] = min(after[b], cost[a] + price)
        cost = after
    return -1 if cost[end] == never else cost[end]
