from typing import List


class Solution:
    def maxAreaOfIsland(self, grid: List[List[int]]) -> int:
        m, n = len(grid), len(grid[0])

        def sink(sr, sc):
            area = 0
            stack = [(sr, sc)]
            while stack:
                r, c = stack.pop()
                if grid[r][c] == 0:
                    continue
                grid[r][c] = 0
                area += 1
                for nr, nc in ((r + 1, c), (r - 1, c), (r, c + 1), (r, c - 1)):
                    if 0 <= nr < m and 0 <= nc < n and grid[nr][nc] == 1:
                        stack.append((nr, nc))
            return area

        areas = [sink(r, c) for r in range(m) for c in range(n) if grid[r][c] == 1]
        return max(areas, default=0)
