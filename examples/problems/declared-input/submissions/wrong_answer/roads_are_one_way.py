n = int(input())
onward = [[] for _ in range(n + 1)]
for _ in range(n - 1):
    a, b, length = map(int, input().split())
    onward[a].append((b, length))
ways = [(1, 0)]
for town, so_far in ways:
    ways += [(other, so_far + length) for other, length in onward[town]]
print(max(so_far for _, so_far in ways))
