class Jar:
    def __init__(self, capacity):
        self.capacity = capacity
        self.size = 0

    def deposit(self, n):
        if n < 0 or self.size + n >= self.capacity:
            raise ValueError("too many coins")
        self.size = self.size + n

    def withdraw(self, n):
        self.size = self.size - n

    def describe(self):
        print(self.size, "of", self.capacity)
