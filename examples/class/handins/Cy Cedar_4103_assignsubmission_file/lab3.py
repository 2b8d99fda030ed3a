# Lab 3, by Cy
class Solution:
    def updateBoard(self, grid, pos):
        # squares that still have to be opened
        stack = [pos]
        if grid[pos[0]][pos[1]] == 'M':
            grid[pos[0]][pos[1]] = 'X'
        while len(stack) > 0:
            row, col = stack.pop()
            if grid[row][col] == 'E':
                cells = self.neighbours(grid, row, col)
                n = self.count_mines(grid, cells)
                if n > 0:
                    grid[row][col] = '%d' % n
                else:
                    grid[row][col] = 'B'
                    stack += cells
        return grid

    def count_mines(self, grid, cells):
        """How many of these cells are mines?"""
        s = ''
        for cell in cells:
            s = s + grid[cell[0]][cell[1]]
        return s.count('M')

    def neighbours(self, grid, row, col):
        result = []
        for i in range(9):
            y = row + i // 3 - 1
            x = col + i % 3 - 1
            if i == 4 or y < 0 or x < 0: continue
            if y < len(grid) and x < len(grid[y]): result.append([y, x])
        return result
