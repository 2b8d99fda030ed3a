input()
prices = [int(word) for word in input().split()]
best, cheapest = 0, prices[0]
for price in prices:
    cheapest = min(cheapest, price)
    best = max(best, price - cheapest)
print(best)
