#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <vector>
using namespace std;

int n, low, high;
int people[50][50];
bool visited[50][50];
vector<pair<int, int>> group;
const int dr[] = {1, 0, -1, 0}, dc[] = {0, 1, 0, -1};

int gather(int r, int c) {
    visited[r][c] = true;
    group.push_back({r, c});
    int sum = people[r][c];
    for (int d = 0; d < 4; d++) {
        int nr = r + dr[d], nc = c + dc[d];
        if (nr < 0 || nc < 0 || nr >= n || nc >= n || visited[nr][nc]) continue;
        int gap = abs(people[r][c] - people[nr][nc]);
        if (low <= gap && gap <= high) sum += gather(nr, nc);
    }
    return sum;
}

bool moveOneDay() {
    memset(visited, 0, sizeof visited);
    bool moved = false;
    for (int r = 0; r < n; r++) {
        for (int c = 0; c < n; c++) {
            if (visited[r][c]) continue;
            group.clear();
            int sum = gather(r, c);
            int countries = group.size();
            if (countries == 1) continue;
            moved = true;
            for (auto [gr, gc] : group) people[gr][gc] = sum / countries;
        }
    }
    return moved;
}

int main() {
    scanf("%d %d %d", &n, &low, &high);
    for (int r = 0; r < n; r++)
        for (int c = 0; c < n; c++) scanf("%d", &people[r][c]);
    int days = 0;
    while (moveOneDay()) days++;
    printf("%d\n", days);
}
