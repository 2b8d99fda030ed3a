class Tank:
    def __init__(self, capacity):
        if capacity < 0:
            raise ValueError
        self.level, self.capacity = 0, capacity

    def fill(self, litres):
        self.level += litres
        if not 0 <= self.level <= self.capacity:
            raise ValueError

    def drain(self, litres):
        self.fill(-litres)
