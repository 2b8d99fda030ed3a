class Jar:
    def __init__(self, capacity):
        self.capacity = capacity
        self.size = 0

    def deposit(self, coins):
        while coins > 0:
            self.size += 1
            coins -= 1
        if self.size > self.capacity:
            raise ValueError("too many coins")

    def describe(self):
        return f"{self.size} of {self.capacity}"
