package main

import (
	"fmt"
	"strings"
)

type state struct{ y, x, keys int }

func main() {
	var n, m int
	fmt.Scan(&n, &m)
	maze := make([]string, n)
	var queue []state
	for y := range maze {
		fmt.Scan(&maze[y])
		if x := strings.IndexByte(maze[y], '0'); x >= 0 {
			queue = append(queue, state{y, x, 0})
		}
	}
	dist := map[state]int{queue[0]: 0}
	for ; len(queue) > 0; queue = queue[1:] {
		now := queue[0]
		if maze[now.y][now.x] == '1' {
			fmt.Println(dist[now])
			return
		}
		for _, d := range [][2]int{{0, 1}, {1, 0}, {0, -1}, {-1, 0}} {
			next := state{now.y + d[0], now.x + d[1], now.keys}
			if next.y < 0 || next.y >= n || next.x < 0 || next.x >= m {
				continue
			}
			cell := maze[next.y][next.x]
			if cell >= 'a' {
				next.keys |= 1 << (cell - 'a')
			} else if cell == '#' || cell >= 'A' && now.keys>>(cell-'A')&1 == 0 {
				continue
			}
			if _, seen := dist[next]; !seen {
				dist[next] = dist[now] + 1
				queue = append(queue, next)
			}
		}
	}
	fmt.Println(-1)
}
