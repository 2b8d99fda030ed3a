from collections import deque


class Shelf:
    def __init__(self, room):
        self.held = deque(maxlen=room)

    def put(self, item):
        self.held.append(item)

    def has(self, item):
        return item in self.held

    def items(self):
        return list(self.held)
