class Shelf:
    def __init__(self, room):
        self.room, self.held = room, []

    def put(self, item):
        if item not in self.held:
            self.held = [*self.held, item][-self.room :]

    def has(self, item):
        return item in self.held

    def items(self):
        return self.held
