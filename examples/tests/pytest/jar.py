class Jar:
    def __init__(self, capacity):
        self.capacity = capacity
        self.size = 0

    def deposit(self, coins):
        if coins < 0 or self.size + coins > self.capacity:
            raise ValueError(f"cannot add {coins} coins")
        self.size += coins

    def withdraw(self, coins):
        if not 0 <= coins <= self.size:
            raise ValueError(f"cannot take {coins} coins")
        self.size -= coins

    def describe(self):
        print(self.size, "of", self.capacity)
