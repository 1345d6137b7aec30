class Solution:
    def shortestPath(self, grid: List[List[int]], k: int) -> int:
        rows, cols = len(grid), len(grid[0])
        print("size", rows, cols)
        queue, most = deque([(0, 0, k, 0)]), {(0, 0): k}
        while queue:
            r, c, left, steps = queue.popleft()
            if (r, c) == (rows - 1, cols - 1):
                return steps
            for y, x in (r + 1, c), (r - 1, c), (r, c + 1), (r, c - 1):
                if 0 <= y < rows and 0 <= x < cols and left - grid[y][x] > most.get((y, x), -1):
                    most[y, x] = left - grid[y][x]
                    queue.append((y, x, most[y, x], steps + 1))
        return -1
