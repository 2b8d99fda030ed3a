class Jar:
    def __init__(self, capacity):
        self.capacity = capacity
        self._coins = []

    @property
    def size(self):
        return sum(self._coins)

    def deposit(self, coins):
        if coins not in range(self.capacity - self.size + 1):
            raise ValueError("no room for those coins")
        self._coins.append(coins)

    def withdraw(self, coins):
        self._coins.append(-coins)

    def describe(self):
        print(f"{self.size} of {self.capacity}")
