class Jar:
    def __init__(self, capacity):
        self.room = capacity
        self.size = 0

    def deposit(self, coins):
        if 0 <= coins < self.room:
            self.size += coins
            self.room -= coins
        else:
            raise ValueError("these coins do not fit")

    def withdraw(self, coins):
        self.size -= coins
        self.room += coins

    def describe(self):
        print(f"{self.size} of {self.size + self.room}")
