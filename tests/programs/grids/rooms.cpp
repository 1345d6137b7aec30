#include <cstdio>
#include <vector>
using namespace std;

int n, m;
char plan[1000][1001];
const int moves[][2] = {{1, 0}, {-1, 0}, {0, 1}, {0, -1}};

void fillRoom(int sr, int sc) {
    vector<pair<int, int>> todo = {{sr, sc}};
    plan[sr][sc] = '#';
    while (!todo.empty()) {
        auto [r, c] = todo.back();
        todo.pop_back();
        for (auto [dr, dc] : moves) {
            int nr = r + dr, nc = c + dc;
            if (nr < 0 || nc < 0 || nr >= n || nc >= m || plan[nr][nc] == '#') continue;
            plan[nr][nc] = '#';
            todo.push_back({nr, nc});
        }
    }
}

int main() {
    scanf("%d %d", &n, &m);
    for (int r = 0; r < n; r++) scanf("%s", plan[r]);
    int rooms = 0;
    for (int r = 0; r < n; r++) {
        for (int c = 0; c < m; c++) {
            if (plan[r][c] == '#') continue;
            rooms++;
            fillRoom(r, c);
        }
    }
    printf("%d\n", rooms);
}
