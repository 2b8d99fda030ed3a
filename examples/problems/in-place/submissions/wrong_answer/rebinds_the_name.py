class Solution:
    def turn(self, square):
        square = [list(row) for row in zip(*reversed(square))]
