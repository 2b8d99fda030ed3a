input()
prices = [int(word) for word in input().split()]
print(max(prices) - min(prices))
