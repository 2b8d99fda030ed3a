import heapq


def cheapest(n, flights, start, end, stops):
    out = [[] for _ in range(n)]
    for a, b, price in flights:
        out[a].append((b, price))
    heap = [(0, start, 0)]
    seen = set()
    while heap:
        cost, city, taken = heapq.heappop(heap)
        if city == end:
            return cost
        if city in seen or taken > stops:
            continue
        seen.add(city)
        for b, price in out[city]:
            heapq.heappush(heap, (cost + price, b, taken + 1))
    return -1
