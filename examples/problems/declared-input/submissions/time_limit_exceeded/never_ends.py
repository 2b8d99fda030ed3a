n = int(input())
roads = [list(map(int, input().split())) for _ in range(n - 1)]
distance = {1: 0}
while len(distance) < n:
    for a, b, length in roads:
        if a in distance:
            distance[b] = distance[a] + length
print(max(distance.values()))
