class Tank:
    def __init__(self, capacity):
        self.level = 0
        self.capacity = capacity

    @property
    def capacity(self):
        return self._capacity

    @capacity.setter
    def capacity(self, value):
        if value < self.level:
            raise ValueError("it would overflow")
        self._capacity = value

    def fill(self, litres):
        if not 0 <= self.level + litres <= self.capacity:
            raise ValueError("there is not room, or not water, for that")
        self.level += litres

    def drain(self, litres):
        self.fill(-litres)
