class Refused(Exception):
    pass


class Kit:
    def __init__(self, size):
        if size < 0:
            raise ValueError("negative")
        self.size = size

    @property
    def is_big(self):
        return self.size > 9

    def invert(self, map):
        return {frozenset(value): key for key, value in map.items()}

    def swap(self, pair):
        return pair[1], pair[0]

    def same(self, rows):
        return rows

    def negate(self, n):
        return -n

    def fail(self, how):
        print("trying", how)
        print("not this", file=__import__("sys").stderr)
        if how:
            raise [ValueError, UnicodeError, Refused, OverflowError][how - 1]("no")
        return how
