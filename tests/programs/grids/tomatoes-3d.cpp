#include <iostream>
#include <queue>
using namespace std;

struct Tomato {
    int z, r, c, day;
};

int box[100][100][100];
const int dz[] = {0, 0, 0, 0, 1, -1}, dr[] = {1, -1, 0, 0, 0, 0}, dc[] = {0, 0, 1, -1, 0, 0};

int main() {
    ios::sync_with_stdio(false);
    cin.tie(nullptr);
    int m, n, h;
    cin >> m >> n >> h;
    queue<Tomato> q;
    int unripe = 0;
    for (int z = 0; z < h; z++) {
        for (int r = 0; r < n; r++) {
            for (int c = 0; c < m; c++) {
                cin >> box[z][r][c];
                if (box[z][r][c] == 0) unripe++;
                if (box[z][r][c] == 1) q.push({z, r, c, 0});
            }
        }
    }
    int days = 0;
    while (!q.empty()) {
        Tomato now = q.front();
        q.pop();
        days = now.day;
        for (int d = 0; d < 6; d++) {
            int z = now.z + dz[d], r = now.r + dr[d], c = now.c + dc[d];
            if (z < 0 || r < 0 || c < 0 || z >= h || r >= n || c >= m) continue;
            if (box[z][r][c] != 0) continue;
            box[z][r][c] = 1;
            unripe--;
            q.push({z, r, c, days + 1});
        }
    }
    cout << (unripe == 0 ? days : -1) << "\n";
}
