def pay(amount):
    best = [[]]
    for owed in range(1, amount + 1):
        best.append(min(([*best[owed - c], c] for c in (1, 3, 4) if c <= owed), key=len))
    return best[amount]
