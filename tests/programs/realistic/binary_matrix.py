from collections import deque
from typing import List


class Solution:
    def shortestPathBinaryMatrix(self, grid: List[List[int]]) -> int:
        n = len(grid)
        if grid[n - 1][n - 1] == 1:
            return -1

        directions = [(0, 1), (1, 0), (0, -1), (-1, 0),
                      (1, 1), (1, -1), (-1, -1), (1, -1)]
        queue = deque([(0, 0, 1)])  # row, col, length
        seen = {(0, 0)}

        while queue:
            row, col, length = queue.popleft()
            if row == n - 1 and col == n - 1:
                return length
            for dr, dc in directions:
                r, c = row + dr, col + dc
                if r in range(n) and c in range(n) and grid[r][c] == 0 and (r, c) not in seen:
                    seen.add((r, c))
                    queue.append((r, c, length + 1))
        return -1
