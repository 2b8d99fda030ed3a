n = int(input())
roads = [list(map(int, input().split())) for _ in range(n - 1)]
distance = {1: 0}
while len(distance) < n:
    for a, b, length in roads:
        if a in distance and b not in distance:
            distance[b] = distance[a] + length
        elif b in distance and a not in distance:
            distance[a] = distance[b] + length
print(max(distance.values()))
