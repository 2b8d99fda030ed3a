def pay(amount):
    return [4] * (amount // 4) + [[], [1], [1, 1], [3]][amount % 4]
