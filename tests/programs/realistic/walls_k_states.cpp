#include <cstdio>
#include <queue>
using namespace std;

#define MAX 1001

struct Node {
    int x, y, broken, d;
};

int n, m, k;
int arr[MAX][MAX];
bool visited[MAX][MAX][10];
int dx[] = {0, 1, 0, -1};
int dy[] = {1, 0, -1, 0};

int bfs() {
    queue<Node> q;
    q.push({0, 0, 0, 1});
    visited[0][0][0] = true;
    while (!q.empty()) {
        Node c = q.front();
        q.pop();
        if (c.x == n - 1 && c.y == m - 1) return c.d;
        for (int i = 0; i < 4; i++) {
            int nx = c.x + dx[i];
            int ny = c.y + dy[i];
            if (nx < 0 || ny < 0 || nx >= n || ny >= m) continue;
            int nb = c.broken + arr[nx][ny];
            if (nb > k || visited[nx][ny][nb]) continue;
            visited[nx][ny][nb] = true;
            q.push({nx, ny, nb, c.d + 1});
        }
    }
    return -1;
}

int main() {
    scanf("%d %d %d", &n, &m, &k);
    for (int i = 0; i < n; i++)
        for (int j = 0; j < m; j++)
            scanf("%1d", &arr[i][j]);
    printf("%d\n", bfs());
}
